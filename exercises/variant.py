"""An exercise with one choice of numbers. The tutor, a sheet and its marking all use this."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

from flint import fmpq
from msgspec import structs

from exercises import say
from exercises.compiled import Compiled, spelt_out
from exercises.document.template import Template
from exercises.grid import Params, shuffled_range
from exercises.model import Exercise, Figure, Mistake, Option, Part, Question
from exercises.wording import part_label, teachers_question
from grader import AnswerKey, BadInput, Kind, Rubric, Status, Verdict, judge
from grader.diagnosis.chances import chance_range
from grader.diagnosis.diagnosing import Attempt, Diagnosis, diagnose, listed_in
from grader.judging.carrying import Earlier
from grader.judging.scope import Scope, read_number
from grader.kinds.choice import Candidate
from grader.kinds.value import ValueKey
from grader.maths.digits import literal, rounded
from grader.maths.printing import plain, pretty
from grader.text.messages import LANGUAGES, Joined, Phrase, Text, Verbatim

Orders: TypeAlias = Mapping[str, str]
"""Where a part's options are not in the author's order: `{"order.a": "falls,rises"}`."""

ORDER = "order."
_SHOWN_DIGITS = 6
_FIGURE_DIGITS = (3, 4, 5, 6)
_number = lru_cache(maxsize=4096)(read_number)


class Variant:
    def __init__(self, compiled: Compiled, params: Params, orders: Orders | None = None) -> None:
        self.compiled = compiled
        self.exercise = compiled.exercise
        self.params = params
        self.orders = orders or {}
        self.misleading_figures: list[str] = []
        """Those from which, however many digits are printed, a listed method goes wrong."""
        self._printed_figures: Params = {}

    @classmethod
    def restored(cls, compiled: Compiled, stored: Mapping[str, str]) -> "Variant":
        """A figure that was printed stays as it was printed."""
        params = {name: _number(stored[name]) for name in compiled.exercise.params}
        variant = cls(
            compiled, params, {n: ids for n, ids in stored.items() if n.startswith(ORDER)}
        )
        figures = compiled.exercise.figures.keys() & stored.keys()
        variant._printed_figures = {name: _number(stored[name]) for name in figures}
        return variant

    @property
    def stored(self) -> dict[str, str]:
        return {**param_texts(self.numbers), **self.orders}

    @cached_property
    def settings(self) -> dict[str, str]:
        """What `--param` takes to bring this variant back."""
        return {**param_texts(self.params), **self.orders}

    @property
    def identity(self) -> str:
        return " ".join(f"{name}={text}" for name, text in param_texts(self.params).items())

    def shuffled(self, seed: object) -> "Variant":
        orders = drawn_orders(self.compiled, seed)
        return Variant(self.compiled, self.params, orders) if orders else self

    @cached_property
    def numbers(self) -> Params:
        """The parameters, and the figures as they are printed."""
        numbers = dict(self.params)
        for name, figure in self.exercise.figures.items():
            known = self._printed_figures.get(name)
            numbers[name] = self._printed(name, figure, numbers) if known is None else known
        return numbers

    def _printed(self, name: str, figure: Figure, numbers: Params) -> fmpq:
        """The fewest digits from which a right method gives a right answer."""
        exact = self.exact_scope.value(figure.value)
        rubrics = [self.compiled.rubric(self.exercise.part(part)) for part in figure.methods]
        for digits in _FIGURE_DIGITS:
            trial = numbers | {name: rounded(exact, digits)}
            keys = (rubric.pose(trial) for rubric in rubrics)
            if all(map(_is_right_method, keys, figure.methods.values())):
                return trial[name]
        self.misleading_figures.append(name)
        return rounded(exact, _FIGURE_DIGITS[1])

    @cached_property
    def exact_scope(self) -> Scope:
        """Without the figures, which take longer to settle than most variants take to drop."""
        return Scope(self.compiled.definitions, self.params)

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.compiled.definitions, self.numbers)

    @cached_property
    def parts(self) -> list["PosedPart"]:
        return [PosedPart(self, part) for part in self.exercise.parts]

    @cached_property
    def all_parts(self) -> list["PosedPart"]:
        return [*self.parts, *(PosedPart(self, part) for part in self.exercise.follow_ups)]

    def part(self, name: str) -> "PosedPart":
        """By its id, or by its Korean label."""
        for part in self.all_parts:
            if name.strip("()").lower() in {part.id, part.label.text("ko").strip("()")}:
                return part
        known = ", ".join(part.id for part in self.all_parts)
        raise BadInput(say("no-such-part", part=name, parts=known))

    def filled(self, text: Text | None) -> Template | None:
        return Template(text, self.scope) if text else None

    @property
    def title(self) -> Phrase:
        return full_title(self.exercise)

    @property
    def story(self) -> Template | None:
        return self.filled(self.exercise.story)


def _is_right_method(key: AnswerKey, method: str) -> bool:
    return isinstance(key, ValueKey) and key.statuses(key.scope.value(method)) == {Status.CORRECT}


def drawn_orders(compiled: Compiled, seed: object) -> Orders:
    return {
        ORDER + part.id: ",".join(
            part.options[n].id for n in shuffled_range(len(part.options), f"{seed}/{part.id}")
        )
        for part in compiled.shuffled_parts
    }


def full_title(exercise: Exercise) -> Phrase:
    texts = filter(None, (exercise.label, exercise.title))
    return Joined(tuple(map(Verbatim, texts)), ": ")


def param_texts(params: Mapping[str, fmpq]) -> dict[str, str]:
    """Exact values as text, which is how a variant is shown and stored."""
    return {name: plain(literal(value)) for name, value in params.items()}


class PosedQuestion:
    """A part or a side question, with this variant's numbers."""

    def __init__(self, variant: Variant, question: Question, rubric: Rubric) -> None:
        self.variant, self.question, self._rubric = variant, question, rubric

    @cached_property
    def key(self) -> AnswerKey:
        return self._rubric.pose(self.variant.numbers, self.kind)

    @cached_property
    def kind(self) -> Kind:
        """An option is known by its label as this variant prints it."""
        options = tuple(
            Candidate(option.id, (*map(self.filled(option.label).text, LANGUAGES), *option.words))
            for option in self._options
        )
        return structs.replace(self._rubric.kind, options=options) if options else self._rubric.kind

    @cached_property
    def scope(self) -> Scope:
        """For sentences, where a parameter is its number even if the answer has it as a letter."""
        return Scope(self._rubric.definitions, self.variant.numbers)

    def filled(self, text: Text) -> Template:
        return Template(text, self.scope)

    @property
    def prompt(self) -> Template:
        return self.filled(self.question.prompt)

    @property
    def _options(self) -> list[Option]:
        return spelt_out(self.question).options

    @property
    def options(self) -> list[Phrase]:
        return [self.filled(option.label) for option in self._options]

    @property
    def answer(self) -> Phrase:
        return self.key.model_answer(self.options)


