"""Whenever the deciding process dies, all that it reported is kept, and nothing is half made."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random

from exercises.classroom.journal import Journal
from tests.classroom import written_week

ROOT = Path(__file__).parents[4]
ALIKE = 3
DECIDING = """
import itertools, sys
from pathlib import Path
from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.sitting import ReviewSitting

sitting = ReviewSitting([Path(sys.argv[1])], Marker("ta"))
for step in itertools.count(1):
    if sitting.case and step % 3:
        sitting.settle(sitting.case.open_set, sitting.case.shortcuts["+"])
    else:
        sitting.undo()
    print(next(reversed(sitting.sets[0].journal.entries)), flush=True)
"""


def test_killed_at_random_moments(ssaem):
    week = written_week(ssaem, [f"Reason {n // ALIKE}." for n in range(10 * ALIKE)])
    folder, random, reported = Path("week").resolve(), Random(1), set()
    for _ in range(5):
        command = [sys.executable, "-c", DECIDING, folder]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
            first = process.stdout.readline()
            time.sleep(random.uniform(0, 0.05))
            process.kill()
            reported |= {*(first + process.stdout.read()).split()}
        assert first
        assert reported <= Journal(folder).entries.keys()
        scores = [student["score"] for student in week.grade()["students"]]
        assert all(len({*scores[n : n + ALIKE]}) == 1 for n in range(0, len(scores), ALIKE))
