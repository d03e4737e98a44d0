"""Regular expressions that are compiled on first use. Starting up needs few of the hundreds."""

import re
from collections.abc import Iterable
from typing import cast


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        # Kept as an attribute, so that only the first use comes here.
        found = self.__dict__[name] = getattr(re.compile(self._source, self._flags), name)
        return found


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """Call its methods: the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _Deferred(source, flags))


class Rewrites:
    """Patterns, each with what replaces it, applied one after another."""

    def __init__(
        self, rules: Iterable[tuple[str, str]], flags: int = 0, *, only_with: str = ""
    ) -> None:
        """`only_with` is a pattern for what each rule needs, such as a letter."""
        self._needed = regex(only_with)
        self._rules = [(regex(source, flags), replacement) for source, replacement in rules]

    def __call__(self, text: str) -> str:
        for pattern, replacement in self._rules if self._needed.search(text) else ():
            # Few rules apply to any one text, and a search costs less than an idle `sub`.
            if pattern.search(text):
                text = pattern.sub(replacement, text)
        return text


def split_outside_brackets(joint: re.Pattern[str], text: str) -> list[str]:
    """The pieces, and the joints between them. The `>` in `if(a > b, a, b) < 9` is none."""
    pieces, start = [], 0
    for found in joint.finditer(text):
        if text.count("(", 0, found.start()) <= text.count(")", 0, found.start()):
            pieces += [text[start : found.start()], found[0]]
            start = found.end()
    return [*pieces, text[start:]]
