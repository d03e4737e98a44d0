"""The simplest numbers at which a wrong formula can be seen to fail."""

import itertools

from flint import fmpq

from grader.diagnosis import say
from grader.diagnosis.query import Query
from grader.errors import Unreadable
from grader.judging.domains import Domain, IntegerRange
from grader.kinds.expression import ExpressionKey
from grader.maths.calculator import Calculator
from grader.maths.digits import literal, rounded, short_text
from grader.maths.printing import pretty
from grader.maths.tree import Expr, Name

_MOST_TRIED = 40
_LONGEST_WHOLE = 10**6
_SIMPLE = (fmpq(1), fmpq(0), fmpq(2), fmpq(1, 2), fmpq(-1), fmpq(3), fmpq(1, 4), fmpq(10))


def small_case(key: ExpressionKey, answer: Expr) -> Query | None:
    """It gives the student's value there, and leaves the key's for them to think out."""
    domains = key.kind.domains
    if not domains:
        return None
    right, calculator = key.working, Calculator()
    for values in itertools.islice(itertools.product(*map(_simple, domains.values())), _MOST_TRIED):
        point = dict(zip(domains, values, strict=True))
        try:
            wanted, given = (_short(calculator.fraction(e, point)) for e in (right, answer))
        except Unreadable:
            continue
        if wanted != given:
            case = ", ".join(f"{pretty(Name(n))} = {pretty(literal(v))}" for n, v in point.items())
            value = short_text(given).replace("-", "−")
            return Query(None, say("small-case", case=case, value=value), literal(wanted))
    return None


def _short(value: fmpq) -> fmpq:
    """4096 is not to be shown as 4100."""
    return value if value.q == 1 and abs(value) < _LONGEST_WHOLE else rounded(value, 3)


def _simple(domain: Domain) -> list[fmpq]:
    """An interval's ends count, since what must happen there is the easiest to see."""
    ends = [fmpq(end) for end in (domain.low, domain.high) if end is not None]
    if isinstance(domain, IntegerRange):
        return [v for v in _SIMPLE if v.q == 1 and v in domain][:2] or ends[:1]
    inside = [value for value in _SIMPLE if value in domain or value in ends]
    return inside or [*ends, *(near for end in ends for near in domain.around(end, fmpq(1)))]
