"""The one path by which every answer is judged."""

import logging
from collections.abc import Sequence

from msgspec import structs

from grader.errors import Unreadable, say
from grader.judging.carrying import Earlier, carried
from grader.judging.rubric import AnswerKey
from grader.judging.verdict import Status, Verdict
from grader.text.messages import Lang

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


def judge(key: AnswerKey, text: str, lang: Lang = "en", earlier: Sequence[Earlier] = ()) -> Verdict:
    """Never raises for an answer."""
    try:
        verdict = key.judge(text)
        if earlier and key.rubric.carries and verdict.status is not Status.CORRECT:
            verdict = carried(key, text, verdict, earlier)
    except Unreadable as error:
        verdict = Verdict(Status.UNREADABLE, note=error.message)
    except Exception:
        _log.exception("Could not judge %r", text)
        verdict = Verdict(Status.UNREADABLE, note=say("our-fault"))
    return verdict if lang == verdict.lang else structs.replace(verdict, lang=lang)
