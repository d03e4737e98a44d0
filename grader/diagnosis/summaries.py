"""Each student has data of their own, so a class's formula is one in `mean(x)` and the like."""

import itertools
from collections.abc import Iterator
from functools import lru_cache

from msgspec import structs

from grader.diagnosis.clues import Clue
from grader.judging.scope import Definitions
from grader.maths.columns import Columns
from grader.maths.lists import is_list
from grader.maths.tree import Expr, Name, map_children

_OF_ONE = "mean sd sum length median var stdev.p var.p".split()
_OF_TWO = "cor cov".split()
_MOST_LISTS = 2


@lru_cache(maxsize=256)
def summaries(definitions: Definitions) -> dict[str, Expr]:
    """By the text that an author would write, which then serves as a name."""
    lists = [*itertools.islice(_lists(definitions), _MOST_LISTS)]
    texts = [f"{summary}({name})" for summary in _OF_ONE for name in lists]
    texts += [f"{summary}({', '.join(lists)})" for summary in _OF_TWO if lists[1:]]
    return {text: definitions.formula(text).expanded for text in texts}


def _lists(definitions: Definitions) -> Iterator[str]:
    for name, text in definitions.values.items():
        written = definitions.formula(text).written
        if is_list(written) and not any(map(is_list, written.args)):
            yield name


def with_summaries(clue: Clue) -> Clue:
    if not (named := summaries(clue.key.scope.definitions)):
        return clue
    columns = Columns.at([clue.point])
    values = {name: columns(summary)[0] for name, summary in named.items()}
    return structs.replace(clue, point=clue.point | values)


def in_summaries(formula: Expr, named: dict[str, Expr]) -> Expr:
    name = next((name for name, summary in named.items() if summary == formula), None)
    return Name(name) if name else map_children(formula, lambda child: in_summaries(child, named))
