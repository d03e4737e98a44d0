"""The well-known mistakes that fit an author's keys. They are offers, and not findings."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence

from msgspec import Struct

from exercises.classroom.marking.pasting import mistake_block
from exercises.lint import say
from exercises.model import Part
from exercises.posed import PosedPart
from exercises.variant import Variant
from grader import BadInput, Status, judge
from grader.diagnosis.clues import clue_of
from grader.diagnosis.meaning import neat
from grader.diagnosis.missteps import Misstep, missteps, with_values
from grader.kinds.expression import ExpressionKey
from grader.maths.columns import Columns
from grader.maths.printing import plain
from grader.maths.tree import Expr
from grader.text.messages import Lang, Verbatim

_MOST_FOR_A_PART = 3
_SHOWS_IN = 0.8
"""Of the variants. A listed mistake costs the exercise those in which it does not."""


class Suggestion(Struct, frozen=True):
    part: Part
    misstep: Misstep

    def text(self, lang: Lang) -> str:
        idea, part = self.misstep.idea, self.part
        heading = say("suggestion", part=part.id, name=Verbatim(idea.name)).text(lang)
        ways = [neat(self.misstep.expr)]
        block = mistake_block(f"{idea.id}-{part.id}", part, ways, idea.query(), lang)
        return f"\n# {heading}\n{block}"


def suggestions(sample: Sequence[Variant]) -> Iterator[Suggestion]:
    for parts in zip(*(variant.all_parts for variant in sample), strict=True):
        yield from itertools.islice(_for_part(parts), _MOST_FOR_A_PART)


def _for_part(parts: Sequence[PosedPart]) -> Iterator[Suggestion]:
    """One way for each idea, and one idea for each formula."""
    key = parts[0].key
    offered: dict[str, Expr] = {}
    for misstep in missteps(key) if isinstance(key, ExpressionKey) else ():
        formula = neat(misstep.expr)
        if misstep.kind in offered or formula in offered.values():
            continue
        if sum(_is_news(misstep, part) for part in parts) >= _SHOWS_IN * len(parts):
            offered[misstep.kind] = formula
            yield Suggestion(parts[0].part, misstep)


def _is_news(misstep: Misstep, part: PosedPart) -> bool:
    """It suits this variant's numbers, and gives a wrong answer that no listed mistake gives."""
    with contextlib.suppress(BadInput):
        verdict = judge(part.key, plain(part.scope.with_numbers(misstep.expr)))
        clue = clue_of(part.key, verdict)
        if clue and verdict.status is Status.INCORRECT and not part.key.mistakes_in(verdict):
            return any(with_values([misstep], Columns.at([clue.point])))
    return False
