"""An exercise with one choice of numbers. The tutor, a sheet and its marking all use this."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from flint import fmpq
from msgspec import structs

from exercises import say
from exercises.compiled import Compiled, spelt_out
from exercises.document.template import Template
from exercises.figures import printed_figure
from exercises.model import Exercise, Mistake, Option, Part, Question
from exercises.ordering import ORDER, Orders, orders_of
from exercises.params.values import Numbers, Params, number_in, numbers_of, text_of
from exercises.wording import (
    beyond,
    counted_steps,
    part_label,
    teachers_question,
    with_key_as_asked,
)
from grader import AnswerKey, BadInput, Kind, Rubric, Verdict, judge
from grader.diagnosis.chances import chance_range
from grader.diagnosis.diagnosing import Attempt, Diagnosis, diagnose, listed_in
from grader.judging.carrying import Earlier
from grader.judging.scope import Scope
from grader.kinds.choice import Candidate
from grader.text.messages import LANGUAGES, Joined, Phrase, Text, Verbatim


class Variant:
    def __init__(self, compiled: Compiled, params: Params, orders: Orders | None = None) -> None:
        self.compiled = compiled
        self.exercise = compiled.exercise
        self.params = params
        self.settled = compiled.settled(params)
        self._orders = orders or {}
        self.misleading_figures: list[str] = []
        """Those from which, however many digits are printed, a listed method goes wrong."""
        self._printed_figures: Numbers = {}

    @classmethod
    def restored(cls, compiled: Compiled, stored: Mapping[str, str]) -> "Variant":
        """A figure that was printed stays as it was printed."""
        params = {name: compiled.grid.read(name, stored[name]) for name in compiled.grid.names}
        variant = cls(
            compiled, params, {n: ids for n, ids in stored.items() if n.startswith(ORDER)}
        )
        figures = compiled.exercise.figures.keys() & stored.keys()
        variant._printed_figures = {name: number_in(stored[name]) for name in figures}
        return variant

    @property
    def stored(self) -> dict[str, str]:
        return {**param_texts(self.params | self.numbers), **self.orders}

    @cached_property
    def orders(self) -> Orders:
        """A pool's options are named even where no seed drew them."""
        pools = (part for part in self.exercise.all_parts if part.show)
        unnamed = [part for part in pools if ORDER + part.id not in self._orders]
        return {**orders_of(unnamed, self.settled, lambda: self.numbers), **self._orders}

    @cached_property
    def settings(self) -> dict[str, str]:
        """What `--param` takes to bring this variant back."""
        return {**param_texts(self.params), **self.orders}

    @property
    def identity(self) -> str:
        return " ".join(f"{name}={text}" for name, text in param_texts(self.params).items())

    def shuffled(self, seed: object) -> "Variant":
        orders = orders_of(self.exercise.all_parts, self.settled, lambda: self.numbers, seed)
        return Variant(self.compiled, self.params, orders) if orders else self

    @cached_property
    def numbers(self) -> Numbers:
        """The parameters that are numbers, and the figures as they are printed."""
        numbers = numbers_of(self.params)
        for name, figure in self.exercise.figures.items():
            known = self._printed_figures.get(name)
            if known is None:
                exact = self.exact_scope.value(figure.value)
                known, misleads = printed_figure(self.settled, name, exact, numbers)
                self.misleading_figures += [name] * misleads
            numbers[name] = known
        return numbers

    @cached_property
    def exact_scope(self) -> Scope:
        """Without the figures, which take longer to settle than most variants take to drop."""
        return Scope(self.settled.definitions, numbers_of(self.params))

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.settled.definitions, self.numbers)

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


def full_title(exercise: Exercise) -> Phrase:
    texts = filter(None, (exercise.label, exercise.title))
    return Joined(tuple(map(Verbatim, texts)), ": ")


def param_texts(params: Mapping[str, fmpq | str]) -> dict[str, str]:
    """Exact values as text, which is how a variant is shown and stored."""
    return {name: text_of(value) for name, value in params.items()}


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
        return Template(with_key_as_asked(text, self.question), self.scope)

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
        super().__init__(variant, part, variant.settled.rubric(part))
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
        order = options and self.variant.orders.get(ORDER + self.id)
        by_id = {option.id: option for option in options}
        return [by_id[id] for id in order.split(",")] if order else options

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
    def solution_steps(self) -> list[Phrase]:
        if steps := self.part.solution_steps:
            return [*map(self.filled, steps)]
        is_a_sentence = self.kind.is_marked_by_a_person
        return [self.answer if is_a_sentence else say("answer-is", answer=self.answer)]

    @property
    def solution(self) -> Phrase:
        return Joined(tuple(counted_steps(self.solution_steps)), "\n")

    @cached_property
    def mistakes(self) -> dict[str, Mistake]:
        return {mistake.id: mistake for mistake in self.variant.exercise.mistakes_of(self.part)}

    def side_question(self, question: Question) -> PosedQuestion:
        rubric = self.variant.settled.side_rubric(question, self.part)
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
        return beyond(verdict.value, low, high)
