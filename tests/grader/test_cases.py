"""The model-labelled answers in `cases/answers.jsonl`, each of which stands for a kind."""

import json
from pathlib import Path

import pytest

from grader import check

LINES = (Path(__file__).parent / "cases/answers.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", map(json.loads, LINES), ids=lambda case: ascii(case["answer"]))
def test_case_gets_its_status_and_a_message_in_each_language(case):
    options = {"digits": case["digits"], "variables": case.get("variables")}
    english = check(case["answer"], case["key"], **options)
    korean = check(case["answer"], case["key"], lang="ko", **options)
    assert english.status == korean.status == case["status"]
    assert english.message != korean.message
