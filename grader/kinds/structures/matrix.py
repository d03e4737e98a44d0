"""Entries in rows and columns."""

import re
from collections.abc import Callable, Iterator
from typing import ClassVar

from grader.judging.rubric import Rubric
from grader.judging.scope import Scope
from grader.judging.verdict import Status, Verdict
from grader.kinds.structures import say
from grader.kinds.structures.listed import ListedKey, ListedKind, observing, wrong_places
from grader.kinds.structures.members import MemberJudge
from grader.kinds.structures.structure import Structure
from grader.notation.structures.grids import read_matrix, transposed
from grader.notation.structures.items import Bracketed, EntryReader


class MatrixKind(ListedKind, frozen=True, tag="matrix"):
    signs: ClassVar[str] = "[ ] , ; - /"

    def parse(self, text: str, entry: EntryReader) -> Bracketed:
        return read_matrix(text, entry)

    def other_ways(self, text: str) -> Iterator[Callable[[EntryReader], Structure]]:
        """With no square bracket, `(1, 2)` is a vector, which may stand for a column."""
        if not re.search(r"[\[;\n]|[)}], ?[({]", text):
            yield lambda entry: transposed(read_matrix(text, entry))

    def answer_key(self, rubric: Rubric, scope: Scope) -> "MatrixKey":
        return MatrixKey(self, rubric, scope)


class MatrixKey(ListedKey):
    def likeliest_first(self, readings: list[Structure]) -> list[Structure]:
        alike = [one for one in readings if _size(one) == _size(self.first)]
        return (alike or readings)[:1]

    def compare_members(self, given: Bracketed, wanted: Bracketed, members: MemberJudge) -> Verdict:
        rows, columns = _size(given)
        if (rows, columns) != _size(wanted):
            verdict = Verdict(Status.INCORRECT)
            observation = say("wrong-size", rows=rows, columns=columns)
        else:
            found = [*map(members.of, given.entries(), wanted.entries())]
            verdict = self.summed_up([*wanted.entries()], found)
            if verdict.status is not Status.INCORRECT:
                return verdict
            wrong = wrong_places(found)
            row, column = divmod(wrong[0], columns)
            many = "wrong-entry" if len(wrong) == 1 else "wrong-entries"
            observation = say(many, row=row + 1, column=column + 1)
        is_transposed = (columns, rows) == _size(wanted) and all(
            map(members.is_right, transposed(given).entries(), wanted.entries())
        )
        return observing(verdict, say("transposed") if is_transposed else observation)


def _size(matrix: Structure) -> tuple[int, int]:
    assert isinstance(matrix, Bracketed)
    return len(matrix.members), len([*matrix.members[0].entries()])
