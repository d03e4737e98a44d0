"""One formula of an author's: read in either notation, into pieces that every renderer draws."""

from functools import lru_cache

from msgspec import Struct

from exercises.document.maths.layout import laid_out
from exercises.document.maths.line import in_a_line
from exercises.document.maths.pieces import Row
from exercises.document.maths.signs import TENS
from exercises.document.maths.stacking import stacked
from grader.text.patterns import regex

_RELATION = regex(r"[<>]=|[=≈<>≤≥≠]")
# A command, a group that is no script, or a script that is only a sign, as in z^* and 0^+.
_LATEX = regex(r"\\|(?<![\^_])\{|[\^_](?:\{[*+-]\}|\*|[+-](?![\w({.]))")


class Maths(Struct, frozen=True, tag=True):
    source: str
    """With its placeholders filled."""

    def __post_init__(self) -> None:
        _read(self.source)

    @property
    def row(self) -> Row:
        """As it was written."""
        return _read(self.source)

    @property
    def typeset(self) -> Row:
        """As a page has it. LaTeX says for itself what is stacked."""
        return self.row if _LATEX.search(self.source) else stacked(self.row)

    @property
    def sides(self) -> list[str]:
        """What stands between its relations, as it might be typed."""
        return _RELATION.split(self.source.replace(TENS, "e"))

    def __str__(self) -> str:
        return _line(self.source)


@lru_cache(maxsize=4096)
def _read(source: str) -> Row:
    if not _LATEX.search(source):
        return laid_out(source)
    from exercises.document.maths.latex import read_latex  # noqa: PLC0415 - few texts need it

    return read_latex(source)


@lru_cache(maxsize=4096)
def _line(source: str) -> str:
    return in_a_line(_read(source))
