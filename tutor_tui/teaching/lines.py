"""What is said in a conversation. A line is put into a language only when it is shown."""

from enum import StrEnum

from msgspec import Struct

from grader.text.messages import Phrase, together


class Voice(StrEnum):
    STUDENT = "student"
    TEACHER = "teacher"
    PRAISE = "praise"
    NOTE = "note"


class Line(Struct, frozen=True):
    voice: Voice
    phrase: Phrase


def line(voice: Voice, *sentences: Phrase | None) -> Line:
    return Line(voice, together(*sentences))


def teacher(*sentences: Phrase | None) -> Line:
    return line(Voice.TEACHER, *sentences)
