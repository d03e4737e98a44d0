"""What one link may ask of the server, so that nobody can hold up the class."""

import asyncio
import itertools
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from http import HTTPStatus
from typing import TypeVar

from tutor_tui.web.declining import Declined

Result = TypeVar("Result")
Step = TypeVar("Step")

REQUESTS_AT_ONCE, REQUESTS_A_SECOND = 60, 10
SECONDS_AT_ONCE, SHARE_OF_A_CORE = 3.0, 0.05
_LIGHT_SECONDS, _HEAVY_SECONDS = 0.1, 0.3
"""How much a link has lately used decides where its next job runs."""
_SHORT, _LONG = 60, 500
_REST = 4


class Bucket:
    """It fills again at a steady rate, and may be overdrawn by what was already begun."""

    def __init__(self, size: float, per_second: float) -> None:
        self._size, self._per_second = size, per_second
        self._full_at = 0.0

    @property
    def used(self) -> float:
        return max(self._full_at - time.monotonic(), 0) * self._per_second

    @property
    def left(self) -> float:
        return self._size - self.used

    def take(self, amount: float) -> None:
        self._full_at = max(self._full_at, time.monotonic()) + amount / self._per_second


class Lanes:
    """The threads that calculate. They are few, since in Python they only take turns."""

    def __init__(self) -> None:
        self._usual, self._heavy = ThreadPoolExecutor(2), ThreadPoolExecutor(1)

    def submit(self, job: Callable[[], Result], *, is_heavy: bool) -> Future[Result]:
        """All the heavy jobs together get one thread, which rests for most of the time."""
        if not is_heavy:
            return self._usual.submit(job)
        began = self._heavy.submit(time.thread_time)
        done = self._heavy.submit(job)
        self._heavy.submit(lambda: time.sleep(_REST * (time.thread_time() - began.result())))
        return done


class Allowance:
    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes
        self._requests: defaultdict[Hashable, Bucket] = defaultdict(
            lambda: Bucket(REQUESTS_AT_ONCE, REQUESTS_A_SECOND)
        )
        self._seconds = Bucket(SECONDS_AT_ONCE, SHARE_OF_A_CORE)
        self._turn = asyncio.Lock()

    def admit(self, purpose: Hashable) -> None:
        """Each purpose is counted apart, so that no amount of typing bars a hand-in."""
        if self._requests[purpose].left < 1:
            raise Declined(HTTPStatus.TOO_MANY_REQUESTS, "slow-down")
        self.charge(purpose, 1)

    def charge(self, purpose: Hashable, requests: float) -> None:
        self._requests[purpose].take(requests)

    async def work(self, job: Callable[[], Result], *, length: int | None = None) -> Result:
        """One job of a link at a time. `length` is that of the maths that it reads, if known."""
        is_short, is_long = length is not None and length <= _SHORT, (length or 0) > _LONG
        async with self._turn:
            used = self._seconds.used
            if is_short and used < _LIGHT_SECONDS:
                # It takes less time than handing it to a thread would.
                return self._timed(job)
            is_heavy = is_long or used > _HEAVY_SECONDS
            timed = self._lanes.submit(lambda: self._timed(job), is_heavy=is_heavy)
            return await asyncio.wrap_future(timed)

    def require_time(self) -> None:
        """For a job that the student can do without."""
        if self._seconds.left <= 0:
            raise Declined(HTTPStatus.TOO_MANY_REQUESTS, "slow-down")

    def while_it_lasts(self, steps: Iterable[Step]) -> Iterator[Step]:
        """For a job of many steps, which stops short and lets others have its lane."""
        until = time.thread_time() + min(self._seconds.left, _LIGHT_SECONDS)
        return itertools.takewhile(lambda _: time.thread_time() < until, steps)

    def _timed(self, job: Callable[[], Result]) -> Result:
        began = time.thread_time()
        try:
            return job()
        finally:
            self._seconds.take(time.thread_time() - began)
