"""Which calls are derivations, and which of them hold whatever the parameters turn out to be."""

from collections.abc import Iterator

from grader.maths.functions import FUNCTIONS
from grader.maths.tree import INFINITY, LIST, SET, Apply, Expr, Name, Number, free_names, walk
from grader.notation.signatures import FOR_AUTHORS
from grader.text.patterns import regex

IN_A_LETTER = frozenset({"diff", "integrate", "limit", "subs", "solve"})
_ON_MATRICES = frozenset({"add", "neg", "mul", "div", "pow", "item"})
_GIVE_MEMBERS = frozenset({LIST, SET, "solve", "eigenvalues", "inverse", "transpose"})
_ALWAYS_GENERAL = frozenset({"diff", "subs", "det", "transpose", "add", "neg", "mul"})
_ENTIRE = frozenset({"add", "neg", "mul", "exp", "sin", "cos", "sinh", "cosh"})
_CALL = regex(rf"\b(?:{'|'.join(sorted(IN_A_LETTER))}) ?\(")
_SECOND_ARGUMENT = regex(r" *([^\W\d]\w*) *[,)]")


def is_derivation(expr: Expr) -> bool:
    if not isinstance(expr, Apply):
        return False
    return expr.op in FOR_AUTHORS or (expr.op in _ON_MATRICES and any(map(is_matrix, expr.args)))


def holds_a_derivation(expr: Expr) -> bool:
    return any(map(is_derivation, walk(expr)))


def is_matrix(expr: Expr) -> bool:
    match expr:
        case Apply("list", (Apply("list"), *_)):
            return True
    return False


def has_members(expr: Expr) -> bool:
    """Whether it is a list, set or matrix, or will be once derived."""
    if not isinstance(expr, Apply):
        return False
    if expr.op in _GIVE_MEMBERS:
        return True
    if expr.op == "item":
        return is_matrix(expr.args[0])
    gives_one = expr.op in {"det", "rank"} or (expr.op in FUNCTIONS and FUNCTIONS[expr.op].lists)
    return not gives_one and any(map(has_members, expr.args))


def row_of(call: Apply) -> Expr | None:
    """The `[3, 4]` of `item([[1, 2], [3, 4]], 2)`, which takes no algebra."""
    match call:
        case Apply("item", (Apply("list", rows), Number(n))) if n.q == 1 and 1 <= n <= len(rows):
            return rows[int(n) - 1]
    return None


def letter_of(call: Apply) -> str | None:
    is_named = call.op in IN_A_LETTER and isinstance(letter := call.args[1], Name)
    return letter.name if is_named and isinstance(letter, Name) else None


def is_general(call: Apply) -> bool:
    """A derivative is. Roots, factors, ranks and limits change their nature with the numbers."""
    if call.op != "integrate":
        return call.op in _ALWAYS_GENERAL
    return INFINITY not in walk(call) and _is_entire(call.args[0], letter_of(call))


def _is_entire(expr: Expr, letter: str | None) -> bool:
    """With no pole or branch, as `x^2 e^(a x)` is and `1/(x^2 + a)` is not."""
    match expr:
        case _ if letter not in free_names(expr) or isinstance(expr, Name):
            return True
        case Apply("pow", (Apply("e"), inner)):
            return _is_entire(inner, letter)
        case Apply("pow", (inner, Number(exponent))):
            return exponent.q == 1 and _is_entire(inner, letter)
        case Apply("div", (top, bottom)):
            return letter not in free_names(bottom) and _is_entire(top, letter)
        case Apply(op, args):
            return op in _ENTIRE and all(_is_entire(arg, letter) for arg in args)
    return False


def letters_in(text: str) -> Iterator[str]:
    """The x in `integrate(f, x, 0, 1)`, which has to be known before `f` can be read."""
    for call in _CALL.finditer(text):
        depth = 0
        for place in range(call.end(), len(text)):
            depth += (text[place] in "([{") - (text[place] in ")]}")
            if depth < 0 or (text[place] == "," and not depth):
                if not depth and (letter := _SECOND_ARGUMENT.match(text, place + 1)):
                    yield letter[1]
                break
