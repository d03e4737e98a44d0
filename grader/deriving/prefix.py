"""Trees as text that no change of notation can alter: `3x + 1` is `add:2 mul:2 3 x 1`."""

from collections.abc import Iterator

from grader.maths.tree import Apply, Expr, Name, Number, Sum, children
from grader.notation.tokens import number


def encoded(expr: Expr) -> str:
    if isinstance(expr, Number | Name):
        return expr.text if isinstance(expr, Number) else expr.name
    head = f"{expr.op}:{len(expr.args) if isinstance(expr, Apply) else expr.index}"
    return " ".join((head, *map(encoded, children(expr))))


def decoded(text: str) -> Expr:
    return _next_tree(iter(text.split()))


def _next_tree(words: Iterator[str]) -> Expr:
    word, _, detail = next(words).partition(":")
    if not detail:
        return number(word) if word[0].isdigit() else Name(word)
    if detail.isdigit():
        return Apply(word, tuple([_next_tree(words) for _ in range(int(detail))]))
    return Sum(_next_tree(words), detail, _next_tree(words), _next_tree(words), word)
