"""Our own JSON files. Each carries a format version, and a newer one is never touched."""

from pathlib import Path
from typing import TypeVar

import msgspec

from grader.batch import say
from grader.errors import BadInput
from grader.files import read_bytes, replace_file

FORMAT = 1
MAX_BYTES = 1_000_000_000


class Stored(msgspec.Struct, kw_only=True, tag_field="kind"):
    format: int = FORMAT


class _Header(msgspec.Struct):
    format: int
    kind: str


File = TypeVar("File", bound=Stored)


def decode(data: bytes | str, shape: type[File], name: str) -> File:
    kind = shape.__struct_config__.tag
    wanted = say(f"kind-{kind}")
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.format > FORMAT:
            raise BadInput(say("newer-format", path=name, version=header.format))
        if header.kind != kind and f"kind-{header.kind}" in say.entries:
            found = say(f"kind-{header.kind}")
            raise BadInput(say("other-kind", path=name, found=found, wanted=wanted))
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(say("damaged-file", path=name, wanted=wanted, detail=error)) from None


def load(path: Path, shape: type[File]) -> File:
    return decode(read_bytes(path, MAX_BYTES), shape, str(path))


def encode(file: Stored) -> bytes:
    return msgspec.json.format(msgspec.json.encode(file), indent=1)


def save(path: Path, file: Stored) -> None:
    replace_file(path, encode(file))
