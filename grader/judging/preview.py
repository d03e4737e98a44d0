"""How an answer is read, with no word on whether it is right. No key is looked at."""

from msgspec import Struct

from grader.errors import Unreadable, say
from grader.judging.choices import read_choice, read_choices
from grader.judging.question import Question
from grader.notation.reader import Reading, read
from grader.text.messages import Joined, Phrase, Verbatim


class Preview(Struct, frozen=True):
    phrase: Phrase
    is_readable: bool = True
    is_blank: bool = False
    readings: tuple[Reading, ...] = ()


def preview(form: Question, text: str) -> Preview:
    """`form` tells what kind of answer is wanted, and needs no keys."""
    readings: list[Reading] = []
    try:
        if form.options:
            picked = (read_choices if form.several else read_choice)(text, form.options)
            shown = [", ".join(str(form.options.index(o) + 1) for o in picked)] * bool(picked)
        else:
            readings = read(text, form.vocabulary)
            shown = [str(reading) for reading in readings]
    except Unreadable as error:
        return Preview(error.message, is_readable=False)
    if not shown:
        return Preview(say("blank"), is_blank=True)
    first = say("read-as-choice" if form.options else "read-as", reading=Verbatim(shown[0]))
    others = (say("or-read-as", reading=Verbatim(other)) for other in shown[1:])
    return Preview(Joined((first, *others)), readings=tuple(readings))
