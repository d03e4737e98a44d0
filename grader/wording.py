"""What is said about a question in the tutor, on a sheet and in feedback alike."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from grader.errors import say
from grader.judging.question import Question, Task
from grader.judging.scope import Scope
from grader.judging.verdict import Verdict
from grader.maths.digits import decimal_text, short_text
from grader.maths.printing import GREEK, plain, pretty
from grader.notation.reader import read_formula
from grader.notation.tokens import vocabulary_of
from grader.template import Template
from grader.text.messages import Joined, Phrase, Text, Verbatim

KOREAN_LETTERS = dict(zip("abcdefghijklmn", "가나다라마바사아자차카타파하", strict=True))
WHICH_WAY = say("which-way")


class Reply(Struct, frozen=True, omit_defaults=True):
    """The teacher's opening on a listed mistake."""

    sentences: tuple[Text, ...]
    did: Text | None = None
    """What the student did, in a few words."""


def part_label(part: str) -> Phrase:
    return say("part-label", letter=part, syllable=KOREAN_LETTERS.get(part, part))


def instruction(question: Question) -> Phrase:
    if question.options:
        return say("give-choices" if question.several else "give-choice")
    if question.variables:
        return say("give-formula", variables=", ".join(GREEK.get(n, n) for n in question.variables))
    if question.places is not None:
        return say("give-places", places=question.places)
    return say("give-digits", digits=question.digits) if question.digits else say("give-count")


def numbered(phrases: Sequence[Phrase]) -> list[Phrase]:
    return [Joined((Verbatim(f"{n})"), phrase)) for n, phrase in enumerate(phrases, 1)]


def with_options(question: Phrase, options: Sequence[Phrase]) -> Phrase:
    return Joined((question, *numbered(options)), "\n")


def typed_answer(task: Task) -> str:
    """A correct answer, in ASCII."""
    question = task.question
    if question.options:
        places = enumerate(question.options, 1)
        numbers = [str(place) for place, option in places if option.id in task.right_options]
        return ", ".join(numbers if question.several else numbers[:1])
    if question.variables:
        return plain(task.key_expr)
    value = task.key_value
    if task.digits:
        return decimal_text(value, task.digits)
    return short_text(value) if value.q == 1 else plain(task.key_expr)


def answer_of(task: Task, option_labels: Sequence[Phrase]) -> Phrase:
    """The answer, for a person to read."""
    question = task.question
    if question.options:
        labelled = zip(question.options, numbered(option_labels), strict=True)
        right = (label for option, label in labelled if option.id in task.right_options)
        return Joined(tuple(right), ", ")
    vocabulary = vocabulary_of(tuple(question.variables), strict=True)
    return Verbatim(pretty(read_formula(typed_answer(task), vocabulary)))


def teachers_question(
    verdict: Verdict, replies: Mapping[str, Reply], scope: Scope
) -> Phrase | None:
    """Where mistakes coincide the teacher cannot know which was made, and so asks."""
    fitting = [replies[mistake] for mistake in verdict.mistakes]
    if len(fitting) > 1 and all(reply.did for reply in fitting):
        ways = numbered([Template(reply.did or "", scope) for reply in fitting])
        return say("which-way-in-full", question=WHICH_WAY, ways=Joined(tuple(ways)))
    if not fitting:
        return verdict.query
    return Joined(tuple(Template(text, scope) for text in fitting[0].sentences))
