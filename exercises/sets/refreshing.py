"""Takes a mended exercise into a set whose sheets are already out."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from msgspec import structs

from exercises.compiled import Compiled
from exercises.loading import load
from exercises.sets import say
from exercises.sets.freezing import freeze
from exercises.sets.publishing import Publisher
from exercises.variant import Variant, param_texts
from grader import BadInput
from grader.batch.folders import Track, changing, untracked
from grader.batch.problem_set import Item, Part, Problem, ProblemSet
from grader.judging.scope import read_number
from grader.text.messages import Phrase
from grader.wording import typed_answer


def refresh(folder: Path, moved: Sequence[str] = (), track: Track = untracked) -> list[Phrase]:
    """What changed. `moved` gives exercise files that are no longer where they were."""
    replacements = {compiled.exercise.id: compiled for compiled in map(load, moved)}
    with changing(folder) as old:
        if strangers := replacements.keys() - {problem.exercise for problem in old.problems}:
            raise BadInput(say("not-in-set", exercise=min(strangers)))
        current = [replacements.get(p.exercise) or _reloaded(p) for p in old.problems]
        pairs = list(zip(old.problems, current, strict=True))
        students = [
            structs.replace(s, numbers=[*map(_with_new_figures, current, s.numbers)])
            for s in old.students
        ]
        new = structs.replace(old, problems=[_refrozen(*pair) for pair in pairs], students=students)
        changes = list(_changes(old, new))
        publisher = Publisher.of_existing(new, folder, track)
        publisher.keys()
    return [*changes, *publisher.warnings]


def _reloaded(problem: Problem) -> Compiled:
    try:
        return load(problem.source)
    except BadInput:
        if Path(problem.source).is_file():
            raise
        raise BadInput(say("source-gone", path=problem.source)) from None


def _refrozen(problem: Problem, compiled: Compiled) -> Problem:
    new = freeze(compiled, {part.id: part.points for part in problem.parts})
    if set(new.params) != set(problem.params) or _boxes(new) != _boxes(problem):
        raise BadInput(say("shape-changed", exercise=problem.exercise))
    return new


def _boxes(problem: Problem) -> list[tuple[object, ...]]:
    """What answers on the sheets already out depend on for their meaning."""
    return [
        (part.id, [option.id for option in part.question.options], set(part.question.variables))
        for part in problem.parts
    ]


def _with_new_figures(compiled: Compiled, numbers: dict[str, str]) -> dict[str, str]:
    """A figure that was printed stays as it was printed."""
    if compiled.exercise.figures.keys() <= numbers.keys():
        return numbers
    params = {name: read_number(numbers[name]) for name in compiled.grid.axes}
    return param_texts(Variant(compiled, params).numbers) | numbers


def _changes(old: ProblemSet, new: ProblemSet) -> Iterator[Phrase]:
    new_answers = _students_with_new_answers(old, new)
    for before, after in zip(old.slots, new.slots, strict=True):
        label = after.label
        if count := new_answers[label]:
            yield say("changed-key", question=label, count=count)
        was, now = _mistakes(before.part), _mistakes(after.part)
        for mistake in dict.fromkeys([*was, *now]):
            if was.get(mistake) != now.get(mistake):
                how = ("changed" if mistake in now else "removed") if mistake in was else "added"
                yield say(f"{how}-mistake", question=label, mistake=mistake)
        if not count and _rule(before.part) != _rule(after.part):
            yield say("changed-rule", question=label)
        if (before.part.hint, before.part.solution) != (after.part.hint, after.part.solution):
            yield say("changed-help", question=label)
    for number, (one, other) in enumerate(zip(old.problems, new.problems, strict=True), 1):
        if _wording(one) != _wording(other):
            yield say("changed-wording", problem=number)


def _students_with_new_answers(old: ProblemSet, new: ProblemSet) -> dict[str, int]:
    @cache
    def answer(item: Item) -> str:
        return typed_answer(item.task)

    counts = dict.fromkeys((slot.label for slot in new.slots), 0)
    for was, now in zip(old.students, new.students, strict=True):
        for (slot, before), (_, after) in zip(old.items(was), new.items(now), strict=True):
            try:
                counts[slot.label] += answer(before) != answer(after)
            except BadInput as error:
                where = {"question": slot.label, "id": now.id, "problem": error.message}
                raise BadInput(say("key-undefined", **where)) from None
    return counts


def _mistakes(part: Part) -> dict[str, object]:
    return {m.id: (m.formulas, part.replies[m.id]) for m in part.question.mistakes}


def _rule(part: Part) -> object:
    return structs.replace(part.question, mistakes=())


def _wording(problem: Problem) -> object:
    return problem.title, problem.story, [(part.prompt, part.options) for part in problem.parts]
