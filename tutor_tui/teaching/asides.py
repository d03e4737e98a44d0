"""The teacher's own questions. Each can be answered, and no reply to one costs anything."""

from collections.abc import Sequence

from msgspec import Struct

from exercises.compiled import NO_WORDS, YES_WORDS
from exercises.listening.features import StudentLine
from exercises.listening.replies import options_named, says_none
from exercises.model import SideQuestion
from exercises.posed import PosedPart
from exercises.wording import with_options
from grader import AnswerKey, Rubric, Status, Verdict, judge
from grader.diagnosis.query import Query
from grader.kinds.choice import Candidate, ChoiceKind
from grader.kinds.number import NumberKind
from grader.maths.printing import plain
from grader.text.messages import LANGUAGES, Phrase, Verbatim
from tutor_tui.teaching import say

_SHORT_LINE = 20


class Aside(Struct, frozen=True):
    prompt: Phrase
    key: AnswerKey
    options: Sequence[Phrase] = ()
    is_in_words: bool = False
    """Its options are shown only to a student who needs them."""
    help: Phrase | None = None
    then: Phrase | None = None
    why: Phrase | None = None

    @property
    def question(self) -> Phrase:
        return self.prompt if self.is_in_words else self.with_options

    @property
    def with_options(self) -> Phrase:
        return with_options(self.prompt, self.options)

    @property
    def answer(self) -> Phrase:
        return self.key.model_answer(self.options)

    def verdict_on(self, line: StudentLine) -> Verdict | None:
        """On a reply that is somewhere in the line. None if there seems to be none."""
        if isinstance(self.key.kind, ChoiceKind):
            named = options_named(line, self.key.kind)
            verdict = judge(self.key, ", ".join(map(str, named)))
            return None if verdict.status in {Status.BLANK, Status.UNREADABLE} else verdict
        if self.key.value == 0 and says_none(line.text):
            return judge(self.key, "0")
        verdicts = {mention: judge(self.key, mention.typed) for mention in reversed(line.maths)}
        # A number word in a long line is seldom a reply, unless it is the right one.
        is_alone = len(line.text) < _SHORT_LINE
        wrong = (v for m, v in verdicts.items() if v.answer and (is_alone or not m.is_in_words))
        return next(filter(is_good_enough, verdicts.values()), None) or next(wrong, None)


def is_good_enough(verdict: Verdict) -> bool:
    return verdict.status is Status.CORRECT or verdict.is_near_miss


def from_author(part: PosedPart, question: SideQuestion) -> Aside:
    posed = part.side_question(question)
    help, then, why = (
        posed.filled(t) if t else None for t in (question.help, question.then, question.why)
    )
    return Aside(posed.prompt, posed.key, posed.options, question.in_words, help, then, why)


def from_query(query: Query) -> Aside:
    if query.value:
        return Aside(query.question, Rubric(NumberKind(), (plain(query.value),)).pose({}))
    if query.either:
        right, wrong = (_wordings(reply) for reply in query.either)
        # In the order of the alphabet, which does not tell which is right.
        first, second = sorted((right, wrong))
        labels = [_first_wording(query.either[words is wrong]) for words in (first, second)]
        return Aside(query.question, choice_among([first, second], right), labels, is_in_words=True)
    kind = ChoiceKind((Candidate("yes", tuple(YES_WORDS)), Candidate("no", tuple(NO_WORDS))))
    return Aside(
        query.question, Rubric(kind, ("yes", "no")).pose({}), [say("yes"), say("no")], True
    )


def choice_among(wordings: Sequence[tuple[str, ...]], *right: tuple[str, ...]) -> AnswerKey:
    kind = ChoiceKind(tuple(Candidate(str(n), words) for n, words in enumerate(wordings)))
    return Rubric(kind, tuple(str(wordings.index(words)) for words in right)).pose({})


def _wordings(listed: Phrase) -> tuple[str, ...]:
    return tuple(words for lang in LANGUAGES for words in listed.text(lang).split(", "))


def _first_wording(listed: Phrase) -> Phrase:
    return Verbatim({lang: listed.text(lang).partition(",")[0] for lang in LANGUAGES})
