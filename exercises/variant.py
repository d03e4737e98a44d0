"""An exercise with one choice of numbers: its tasks, and everything that can be said of them."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from flint import fmpq

from exercises import say
from exercises.compiled import Compiled, options_of
from exercises.grid import Params
from exercises.model import Asked, Exercise, Figure, Mistake, Part, Step
from grader import BadInput, Status, Task, Verdict, judge
from grader.judging.diagnosis import statuses
from grader.judging.question import Earlier
from grader.judging.scope import Scope
from grader.maths.digits import literal, rounded
from grader.maths.printing import plain
from grader.template import Template
from grader.text.messages import Joined, Phrase, Text, Verbatim
from grader.unlisted.slips import Attempt, explain_slips
from grader.wording import Reply, answer_of, instruction, part_label, teachers_question

_FIGURE_DIGITS = (3, 4, 5, 6)


class Variant:
    def __init__(self, compiled: Compiled, params: Params) -> None:
        self.compiled = compiled
        self.exercise = compiled.exercise
        self.params = params
        self.misleading_figures: list[str] = []
        """Those from which, however many digits are printed, a listed method goes wrong."""

    @property
    def identity(self) -> str:
        return " ".join(f"{name}={text}" for name, text in param_texts(self.params).items())

    @cached_property
    def numbers(self) -> Params:
        """The parameters, and the figures as they are printed."""
        numbers = dict(self.params)
        for name, figure in self.exercise.figures.items():
            numbers[name] = self._printed(name, figure, numbers)
        return numbers

    def _printed(self, name: str, figure: Figure, numbers: Params) -> fmpq:
        """The fewest digits from which a right method gives a right answer."""
        exact = self.exact_scope.value(figure.value)
        methods = [(self.exercise.part(part), method) for part, method in figure.methods.items()]
        for digits in _FIGURE_DIGITS:
            trial = numbers | {name: rounded(exact, digits)}
            tasks = ((self.compiled.question(part).pose(trial), method) for part, method in methods)
            if all(
                statuses(task, task.scope.value(way)) == {Status.CORRECT} for task, way in tasks
            ):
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


def full_title(exercise: Exercise) -> Phrase:
    texts = filter(None, (exercise.label, exercise.title))
    return Joined(tuple(map(Verbatim, texts)), ": ")


def param_texts(params: Mapping[str, fmpq]) -> dict[str, str]:
    """Exact values as text, which is how a variant is shown and stored."""
    return {name: plain(literal(value)) for name, value in params.items()}


class Posed:
    """A part or a side question, with this variant's numbers."""

    def __init__(self, variant: Variant, asked: Asked, task: Task) -> None:
        self.variant = variant
        self.asked = asked
        self.task = task
        # In a sentence every parameter is its number, even one that the answer has as a letter.
        self.scope = task.scope
        if asked.variables:
            self.scope = Scope(task.question.definitions, variant.numbers)

    def filled(self, text: Text) -> Template:
        return Template(text, self.scope)

    @property
    def prompt(self) -> Template:
        return self.filled(self.asked.prompt)

    @property
    def options(self) -> list[Phrase]:
        return [self.filled(option.label) for option in options_of(self.asked)]

    @property
    def answer(self) -> Phrase:
        return answer_of(self.task, self.options)


class PosedPart(Posed):
    def __init__(self, variant: Variant, part: Part) -> None:
        super().__init__(variant, part, variant.compiled.question(part).pose(variant.numbers))
        self.part = part
        self.id = part.id
        self.place = [other.id for other in variant.exercise.all_parts].index(part.id)
        self.is_follow_up = self.place >= len(variant.exercise.parts)

    @property
    def label(self) -> Phrase:
        return part_label(self.id)

    @property
    def full_prompt(self) -> Phrase:
        """With the form that the answer should take."""
        return Joined((self.prompt, instruction(self.task.question)))

    @property
    def hints(self) -> list[Phrase]:
        return [self.filled(hint) for hint in self.part.hints]

    @property
    def solution(self) -> Phrase:
        if self.part.solution:
            return self.filled(self.part.solution)
        return say("answer-is", answer=self.answer)

    @cached_property
    def mistakes(self) -> dict[str, Mistake]:
        return {mistake.id: mistake for mistake in self.variant.exercise.mistakes_of(self.part)}

    def side_question(self, step: Step) -> Posed:
        question = self.variant.compiled.question(self.part, step)
        return Posed(self.variant, step, question.pose(self.variant.numbers))

    def judge(self, text: str, earlier: Sequence[Earlier] = ()) -> Verdict:
        """With an explanation of any slip."""
        verdict = judge(self.task, text, earlier=earlier)
        explain_slips([Attempt(self.task, verdict, [part.task for part in self.variant.parts])])
        return verdict

    def remark(self, verdict: Verdict) -> Phrase | None:
        """What there is to add to a correct answer."""
        remarks = {str(other.key): other.remark for other in self.part.also}
        usual = self.mistakes[verdict.remark].remark if verdict.remark else None
        text = remarks.get(verdict.key or "", usual)
        return self.filled(text) if text else None

    def next_step(self, verdict: Verdict) -> Phrase | None:
        """The teacher's one reply, where no conversation can follow."""
        if verdict.status not in {Status.INCORRECT, Status.BLANK}:
            return None
        replies = {mistake.id: reply_of(mistake) for mistake in self.mistakes.values()}
        return teachers_question(verdict, replies, self.scope) or next(iter(self.hints), None)


def reply_of(mistake: Mistake) -> Reply:
    return Reply((mistake.reply, *(step.prompt for step in mistake.steps[:1])), mistake.did)
