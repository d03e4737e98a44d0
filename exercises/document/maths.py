"""One formula of an author's, with its placeholders filled."""

import re
from functools import lru_cache

from msgspec import Struct

from exercises.document.layout import Piece, laid_out
from exercises.document.line import in_a_line
from exercises.document.signs import TENS

_RELATION = re.compile(r"[<>]=|[=≈<>≤≥≠]")


class Maths(Struct, frozen=True, tag=True):
    source: str

    @property
    def row(self) -> tuple[Piece, ...]:
        return _row(self.source)

    @property
    def sides(self) -> list[str]:
        """What stands between its relations, as it might be typed."""
        return _RELATION.split(self.source.replace(TENS, "e"))

    def __str__(self) -> str:
        return in_a_line(self.row)


@lru_cache(maxsize=4096)
def _row(source: str) -> tuple[Piece, ...]:
    return laid_out(source)
