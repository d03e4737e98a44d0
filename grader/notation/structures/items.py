"""Sets, tuples and matrices as they were read, and as text again."""

from collections.abc import Callable, Iterator
from enum import Enum
from typing import TypeAlias

from msgspec import Struct, structs

from grader.errors import PastLimit, Unreadable
from grader.maths.printing import Printer, plain, pretty
from grader.maths.tree import Expr, free_names
from grader.notation.reader import Reading
from grader.notation.structures import say


class Scalar(Struct, frozen=True):
    """One number or formula."""

    readings: tuple[Reading, ...]
    """The usual one first."""

    @classmethod
    def of(cls, expr: Expr) -> "Scalar":
        return cls((Reading((expr,)),))

    @property
    def expr(self) -> Expr:
        return self.readings[0].chain[-1]

    def written(self, printer: Printer) -> str:
        return printer(self.expr)

    def entries(self) -> Iterator["Scalar"]:
        yield self

    def changed(self, change: Callable[["Scalar"], "Scalar"]) -> "Scalar":
        return change(self)


class Brackets(Enum):
    SET = "{}"
    TUPLE = "()"
    ROW = "[]"
    """A matrix is a row of rows."""
    REALS = ""
    """Every real number, which has no members to list."""


class Bracketed(Struct, frozen=True):
    brackets: Brackets
    members: tuple["Member", ...] = ()
    names: tuple[str, ...] = ()
    """Of a tuple's members, where each was given one."""

    def written(self, printer: Printer) -> str:
        if self.brackets is Brackets.REALS:
            return "R" if printer is plain else "ℝ"
        if not self.members and printer is not plain:
            return "∅"
        return ", ".join(m.written(printer) for m in self.members).join(self.brackets.value)

    def __str__(self) -> str:
        return self.written(pretty)

    def entries(self) -> Iterator[Scalar]:
        return (entry for member in self.members for entry in member.entries())

    def changed(self, change: Callable[[Scalar], Scalar]) -> "Bracketed":
        return structs.replace(self, members=tuple(m.changed(change) for m in self.members))


Member: TypeAlias = Scalar | Bracketed


class EntryReader:
    """Reads the entries of one answer, up to a limit."""

    def __init__(self, read: Callable[[str], list[Reading]], most: int) -> None:
        self._read, self._most, self._count = read, most, 0

    def __call__(self, text: str) -> Scalar:
        self._count += 1
        if self._count > self._most:
            raise PastLimit(say("too-many-members", most=self._most))
        if "∞" in text:
            raise Unreadable(say("infinite-member"))
        if not (readings := self._read(text.strip())):
            raise Unreadable(say("missing-member"))
        chain = readings[0].chain
        if free_names(chain[0]) and not free_names(chain[-1]):
            raise Unreadable(say("still-an-equation"))
        return Scalar(tuple(readings))