class PosedPart(PosedQuestion):
    def __init__(self, variant: Variant, part: Part) -> None:
        super().__init__(variant, part, variant.compiled.rubric(part))
        self.part = part
        self.id = part.id
        self._verdicts: dict[str, Verdict] = {}

    @cached_property
    def key(self) -> AnswerKey:
        key = self._rubric.pose(self.variant.numbers, self.kind)
        key.shown = self._as_asked
        return key

    def _as_asked(self) -> list[str]:
        texts = filter(None, (self.variant.story, self.prompt))
        return [text.text(lang) for text in texts for lang in LANGUAGES]

    @property
    def _options(self) -> list[Option]:
        options = super()._options
        order = self.variant.orders.get(ORDER + self.id)
        return sorted(options, key=lambda o: order.split(",").index(o.id)) if order else options

    @property
    def place(self) -> int:
        return [other.id for other in self.variant.exercise.all_parts].index(self.id)

    @property
    def is_follow_up(self) -> bool:
        return self.place >= len(self.variant.exercise.parts)

    @property
    def label(self) -> Phrase:
        return part_label(self.id)

    @property
    def full_prompt(self) -> Phrase:
        """With the form that the answer should take."""
        return Joined((self.prompt, self.kind.instruction))

    @property
    def hints(self) -> list[Phrase]:
        return [self.filled(hint.prompt) for hint in self.part.hints]

    @property
    def solution(self) -> Phrase:
        if self.part.solution:
            return self.filled(self.part.solution)
        is_a_sentence = self.kind.is_marked_by_a_person
        return self.answer if is_a_sentence else say("answer-is", answer=self.answer)

    @cached_property
    def mistakes(self) -> dict[str, Mistake]:
        return {mistake.id: mistake for mistake in self.variant.exercise.mistakes_of(self.part)}

    def side_question(self, question: Question) -> PosedQuestion:
        rubric = self.variant.compiled.side_rubric(question, self.part)
        return PosedQuestion(self.variant, question, rubric)

    @property
    def side_questions(self) -> list[PosedQuestion]:
        """All that the teacher may ask, and check, on the way to this part's answer."""
        steps = (step for mistake in self.mistakes.values() for step in mistake.steps)
        return [self.side_question(q) for q in (*self.part.hints, *steps) if q.is_checked]

    def judge(self, text: str, earlier: Sequence[Earlier] = ()) -> Verdict:
        """In a large class, many who share a variant give the same answer."""
        if self.part.carry:
            return judge(self.key, text, earlier=earlier)
        if text not in self._verdicts:
            self._verdicts[text] = judge(self.key, text)
        return self._verdicts[text]

    def attempt(self, verdict: Verdict) -> Attempt:
        return Attempt(self.key, verdict, [part.key for part in self.variant.parts])

    def diagnose(self, verdict: Verdict) -> Diagnosis:
        return diagnose([self.attempt(verdict)])[0]

    def remark(self, verdict: Verdict) -> Phrase | None:
        """What there is to add to a correct answer."""
        remarks = {str(other.key): other.remark for other in self.part.also}
        harmless = listed_in(self.key, verdict).harmless
        usual = self.mistakes[harmless].remark if harmless else None
        text = remarks.get(verdict.met or "", usual)
        return self.filled(text) if text else None

    def reply_to(self, diagnosis: Diagnosis) -> Phrase | None:
        """The teacher's one reply to a wrong or blank answer, where no conversation can follow."""
        fitting = [self.mistakes[mistake] for mistake in diagnosis.mistakes]
        question = teachers_question(fitting, self.scope) if fitting else diagnosis.query
        return question or next(iter(self.hints), None)

    def out_of_range(self, verdict: Verdict) -> Phrase | None:
        """Such as 1.14 for a chance."""
        between = self.part.between or chance_range(self.prompt, self.key)
        if verdict.value is None or not between:
            return None
        low, high = (self.scope.value(str(end)) for end in between)
        if low <= verdict.value <= high:
            return None
        value, *ends = (
            pretty(literal(rounded(n, _SHOWN_DIGITS))) for n in (verdict.value, low, high)
        )
        return say(
            "too-small" if verdict.value < low else "too-large",
            value=value,
            end=ends[verdict.value > high],
        )
