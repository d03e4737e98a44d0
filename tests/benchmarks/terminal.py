"""The tutor and the quick commands, timed from outside as a terminal sees them."""

import contextlib
import fcntl
import itertools
import os
import pty
import select
import sqlite3
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

from tests.benchmarks.processes import SSAEM, measure, row

RUNS = 15
BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("first frame")
Bare().run()
"""


class Terminal(contextlib.AbstractContextManager):
    def __init__(self, *command):
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self._since = time.perf_counter()
        self._process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._ours)

    def until(self, text):
        """Seconds from the last key, or the start, until this text is drawn."""
        drawn = b""
        while text.encode() not in drawn:
            assert select.select([self._ours], [], [], 10)[0], (text, drawn[-2000:])
            drawn += os.read(self._ours, 1 << 16)
        return time.perf_counter() - self._since

    def press(self, keys):
        self._since = time.perf_counter()
        os.write(self._ours, keys.encode())
        return self

    def settle(self, seconds=0.08):
        while select.select([self._ours], [], [], seconds)[0]:
            os.read(self._ours, 1 << 16)
        return self


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def first_frame(text, *command):
    with Terminal(*command) as terminal:
        return terminal.until(text)


def start_up(home):
    def frames():
        bare = first_frame("first frame", sys.executable, "-c", BARE_APP)
        return bare, first_frame("How likely is a split", SSAEM)

    for history in ("no history", "100,000 past attempts"):
        bare, ours = map(statistics.median, zip(*(frames() for _ in range(RUNS)), strict=True))
        row(f"first frame, {history}", ours, target=f"{ours / bare:.2f}× a bare app; at most 2×")
        with contextlib.closing(sqlite3.connect(home / "progress.sqlite")) as db, db:
            for n in range(-25_000, 0):
                db.execute(
                    "INSERT OR IGNORE INTO sittings VALUES (?, 'grpo/easy-quiz', ?, 0, '', '{}')",
                    (n, n),
                )
                db.execute(
                    "INSERT OR IGNORE INTO results VALUES (?, ?, 'grpo/easy-quiz', 'a', 1, 1, '')",
                    (n, n),
                )
                moves = ((n, turn) for turn in range(4))
                db.executemany(
                    "INSERT OR IGNORE INTO moves VALUES (?, ?, 'a', '', 'hint', '', '')", moves
                )


def conversation():
    texts = ["0.{}", "1-0.9^{}", "1-(0.{}", "sqrt(0.{})", "0.{} = 1/3"]
    with Terminal(SSAEM, "practice", "more-samples") as terminal:
        terminal.until("significant digits")
        readings, replies = [], []
        for n, text in zip(range(101, 401), itertools.cycle(texts), strict=False):
            terminal.settle().press(text.format(n)[:-1]).settle()
            readings.append(terminal.press(text.format(n)[-1]).until(text.format(n)))
            replies.append(terminal.settle().press("\r").until("쌤"))
    row("key to live reading, 95th percentile", p95(readings))
    row("Enter to reply, first 100, 95th percentile", p95(replies[:100]), target="under 0.05 s")
    row("Enter to reply, after 200, 95th percentile", p95(replies[200:]), target="under 0.05 s")
    row("Enter to reply, slowest", max(replies))


def explorer():
    with Terminal(SSAEM, "explore") as terminal:
        terminal.until("G = 8")
        redraws = [terminal.settle(0.03).press("\x1b[A").until(f"G = {n}") for n in range(9, 257)]
    row("explorer, key to redraw, 95th percentile", p95(redraws), target="a held key: 0.033 s")


def commands():
    def median(*command):
        return statistics.median(measure(*command)[0] for _ in range(RUNS))

    sympy = median(sys.executable, "-c", "import sympy")
    for what, *command in (
        ("answer, a right number", "answer", "more-samples", "a", "0.815"),
        ("answer, a slip", "answer", "more-samples", "a", "0.794"),
        ("answer, a formula", "answer", "easy-quiz", "general", "1-(1-p)^G-p^G"),
    ):
        ours = median(SSAEM, *command)
        row(what, ours, target=f"{ours / sympy:.2f}× importing SymPy; under 0.75×")
    row("list", median(SSAEM, "list"))
    row("lint, the whole library", *measure(SSAEM, "lint"))


def run():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SSAEM_HOME=home, LC_ALL="C.UTF-8", TERM="xterm-256color")
        start_up(Path(home))
        conversation()
        explorer()
        commands()


if __name__ == "__main__":
    run()
