"""What stands under the line while a student types to the teacher."""

from exercises.listening.plain_maths import is_one_expression
from grader import Kind
from grader.judging.preview import Preview, preview


def reading_in_talk(kind: Kind, text: str) -> Preview | None:
    """None for words, a step, or maths while a choice is open: the teacher makes sense of those."""
    seen = preview(kind, text)
    is_meant_as_maths = not kind.is_picked and is_one_expression(text)
    return seen if seen.is_readable or is_meant_as_maths else None
