"""Any number or tuple that meets some conditions, such as an eigenvector. The key is one."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from msgspec import structs

from grader.algebra.conditions import Candidacy
from grader.errors import BadInput, Unreadable, say
from grader.judging.rubric import AnswerKey, Kind, Rubric, require_names
from grader.judging.scope import RELATIONS, Definitions, Scope
from grader.judging.verdict import Status, Verdict
from grader.kinds.compared import settled
from grader.kinds.number import NumberKind
from grader.kinds.structures.tuple import TupleKind
from grader.maths.calculator import Calculator
from grader.maths.digits import literal
from grader.maths.printing import Printer, plain, pretty
from grader.maths.tidying import tidied
from grader.maths.tree import Expr, Name, free_names
from grader.notation.reader import Reading
from grader.notation.spans import maths_spans
from grader.notation.structures.items import Bracketed
from grader.notation.structures.lists import in_order_of
from grader.text.messages import Message, Phrase, Verbatim, together

_SHORT_FORM_DIGITS = 2


class ExampleKind(Kind, frozen=True, tag="example"):
    signs: ClassVar[str] = "( ) , - / ^ √"
    keys_are_formulas: ClassVar[bool] = False
    has_members: ClassVar[bool] = True
    unknowns: Sequence[str] = ()
    """A name for each number in an answer."""
    conditions: Sequence[str] = ()
    digits: int = 3
    """A decimal of so many may stand for whatever rounds to it."""

    def __post_init__(self) -> None:
        if not self.unknowns:
            raise BadInput(say("needs-conditions"))
        require_names(self.unknowns)
        _ = self._reader  # Bad digits are reported now.

    @cached_property
    def _reader(self) -> NumberKind | TupleKind:
        return (
            TupleKind(digits=self.digits) if self.unknowns[1:] else NumberKind(digits=self.digits)
        )

    @property
    def letters(self) -> Mapping[str, str]:
        return dict.fromkeys(self.unknowns, "real")

    @property
    def instruction(self) -> Phrase:
        names = ", ".join(pretty(Name(name)) for name in self.unknowns)
        layout = say("give-example-as", names=names) if self.unknowns[1:] else None
        return together(say("give-example", digits=self.digits), layout)

    def read(self, text: str) -> Sequence[object]:
        return self._reader.read(text)

    def members_of(self, reading: object) -> list[Expr]:
        if isinstance(reading, Reading):
            return [reading.chain[-1]]
        if not isinstance(reading, Bracketed):
            return []
        if {*reading.names} == {*self.unknowns}:
            reading = in_order_of(tuple(self.unknowns), reading)
        return [entry.expr for entry in reading.entries()]

    def preview(self, text: str) -> Phrase | None:
        return self._reader.preview(text)

    def for_students(self) -> "ExampleKind":
        return structs.replace(self, conditions=())

    def formulas_in(self, text: str, definitions: Definitions) -> list[Expr]:
        """A mistake may be a condition, which is read once the unknowns are known."""
        return [] if _is_a_condition(text) else self._reader.formulas_in(text, definitions)

    def answers_in(self, sentence: str) -> Iterator[tuple[int, int]]:
        if isinstance(self._reader, TupleKind):
            return self._reader.answers_in(sentence)
        return ((s.start, s.end) for s in maths_spans(sentence, self._reader.vocabulary))

    def answer_key(self, rubric: Rubric, scope: Scope) -> "ExampleKey":
        return ExampleKey(self, rubric, scope)


def _is_a_condition(text: str) -> bool:
    return any(sign in text for sign in RELATIONS)


class ExampleKey(AnswerKey):
    kind: ExampleKind

    def __init__(self, kind: ExampleKind, rubric: Rubric, scope: Scope) -> None:
        super().__init__(kind, rubric, scope)
        if not kind.conditions:
            raise BadInput(say("needs-conditions"))
        ways = (way for ways in rubric.mistakes.values() for way in ways)
        for condition in (*kind.conditions, *filter(_is_a_condition, ways)):
            scope.definitions.condition(condition)
        self._model = self._posed(self.accepted[0])

    def _posed(self, text: str) -> list[Expr]:
        members = [
            *map(self.scope.with_numbers, self.kind.formulas_in(text, self.scope.definitions))
        ]
        if len(members) != len(self.kind.unknowns) or any(map(free_names, members)):
            raise BadInput(
                say("example-is-in-numbers", key=text, names=", ".join(self.kind.unknowns))
            )
        return members

    def _candidacy(self, members: list[Expr], digits: int | None = None) -> Candidacy:
        named = dict(zip(self.kind.unknowns, members, strict=True))
        return Candidacy(named, self.scope, digits or self.kind.digits)

    def judge(self, text: str) -> Verdict:
        return settled(self, map(self._of_reading, self.kind.read(text)))

    def _of_reading(self, reading: object) -> Verdict:
        members, conditions = self.kind.members_of(reading), self.kind.conditions
        if len(members) != len(self.kind.unknowns):
            length = say("example-length", count=len(self.kind.unknowns))
            return Verdict(Status.INCORRECT, reading, observation=length)
        if self._candidacy(members).meets(*conditions):
            return Verdict(Status.CORRECT, reading)
        if self._candidacy(members, _SHORT_FORM_DIGITS).meets(*conditions):
            note = say("example-too-rounded", digits=self.kind.digits)
            return Verdict(Status.IMPRECISE, reading, note=note)
        return Verdict(Status.INCORRECT, reading, observation=say("not-an-example"))

    def _written(self, printer: Printer) -> str:
        values = [Calculator().exact_value(member) for member in self._model]
        pairs = zip(self._model, values, strict=True)
        listed = ", ".join(printer(tidied(m) if v is None else literal(v)) for m, v in pairs)
        return f"({listed})" if self._model[1:] else listed

    @property
    def typed(self) -> str:
        return self._written(plain)

    def model_answer(self, labels: Sequence[Phrase]) -> Phrase:
        return say("for-example", answer=Verbatim(self._written(pretty)))

    def _is_made(self, way: str, members: list[Expr]) -> bool:
        with contextlib.suppress(BadInput, Unreadable):
            candidacy = self._candidacy(members)
            return (
                candidacy.meets(way) if _is_a_condition(way) else candidacy.equals(self._posed(way))
            )
        return False

    def mistakes_in(self, verdict: Verdict) -> tuple[str, ...]:
        members = self.kind.members_of(verdict.read_as)
        mistakes = self.rubric.mistakes.items() if len(members) == len(self._model) else ()
        return tuple(m for m, ways in mistakes if any(self._is_made(way, members) for way in ways))

    def _is_an_example(self, members: list[Expr]) -> bool:
        with contextlib.suppress(Unreadable):
            return self._candidacy(members).meets(*self.kind.conditions)
        return False

    def exposes(self, mistake: str) -> bool:
        return not any(
            self._is_made(way, self._model)
            if _is_a_condition(way)
            else self._is_an_example(self._posed(way))
            for way in self.rubric.mistakes[mistake]
        )

    def coincidences(self) -> Iterator[tuple[str, str]]:
        return ((mistake, "key") for mistake in self.rubric.mistakes if not self.exposes(mistake))

    def unsound(self, part: str) -> Message | None:
        return None if self._is_an_example(self._model) else say("key-is-no-example", part=part)
