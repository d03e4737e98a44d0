"""What is said in a conversation. A line is put into a language only when it is shown."""

from enum import StrEnum

from msgspec import Struct

from grader import Status
from grader.text.messages import Phrase, together

WORDINGS = 3
"""Of each thing that the teacher says often."""


class Voice(StrEnum):
    STUDENT = "student"
    TEACHER = "teacher"
    PRAISE = "praise"
    NOTE = "note"


class Line(Struct, frozen=True):
    voice: Voice
    phrase: Phrase


class Heard(StrEnum):
    """What the teacher took a student's line to be."""

    ANSWER = "answer"
    SIDE = "side"
    STEP = "step"
    QUESTION = "question"
    LOST = "lost"
    CHAT = "chat"
    UNSURE = "unsure"
    COMMAND = "command"


class Reply(Struct, frozen=True):
    heard: Heard
    lines: list[Line]
    status: Status | None = None
    """Of an answer to the part."""
    mistake: str | None = None


def line(voice: Voice, *sentences: Phrase | None) -> Line:
    return Line(voice, together(*sentences))


def teacher(*sentences: Phrase | None) -> Line:
    return line(Voice.TEACHER, *sentences)
