"""Our own JSON files. An older format is upgraded as it is read, and a newer one never touched."""

from pathlib import Path
from typing import TypeVar

import msgspec

from exercises.classroom import format_1, say
from exercises.files import read_bytes
from exercises.saving import replace_file
from grader.errors import BadInput

MAX_BYTES = 1_000_000_000


class Stored(msgspec.Struct, kw_only=True, tag_field="kind"):
    format: int = 1
    """Each kind of file counts its own formats."""


class _Header(msgspec.Struct):
    format: int
    kind: str


class Damaged(BadInput):
    """No version of ssaem could open this file."""


File = TypeVar("File", bound=Stored)


def decode(data: bytes | str, shape: type[File], name: str) -> File:
    kind = shape.__struct_config__.tag
    wanted = say(f"kind-{kind}")
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.kind == kind and header.format > _newest(shape):
            raise BadInput(say("newer-format", path=name, version=header.format))
        if header.kind != kind and f"kind-{header.kind}" in say.entries:
            found = say(f"kind-{header.kind}")
            raise BadInput(say("other-kind", path=name, found=found, wanted=wanted))
        if header.kind == kind and header.format < _newest(shape):
            return msgspec.convert(format_1.upgraded(msgspec.json.decode(data)), shape)
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(say("damaged-file", path=name, wanted=wanted, detail=error)) from None


def _newest(shape: type[Stored]) -> int:
    newest: int = next(f.default for f in msgspec.structs.fields(shape) if f.name == "format")
    return newest


def load(path: Path, shape: type[File]) -> File:
    return decode(read_bytes(path, MAX_BYTES), shape, str(path))


def encode(file: Stored) -> bytes:
    return msgspec.json.format(msgspec.json.encode(file), indent=1)


def save(path: Path, file: Stored) -> None:
    replace_file(path, encode(file))
