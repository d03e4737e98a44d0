"""One thread for each database, which does all that is waiting in one transaction.

A commit waits for the disk. So a class that hands in at once shares a few commits, and nobody is
told that their work is kept before it is.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, Generic, TypeVar

from exercises.classroom.online.database import Database

Book = TypeVar("Book", bound=Database)
Result = TypeVar("Result")

_SECONDS_APART = 0.02


class Clerk(Generic[Book]):
    def __init__(self, shape: type[Book], path: Path) -> None:
        self._shape, self._path = shape, path
        self._waiting: deque[tuple[Callable[[Book], Any], Future[Any]]] = deque()
        self._thread = ThreadPoolExecutor(1)
        self._last_began = 0.0

    async def do(self, job: Callable[[Book], Result]) -> Result:
        return await asyncio.wrap_future(self.submit(job))

    def submit(self, job: Callable[[Book], Result]) -> Future[Result]:
        """A job that raises fails its whole batch, so one that refuses says so in its result."""
        future: Future[Result] = Future()
        future.set_running_or_notify_cancel()
        self._waiting.append((job, future))
        self._thread.submit(self._work)
        return future

    def _work(self) -> None:
        if not self._waiting:
            return
        # Under load, a moment's wait makes one commit of many.
        time.sleep(max(self._last_began + _SECONDS_APART - time.monotonic(), 0))
        self._last_began = time.monotonic()
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        try:
            with self._shape.writing(self._path) as book:
                results = [job(book) for job, _ in batch]
        except Exception as error:
            for _, future in batch:
                future.set_exception(error)
        else:
            for (_, future), result in zip(batch, results, strict=True):
                future.set_result(result)
