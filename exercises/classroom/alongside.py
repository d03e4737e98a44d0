"""A job for a second core, while this process goes on with its own.

`multiprocessing` would run the caller's script over again wherever it cannot fork.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

Result = TypeVar("Result")

# It reads all before it imports anything, so that we are not kept waiting.
_HELPER = (
    "import gc, pickle, sys; gc.disable();"
    "pickle.dump(pickle.loads(sys.stdin.buffer.read())(), sys.stdout.buffer)"
)


@contextmanager
def alongside(job: Callable[[], Result], *, is_long: bool) -> Iterator[Callable[[], Result]]:
    """Gives a way to wait for the job's result. The job must pickle, and bear being repeated.

    A short job is not worth a process, and is done when its result is asked for. So is one that
    failed over there, which then raises its error here.
    """
    if not is_long:
        yield job
        return
    with subprocess.Popen(
        [sys.executable, "-P", "-X", f"utf8={sys.flags.utf8_mode}", "-c", _HELPER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    ) as helper:
        given, made = helper.stdin, helper.stdout
        assert given and made

        def result() -> Result:
            data = made.read()
            return job() if helper.wait() else pickle.loads(data)

        try:
            with suppress(OSError), given:
                given.write(pickle.dumps(job))
            yield result
        finally:
            helper.kill()


def in_turn(jobs: Iterable[Callable[[], Result]], ahead: int = 16) -> Iterator[Result]:
    """Each job's result, while the next few are under way. Taking a job from `jobs` starts it."""
    started: deque[Callable[[], Result]] = deque()
    for job in jobs:
        started.append(job)
        if len(started) > ahead:
            yield started.popleft()()
    yield from (job() for job in started)
