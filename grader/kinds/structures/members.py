"""Judges one member against another, by the kind that a lone number or formula has."""

from collections.abc import Iterable

from msgspec import structs

from grader.judging.rubric import Rubric
from grader.judging.verdict import Status, Verdict
from grader.judging.working import WorkingJudge
from grader.kinds.expression import ExpressionKey
from grader.kinds.structures.structure import StructureKind
from grader.maths.calculator import Calculator
from grader.maths.digits import literal, rounded
from grader.maths.printing import plain
from grader.maths.tidying import tidied
from grader.maths.tree import Expr, free_names
from grader.notation.reader import read_formula
from grader.notation.structures.items import Bracketed, Brackets, Member, Scalar

_WRONG = Verdict(Status.INCORRECT)
_NEAREST_FIRST = [Status.CORRECT, Status.IMPRECISE, Status.UNREADABLE, Status.INCORRECT]
_GRAVEST_FIRST = [Status.UNREADABLE, Status.INCORRECT, Status.IMPRECISE, Status.CORRECT]


class MemberKeys:
    """Each is posed once."""

    def __init__(self, kind: StructureKind) -> None:
        self._kind = kind
        self._keys: dict[tuple[str, bool], ExpressionKey] = {}

    def key(self, expr: Expr, *, in_letters: bool = False) -> ExpressionKey:
        text, is_a_formula = plain(expr), in_letters or bool(free_names(expr))
        if (text, is_a_formula) not in self._keys:
            kind = self._kind.of_entries if is_a_formula else self._kind.of_numbers
            key = Rubric(kind, (text,)).pose({})
            assert isinstance(key, ExpressionKey)
            self._keys[text, is_a_formula] = key
        return self._keys[text, is_a_formula]

    def worked_out(self, entry: Scalar) -> Scalar:
        """As a model answer shows it: 2 and not 2.00, and a root where exact values are asked."""
        key = self.key(entry.expr)
        exact = None if key.value is None else Calculator().exact_value(entry.expr)
        if exact is not None and (not key.digits or rounded(exact, key.digits) == exact):
            return Scalar.of(literal(exact))
        if key.value is None or self._kind.is_exact:
            return Scalar.of(tidied(entry.expr))
        return Scalar.of(read_formula(key.typed, key.kind.vocabulary))

    def is_easily_guessed(self, member: Member) -> bool:
        """Zeros and ones are what someone writes who has read nothing."""
        return all(self.key(entry.expr).value in (0, 1) for entry in member.entries())


class MemberJudge:
    """For one answer, all of whose members draw on one budget."""

    def __init__(self, keys: MemberKeys) -> None:
        self._keys = keys
        self.calculator = Calculator()

    def of(self, given: Member, wanted: Member) -> Verdict:
        if isinstance(given, Scalar) and isinstance(wanted, Scalar):
            return self._of_entry(given, wanted)
        if isinstance(given, Scalar) or isinstance(wanted, Scalar):
            return _WRONG
        if given.brackets is not wanted.brackets:
            return _WRONG
        if wanted.brackets is Brackets.SET:
            found, belonging = self.matched(given, wanted)
            return gravest([*found, *belonging])
        if len(given.members) != len(wanted.members):
            return _WRONG
        return gravest(map(self.of, given.members, wanted.members))

    def is_right(self, given: Member, wanted: Member) -> bool:
        return is_near(self.of(given, wanted))

    def matched(self, given: Bracketed, wanted: Bracketed) -> tuple[list[Verdict], list[Verdict]]:
        """In any order: how well each wanted member was given, and each given one belongs."""
        table = [[self.of(one, other) for other in wanted.members] for one in given.members]
        found = [_nearest(row[place] for row in table) for place in range(len(wanted.members))]
        return found, [*map(_nearest, table)]

    def _of_entry(self, given: Scalar, wanted: Scalar) -> Verdict:
        written = (expr for reading in given.readings for expr in reading.chain)
        key = self._keys.key(wanted.expr, in_letters=any(map(free_names, written)))
        return WorkingJudge(key.compare, key.kind.domains, self.calculator).of(given.readings)


def is_near(verdict: Verdict) -> bool:
    return verdict.status in {Status.CORRECT, Status.IMPRECISE}


def _nearest(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=lambda v: _NEAREST_FIRST.index(v.status), default=_WRONG)


def gravest(verdicts: Iterable[Verdict]) -> Verdict:
    """The whole is as good as its worst member."""
    worst = min(
        verdicts,
        key=lambda verdict: (_GRAVEST_FIRST.index(verdict.status), verdict.is_near_miss),
        default=Verdict(Status.CORRECT),
    )
    return structs.replace(worst, answer=None, value=None, agreement=None)
