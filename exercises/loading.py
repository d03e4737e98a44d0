"""Finds an exercise by id or path, and reads its TOML."""

import difflib
import re
import tomllib
from functools import cache
from pathlib import Path

import msgspec

from exercises import model, say
from exercises.compiled import Compiled
from exercises.faults import Fault, faults
from exercises.model import FORMAT, Exercise
from grader import BadInput, Lang
from grader.files import read_text
from grader.text.messages import Message

TEXTBOOK_PROBLEMS = ("easy-quiz", "more-samples")
MAX_FILE_BYTES = 200_000

_LIBRARY = Path(__file__).with_name("library")
_FIELDS = sorted(
    {
        field.encode_name
        for table in vars(model).values()
        if isinstance(table, type) and issubclass(table, model.Table)
        for field in msgspec.structs.fields(table)
    }
)
_TOML_WORDS = {
    "str": '"text"',
    "int": "123",
    "bool": "true",
    "array": '["one", "two"] / [[parts]]',
    "object": "{ from = 1, to = 9 } / { of = [2, 3] } / { en = …, ko = … }",
}
_OTHER_WORDS = {
    "min": "from",
    "max": "to",
    "choices": "options",
    "answer": "key",
    "question": "prompt",
    "tolerance": "digits",
    "decimals": "places",
    "feedback": "reply",
}


class BadExercise(BadInput):
    def __init__(self, path: Path, fault: Fault) -> None:
        super().__init__(fault.in_file(path))
        self.fault = fault


@cache
def library_files() -> dict[str, Path]:
    """By id, in teaching order. A file's name starts with its place in that order."""
    return {path.stem.partition("-")[2]: path for path in sorted(_LIBRARY.glob("*.toml"))}


def library() -> list[Compiled]:
    return [load(id) for id in library_files()]


def load(source: str) -> Compiled:
    """A library id, or the path of a file."""
    if source in library_files():
        return _from_library(source)
    path = Path(source)
    if not path.is_file():
        close = difflib.get_close_matches(source, library_files(), n=1)
        raise BadInput(
            say(
                "did-you-mean" if close else "no-such-exercise",
                name=source,
                meant=close and close[0],
            )
        )
    compiled = read_exercise(path)
    if fault := next(faults(compiled), None):
        raise BadExercise(path, fault)
    return compiled


@cache
def _from_library(id: str) -> Compiled:
    # The library is linted before release, so starting up need not check it again.
    text = library_files()[id].read_text(encoding="utf-8")
    return Compiled(msgspec.convert(_table(text) | {"id": id}, Exercise), id)


def read_exercise(path: Path) -> Compiled:
    """The file's shape is checked here, and its meaning in `faults`."""
    try:
        table = _table(read_text(path, MAX_FILE_BYTES))
        if isinstance(version := table.get("format"), int) and version > FORMAT:
            raise BadExercise(path, Fault("format", say("newer-format", version=version)))
        exercise = msgspec.convert(table, Exercise)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadExercise(path, Fault("TOML", say("bad-toml", detail=error))) from None
    except msgspec.ValidationError as error:
        problem, _, field = str(error).partition(" - at ")
        field = field.replace("`", "").replace("$.", "").removeprefix("key in ")
        # Authors count from one.
        field = re.sub(r"(?<=\[)\d+", lambda place: str(int(place[0]) + 1), field)
        raise BadExercise(path, Fault(field or "TOML", _explained(problem))) from None
    exercise.id = exercise.id or path.stem
    return Compiled(exercise, str(path.resolve()))


def write_starter(path: Path, lang: Lang, model: str | None = None) -> None:
    """A commented example, or a copy of the library exercise `model` that can stand in for it."""
    if model and model not in library_files():
        raise BadInput(say("unknown", name=model, known=", ".join(library_files())))
    source = library_files()[model] if model else Path(__file__).with_name(f"starter.{lang}.toml")
    try:
        with path.open("xb") as file:
            file.write((f'id = "{model}"\n' if model else "").encode() + source.read_bytes())
    except FileExistsError:
        raise BadInput(say("file-exists", path=path)) from None


def _table(text: str) -> dict[str, object]:
    return tomllib.loads(text, parse_float=str)


def _explained(problem: str) -> Message:
    """msgspec's complaint, in an author's terms."""
    quoted = re.findall("`([^`]*)`", problem)
    if "unknown field" in problem:
        close = difflib.get_close_matches(_OTHER_WORDS.get(quoted[0], quoted[0]), _FIELDS, n=1)
        if close == quoted:
            return say("misplaced-field", field=quoted[0])
        return say(
            "misspelt-field" if close else "unknown-field",
            field=quoted[0],
            meant=close and close[0],
        )
    if "missing required field" in problem:
        return say("missing-field", field=quoted[0])
    if "matching regex" in problem:
        return say("bad-id")
    if "enum value" in problem:
        return say("bad-word", word=problem.rpartition(" ")[2])
    if len(quoted) == 2:
        wanted = " | ".join(_TOML_WORDS[word] for word in quoted[0].split() if word in _TOML_WORDS)
        return say("wrong-type", wanted=wanted)
    return say("wrong-size", detail=problem)
