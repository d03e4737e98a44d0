import os
from functools import partial
from pathlib import Path

import pytest

from exercises.classroom.alongside import alongside
from exercises.classroom.marking import discovery
from exercises.classroom.results import writing
from tests.classroom import contents


@pytest.mark.parametrize("is_long", [False, True])
def test_only_a_long_job_gets_a_process(is_long):
    with alongside(os.getpid, is_long=is_long) as result:
        assert (result() != os.getpid()) == is_long


def test_a_job_that_fails_raises_its_own_error(tmp_path):
    job = partial(Path.write_bytes, tmp_path / "none" / "file", b"")
    with alongside(job, is_long=True) as result, pytest.raises(FileNotFoundError, match="none"):
        result()


def test_the_results_are_the_same_from_several_processes(ssaem, monkeypatch):
    ssaem("demo", "week")
    alone = contents("week/results")
    assert b"[[mistakes]]" in Path("week/results/report.html").read_bytes()
    monkeypatch.setattr(writing, "_LARGE_CLASS", 0)
    monkeypatch.setattr(discovery, "_MANY_ANSWERS", 0)
    ssaem("grade", "week")
    assert contents("week/results") == alone
