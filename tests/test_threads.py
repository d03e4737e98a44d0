"""Several students may be served by one process."""

import threading
from concurrent.futures import ThreadPoolExecutor

from exercises.saving import replace_file
from grader import check
from grader.maths.precision import working_precision
from tests.library import LIBRARY
from tutor_tui.store import Store
from tutor_tui.teaching.learner import Learner
from tutor_tui.teaching.rehearsal import Rehearsal


def test_another_threads_precision_is_not_taken_for_ours():
    with ThreadPoolExecutor(1) as pool:
        with working_precision(10_000):
            verdict = pool.submit(check, "(1/2)!", "0.886")
            threading.Event().wait(0.1)
        assert verdict.result().status == "correct"


def test_saves_of_one_file_from_several_threads_all_succeed(tmp_path):
    texts = [str(n).encode() * 1000 for n in range(200)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda text: replace_file(tmp_path / "file", text), texts))
    assert [path.read_bytes() in texts for path in tmp_path.iterdir()] == [True]


def test_each_store_has_its_own_rehearsal(tmp_path):
    one, other = (Learner(LIBRARY, Store(tmp_path / name)) for name in "ab")
    Rehearsal(one).keep({"1a": "1"})
    Rehearsal(other).keep({"1a": "2"})
    assert [Rehearsal(learner).answers["1a"] for learner in (one, other)] == ["1", "2"]
