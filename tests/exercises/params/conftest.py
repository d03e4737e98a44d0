import pytest

from exercises.loading import load_file
from tests.authoring import write_exercise


@pytest.fixture
def exercise(tmp_path):
    """Writes an exercise as `write_exercise` does, and loads it."""

    def load(*parts, **fields):
        write_exercise(*parts, name=tmp_path / "own.toml", **fields)
        return load_file(tmp_path / "own.toml")

    return load
