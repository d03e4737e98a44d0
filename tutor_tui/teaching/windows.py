"""A draft is open in one window at a time, since each saves the whole of it at every key."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from exercises.classroom.folders import held
from tutor_tui import say


@contextmanager
def only_window_on(draft: Path) -> Iterator[None]:
    with ExitStack() as stack:
        # Where no lock can be made no draft can be either, and the sheet then says so.
        with suppress(OSError):
            stack.enter_context(held(draft.with_suffix(".lock"), draft, say("open-elsewhere")))
        yield
