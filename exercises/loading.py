"""Reads an exercise file, and says in its author's terms what is wrong with its shape."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from exercises import model, say
from exercises.compiled import Compiled
from exercises.document.pictures import with_pictures
from exercises.faults import Fault, faults
from exercises.files import read_text
from exercises.model import FORMAT, ID, Exercise
from grader import BadInput, Lang
from grader.text.messages import LANGUAGES, Message

MAX_FILE_BYTES = 200_000

Shape = TypeVar("Shape", bound=model.TomlTable)

_FIELDS = sorted(
    {
        field.encode_name
        for table in vars(model).values()
        if isinstance(table, type) and issubclass(table, model.TomlTable)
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
    "decimals": "places",
    "feedback": "reply",
}


class BadExercise(BadInput):
    def __init__(self, path: Path, fault: Fault) -> None:
        super().__init__(fault.in_file(path))
        self.fault = fault


def load_file(path: Path) -> Compiled:
    compiled = read_exercise(path)
    if fault := next(faults(compiled), None):
        raise BadExercise(path, fault)
    return compiled


def id_of(path: Path) -> str:
    """`04-easy-quiz.toml` holds `easy-quiz`."""
    return re.sub(r"^\d+[-_. ]+(?=.)", "", path.stem)


def read_exercise(path: Path) -> Compiled:
    """The file's shape is checked here, and its meaning in `faults`."""
    exercise = read_toml(path, Exercise)
    if exercise.id and not re.match(ID, exercise.id):
        raise BadExercise(path, Fault("id", say("bad-id")))
    exercise.id = exercise.id or id_of(path)
    return Compiled(exercise, str(path.resolve()))


def read_toml(path: Path, shape: type[Shape]) -> Shape:
    try:
        table = exercise_table(read_text(path, MAX_FILE_BYTES))
        if isinstance(version := table.get("format"), int) and version > FORMAT:
            raise BadExercise(path, Fault("format", say("newer-format", version=version)))
        return msgspec.convert(_illustrated(table, path), shape)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadExercise(path, Fault("TOML", say("bad-toml", detail=error))) from None
    except msgspec.ValidationError as error:
        problem, _, field = str(error).partition(" - at ")
        field = field.replace("`", "").replace("$.", "").removeprefix("key in ")
        # Authors count from one.
        field = re.sub(r"(?<=\[)\d+", lambda place: str(int(place[0]) + 1), field)
        raise BadExercise(path, Fault(field or "TOML", _explained(problem))) from None


def _illustrated(table: dict[str, Any], path: Path) -> object:
    try:
        return with_pictures(table, path.parent)
    except BadInput as error:
        raise BadExercise(path, Fault("![…]", error.message)) from None


def write_starter(path: Path, lang: Lang) -> None:
    """A commented example."""
    write_new(path, Path(__file__).with_name(f"starter.{lang}.toml").read_bytes())


def write_new(path: Path, text: bytes) -> None:
    try:
        with path.open("xb") as file:
            file.write(text)
    except FileExistsError:
        raise BadInput(say("file-exists", path=path)) from None


def exercise_table(text: str) -> dict[str, Any]:
    """A hint that is only a text stands for a side question with only a prompt."""
    table = tomllib.loads(text, parse_float=str)
    lists = (table.get(name) for name in ("parts", "follow_ups"))
    for part in (part for parts in lists if isinstance(parts, list) for part in parts):
        if isinstance(part, dict) and isinstance(hints := part.get("hints"), list):
            part["hints"] = [{"prompt": hint} if _is_text(hint) else hint for hint in hints]
    return table


def _is_text(value: object) -> bool:
    return not isinstance(value, dict) or value.keys() <= {*LANGUAGES}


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
