"""A course's rule for late work."""

import math
from datetime import timedelta
from typing import Annotated, TypeAlias

from msgspec import Meta

from exercises.model import TomlTable

Percent: TypeAlias = Annotated[float, Meta(ge=0, le=100)]


class LatePolicy(TomlTable, kw_only=True):
    grace_minutes: Annotated[float, Meta(ge=0, le=100_000)] = 0
    percent_per_day: Percent | None = None
    most_percent: Percent = 100

    def penalty(self, past_the_grace: timedelta) -> float:
        """A day that has begun counts whole.

        >>> LatePolicy(percent_per_day=10).penalty(timedelta(hours=25))
        20
        """
        days = max(1, math.ceil(past_the_grace / timedelta(days=1)))
        return min(days * (self.percent_per_day or 0), self.most_percent)
