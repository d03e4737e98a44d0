"""Judges one typed maths answer. It knows no files, classes or lessons.

>>> check("81.5%", "1 - 0.9^16 - 0.1^16").status == "correct"
True
"""

from grader.checking import check
from grader.errors import BadInput
from grader.judging.judge import judge
from grader.judging.rubric import AnswerKey, Kind, Rubric
from grader.judging.verdict import Status, Verdict
from grader.text.messages import Lang

__all__ = ["AnswerKey", "BadInput", "Kind", "Lang", "Rubric", "Status", "Verdict", "check", "judge"]
