"""`submissions/`: a copy of every file that has been graded. They accumulate."""

from collections.abc import Sequence
from pathlib import Path

from exercises.classroom import stored
from exercises.classroom.intake import say
from exercises.classroom.intake.copies import Copies, digest_of
from exercises.classroom.intake.reading import FileReader
from exercises.classroom.intake.receiving import Delivery, Receiver
from exercises.classroom.intake.submission import ReadingOptions, Source, Submission
from exercises.classroom.intake.unpacking import unpacked
from exercises.classroom.tables.reading import MAX_FILE_BYTES
from exercises.files import read_bytes
from grader.errors import BadInput

INDEX = "submissions/index.json"


class Index(stored.Stored, kw_only=True, tag="submissions"):
    files: list[Source] = []

    @classmethod
    def of(cls, set_folder: Path) -> "Index":
        path = set_folder / INDEX
        return stored.load(path, cls) if path.exists() else cls()


class Inbox:
    def __init__(self, set_folder: Path, read: FileReader) -> None:
        self._index_path, self._read = set_folder / INDEX, read
        self._index = Index.of(set_folder)
        self._copies = Copies(self._index_path.parent, read)
        self.has_news = False

    def add(self, paths: Sequence[Path], options: ReadingOptions) -> Delivery:
        if not paths:
            return Delivery()
        run = Receiver(self._index.files, self._copies, self._read, options)
        for file in unpacked(paths):
            if isinstance(file, BadInput):
                run.delivery.rejected.append(file.message)
            else:
                run.receive(*file)
        run.take_returns()
        if run.has_news:
            self.has_news = True
            stored.save(self._index_path, self._index)
        return run.delivery

    def withdraw(self, name: str) -> None:
        """By its copy's name, its path, the name it was given under, or its folder or zip."""
        live, path = self._live(), Path(name)
        meant = (
            [source for source in live if source.copy == path.name]
            or _with_the_bytes_of(path, live)
            or _given_as(path.as_posix(), live)
            or _given_as(path.name, live)
        )
        if not meant:
            raise BadInput(say("no-such-submission", path=name))
        if len({source.batch for source in meant}) > 1:
            copies = ", ".join(source.copy for source in meant[:10])
            raise BadInput(say("which-submission", path=name, copies=copies))
        for source in meant:
            source.is_withdrawn = True
        stored.save(self._index_path, self._index)

    def submissions(self) -> list[Submission]:
        """In the order in which they arrived."""
        return [s for source in self._live() for s in self._copies.contents(source).submissions]

    def _live(self) -> list[Source]:
        return [source for source in self._index.files if not source.is_withdrawn]


def _with_the_bytes_of(path: Path, sources: list[Source]) -> list[Source]:
    """Of several, such as two students' like answers, those that also have its name."""
    digest = digest_of(read_bytes(path, MAX_FILE_BYTES)) if path.is_file() else ""
    alike = [source for source in sources if source.digest == digest]
    return _given_as(path.as_posix(), alike) or _given_as(path.name, alike) or alike


def _given_as(name: str, sources: list[Source]) -> list[Source]:
    """`week3.zip` stands for `week3.zip/0101.txt`, and so does `0101.txt`."""
    return [source for source in sources if f"/{name}/" in f"/{source.name}/"]
