"""The one table of functions: how each is spelt, computed, broken and named in SymPy."""

import itertools
import operator
from collections.abc import Callable, Iterable, Sequence

from flint import arb
from msgspec import Struct

from grader.maths import arithmetic, continuous, data, discrete
from grader.maths.arithmetic import Value, on_balls, within_one
from grader.maths.limits import MAX_SHAPE
from grader.maths.tree import Expr, Name, call, minus, whole

MANY = range(2, 1_000)


class Function(Struct, frozen=True):
    name: str
    meaning: Callable[..., Value] | Expr
    """Code, folded over its arguments if it takes `MANY`, or a definition in `x` and `y`."""
    spellings: str = ""
    """What people type for it. Operators have none, and `notation.signatures` has more."""
    arity: range = range(1, 2)
    default: int | None = None
    """A second argument that may be left out."""
    breaks: Callable[..., Iterable[Expr]] | None = None
    """Expressions at whose whole values it jumps, bends or ends."""
    sympy: str = ""
    """Its name in SymPy, if it has one."""
    cost: int = 1
    """The work on a ball, relative to other functions."""
    toll: int = 0
    """Steps for work that the size of its result does not show."""
    sizes: tuple[int, ...] = ()
    """The places of the arguments with whose square root that work grows."""
    lists: int = 0
    """How many of its first arguments are lists."""

    def toll_for(self, operands: Sequence[Sequence[Value]]) -> int:
        if self.lists:
            return self.toll * sum(map(len, operands))
        size = sum(min(MAX_SHAPE, abs(float(arb(operands[place][0])))) for place in self.sizes)
        return int(self.toll * (1 + size**0.5 / 40))

    def of(self, operands: Sequence[Sequence[Value]]) -> Value:
        """Its code's value, given the values in each argument."""
        assert callable(self.meaning)
        return self.meaning(*operands[: self.lists], *(one[0] for one in operands[self.lists :]))


def _itself(first: Expr, *_: Expr) -> list[Expr]:
    return [first]


def ties(*args: Expr) -> list[Expr]:
    return list(itertools.starmap(minus, itertools.islice(itertools.combinations(args, 2), 20)))


def _over(top: Expr, bottom: Expr) -> Expr:
    return call("div", top, bottom)


def _of_x(name: str) -> Expr:
    return call(name, _X)


def _in_steps(rounding: str) -> Expr:
    return call("mul", _Y, call(rounding, _over(_X, _Y)))


def _to_places(rounding: str, lift: Expr) -> Expr:
    """Rounding of the size, as at school and in spreadsheets: halves go away from zero."""
    scale = call("pow", whole(10), _Y)
    scaled = call("add", call("mul", _of_x("abs"), scale), lift)
    return call("mul", _of_x("sign"), _over(call(rounding, scaled), scale))


def _family(
    count: int, sizes: tuple[int, ...], *meanings: Callable[..., Value]
) -> Iterable[Function]:
    """A distribution's density, area and quantile, each of so many arguments."""
    arity = range(count, count + 1)
    for meaning, toll in zip(meanings, (20, 100, 1_000), strict=True):
        yield Function(
            meaning.__name__, meaning, arity=arity, breaks=_itself, toll=toll, sizes=sizes
        )


def _of_data(name: str, meaning: Callable[..., Value], lists: int = 1, more: int = 0) -> Function:
    arity = range(lists + more, lists + more + 1)
    return Function(name, meaning, arity=arity, toll=1, lists=lists)


def _exceeds(more: Expr, less: Expr) -> Expr:
    return call("max", call("sign", minus(more, less)), _ZERO)


_X, _Y = Name("x"), Name("y")
_ZERO, _ONE, _TWO = whole(0), whole(1), whole(2)
_NONE, _PAIR = range(1), range(2, 3)
_GROWTH, _DECAY = _of_x("exp"), call("exp", _of_x("neg"))
_SQUARE = call("pow", _X, _TWO)

