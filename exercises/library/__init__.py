"""A library: exercises in teaching order, from one folder. The bundled ones lie here."""

import difflib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import msgspec

from exercises import say
from exercises.compiled import Compiled
from exercises.loading import exercise_table, load_file, toml_table, write_new
from exercises.model import Exercise, Term
from grader import BadInput

USUAL = "grpo"


class Library:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.name = folder.name
        self._loaded: dict[str, Compiled] = {}

    @classmethod
    def bundled(cls, name: str = USUAL) -> "Library":
        return cls(Path(__file__).with_name(name))

    @cached_property
    def files(self) -> dict[str, Path]:
        """By id, in teaching order. A file's name starts with its place in that order."""
        paths = sorted(self._folder.glob("[0-9]*.toml"))
        return {path.stem.partition("-")[2]: path for path in paths}

    @cached_property
    def opening(self) -> list[str]:
        """A student starts with the first of these, and a set holds them all unless told."""
        ids: list[str] = toml_table((self._folder / "library.toml").read_text("utf-8"))["opening"]
        return ids

    @cached_property
    def terms(self) -> list[Term]:
        table = toml_table((self._folder / "terms.toml").read_text(encoding="utf-8"))
        return msgspec.convert(table["terms"], list[Term])

    def __iter__(self) -> Iterator[Compiled]:
        return map(self.load, self.files)

    def load(self, source: str) -> Compiled:
        """One of its own by id, or any file by its path."""
        if source in self.files:
            return self._own(source)
        if Path(source).is_file():
            return load_file(Path(source))
        if close := difflib.get_close_matches(source, self.files, n=1):
            raise BadInput(say("did-you-mean", name=source, meant=close[0]))
        raise BadInput(say("no-such-exercise", name=source))

    def _own(self, id: str) -> Compiled:
        if id not in self._loaded:
            # A bundled library is linted before release, so starting up need not check it again.
            table = exercise_table(self.files[id].read_text(encoding="utf-8")) | {"id": id}
            self._loaded[id] = Compiled(msgspec.convert(table, Exercise), id, self.name)
        return self._loaded[id]

    def copy(self, id: str, path: Path) -> None:
        """Write a file that can stand in for this exercise."""
        if id not in self.files:
            raise BadInput(say("unknown", name=id, known=", ".join(self.files)))
        write_new(path, f'id = "{id}"\n'.encode() + self.files[id].read_bytes())
