"""A set of real numbers, as intervals or as inequalities in the first variable."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import structs

from grader.errors import Unreadable
from grader.judging.rubric import Rubric
from grader.judging.scope import Definitions, Scope
from grader.judging.verdict import Status, Verdict
from grader.kinds.expression import ExpressionKind
from grader.kinds.formula import FormulaKind
from grader.kinds.structures import say
from grader.kinds.structures.keys import StructureKey
from grader.kinds.structures.line import NumberLine
from grader.kinds.structures.members import MemberJudge, gravest, is_near
from grader.kinds.structures.structure import Structure, StructureKind
from grader.maths.calculator import Calculator
from grader.maths.limits import MAX_ENDS
from grader.maths.printing import GREEK
from grader.notation.structures.intervals import RegionReader
from grader.notation.structures.items import EntryReader
from grader.notation.structures.regions import Combination, Region, Stretch, is_solved
from grader.text.messages import Phrase, together
from grader.text.patterns import regex

_LETTER = regex(rf"(?<![a-zA-Z\\])(?:[a-df-zA-QS-Z]|\\?(?!pi)(?:{'|'.join(GREEK)}))(?![\w(])")
_COMPARES = regex("[<>≤≥]")


class IntervalKind(StructureKind, frozen=True, tag="interval"):
    signs: ClassVar[str] = "( ) [ ] , - ∞ ∪ ≤ ≥"
    most_entries: ClassVar[int] = MAX_ENDS

    @property
    def instruction(self) -> Phrase:
        return together(say("give-interval"), self.precision)

    def _unknown(self, text: str, taken: Sequence[str] = ()) -> str:
        """The first variable. With none declared, any letter will do."""
        letters = (letter.lstrip("\\") for letter in _LETTER.findall(text))
        return next(iter(self.variables), None) or next((n for n in letters if n not in taken), "x")

    def entry_kind(self, text: str) -> ExpressionKind:
        is_unsolved = not self.variables and not self.unit and _LETTER.search(text)
        return (
            FormulaKind(variables={self._unknown(text): "real"}) if is_unsolved else self.of_entries
        )

    def parse(self, text: str, entry: EntryReader) -> Combination:
        return RegionReader(entry, self._unknown(text)).read(text)

    def parse_key(self, text: str, definitions: Definitions) -> Combination:
        unknown = self._unknown(text, definitions.all_names)
        if unknown not in definitions.all_names and _COMPARES.search(text):
            definitions = Definitions(
                (*definitions.names, unknown),
                definitions.values,
                definitions.words,
                definitions.deriver,
            )
        return RegionReader(self.key_entries(definitions), unknown).read(text)

    def answer_key(self, rubric: Rubric, scope: Scope) -> "IntervalKey":
        return IntervalKey(self, rubric, scope)


class IntervalKey(StructureKey):
    kind: IntervalKind

    def _stretches(self, region: Region, calculator: Calculator) -> list[Stretch]:
        return NumberLine(self.kind.of_entries.domains, calculator).stretches(region)

    def settled(self, wanted: Structure) -> Structure:
        assert isinstance(wanted, Combination)
        return Combination("∪", tuple(self._stretches(wanted, Calculator())))

    def compare(self, given: Structure, wanted: Structure, members: MemberJudge) -> Verdict:
        assert isinstance(given, Combination) and isinstance(wanted, Combination)
        own = self._stretches(given, members.calculator)
        right = [part for part in wanted.parts if isinstance(part, Stretch)]
        verdict = _of_ends(own, right, members)
        if verdict.status is Status.UNREADABLE:
            raise Unreadable(verdict.explanation)
        if is_near(verdict) and (observation := _about_brackets(own, right)):
            return Verdict(Status.INCORRECT, observation=observation)
        if not is_near(verdict):
            rest = self._stretches(Combination("∖", (Stretch(), given)), members.calculator)
            is_opposite = own and right and is_near(_of_ends(rest, right, members))
            observation = say("other-side") if is_opposite else _observation(own, right, members)
            return structs.replace(verdict, observation=observation if given.parts else None)
        if verdict.status is Status.CORRECT and not is_solved(given) and self._asks_to_solve:
            return Verdict(Status.UNFINISHED, note=say("unsolved"))
        return verdict

    @property
    def _asks_to_solve(self) -> bool:
        """The question shows an inequality, which anyone could copy or rearrange."""
        return not self.kind.form and any(map(_COMPARES.search, self.shown() if self.shown else ()))


def _of_ends(own: list[Stretch], right: list[Stretch], members: MemberJudge) -> Verdict:
    """Whatever their brackets."""
    if len(own) != len(right):
        return Verdict(Status.INCORRECT)
    pairs = zip(own, right, strict=True)
    return gravest(verdict for pair in pairs for verdict in _each_end(*pair, members))


def _each_end(own: Stretch, right: Stretch, members: MemberJudge) -> list[Verdict]:
    return [
        members.of(one, other)
        if one and other
        else Verdict(Status.INCORRECT if one or other else Status.CORRECT)
        for one, other in ((own.low, right.low), (own.high, right.high))
    ]


def _about_brackets(own: list[Stretch], right: list[Stretch]) -> Phrase | None:
    for one, other in zip(own, right, strict=True):
        for holds, should in ((one.holds_low, other.holds_low), (one.holds_high, other.holds_high)):
            if holds != should:
                return say("should-be-open" if holds else "should-be-closed")
    return None


def _observation(own: list[Stretch], right: list[Stretch], members: MemberJudge) -> Phrase | None:
    if not own:
        return say("holds-nothing")
    if len(own) == len(right) == 1:
        low, high = map(is_near, _each_end(own[0], right[0], members))
        is_telling = (low and own[0].low) or (high and own[0].high)
        return say("upper-end" if low else "lower-end") if is_telling else None
    table = [[is_near(_of_ends([one], [other], members)) for other in right] for one in own]
    if all(map(any, table)):
        return say("piece-missing")
    return say("piece-astray") if any(map(any, table)) else None
