from pathlib import Path

from exercises.library import Library
from exercises.loading import load_file

STATS = Library.bundled("stats")


def test_a_bundled_exercise_has_its_picture():
    assert "data:image/svg+xml" in STATS.load("decision-boundary").exercise.story["en"]


def test_a_copy_takes_its_picture_along(tmp_path: Path):
    for name in ("one.toml", "two.toml"):
        STATS.copy("decision-boundary", tmp_path / name)
        assert "data:image/svg+xml" in load_file(tmp_path / name).exercise.story["en"]
