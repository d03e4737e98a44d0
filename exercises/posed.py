"""A part or a side question with one variant's numbers: its key, and all that is said about it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import structs

from exercises import say
from exercises.compiled import spelt_out
from exercises.document.template import Template
from exercises.model import Mistake, Option, Part, Question
from exercises.ordering import ORDER
from exercises.wording import (
    beyond,
    counted_steps,
    part_label,
    teachers_question,
    with_key_as_asked,
)
from grader import AnswerKey, Kind, Rubric, Verdict, judge
from grader.diagnosis.chances import chance_range
from grader.diagnosis.diagnosing import Attempt, Diagnosis, diagnose, listed_in
from grader.judging.carrying import Earlier
from grader.judging.scope import Scope
from grader.kinds.choice import Candidate
from grader.text.messages import LANGUAGES, Joined, Phrase, Text

if TYPE_CHECKING:
    from exercises.variant import Variant


class PosedQuestion:
    def __init__(self, variant: "Variant", question: Question, rubric: Rubric) -> None:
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
    def __init__(self, variant: "Variant", part: Part) -> None:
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
