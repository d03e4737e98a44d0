"""Takes a mended exercise into a set whose sheets are already out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import structs

from exercises.classroom.folders import Track, changing, untracked
from exercises.classroom.making import say
from exercises.classroom.making.renumbering import renumbered
from exercises.classroom.making.republishing import republishing
from exercises.classroom.problem_set import Problem, ProblemSet, SheetPart
from exercises.compiled import Compiled, spelt_out
from exercises.library import Library
from exercises.loading import id_of
from exercises.model import Exercise, listed
from grader import BadInput
from grader.text.messages import Phrase


def refresh(
    folder: Path, library: Library, moved: Sequence[str] = (), track: Track = untracked
) -> tuple[list[Phrase], list[Phrase]]:
    """What changed, and other notes. `moved` gives exercise files that are now elsewhere."""
    replacements = {compiled.exercise.id: compiled for compiled in map(library.load, moved)}
    with changing(folder) as old:
        for problem in old.problems:
            # 0.1.0 took a file's leading number for a part of its id.
            problem.exercise.id = id_of(Path(f"{problem.exercise.id}.toml"))
        if strangers := replacements.keys() - {problem.exercise.id for problem in old.problems}:
            raise BadInput(say("not-in-set", exercise=min(strangers)))
        current = [replacements.get(p.exercise.id) or _reloaded(p, library) for p in old.problems]
        problems = [*map(_mended, old.problems, old.compiled, current)]
        students = [
            structs.replace(s, numbers=[*map(_with_new_numbers, old.compiled, current, s.numbers)])
            for s in old.students
        ]
        new = structs.replace(old, problems=problems, students=students)
        changes = list(_changes(old, new))
        with republishing(new, folder, track) as publisher:
            publisher.keys()
    return changes, publisher.warnings


def _reloaded(problem: Problem, library: Library) -> Compiled:
    if not library.path_of(problem.source).is_file():
        raise BadInput(say("source-gone", path=problem.source))
    return library.load(problem.source)


def _mended(problem: Problem, old: Compiled, compiled: Compiled) -> Problem:
    has_its_params = {*old.grid.names} <= {*compiled.grid.names}
    if not has_its_params or _shape(compiled.exercise) != _shape(problem.exercise):
        raise BadInput(say("shape-changed", exercise=problem.exercise.id))
    return Problem(compiled.exercise, compiled.origin, problem.points, dict(problem.derived))


def _shape(exercise: Exercise) -> object:
    """What answers on the sheets already out depend on for their meaning."""
    return [
        (part.id, [option.id for option in spelt_out(part).options], part.show, {*part.variables})
        for part in exercise.parts
    ]


def _with_new_numbers(old: Compiled, new: Compiled, stored: dict[str, str]) -> dict[str, str]:
    if (numbers := renumbered(old, new, stored)) is None:
        raise BadInput(say("shape-changed", exercise=new.exercise.id))
    for name in new.grid.names:
        try:
            new.grid.read(name, numbers[name])
        except BadInput:
            raise BadInput(say("value-gone", name=name, value=numbers[name])) from None
    return numbers


def _changes(old: ProblemSet, new: ProblemSet) -> Iterator[Phrase]:
    new_answers = _students_with_new_answers(old, new)
    for part in new.parts:
        label, before, after = part.label, old.compiled[part.problem], new.compiled[part.problem]
        if count := new_answers[label]:
            yield say("changed-key", question=label, count=count)
        was, now = _mistakes(before, part), _mistakes(after, part)
        for mistake in dict.fromkeys([*was, *now]):
            if was.get(mistake) != now.get(mistake):
                how = ("changed" if mistake in now else "removed") if mistake in was else "added"
                yield say(f"{how}-mistake", question=label, mistake=mistake)
        if not count and _rule(before, part) != _rule(after, part):
            yield say("changed-rule", question=label)
        if _help(before, part) != _help(after, part):
            yield say("changed-help", question=label)
    for number, (one, other) in enumerate(zip(old.problems, new.problems, strict=True), 1):
        if _wording(one.exercise) != _wording(other.exercise):
            yield say("changed-wording", problem=number)


def _students_with_new_answers(old: ProblemSet, new: ProblemSet) -> dict[str, int]:
    counts = dict.fromkeys((part.label for part in new.parts), 0)
    for was, now in zip(old.students, new.students, strict=True):
        pairs = zip(old.posed_parts(was), new.posed_parts(now), strict=True)
        for (part, before), (_, after) in pairs:
            try:
                if after.part.show and (problem := after.key.unsound(part.id)):
                    raise BadInput(problem)
                counts[part.label] += before.key.typed != after.key.typed
            except BadInput as error:
                where = {"question": part.label, "id": now.id, "problem": error.message}
                raise BadInput(say("key-undefined", **where)) from None
    return counts


def _mistakes(compiled: Compiled, part: SheetPart) -> dict[str, object]:
    mistakes = compiled.exercise.mistakes_of(compiled.exercise.part(part.id))
    return {m.id: (listed(m.formula), m.opening, m.did) for m in mistakes}


def _rule(compiled: Compiled, part: SheetPart) -> object:
    return structs.replace(
        compiled.rubric(compiled.exercise.part(part.id)), mistakes={}, deriver=None
    )


def _help(compiled: Compiled, part: SheetPart) -> object:
    written = compiled.exercise.part(part.id)
    return [hint.prompt for hint in written.hints[:1]], written.solution


def _wording(exercise: Exercise) -> object:
    parts = [(part.prompt, [option.label for option in part.options]) for part in exercise.parts]
    return exercise.title, exercise.story, parts
