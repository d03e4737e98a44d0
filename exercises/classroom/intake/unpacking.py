"""The files inside whatever the instructor names: files, folders and zips."""

import os
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from exercises.classroom.intake import say
from exercises.classroom.intake.ours import SetCopies, is_a_handout, is_kept_by_a_set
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
_UNICODE_PATH = 0x7075
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}


def unpacked(paths: Iterable[Path]) -> Iterator[tuple[str, bytes] | BadInput]:
    """Each file with its name, or why it cannot be had."""
    for given in paths:
        if is_kept_by_a_set(given):
            yield BadInput(say("our-own-folder", path=given))
            continue
        files = {_name(path, given): path for path in _files_in(given)}
        if not files:
            yield BadInput(say("empty-file", path=given))
        sets = SetCopies(files if given.is_dir() else ())
        yield from sets.refusals()
        for name, path in files.items():
            try:
                if not sets.hold(name):
                    yield from _Unzipper().files(name, read_bytes(path, MAX_FILE_BYTES), depth=0)
            except BadInput as error:
                yield error


def _files_in(given: Path) -> list[Path]:
    if not given.is_dir():
        return [given]
    inside = (path for path in sorted(given.rglob("*")) if path.is_file())
    return [p for p in inside if not (_is_clutter(p.relative_to(given).parts) or is_a_handout(p))]


def _name(path: Path, given: Path) -> str:
    return os.fsencode(path.relative_to(given.parent).as_posix()).decode(errors="replace")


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
        named = [(f"{name}/{_member_name(member)}", member) for member in members]
        sets = SetCopies(path for path, _ in named)
        yield from sets.refusals()
        for path, member in sorted(named, key=lambda pair: pair[0]):
            inner = PurePosixPath(path.removeprefix(name)).parts
            if not sets.hold(path) and not _is_clutter(part for part in inner if part != ".."):
                try:
                    yield from self.files(path, _content(archive, member, path), depth + 1)
                except BadInput as error:
                    yield error


def _member_name(member: zipfile.ZipInfo) -> str:
    """Korean Windows writes names in CP949, and macOS in UTF-8, both without saying so."""
    if member.flag_bits & _NAMES_ARE_UTF8 or member.filename.isascii():
        return member.filename
    # Only Python 3.12 and later read this field, and so `filename` may or may not be its text.
    if in_unicode := _unicode_path(member.extra):
        return in_unicode
    return decoded(member.orig_filename.encode("latin-1"), member.orig_filename)


def _unicode_path(extra: bytes) -> str:
    """The second name that Bandizip and WinRAR give a member, among its extra fields."""
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH:
            # A version and a checksum come first.
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    return ""


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str) -> bytes:
    if member.file_size > MAX_FILE_BYTES:
        raise BadInput(say("member-too-large", path=path, size=MAX_FILE_BYTES // 10**6))
    try:
        return archive.read(member)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError, OSError):
        raise broken_archive(path) from None
