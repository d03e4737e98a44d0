"""FLINT keeps one precision for the whole process, so threads take turns with it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flint import ctx

_TURN = threading.RLock()


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    with _TURN, ctx.workprec(bits):
        yield


@contextmanager
def own_precision() -> Iterator[int]:
    """This thread's precision, and never that of another which is at work just now."""
    with _TURN:
        yield ctx.prec
