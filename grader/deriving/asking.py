"""Starts the process in which SymPy works, and stops it if it does not come back."""

import atexit
import contextlib
import os
import subprocess
import sys
import threading
from functools import cache, lru_cache

from grader.deriving.deriver import REFUSED

PATIENCE = 30
"""Seconds. Counting ends all else long before, but cannot reach into one vast multiplication."""

_TURN = threading.Lock()


@cache
def _worker() -> "subprocess.Popen[str]":
    path = os.pathsep.join(filter(None, sys.path))
    worker = subprocess.Popen(
        [sys.executable, "-P", "-X", "utf8", "-m", "grader.deriving.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
        # SymPy's choices follow the order of its sets.
        env={**os.environ, "PYTHONPATH": path, "PYTHONHASHSEED": "0"},
    )
    atexit.register(_stop, worker)
    return worker


def _stop(worker: "subprocess.Popen[str]") -> None:
    _worker.cache_clear()
    with contextlib.suppress(OSError), worker:
        worker.kill()


@lru_cache(maxsize=8192)
def ask(question: str, most_work: int) -> tuple[str, int]:
    """The answer, and the work that it took."""
    with _TURN:
        worker, line = _worker(), ""
        assert worker.stdin and worker.stdout
        watchdog = threading.Timer(PATIENCE, worker.kill)
        watchdog.start()
        try:
            with contextlib.suppress(OSError):
                print(most_work, question, file=worker.stdin, flush=True)
                line = worker.stdout.readline()
        finally:
            watchdog.cancel()
            if not line:
                _stop(worker)
    work, _, answer = line.strip().partition(" ")
    return (answer, int(work)) if line else (REFUSED + "too-hard", most_work)
