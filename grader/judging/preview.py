"""How an answer is read, with no word on whether it is right. No key is looked at."""

from msgspec import Struct

from grader.errors import Unreadable, say
from grader.judging.choices import numbers_of, read_choice
from grader.judging.question import Question
from grader.maths.calculator import Calculator
from grader.maths.digits import lone_number, written_digits
from grader.maths.tree import free_names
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
            picked = read_choice(text, form)
            shown = [numbers_of(picked, form)] if picked else []
        else:
            readings = read(text, form.vocabulary)
            shown = [str(reading) for reading in readings]
    except Unreadable as error:
        return Preview(error.message, is_readable=False)
    except Exception:
        # This runs at every key, and a fault of ours must not close the student's screen.
        return Preview(say("our-fault"), is_readable=False)
    if not shown:
        return Preview(say("blank"), is_blank=True)
    first = say("read-as-choice" if form.options else "read-as", reading=Verbatim(shown[0]))
    others = (say("or-read-as", reading=Verbatim(other)) for other in shown[1:])
    return Preview(Joined((first, *others)), readings=tuple(readings))


def concern(form: Question, text: str) -> Phrase | None:
    """What may cost this answer points, whatever the key is."""
    seen = preview(form, text)
    if not seen.is_readable or seen.is_blank:
        return seen.phrase
    if not seen.readings:
        return None
    if len(seen.readings) > 1 and not _have_one_value(seen.readings):
        return Joined((say("reads-two-ways"), seen.phrase))
    chain = seen.readings[0].chain
    try:
        if not form.variables:
            Calculator().value(chain[-1])
    except Unreadable as error:
        return error.message
    number = lone_number(chain[-1]) if len(chain) == 1 else None
    if number and form.digits and 0 < written_digits(number) < form.digits:
        return say("too-few-digits", digits=form.digits)
    return None


def _have_one_value(readings: tuple[Reading, ...]) -> bool:
    """log(0.1)/log(0.9) is the same to any base."""
    answers = [reading.chain[-1] for reading in readings]
    try:
        return (
            not any(map(free_names, answers)) and len({*map(Calculator().fraction, answers)}) == 1
        )
    except Unreadable:
        return False
