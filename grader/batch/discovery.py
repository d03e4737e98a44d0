"""What can be learned from a class's unlisted wrong answers. It never changes a mark."""

import hashlib
import json
from collections.abc import Iterator, Sequence

from grader.batch import say
from grader.batch.marking import Rule
from grader.batch.outcome import Misconception, Record
from grader.batch.problem_set import ProblemSet, Slot
from grader.maths.printing import plain
from grader.maths.tree import Expr, substitute
from grader.text.messages import LANGUAGES
from grader.unlisted.clues import clue_of
from grader.unlisted.slips import Attempt, explain_slips

_FEWEST_STUDENTS = 4
_QUESTIONS_IN_FULL = 4
"""A longer sheet shares out the work that so many questions would get."""


def _unlisted(records: Sequence[Record], place: int) -> Iterator[Record]:
    for record in records:
        mark = record.marks[place] if record.marks else None
        if mark and mark.rule is Rule.NONE and not mark.verdict.mistakes:
            yield record


def explain_every_slip(problem_set: ProblemSet, records: Sequence[Record]) -> None:
    for place, slot in enumerate(problem_set.slots):
        explain_slips(
            Attempt(
                record.marks[place].item.task,
                record.marks[place].verdict,
                [item.task for item in problem_set.posed(record.student, slot.problem).items],
            )
            for record in _unlisted(records, place)
        )


def misconceptions(
    problem_set: ProblemSet, records: Sequence[Record], place: int
) -> Iterator[Misconception]:
    """On the question at this place on the sheet."""
    marks = ((record.student, record.marks[place]) for record in _unlisted(records, place))
    found = [
        (student, clue)
        for seed, (student, mark) in enumerate(marks)
        if (clue := clue_of(mark.item.task, mark.verdict, seed))
    ]
    if len(found) < _FEWEST_STUDENTS:
        return
    from grader.unlisted.patterns import find_patterns  # noqa: PLC0415 - NumPy is slow to load

    slot = problem_set.slots[place]
    effort = min(_QUESTIONS_IN_FULL / len(problem_set.slots), 1)
    for pattern in find_patterns([clue for _, clue in found], effort):
        formula = _in_parameters(pattern.formula, slot, problem_set)
        block = _block(slot, [formula, pattern.formula], problem_set)
        yield Misconception(slot, formula, [found[n][0] for n in pattern.members], block)


def _in_parameters(formula: Expr, slot: Slot, problem_set: ProblemSet) -> Expr:
    """A figure that the sheet prints gives way to what it stands for."""
    figures = problem_set.problems[slot.problem].figures
    definitions = slot.part.question.definitions
    return substitute(
        formula, {name: definitions.formula(text).expanded for name, text in figures.items()}
    )


def _block(slot: Slot, ways: list[Expr], problem_set: ProblemSet) -> str:
    """For the end of the exercise's file, in the languages that the exercise has."""
    formulas = list(dict.fromkeys(map(plain, ways)))
    digest = hashlib.sha256(f"{slot.part.id} {formulas[0]}".encode()).hexdigest()[:4]
    reply, prompt = say("pattern-reply"), slot.part.prompt
    replies = {
        f"reply.{lang}": lang for lang in LANGUAGES if isinstance(prompt, dict) and lang in prompt
    }
    fields = {
        "id": f"seen-{digest}",
        "parts": [slot.part.id],
        "formula": formulas if len(formulas) > 1 else formulas[0],
        **{
            name: reply.text(lang)
            for name, lang in (replies or {"reply": problem_set.lang}).items()
        },
    }
    lines = (f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items())
    return "\n".join(["[[mistakes]]", *lines])