_TABLE = (
    Function("add", operator.add, arity=MANY, sympy="Add"),
    Function("mul", operator.mul, arity=MANY, sympy="Mul"),
    Function("neg", operator.neg),
    Function("div", arithmetic.divide, "fraction rational", _PAIR),
    Function("pow", arithmetic.power, "pow power", _PAIR, breaks=_itself, sympy="Pow"),
    Function("percent", _over(_X, whole(100))),
    Function("degrees", _over(call("mul", _X, call("pi")), whole(180)), "radians"),
    Function("pi", arb.pi, "pi", _NONE, sympy="pi"),
    Function("e", arb.const_e, "e", _NONE, sympy="E"),
    # Roots and logarithms
    Function("sqrt", arithmetic.sqrt, "sqrt", breaks=_itself, sympy="sqrt"),
    Function("cbrt", call("root", _X, whole(3)), "cbrt"),
    Function("root", call("pow", _X, _over(_ONE, _Y)), "root nthroot", _PAIR, default=2),
    Function("exp", arithmetic.exp, "exp", sympy="exp"),
    Function("ln", arithmetic.ln, "ln", breaks=_itself, sympy="log"),
    Function("log", _over(_of_x("ln"), call("ln", _Y)), "log", _PAIR),
    Function("lg", call("log", _X, whole(10)), "lg"),
    # Counting
    Function("factorial", arithmetic.factorial, "factorial fact", sympy="factorial", cost=30),
    Function(
        "binom",
        arithmetic.combinations,
        "binom binomial comb combin choose ncr dbinom tbinom",
        _PAIR,
        sympy="binomial",
        cost=90,
    ),
    Function("perm", arithmetic.arrangements, "perm permut npr", _PAIR, sympy="ff", cost=60),
    Function("gcd", arithmetic.gcd, "gcd hcf", MANY),
    Function("lcm", _over(call("abs", call("mul", _X, _Y)), call("gcd", _X, _Y)), "lcm", _PAIR),
    # Steps and corners
    Function("abs", abs, "abs fabs", breaks=_itself, sympy="Abs"),
    Function("sign", arithmetic.sign, "sign sgn", breaks=_itself, sympy="sign"),
    Function("min", min, "min", MANY, breaks=ties, sympy="Min"),
    Function("max", max, "max", MANY, breaks=ties, sympy="Max"),
    Function("floor", arithmetic.floor, "floor int", breaks=_itself, sympy="floor"),
    Function("floorto", _in_steps("floor"), "floorto", _PAIR),
    Function("ceil", call("neg", call("floor", _of_x("neg"))), "ceil"),
    Function("ceiling", _in_steps("ceil"), "ceiling", _PAIR, default=1),
    Function("round", _to_places("floor", _over(_ONE, _TWO)), "round", _PAIR, default=0),
    Function("roundup", _to_places("ceil", _ZERO), "roundup", _PAIR, default=0),
    Function("rounddown", _to_places("floor", _ZERO), "rounddown trunc", _PAIR, default=0),
    Function("mod", minus(_X, _in_steps("floor")), "mod", _PAIR),
    # Trigonometric
    Function("sin", on_balls(arb.sin), "sin", sympy="sin"),
    Function("cos", on_balls(arb.cos), "cos", sympy="cos"),
    Function("tan", _over(_of_x("sin"), _of_x("cos")), "tan tg", sympy="tan"),
    Function("cot", _over(_of_x("cos"), _of_x("sin")), "cot cotan ctg", sympy="cot"),
    Function("sec", _over(_ONE, _of_x("cos")), "sec", sympy="sec"),
    Function("csc", _over(_ONE, _of_x("sin")), "csc cosec", sympy="csc"),
    Function("asin", within_one(arb.asin), "asin arcsin", breaks=_itself, sympy="asin"),
    Function("acos", within_one(arb.acos), "acos arccos", breaks=_itself, sympy="acos"),
    Function("atan", on_balls(arb.atan), "atan arctan", breaks=_itself, sympy="atan"),
    Function("acot", call("atan", _over(_ONE, _X)), "acot arccot"),
    Function("asec", call("acos", _over(_ONE, _X)), "asec arcsec"),
    Function("acsc", call("asin", _over(_ONE, _X)), "acsc arccsc"),
    # Hyperbolic
    Function("sinh", _over(minus(_GROWTH, _DECAY), _TWO), "sinh", sympy="sinh"),
    Function("cosh", _over(call("add", _GROWTH, _DECAY), _TWO), "cosh", sympy="cosh"),
    Function("tanh", _over(_of_x("sinh"), _of_x("cosh")), "tanh", sympy="tanh"),
    Function("coth", _over(_of_x("cosh"), _of_x("sinh")), "coth"),
    Function("sech", _over(_ONE, _of_x("cosh")), "sech"),
    Function("csch", _over(_ONE, _of_x("sinh")), "csch cosech"),
    Function("asinh", on_balls(arb.asinh), "asinh arcsinh arsinh", sympy="asinh"),
    Function(
        "acosh",
        call("ln", call("add", _X, call("sqrt", minus(_SQUARE, _ONE)))),
        "acosh arccosh arcosh",
    ),
    Function(
        "atanh",
        _over(call("ln", _over(call("add", _ONE, _X), minus(_ONE, _X))), _TWO),
        "atanh arctanh artanh",
    ),
    # Conditions, which are 1 or 0. The calculator works out only the branch that is taken.
    Function("if", lambda holds, yes, no: yes if holds else no, arity=range(3, 4)),
    Function("lt", _exceeds(_Y, _X), arity=_PAIR, sympy="StrictLessThan"),
    Function("gt", _exceeds(_X, _Y), arity=_PAIR, sympy="StrictGreaterThan"),
    Function("le", minus(_ONE, _exceeds(_X, _Y)), arity=_PAIR, sympy="LessThan"),
    Function("ge", minus(_ONE, _exceeds(_Y, _X)), arity=_PAIR, sympy="GreaterThan"),
    Function("ne", call("abs", call("sign", minus(_X, _Y))), arity=_PAIR, sympy="Unequality"),
    Function("eq", minus(_ONE, call("ne", _X, _Y)), arity=_PAIR, sympy="Equality"),
    Function("and", min, arity=MANY, sympy="And"),
    Function("or", max, arity=MANY, sympy="Or"),
    # Probability
    Function("gamma", call("factorial", minus(_X, _ONE)), sympy="gamma"),
    Function("erf", on_balls(arb.erf), sympy="erf", cost=30),
    Function("erfc", on_balls(arb.erfc), sympy="erfc", cost=30),
    *_family(3, (), continuous.dnorm, continuous.pnorm, continuous.qnorm),
    *_family(2, (), continuous.dexp, continuous.pexp, continuous.qexp),
    *_family(2, (), continuous.dt, continuous.pt, continuous.qt),
    *_family(2, (1,), continuous.dchisq, continuous.pchisq, continuous.qchisq),
    *_family(3, (1, 2), continuous.df, continuous.pf, continuous.qf),
    *_family(3, (1,), discrete.dbinom, discrete.pbinom, discrete.qbinom),
    *_family(2, (1,), discrete.dpois, discrete.ppois, discrete.qpois),
    *_family(2, (), discrete.dgeom, discrete.pgeom, discrete.qgeom),
    *_family(4, (3,), discrete.dhyper, discrete.phyper, discrete.qhyper),
    # Data
    _of_data("length", data.length),
    _of_data("total", data.total),
    _of_data("product", data.product),
    _of_data("smallest", data.smallest),
    _of_data("largest", data.largest),
    _of_data("item", data.item, more=1),
    _of_data("mean", data.mean),
    _of_data("median", data.median),
    _of_data("quantile", data.quantile, more=1),
    _of_data("samplevar", data.sample_variance),
    _of_data("popvar", data.population_variance),
    _of_data("samplesd", data.sample_deviation),
    _of_data("popsd", data.population_deviation),
    _of_data("samplecov", data.sample_covariance, lists=2),
    _of_data("popcov", data.population_covariance, lists=2),
    _of_data("cor", data.correlation, lists=2),
)

FUNCTIONS = {function.name: function for function in _TABLE}
SPELLINGS = {spelling: function for function in _TABLE for spelling in function.spellings.split()}
