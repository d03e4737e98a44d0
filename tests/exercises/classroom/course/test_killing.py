"""Each command is killed at seeded moments, counted in the changes that it makes to the disk."""

import itertools
import os
import shutil
import signal
import sys
from pathlib import Path
from random import Random

import pytest

from tests.classroom import FUTURE, ROSTER, contents, write_table
from tutor_tui.cli.main import invoke

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="It kills a forked process.")

KILLS = 4


def is_a_change(event, args):
    if event == "open":
        return args[2] & (os.O_WRONLY | os.O_RDWR) and "__pycache__" not in str(args[0])
    return event in {"os.rename", "os.remove", "os.rmdir", "os.mkdir"}


def run(command, fatal_change=None):
    """In a child process. It gives how many changes were made, if the child lives to tell."""
    if not (child := os.fork()):
        changes = itertools.count()

        def hook(event, args):
            if is_a_change(event, args) and next(changes) == fatal_change:
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.addaudithook(hook)
            invoke(command.split())
        finally:
            os._exit(min(next(changes), 255))
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def visible(folder):
    return {name: data for name, data in contents(folder).items() if "/." not in f"/{name}"}


def put_back(folder):
    shutil.rmtree("term")
    shutil.copytree(folder, "term")


@pytest.mark.parametrize(
    ("command", "whole"),
    [
        ("course new term/inner --roster class.csv", "inner"),
        ("set new term/w4 --seed 1 --no-pdf", "w4"),
        ("course marks term", "results"),
        ("course roster term changed.csv", None),
    ],
)
def test_nothing_is_lost_or_half_made(term, ssaem, command, whole):
    term.marks()
    Path("term/results/notes.txt").write_text("mine")
    term.week("w1", s007=4, s012=2)
    term.week("w2", due=FUTURE, s007=3)
    write_table("changed.csv", [ROSTER[0], *ROSTER[2:], ["900", "최나래", ""]])
    shutil.copytree("term", "start")
    before, changes, after = visible("term"), run(command), visible("term")
    assert after != before
    for moment in Random(command).sample(range(changes), min(KILLS, changes)):
        put_back("start")
        assert run(command, moment) == -signal.SIGKILL
        found = visible("term")
        assert all(data in (before.get(n), after.get(n)) for n, data in found.items()), moment
        if whole:
            # Between the two renamings of a swap, the folder is out of sight until the next run.
            without = {n: data for n, data in before.items() if not n.startswith(f"{whole}/")}
            assert found in (before, after, without), moment
        else:
            assert before.keys() <= found.keys(), moment
        ssaem(*command.split())
        assert visible("term") == after, moment
