"""What the kinds share whose answer is one expression, perhaps with working before it."""

import contextlib
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import ClassVar

from msgspec import structs

from grader.algebra.forms import Form, KeyInForm, instruction_for, require_form
from grader.errors import Unreadable, say
from grader.judging.domains import Domain, read_domain
from grader.judging.repeats import is_lowest_fraction, leaves_work, shape
from grader.judging.rubric import AnswerKey, Kind
from grader.judging.verdict import Status, Verdict
from grader.judging.working import WorkingJudge
from grader.maths.calculator import Calculator
from grader.maths.printing import pretty
from grader.maths.tree import Expr, free_names, walk
from grader.notation.reader import Reading, read, read_formula
from grader.notation.spans import expressions_in
from grader.notation.tokens import Vocabulary, vocabulary_of
from grader.text.messages import Joined, Message, Phrase, Verbatim


class ExpressionKind(Kind, frozen=True):
    takes_lower_bound: ClassVar[bool] = False
    form: Form | None = None
    """With "any", an answer may repeat an expression that the question shows."""

    def __post_init__(self) -> None:
        require_form(self.form, has_letters=bool(self.letters))

    @property
    def in_form(self) -> Phrase | None:
        return instruction_for(self.form, has_letters=bool(self.letters))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(tuple(self.letters), strict=False)

    @cached_property
    def domains(self) -> dict[str, Domain]:
        return {name: read_domain(name, domain) for name, domain in self.letters.items()}

    def read(self, text: str) -> list[Reading]:
        readings = read(text, self.vocabulary)
        if readings and readings[0].is_lower_bound and not self.takes_lower_bound:
            raise Unreadable(say("bound"))
        return readings

    def preview(self, text: str) -> Phrase | None:
        return previewed(self.read(text))

    def concern(self, text: str) -> Phrase | None:
        answers = [reading.chain[-1] for reading in self.read(text)]
        if len(answers) > 1 and not _have_one_value(answers):
            return Joined((say("reads-two-ways"), self.preview(text) or say("blank")))
        return None


def previewed(readings: Sequence[object]) -> Phrase | None:
    phrases = tuple(
        say("or-read-as" if place else "read-as", reading=Verbatim(str(reading)))
        for place, reading in enumerate(readings)
    )
    return Joined(phrases) if phrases else None


def _have_one_value(answers: list[Expr]) -> bool:
    """log(0.1)/log(0.9) is the same to any base."""
    with contextlib.suppress(Unreadable):
        if not any(map(free_names, answers)):
            return len({*map(Calculator().fraction, answers)}) == 1
    return False


class ExpressionKey(AnswerKey):
    kind: ExpressionKind

    @property
    def formula(self) -> Expr:
        """The first key, in the parameters."""
        return self.rubric.definitions.formula(self.rubric.keys[0]).expanded

    @property
    def working(self) -> Expr:
        return self.scope.with_numbers(self.formula)

    @cached_property
    def forms(self) -> dict[str, KeyInForm]:
        """For each accepted key. There are none unless a form is asked."""
        form, letters = self.kind.form, list(self.kind.letters)
        if form is None or form == "any":
            return {}
        return {key: KeyInForm(self.scope.expr(key), form, letters) for key in self.accepted}

    @property
    def in_form(self) -> Expr | None:
        """The first key, in the form asked."""
        return self.forms[self.rubric.keys[0]].model if self.forms else None

    def unsound(self, part: str) -> Message | None:
        return self.forms[self.rubric.keys[0]].unsound(part) if self.forms else None

    def compare(self, answer: Expr, calculator: Calculator) -> Verdict:
        raise NotImplementedError

    def judge(self, text: str) -> Verdict:
        return WorkingJudge(self._finished, self.kind.domains).of(self.kind.read(text))

    def model_answer(self, labels: Sequence[Phrase]) -> Phrase:
        if self.in_form and not self.digits:
            return Verbatim(pretty(self.in_form))
        vocabulary = vocabulary_of(tuple(self.kind.letters), strict=True)
        return Verbatim(pretty(read_formula(self.typed, vocabulary)))

    def _finished(self, answer: Expr, calculator: Calculator) -> Verdict:
        verdict = self.compare(answer, calculator)
        form = self.forms.get(verdict.met or "")
        if form and (left := form.left_to_do(answer)):
            return structs.replace(verdict, status=Status.UNFINISHED, note=left)
        if not self.shown or verdict.status is not Status.CORRECT or not self._repeats(answer):
            return verdict
        # "Write 1/2 as a decimal", or "heads has chance 1/2: and tails?" We cannot tell which.
        if is_lowest_fraction(answer):
            return structs.replace(verdict, status=Status.UNREADABLE, note=say("repeats-fraction"))
        return structs.replace(verdict, status=Status.UNFINISHED)

    def _repeats(self, answer: Expr) -> bool:
        """Whether it holds an expression that the question shows, and that is already right."""
        # The question is filled in and read only for an answer that could repeat it.
        if not any(map(leaves_work, walk(answer))) or not self._in_question:
            return False
        repeated = (self._in_question.get(shape(node)) for node in walk(answer))
        return any(map(self._is_unfinished_key, filter(None, repeated)))

    @cached_property
    def _in_question(self) -> dict[Hashable, Expr]:
        """The calculations that the question shows, by their shapes."""
        sentences = self.shown() if self.shown and self.kind.form != "any" else ()
        shown = (e for text in sentences for e in expressions_in(text, self.kind.vocabulary))
        return {shape(expr): expr for expr in shown if leaves_work(expr)}

    def _is_unfinished_key(self, expr: Expr) -> bool:
        # "Factor x² + 1 if you can" has the question itself for its answer.
        if self.in_form and shape(expr) in map(shape, walk(self.in_form)):
            return False
        with contextlib.suppress(Unreadable):
            is_in_letters = free_names(expr) <= self.kind.letters.keys()
            return is_in_letters and self.compare(expr, Calculator()).status is Status.CORRECT
        return False
