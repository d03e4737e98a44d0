"""`course.toml`, which is the instructor's: we write it once, and from then on only read it."""

import difflib
import json
import re
import tomllib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, field

from exercises.classroom import intake
from exercises.classroom.course import say
from exercises.classroom.intake.zones import is_zone
from exercises.classroom.lateness import LatePolicy
from exercises.classroom.roster.reading import MAX_FIELD_LENGTH
from exercises.files import read_text
from exercises.model import TomlTable
from grader import BadInput, Lang
from grader.text.messages import Phrase, printable

_MAX_BYTES = 5_000_000


class CourseSettings(TomlTable, kw_only=True):
    title: Annotated[str, Meta(max_length=MAX_FIELD_LENGTH)] = ""
    language: Lang = "en"
    zone: str = ""
    drop_lowest: Annotated[int, Meta(ge=0)] = 0
    never_drop: list[str] = []
    late: LatePolicy = field(default_factory=LatePolicy)
    weights: dict[str, Annotated[float, Meta(ge=0, le=1_000_000)]] = {}
    excused: dict[str, list[str]] = {}
    extra_hours: dict[str, Annotated[float, Meta(ge=0, le=10_000)]] = {}

    def weight(self, set_name: str) -> float:
        return self.weights.get(set_name, 1)

    @property
    def named_sets(self) -> set[str]:
        excused = (name for names in self.excused.values() for name in names)
        return {*self.weights, *self.never_drop, *excused}


def starter(title: str, lang: Lang, zone: str) -> bytes:
    """Every setting, with a comment that explains it."""
    if len(title) > MAX_FIELD_LENGTH:
        raise BadInput(say("title-too-long", length=MAX_FIELD_LENGTH))
    if zone and not is_zone(zone):
        raise BadInput(intake.say("bad-zone", zone=zone))
    text = Path(__file__).with_name(f"course.{lang}.toml").read_text(encoding="utf-8")
    for name, value in {"title": title, "zone": zone}.items():
        quoted = json.dumps(printable(value), ensure_ascii=False)
        text = text.replace(f'\n{name} = ""', f"\n{name} = {quoted}")
    return text.encode()


def read_settings(path: Path) -> CourseSettings:
    try:
        settings = msgspec.convert(tomllib.loads(read_text(path, _MAX_BYTES)), CourseSettings)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(say("bad-toml", path=path, detail=error)) from None
    except msgspec.ValidationError as error:
        raise BadInput(_explained(str(error), path)) from None
    if settings.zone and not is_zone(settings.zone):
        raise BadInput(say("bad-setting", path=path, name="zone", takes=say("takes-zone")))
    return settings


def _explained(complaint: str, path: Path) -> Phrase:
    """msgspec says ``Expected `int` >= 0 - at `$.drop_lowest` ``, or names an unknown field."""
    if unknown := re.search("unknown field `([^`]*)`", complaint):
        names = [*CourseSettings.__struct_fields__, *LatePolicy.__struct_fields__]
        if unknown[1] in names:
            return say("misplaced-setting", path=path, name=unknown[1])
        near = difflib.get_close_matches(unknown[1], names, n=1) or names
        return say("unknown-setting", path=path, name=unknown[1], near=", ".join(near))
    name = re.findall(r"\w+", complaint.rpartition("`$")[2].partition("[")[0])[-1]
    return say("bad-setting", path=path, name=name, takes=say(f"takes-{name}"))
