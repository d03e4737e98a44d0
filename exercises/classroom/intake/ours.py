"""What ssaem wrote itself, which is nobody's work whatever names it bears."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath, PurePosixPath

from exercises.classroom.intake import say
from exercises.classroom.problem_set import SET_FILE
from exercises.classroom.tables.reading import Table
from grader.errors import BadInput

_LAST_HEADERS = (
    ["question", "exercise", "part", "params", "answer"],
    ["score", "out_of", "state"],
    ["score", "out_of", "feedback", "file"],
    ["feedback", "file", "pdf", "practice"],
    ["questions", "pdf", "handout"],
    ["own_key", "their_key", "their_answer"],
    ["reason", "source", "row"],
    ["source", "row", "answers"],
)
_FEEDBACK = re.compile(r"\s*.* · .*\(.+\)\s*\n(?:Score|점수|지금까지의 점수)[^:\n]*: [\d.]+/[\d.]+")
_REPORT = re.compile(r"<title>[^<]*(?:Class report|학급 보고서)[^<]*</title>")


class OurOwn(BadInput):
    """It leaves no student waiting for a file that can be read."""


def refuse_our_tables(tables: Iterable[Table], name: str) -> None:
    headers = (row for table in tables for row in table.rows[:1])
    if any(header[-len(last) :] == last for header in headers for last in _LAST_HEADERS):
        raise OurOwn(say("our-own-table", path=name))


def refuse_our_texts(text: str, name: str) -> None:
    if _FEEDBACK.match(text[:2000]) or _REPORT.search(text[:2000]):
        raise OurOwn(say("our-own-feedback", path=name))


def is_kept_by_a_set(path: Path) -> bool:
    """Any set's results, and its copies of submissions when they are named all together."""
    path = path.resolve()
    return any(
        (folder.name == "results" or (folder == path and folder.name == "submissions"))
        and folder.with_name(SET_FILE).is_file()
        for folder in (path, *path.parents)
    )


def is_a_handout(path: Path) -> bool:
    """`ssaem work` leaves its answer file among them."""
    is_among_them = path.parent.name == "handouts" and path.parent.with_name(SET_FILE).is_file()
    return is_among_them and path.suffix in {".pdf", ".ssaem"}


class SetCopies:
    """The folders of whole sets among the files of a folder or a zip."""

    def __init__(self, names: Iterable[str]) -> None:
        paths = map(PurePosixPath, names)
        self._folders: set[PurePath] = {path.parent for path in paths if path.name == SET_FILE}

    def hold(self, name: str) -> bool:
        return bool(self._folders) and not self._folders.isdisjoint(PurePosixPath(name).parents)

    def refusals(self) -> Iterator[BadInput]:
        return (OurOwn(say("our-own-folder", path=folder)) for folder in sorted(self._folders))
