"""Judges typed maths answers.

>>> check("81.5%", "1 - 0.9^16 - 0.1^16").status == "correct"
True
"""

from grader.errors import BadInput
from grader.judging.check import check
from grader.judging.judge import judge
from grader.judging.question import Mistake, Option, Question, Task
from grader.judging.verdict import Status, Verdict
from grader.text.messages import Lang

__all__ = [
    "BadInput",
    "Lang",
    "Mistake",
    "Option",
    "Question",
    "Status",
    "Task",
    "Verdict",
    "check",
    "judge",
]
