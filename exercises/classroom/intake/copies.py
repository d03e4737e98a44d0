"""The copies in `submissions/`, each of which is checked whenever it is read."""

import hashlib
import re
from collections.abc import Container
from pathlib import Path

from exercises.classroom.intake import say
from exercises.classroom.intake.format_1 import former_digests
from exercises.classroom.intake.reading import FileReader
from exercises.classroom.intake.submission import Contents, Source
from exercises.classroom.tables.reading import MAX_FILE_BYTES
from exercises.files import named, read_bytes
from exercises.saving import replace_file, write_file
from grader.errors import BadInput


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digests_of(data: bytes, contents: Contents) -> list[str]:
    """All those under which any ssaem may have listed the file."""
    return [
        digest_of(data),
        *(d for s in contents.submissions[:1] for d in former_digests(data, s)),
    ]


class Copies:
    def __init__(self, folder: Path, read: FileReader) -> None:
        self._folder, self._read = folder, read
        self._contents: dict[str, Contents] = {}

    def keep(self, source: Source, data: bytes, contents: Contents, taken: Container[str]) -> None:
        """Gives the source a copy of its own, under a name that is not taken."""
        plain_name = re.sub(r"[^\w.-]+", "_", source.file_name)[-50:]
        tag = source.digest
        while (name := f"{tag[:10]}-{plain_name}".rstrip(".")) in taken:
            tag = digest_of(f"{tag}{source.name}".encode(errors="replace"))
        source.copy = name
        self._folder.mkdir(exist_ok=True)
        write_file(named(self._folder, name), data)
        self._contents[name] = contents

    def mend(self, source: Source, original: bytes) -> None:
        """A copy that was more than cut short may hold someone's edits, and so is kept aside."""
        path = named(self._folder, source.copy)
        found = read_bytes(path, MAX_FILE_BYTES) if path.exists() else None
        if found == original:
            return
        if found and not original.startswith(found):
            path.replace(path.with_name(f"{path.name}.changed-{digest_of(found)[:6]}"))
        replace_file(path, original)

    def forget(self, source: Source) -> None:
        self._contents.pop(source.copy, None)

    def contents(self, source: Source) -> Contents:
        if source.copy not in self._contents:
            self._contents[source.copy] = self._checked(source)
        return self._contents[source.copy]

    def _checked(self, source: Source) -> Contents:
        path = named(self._folder, source.copy)
        data = read_bytes(path, MAX_FILE_BYTES) if path.exists() else b""
        try:
            contents = self._read(data, source)
        except BadInput as error:
            # An earlier ssaem took it in. The instructor is asked, and the rest is graded.
            contents = self._read.no_longer_read(data, source, error.message)
        if source.digest not in digests_of(data, contents):
            raise BadInput(say("damaged-copy", path=path, name=source.name))
        return contents
