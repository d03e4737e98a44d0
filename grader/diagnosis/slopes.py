"""The factor that the chain rule brings out of a simple inner function.

SymPy takes longer to load than a reply may, and only these few shapes are wanted.
"""

from collections.abc import Collection

from grader.diagnosis.meaning import neat
from grader.diagnosis.operands import Operand, factors, product_of, sum_of, terms
from grader.maths.tree import Apply, Expr, Name, call, free_names, minus, whole


def slope(inner: Expr, variables: Collection[str]) -> Expr | None:
    """Of a sum of multiples of x, xⁿ, eˣ, sin x and cos x, in one variable. Not of x alone."""
    used = free_names(inner) & set(variables)
    if len(used) != 1 or isinstance(inner, Name):
        return None
    x, slopes = Name(*used), []
    for term in (term for term in terms(inner) if x.name in free_names(term.expr)):
        found = list(factors(term.expr))
        varying, *others = (factor for factor in found if x.name in free_names(factor.expr))
        if others or varying.is_inverse or not (rate := _of_one(varying.expr, x)):
            return None
        found[found.index(varying)] = Operand(rate)
        slopes.append(Operand(product_of(found), term.is_inverse))
    return neat(sum_of(slopes))


def _of_one(factor: Expr, x: Name) -> Expr | None:
    match factor:
        case Name():
            return whole(1)
        case Apply("pow", (base, power)) if base == x and x.name not in free_names(power):
            return call("mul", power, call("pow", x, minus(power, whole(1))))
    growth, sine, cosine = call("pow", call("e"), x), call("sin", x), call("cos", x)
    known: dict[Expr, Expr] = {growth: growth, sine: cosine, cosine: call("neg", sine)}
    return known.get(factor)
