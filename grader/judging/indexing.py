"""An entry by its place, as R writes it: `x[3]`, and `A[1, 2]` for row 1 and column 2."""

import re
from collections.abc import Mapping

from grader.deriving.calls import has_members
from grader.judging.parsed import ParsedFormula
from grader.text.patterns import regex

_INDEXED = regex(r"([^\W\d]\w*)\[([^\[\]]+)\]")
_BETWEEN_PLACES = regex(r",(?![^()]*\))")


def with_items(text: str, values: Mapping[str, ParsedFormula]) -> str:
    """After any other name, square brackets go on meaning a product."""

    def item(indexed: re.Match[str]) -> str:
        entry, places = indexed.groups()
        if entry not in values or not has_members(values[entry].expanded):
            return indexed[0]
        for place in _BETWEEN_PLACES.split(places):
            entry = f"item({entry}, {place})"
        return f"({entry})"

    return _INDEXED.sub(item, text)
