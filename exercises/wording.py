"""What is said about a question in the tutor, on a sheet and in feedback alike."""

from collections.abc import Sequence

from flint import fmpq

from exercises import say
from exercises.document.template import Template
from exercises.model import Mistake, Question
from grader.judging.scope import Scope
from grader.maths.digits import literal, rounded
from grader.maths.printing import pretty
from grader.text.messages import Joined, Phrase, Text, numbered

KOREAN_LETTERS = dict(zip("abcdefghijklmn", "가나다라마바사아자차카타파하", strict=True))
WHICH_WAY = say("which-way")
_SHOWN_DIGITS = 6


def part_label(part: str) -> Phrase:
    return say("part-label", letter=part, syllable=KOREAN_LETTERS.get(part, part))


def with_options(question: Phrase, options: Sequence[Phrase]) -> Phrase:
    return Joined((question, *numbered(options)), "\n")


def counted_steps(steps: Sequence[Phrase]) -> list[Phrase]:
    """A solution's steps, each saying how far it has come. A lone one needs no count."""
    if len(steps) == 1:
        return [*steps]
    return [
        Joined((say("solution-step", number=number, of=len(steps)), step))
        for number, step in enumerate(steps, 1)
    ]


def teachers_question(fitting: Sequence[Mistake], scope: Scope) -> Phrase:
    """Where mistakes coincide the teacher cannot know which was made, and so asks."""
    if len(fitting) > 1 and all(mistake.did for mistake in fitting):
        ways = numbered([Template(mistake.did or "", scope) for mistake in fitting])
        return say("which-way-in-full", question=WHICH_WAY, ways=Joined(tuple(ways)))
    return Template(fitting[0].opening, scope)


def beyond(value: fmpq, low: fmpq, high: fmpq) -> Phrase | None:
    """What to say of an answer that lies outside these ends."""
    if low <= value <= high:
        return None
    shown, *ends = (pretty(literal(rounded(n, _SHOWN_DIGITS))) for n in (value, low, high))
    return say("too-small" if value < low else "too-large", value=shown, end=ends[value > high])


def with_key_as_asked(text: Text, question: Question) -> Text:
    """A bare `{key}` prints an answer that would be marked right."""
    is_finer = question.digits in range(4, 10)
    style = f".{question.places}" if question.places else question.digits if is_finer else None
    if not style:
        return text
    if isinstance(text, str):
        return text.replace("{key}", f"{{key:{style}}}")
    return {lang: str(with_key_as_asked(words, question)) for lang, words in text.items()}
