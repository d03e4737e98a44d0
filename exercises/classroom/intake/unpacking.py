"""The files inside whatever the instructor names: files, folders and zips."""

import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from exercises.classroom.intake import say
from exercises.classroom.tables.reading import (
    MAX_FILE_BYTES,
    MAX_UNPACKED_BYTES,
    broken_archive,
    opened_zip,
)
from exercises.files import decoded, read_bytes
from grader.errors import BadInput

MAX_MEMBERS = 50_000
MAX_ZIP_DEPTH = 3

_NAMES_ARE_UTF8 = 0x800
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}


def unpacked(paths: Iterable[Path], ours: Path) -> Iterator[tuple[str, bytes] | BadInput]:
    """Each file with its name, or why it cannot be had. Nothing in `ours` is anyone's answer."""
    for given in paths:
        if ours.resolve().is_relative_to(given.resolve()) or given.resolve().is_relative_to(
            ours.resolve()
        ):
            yield BadInput(say("our-own-folder", path=given))
            continue
        files = [given]
        if given.is_dir():
            inside = (path for path in sorted(given.rglob("*")) if path.is_file())
            files = [path for path in inside if not _is_clutter(path.relative_to(given).parts)]
            if not files:
                yield BadInput(say("empty-file", path=given))
        for path in files:
            name = os.fsencode(path.relative_to(given.parent).as_posix()).decode(errors="replace")
            try:
                yield from _Unzipper().files(name, read_bytes(path, MAX_FILE_BYTES), depth=0)
            except BadInput as error:
                yield error


def _is_clutter(parts: Iterable[str]) -> bool:
    return any(part.startswith((".", "~$")) or part.lower() in _CLUTTER for part in parts)


class _Unzipper:
    """One budget for a zip and all the zips inside it."""

    def __init__(self) -> None:
        self._bytes_left, self._members_left = MAX_UNPACKED_BYTES, MAX_MEMBERS

    def files(self, name: str, data: bytes, depth: int) -> Iterator[tuple[str, bytes] | BadInput]:
        archive = opened_zip(data, name) if data.startswith(b"PK") else None
        if archive is None or {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            yield name, data
            return
        members = [member for member in archive.infolist() if not member.is_dir()]
        self._bytes_left -= sum(member.file_size for member in members)
        self._members_left -= len(members)
        if self._bytes_left < 0 or self._members_left < 0 or depth == MAX_ZIP_DEPTH:
            limits = {"size": MAX_UNPACKED_BYTES // 10**6, "files": f"{MAX_MEMBERS:,}"}
            raise BadInput(say("zip-too-large", path=name, depth=MAX_ZIP_DEPTH, **limits))
        if not members:
            raise BadInput(say("empty-file", path=name))
        for member, inner in sorted(zip(members, _names(members), strict=True), key=lambda m: m[1]):
            if not _is_clutter(part for part in PurePosixPath(inner).parts if part != ".."):
                path = f"{name}/{inner}"
                try:
                    yield from self.files(path, _content(archive, member, path), depth + 1)
                except BadInput as error:
                    yield error


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Korean Windows writes names in CP949, and macOS in UTF-8, both without saying so."""
    return [
        member.filename
        if member.flag_bits & _NAMES_ARE_UTF8 or member.filename.isascii()
        else decoded(member.filename.encode("latin-1", "replace"), member.filename)
        for member in members
    ]


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str) -> bytes:
    if member.file_size > MAX_FILE_BYTES:
        raise BadInput(say("member-too-large", path=path, size=MAX_FILE_BYTES // 10**6))
    try:
        return archive.read(member)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError, OSError):
        raise broken_archive(path) from None
