"""Reading people's files."""

import os
from contextlib import suppress
from pathlib import Path

from exercises import say
from grader import BadInput


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(say("cannot-read", path=path, cause=error.strerror)) from None
    if len(data) > most:
        raise BadInput(say("file-too-large", path=path, size=f"{most / 1e6:g}"))
    return data


def read_text(path: Path, most: int) -> str:
    data = read_bytes(path, most)
    is_bundled = path.is_relative_to(Path(__file__).parent)
    return data.decode() if is_bundled else decoded(data, path.name)


def decoded(data: bytes, name: str) -> str:
    """By its byte order mark, or else the first that fits. Detectors garble short texts."""
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    from bs4 import UnicodeDammit  # noqa: PLC0415 - slow to load, and seldom needed

    found = UnicodeDammit(data, user_encodings=["utf-8", "cp949", "cp1252"])
    if data and found.contains_replacement_characters:
        raise BadInput(say("not-text", path=name))
    return found.unicode_markup or ""


def named(folder: Path, name: str) -> Path:
    """A file whose name may be in Hangul, whatever the locale can encode."""
    return folder / os.fsdecode(name.encode())
