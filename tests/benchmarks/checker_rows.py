"""Answers for the checker's benchmark. Each row comes in two sets, of unlike keys and shapes."""

from itertools import cycle
from string import Template

from msgspec import Struct

X, XY = {"x": "real"}, {"x": "real", "y": "real"}


class Row(Struct):
    name: str
    key: str
    options: dict
    right: list[str]
    wrong: list[str]
    count: int = 120
    """Of answers in a round."""

    def answers(self, round_number):
        """Each with whether it is right, as every other one is. No answer comes twice.

        In a shape, $a is another number each time, $b is one less, and $z is $a in five digits.
        """
        shapes = cycle(self.wrong), cycle(self.right)
        for a in range(2 + round_number * self.count, 2 + (round_number + 1) * self.count):
            numbers = {"a": a, "b": a - 1, "z": f"{a:05}"}
            numbers |= {f"a{times}": a * times for times in (2, 3, 4, 9, 10, 25)}
            yield Template(next(shapes[a % 2])).substitute(numbers), bool(a % 2)


_SIGNALS = [
    "$a-(p^G+(1-p)^G)-$b",
    "$a-(1-p)^G-p^G-$b",
    "-p^G+$a-$b-(1-p)^G",
    "$a-p*p^(G-1)-(1-p)^G-$b",
    "($a-p^G)-($b+(1-p)^G)",
]
_SLIPS = [("1-p", "1+p"), ("^G", "^2")]

FIRST = [
    Row("decimal", "1-0.9^16-0.1^16", {}, ["0.815$z"], ["0.18$z", "0.63$z"], 2_000),
    Row(
        "arithmetic",
        "1-0.9^8-0.1^8",
        {},
        ["1-($a9/$a10)^8-0.1^8"],
        [f"1-($a9/$a10)^{power}-0.1^8" for power in (4, 6, 7, 9, 16)],
        2_000,
    ),
    Row(
        "formula",
        "1-p^G-(1-p)^G",
        {"digits": None, "variables": {"p": "(0, 1)", "G": "2..64"}},
        _SIGNALS,
        [shape.replace(*slip, 1) for shape in _SIGNALS for slip in _SLIPS],
        500,
    ),
    Row(
        "equation",
        "y = 2x + 1",
        {"kind": "equation", "variables": XY},
        ["${a}y = ${a2}x + $a", "y + $b = 2x + $a", "${a2}x - ${a}y + $a = 0"],
        ["y = 2x + $a", "${a}y = ${a2}x + 1", "y - 1 = ${a3}x"],
    ),
    Row(
        "inequality",
        "x < 3",
        {"kind": "interval", "variables": X},
        ["x < $a3/$a", "$a3/$a > x", "${a}x < $a3"],
        ["x < $a2", "x > $a3/$a", "x <= $a3/$a", "2x + 1 < $a4"],
    ),
    Row(
        "set",
        "{-1, 3}",
        {"kind": "set"},
        ["{$a3/$a, -1}", "{-$a/$a, 3}"],
        ["{-1, $a2}", "{-1, 3, $a2}", "{1, -$a}"],
    ),
    Row(
        "interval",
        "(-inf, -1) U [2, inf)",
        {"kind": "interval"},
        ["(-inf, -1) U [$a2/$a, inf)", "[2, inf) U (-inf, -$a/$a)"],
        ["(-inf, -1) U [$a2, inf)", "(-inf, -1] U [$a2/$a, inf)", "(-1, $a]"],
    ),
    Row(
        "matrix",
        "[[1, 2], [3, 4]]",
        {"kind": "matrix"},
        ["[[1, $a2/$a], [3, 4]]", "[[$a/$a, 2], [3, $a4/$a]]"],
        ["[[1, 2], [3, $a3]]", "[[1, 3], [$a2/$a, 4]]", "[[$a, 0], [0, $a]]"],
    ),
]

SECOND = [
    Row("decimal", "220/7", {}, ["31.428571428571$z"], ["$a.5", "-$a.25", "0.0$a"], 2_000),
    Row(
        "arithmetic",
        "3*(1/6)*(5/6)^2",
        {},
        ["$a25/(72*$a)", "3 * ($a/(6*$a)) * (25/36)", "1 - 47*$a/(72*$a)"],
        ["$a/216", "3 * (1/6)^2 * (5/$a9)", "(1 + $a)/(2*$a) - 1/36"],
        1_200,
    ),
    Row(
        "formula",
        "3x^2 - 4x + 1",
        {"variables": X},
        ["(3x - 1)(${a}x - $a)/$a", "x(3x - 4) + $a - $b", "${a}x - ${b}x + 3x^2 - 5x + 1"],
        ["3x^2 - 4x + $a", "(3x + 1)(x - $a)", "${a3}x^2 - 4x"],
        300,
    ),
    Row(
        "equation",
        "x^2 + y^2 = 25",
        {"kind": "equation", "variables": XY},
        ["${a}x^2 + ${a}y^2 = $a25", "y^2 + $a = 25 + $a - x^2"],
        ["x^2 + y^2 = $a25", "x^2 - ${a}y^2 = 25", "(x - $a)^2 + y^2 = 25"],
        60,
    ),
    Row(
        "inequality",
        "t >= -3/2",
        {"kind": "interval", "variables": {"t": "real"}},
        ["t >= -$a3/$a2", "-$a3/$a2 <= t", "2t + $a >= $a - 3"],
        ["t >= $a/2", "t <= -$a3/$a2", "3 - t >= $a"],
    ),
    Row(
        "set",
        "{0, 1/2, sqrt(2), -sqrt(2)}",
        {"kind": "set", "digits": None},
        ["{-sqrt(2), 0, $a/$a2, sqrt(2)}", "{0.5, 0, sqrt(2), -$a sqrt(2)/$a}"],
        ["{0, $a/$a2, sqrt(2)}", "{0, $a, sqrt(2), -sqrt(2)}"],
        60,
    ),
    Row(
        "interval",
        "(1/2, 4]",
        {"kind": "interval", "digits": None},
        ["($a/$a2, 4]", "(0.5, $a4/$a]"],
        ["[$a/$a2, 4]", "(1/2, $a3]", "(-inf, 1/2) U ($a, inf)"],
    ),
    Row(
        "matrix",
        "[[2, -1, 0], [1/2, 5, 7], [0, 3, -4]]",
        {"kind": "matrix", "digits": None},
        ["[[2, -1, 0], [$a/$a2, 5, 7], [0, 3, -4]]", "[[2, -1, 0], [0.5, 5, 7], [0, $a3/$a, -4]]"],
        ["[[2, 1, 0], [1/2, $a, 7], [0, 3, 4]]", "[[2, -1], [$a, 5]]"],
        60,
    ),
]
