"""Picture files. Each is read once, with its exercise, and from then on travels in the text."""

import base64
import re
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any

from exercises.document import say
from exercises.files import named, read_bytes
from grader import BadInput

MAX_PICTURE_BYTES = 500_000
PICTURE = (
    r"(?<![a-zA-Z0-9)])!\[(?P<alt>[^\n]*?)\]\((?P<file>data:[^()\s]+|[^\n]+?\.[a-zA-Z]{3,4})\)"
)
_SIGNATURES = {b"\x89PNG\r\n": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif"}
_INSIDE_AN_SVG = ("#", "data:image/png", "data:image/jpeg")


def with_pictures(value: Any, folder: Path) -> Any:
    """A TOML value in whose texts each picture's file name has become the picture."""
    if isinstance(value, dict):
        return {name: with_pictures(inner, folder) for name, inner in value.items()}
    if isinstance(value, list):
        return [with_pictures(inner, folder) for inner in value]
    if isinstance(value, str) and "![" in value:
        return re.sub(PICTURE, lambda p: f"![{p['alt']}]({_read(p['file'], folder)})", value)
    return value


def pictures_in(text: str, folder: Path) -> dict[Path, bytes]:
    """The files that a text shows, by their place in the folder."""
    files = (p["file"] for p in re.finditer(PICTURE, text) if not p["file"].startswith("data:"))
    return {
        _path(file, folder).relative_to(folder.resolve()): picture_bytes(_read(file, folder))
        for file in files
    }


def _read(file: str, folder: Path) -> str:
    if file.startswith("data:"):
        return file
    return _address(read_bytes(_path(file, folder), MAX_PICTURE_BYTES), file)


def _path(file: str, folder: Path) -> Path:
    path = named(folder, file).resolve()
    if not path.is_relative_to(folder.resolve()) or not path.is_file():
        raise BadInput(say("picture-elsewhere", file=file))
    return path


@lru_cache(maxsize=64)
def checked_address(address: str) -> str:
    """Shared by all variants. It is made afresh, since an author may have written it out."""
    if not address.startswith("data:"):
        raise BadInput(say("picture-elsewhere", file=address))
    try:
        return sys.intern(_address(picture_bytes(address), "data:"))
    except ValueError:
        raise BadInput(say("not-a-picture", file="data:")) from None


def picture_bytes(address: str) -> bytes:
    return base64.b64decode(address.partition(",")[2])


def _address(data: bytes, file: str) -> str:
    kind = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)
    if not kind and not _is_whole_svg(data):
        raise BadInput(say("not-a-picture", file=file))
    return f"data:image/{kind or 'svg+xml'};base64,{base64.b64encode(data).decode()}"


def _is_whole_svg(data: bytes) -> bool:
    """One that links to another file would have the typesetter read it."""
    from xml.etree.ElementTree import ParseError, fromstring  # noqa: PLC0415 - seldom needed

    try:
        root = fromstring(data)
    except (ParseError, ValueError, LookupError):
        return False
    links = (to for node in root.iter() for name, to in node.items() if name.endswith("href"))
    return root.tag.endswith("}svg") and all(link.startswith(_INSIDE_AN_SVG) for link in links)
