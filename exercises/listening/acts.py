"""What a student's line may do."""

from typing import TypeAlias

from msgspec import Struct

from exercises.listening.classifier import Intent


class Answer(Struct, frozen=True):
    text: str
    is_picked_out: bool = False
    """It is only a part of the line, so the teacher should say which."""


class Step(Struct, frozen=True):
    pass


class TermQuestion(Struct, frozen=True):
    pass


class Lost(Struct, frozen=True):
    how: Intent


class Chat(Struct, frozen=True):
    pass


class Unsure(Struct, frozen=True):
    proposal: str | None = None
    """What the answer would be, if the line gives one."""
    is_vague: bool = False
    """It answers, but does not say all of its answer: `both`, or `64 too`."""


Utterance: TypeAlias = Answer | Step | TermQuestion | Lost | Chat | Unsure
TALK_CUES: dict[type[Utterance], set[str]] = {
    TermQuestion: {"meaning"},
    Lost: {"confused", "how", "unlearned", "undecided"},
    Chat: {"sociable", "thanks"},
}
"""What a line does when it is only talk, and the groups of `cues.toml` that bear that out."""
