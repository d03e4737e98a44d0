"""How an answer is read, with no word on whether it is right. No key is looked at."""

from msgspec import Struct

from grader.errors import Unreadable, say
from grader.judging.rubric import Kind
from grader.text.messages import Phrase


class Preview(Struct, frozen=True):
    phrase: Phrase
    is_readable: bool = True
    is_blank: bool = False


def preview(kind: Kind, text: str) -> Preview:
    try:
        phrase = kind.preview(text)
    except Unreadable as error:
        return Preview(error.message, is_readable=False)
    except Exception:
        # This runs at every key, and a fault of ours must not close the student's screen.
        return Preview(say("our-fault"), is_readable=False)
    return Preview(phrase) if phrase else Preview(say("blank"), is_blank=True)


def concern(kind: Kind, text: str, seen: Preview | None = None) -> Phrase | None:
    """What may cost this answer points, whatever the key is."""
    seen = seen or preview(kind, text)
    return kind.concern(text) if seen.is_readable and not seen.is_blank else seen.phrase
