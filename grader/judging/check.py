"""Judges one answer against one key, with no exercise around it."""

from collections.abc import Mapping
from functools import lru_cache

from grader.errors import BadInput, say
from grader.judging.judge import judge
from grader.judging.question import Question, Task
from grader.judging.verdict import Verdict
from grader.text.messages import LANGUAGES, Lang


def check(
    answer: str,
    key: str,
    *,
    digits: int | None = 3,
    variables: Mapping[str, str] | None = None,
    lang: Lang = "en",
) -> Verdict:
    """Judge what a student typed.

    `digits` is the number of significant digits asked for, or None for the exact value.
    `variables` makes it a question for a formula, and gives each one's domain: `"real"`, an
    interval such as `"(0, 1)"`, or a range of integers such as `"2..64"`.

    Raises `BadInput`, a `ValueError`, for a bad key or option, and never for an answer.
    """
    if lang not in LANGUAGES:
        raise BadInput(say("bad-language", lang=lang))
    return judge(_task(key, digits, tuple(variables.items()) if variables else ()), answer, lang)


@lru_cache(maxsize=512, typed=True)
def _task(key: str, digits: int | None, variables: tuple[tuple[str, str], ...]) -> Task:
    question = Question((key,), digits, variables=dict(variables))
    _ = question.domains  # A bad domain is not to be blamed on the key.
    try:
        return question.pose({})
    except BadInput as error:
        raise BadInput(say("bad-key", problem=error.message)) from None
