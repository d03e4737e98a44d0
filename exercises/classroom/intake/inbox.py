"""`submissions/`: a copy of every file that has been graded. They accumulate."""

import hashlib
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from msgspec import Struct

from exercises.classroom import stored
from exercises.classroom.intake import say
from exercises.classroom.intake.reading import Contents, FileReader
from exercises.classroom.intake.submission import ReadingOptions, Source, Submission
from exercises.classroom.intake.unpacking import unpacked
from exercises.classroom.tables.columns import Role
from exercises.classroom.tables.reading import MAX_FILE_BYTES
from exercises.files import named, read_bytes
from grader.errors import BadInput
from grader.text.messages import Phrase

_TABLES = (".csv", ".tsv", ".xlsx")


class Index(stored.Stored, kw_only=True, tag="submissions"):
    files: list[Source] = []


class Delivery(Struct):
    """What became of the files that one run was given."""

    taken: int = 0
    known: int = 0
    mappings: list[Phrase] = []
    rejected: list[Phrase] = []


class Inbox:
    def __init__(self, set_folder: Path, read: FileReader) -> None:
        self._folder, self._read = set_folder / "submissions", read
        self._index_path = self._folder / "index.json"
        self._index = stored.load(self._index_path, Index) if self._index_path.exists() else Index()
        self._contents: dict[str, Contents] = {}

    @property
    def has_news(self) -> bool:
        return bool(self._contents)

    def add(self, paths: Iterable[Path], options: ReadingOptions) -> Delivery:
        self._check(options)
        delivery = Delivery()
        batch = 1 + max((source.batch for source in self._index.files), default=0)
        sources = {source.digest: source for source in self._index.files}
        earlier_names = {source.name for source in sources.values() if not source.is_withdrawn}
        now = datetime.now(UTC).replace(microsecond=0)
        for file in unpacked(paths, self._folder.with_name("results")):
            if isinstance(file, BadInput):
                delivery.rejected.append(file.message)
                continue
            name, data = file
            source = Source(name, "", hashlib.sha256(data).hexdigest(), batch, now, options)
            try:
                contents = self._take(source, data, sources)
            except BadInput as error:
                delivery.rejected.append(error.message)
                if self._read.owner(name).filed_as and not name.lower().endswith(_TABLES):
                    source.is_refused = True
                    self._take(source, data, sources)
                continue
            delivery.known += contents is None
            if contents:
                delivery.taken += 1
                notes = [say("same-name")] * (name in earlier_names and bool(contents.mappings))
                delivery.mappings += (
                    say("mapping", path=name, columns=note) for note in (*contents.mappings, *notes)
                )
        if self.has_news:
            self._index.files = sorted(sources.values(), key=lambda source: source.batch)
            stored.save(self._index_path, self._index)
        return delivery

    def _check(self, options: ReadingOptions) -> None:
        labels = self._read.labels
        for meaning in options.columns.values():
            if meaning not in set(Role) and not (
                (label := labels.read(meaning)) and label.question
            ):
                known = ", ".join((*labels.all, *(r for r in Role if r is not Role.GROUP)))
                raise BadInput(say("bad-column-meaning", meaning=meaning, known=known))

    def _take(self, source: Source, data: bytes, sources: dict[str, Source]) -> Contents | None:
        """Read the file and keep a copy, unless it is already in."""
        contents = None if source.name.lower().endswith(_TABLES) else self._read(data, source)
        if contents and not contents.mappings:
            # Two students' typed files can be the same but for their names.
            owner = str(contents.submissions[0].who).encode()
            source.digest = hashlib.sha256(data + owner).hexdigest()
        known = sources.get(source.digest)
        # A withdrawn file comes back only when it is named itself, and not with its folder.
        if known and (not known.is_withdrawn or "/" in source.name):
            if known.is_withdrawn or source.options in (ReadingOptions(), known.options):
                return None
            source.batch, source.received = known.batch, known.received
        contents = contents or self._read(data, source)
        plain_name = re.sub(r"[^\w.-]+", "_", PurePosixPath(source.name).name)[-50:]
        source.copy = known.copy if known else f"{source.digest[:10]}-{plain_name}".rstrip(".")
        if not known:
            self._folder.mkdir(exist_ok=True)
            named(self._folder, source.copy).write_bytes(data)
        sources[source.digest], self._contents[source.digest] = source, contents
        return contents

    def withdraw(self, name: str) -> None:
        """By the name it was given under, a folder or zip above it, its copy's name or its path."""
        live = [source for source in self._index.files if not source.is_withdrawn]
        path = Path(name)
        digest = (
            hashlib.sha256(read_bytes(path, MAX_FILE_BYTES)).hexdigest() if path.is_file() else ""
        )
        meant = [source for source in live if digest == source.digest or path.name == source.copy]
        for wanted in (path.as_posix(), path.name):
            meant = meant or [s for s in live if f"/{wanted}/" in f"/{s.name}/"]
        if not meant:
            raise BadInput(say("no-such-submission", path=name))
        if len(meant) > 1 and len({source.batch for source in meant}) > 1:
            copies = ", ".join(source.copy for source in meant[:10])
            raise BadInput(say("which-submission", path=name, copies=copies))
        for source in meant:
            source.is_withdrawn = True
        stored.save(self._index_path, self._index)

    def submissions(self) -> list[Submission]:
        """In the order in which they arrived."""
        live = (source for source in self._index.files if not source.is_withdrawn)
        return [
            submission for source in live for submission in self._contents_of(source).submissions
        ]

    def _contents_of(self, source: Source) -> Contents:
        if source.digest not in self._contents:
            data = read_bytes(named(self._folder, source.copy), MAX_FILE_BYTES)
            self._contents[source.digest] = self._read(data, source)
        return self._contents[source.digest]
