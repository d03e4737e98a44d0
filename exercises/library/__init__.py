"""A library: exercises in teaching order, from one folder. The bundled ones lie here."""

import difflib
import re
from collections.abc import Container, Iterator
from functools import cache, cached_property
from pathlib import Path

from msgspec import structs

from exercises import say
from exercises.compiled import Compiled
from exercises.document.pictures import pictures_in
from exercises.loading import exercise_table, id_of, load_file, read_toml, write_new
from exercises.model import About, Exercise, Term, Terms
from exercises.variant import Variant
from grader import BadInput

USUAL = "grpo"
_HERE = Path(__file__).parent
_ABOUT, _TERMS = "library.toml", "terms.toml"


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in _HERE.glob(f"*/{_ABOUT}"))


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.is_bundled = folder.parent == _HERE
        self.name = folder.name if self.is_bundled else "own"
        self._loaded: dict[str, Compiled] = {}

    @classmethod
    def bundled(cls, name: str = USUAL) -> "Library":
        return cls(_HERE / name)

    @classmethod
    def named(cls, name: str) -> "Library":
        """A bundled one, or else a folder."""
        if name in bundled_names():
            return cls.bundled(name)
        library = cls(Path(name).resolve())
        if not library.files:
            raise BadInput(say("no-such-library", name=name, known=", ".join(bundled_names())))
        return library

    @cached_property
    def files(self) -> dict[str, Path]:
        """By id, in teaching order."""
        return numbered_files(self.folder, but={_ABOUT, _TERMS})

    @cached_property
    def about(self) -> About:
        path = self.folder / _ABOUT
        return read_toml(path, About) if path.exists() else About()

    @cached_property
    def opening(self) -> list[str]:
        """A student starts with the first of these, and a set holds them all unless told."""
        main = (compiled.source for compiled in self if not compiled.exercise.warm_up)
        return self.about.opening or [next(main, next(iter(self.files)))]

    @cached_property
    def terms(self) -> list[Term]:
        path = self.folder / _TERMS
        return read_toml(path, Terms).terms if path.exists() else []

    @cached_property
    def _school_terms(self) -> list[Term]:
        return read_toml(_HERE / "school-terms.toml", Terms).terms

    @property
    def all_terms(self) -> list[Term]:
        """Its own first."""
        return [*self.terms, *self._school_terms]

    def terms_for(self, compiled: Compiled) -> list[Term]:
        """The nearest first. To another subject's exercise, this library's p is not its p."""
        home = self._holding(compiled.source) or self._holding(compiled.exercise.id)
        return [*compiled.exercise.terms, *(home.terms if home else ()), *self._school_terms]

    def may_show(self, variant: Variant) -> bool:
        """Whether the teacher may work these numbers in front of a student."""
        return True

    def __iter__(self) -> Iterator[Compiled]:
        return map(self.load, self.files)

    def load(self, source: str) -> Compiled:
        """By id, its own before any bundled one; or any file by its path."""
        if home := self._holding(source):
            return home._own(source)
        if Path(source).is_file():
            return load_file(Path(source))
        if close := difflib.get_close_matches(source, self.files, n=1):
            raise BadInput(say("did-you-mean", name=source, meant=close[0]))
        raise BadInput(say("no-such-exercise", name=source))

    def path_of(self, source: str) -> Path:
        home = self._holding(source)
        return home.files[source] if home else Path(source)

    def _holding(self, id: str) -> "Library | None":
        if id in self.files:
            return self
        return next((other for other in self._bundled if id in other.files), None)

    @cached_property
    def _bundled(self) -> list["Library"]:
        return [*map(Library.bundled, bundled_names())]

    def _own(self, id: str) -> Compiled:
        if id not in self._loaded:
            path = self.files[id]
            if self.is_bundled:
                # It is linted before release, so starting up need not check it again.
                exercise = structs.replace(read_toml(path, Exercise), id=id)
                self._loaded[id] = Compiled(exercise, id, self.name)
            else:
                self._loaded[id] = Compiled(load_file(path).exercise, id, self.name, str(path))
        return self._loaded[id]

    def copy(self, id: str, path: Path) -> None:
        """Write a file that can stand in for this exercise, and its pictures beside it."""
        if not self._holding(id):
            raise BadInput(say("unknown", name=id, known=", ".join(self.files)))
        original = self.path_of(id)
        text = original.read_bytes()
        source = text.decode(errors="replace").lstrip("\ufeff")
        for file, picture in pictures_in(source, original.parent).items():
            beside = path.parent / file
            if not (beside.is_file() and beside.read_bytes() == picture):
                beside.parent.mkdir(parents=True, exist_ok=True)
                write_new(beside, picture)
        write_new(
            path, text if "id" in exercise_table(source) else f'id = "{id}"\n'.encode() + text
        )


_usual = cache(Library.bundled)


def bundled_terms_for(compiled: Compiled) -> list[Term]:
    """For an exercise that comes without its library. A bundled one still has that library's."""
    return _usual().terms_for(compiled)


def numbered_files(folder: Path, but: Container[str] = ()) -> dict[str, Path]:
    """By id, in order. A file's leading number gives its place, and not its id."""
    files: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*.toml"), key=_place):
        if path.name not in but and files.setdefault(id_of(path), path) != path:
            raise BadInput(say("same-id", one=files[id_of(path)], other=path.name))
    return files


def ids_before(path: Path) -> list[str]:
    """Of the exercises that come before this one in its folder."""
    beside = sorted(path.parent.glob("[!.]*.toml"), key=_place)
    earlier = (other for other in beside if _place(other) < _place(path))
    return [id_of(other) for other in earlier if other.name not in {_ABOUT, _TERMS}]


def _place(path: Path) -> tuple[float, str]:
    number = re.match(r"\d+", path.name)
    return int(number[0]) if number else float("inf"), path.name
