"""What is said to each of a file's wrong answers, and the share that is explained.

python -m tests.benchmarks.wrong_answers FILE.jsonl

A line is such as {"key": "n^k", "params": {"n": 12, "k": 4}, "kind": "count", "answer": "11880"}.
A "formula" has "variables" too, each with its domain. Only the key and the answer are required.
Those in wrong_answers.jsonl are model-written.
"""

import json
import sys
import time
from pathlib import Path

from grader import BadInput, Rubric, Status, judge
from grader.diagnosis.diagnosing import Attempt, diagnose
from grader.judging.scope import read_number
from grader.kinds import make_kind


def explained(key, answer, params=None, kind=None, variables=None, **_):
    """The verdict, and the diagnosis."""
    numbers = {name: read_number(value) for name, value in (params or {}).items()}
    fields = {"variables": variables or {}, "digits": 3}
    made = make_kind(kind or ("formula" if variables else "number"), fields)
    posed = Rubric(made, (str(key),), params=tuple(numbers)).pose(numbers)
    verdict = judge(posed, str(answer))
    return verdict, diagnose([Attempt(posed, verdict)])[0]


def run(path):
    slips, times = [], []
    for number, line in enumerate(Path(path).read_text(encoding="utf-8-sig").splitlines(), 1):
        if not line.strip():
            continue
        case, start = json.loads(line), time.perf_counter()
        print(f"{number}. {case['key']} {case.get('params') or ''} <- {case['answer']}")
        try:
            verdict, found = explained(**case)
        except BadInput as error:
            print(f"   not counted: {error}")
            continue
        if verdict.status is not Status.INCORRECT:
            print(f"   not counted: {verdict.status}")
            continue
        words = found.query.text("en") if found.query else ""
        times.append(time.perf_counter() - start)
        slips.append(found.slip)
        print(f"   [{found.slip or 'unexplained'}] {words}")
    count = sum(map(bool, slips))
    print(f"explained: {count} of {len(slips)} wrong answers ({count / max(len(slips), 1):.1%})")
    if times:
        print(f"reply: {sorted(times)[len(times) * 95 // 100] * 1e3:.0f} ms at the 95th percentile")


if __name__ == "__main__":
    run(*sys.argv[1:])
