"""Regular expressions that are compiled on first use. Starting up needs few of the hundreds."""

import re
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
