"""A new set, and a late student's sheet in an existing one."""

import math
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from exercises.classroom import stored
from exercises.classroom.addresses import take_addresses
from exercises.classroom.folders import Track, changing, claiming, drafting, untracked
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.keeping import Keeper
from exercises.classroom.making import say
from exercises.classroom.making.dealing import deal
from exercises.classroom.making.deriving import derive_all
from exercises.classroom.making.naming import Enrolment, code_for
from exercises.classroom.making.publishing import RESPONSES, Publisher, has_been_filled
from exercises.classroom.making.republishing import republishing
from exercises.classroom.problem_set import SET_FILE, Deadline, Person, Problem, ProblemSet, Student
from exercises.classroom.roster.reading import MAX_FIELD_LENGTH, Roster
from exercises.classroom.tables.columns import Role, candidates, tidy
from exercises.compiled import Compiled
from grader import BadInput, Lang
from grader.text.messages import Phrase

MAX_PROBLEMS = 100
MAX_POINTS = 1_000_000


class Plan(Struct, kw_only=True):
    """What the instructor asks for."""

    exercises: Sequence[Compiled]
    repeat: int = 1
    points: Mapping[str, float] = {}
    """By question, such as `1a`, by problem, such as `1`, or under "" for all the rest."""
    title: str = ""
    lang: Lang = "en"
    seed: int | None = None
    deadline: Deadline | None = None
    with_pdfs: bool = True
    is_hidden: bool = False


def new_set(
    folder: Path, roster: Roster, plan: Plan, track: Track = untracked
) -> tuple[ProblemSet, list[Phrase]]:
    """The set, and anything that the instructor should be told about it."""
    _require_vacant(folder)
    folder = folder.resolve()
    problem_set = _composed(roster, plan, plan.title or folder.name, track)
    with appearing(folder) as draft:
        publisher = Publisher(problem_set, draft, track, with_pdfs=plan.with_pdfs)
        publisher.everything(problem_set.students)
        Keeper(folder).protect(draft)
        derive_all(problem_set)
        stored.save(draft / SET_FILE, problem_set)
    return problem_set, [*roster.notes, *_repeats(problem_set), *publisher.warnings]


@contextmanager
def appearing(folder: Path) -> Iterator[Path]:
    """A draft, which takes the vacant place once it is whole."""
    given, folder = folder, folder.resolve()
    with claiming(folder), drafting(folder) as draft:
        # Another command may have finished since the caller last looked.
        _require_vacant(given)
        yield draft
        if folder.exists():
            folder.rmdir()
        draft.rename(folder)


def _require_vacant(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BadInput(say("already-exists", path=folder))


def _composed(roster: Roster, plan: Plan, title: str, track: Track) -> ProblemSet:
    if len(plan.exercises) * plan.repeat > MAX_PROBLEMS:
        raise BadInput(say("too-many-problems", most=MAX_PROBLEMS))
    if len(title) > MAX_FIELD_LENGTH:
        raise BadInput(say("too-long", length=MAX_FIELD_LENGTH))
    seed = secrets.randbits(50) if plan.seed is None else plan.seed
    chosen = [compiled for compiled in plan.exercises for _ in range(plan.repeat)]
    problems = [
        Problem(one.exercise, one.origin, _points(plan, n, one)) for n, one in enumerate(chosen, 1)
    ]
    hands = _hands(chosen, seed, len(roster.people), track)
    # Two sets with one seed must not share ids or codes unless their sheets are the same.
    secret = code_for(seed, msgspec.json.encode([hands, [p.exercise for p in problems]]), title)
    enrolment = Enrolment((seed, secret))
    problem_set = ProblemSet(
        id=code_for("set", seed, secret, [person.id for person in roster.people]),
        title=title,
        lang=plan.lang,
        seed=seed,
        deadline=plan.deadline or Deadline(),
        identity_headers=roster.identity_headers,
        problems=problems,
        students=[enrolment.enrol(*pair) for pair in zip(roster.people, hands, strict=True)],
        is_hidden=plan.is_hidden,
    )
    known = {"", *(name for s in problem_set.parts for name in (s.label, str(s.problem + 1)))}
    if strangers := plan.points.keys() - known:
        labels = ", ".join(part.label for part in problem_set.parts)
        raise BadInput(say("no-such-question", question=min(strangers), questions=labels))
    return problem_set


def _points(plan: Plan, number: int, compiled: Compiled) -> dict[str, float]:
    if not all(math.isfinite(p) and 0 <= p <= MAX_POINTS for p in plan.points.values()):
        raise BadInput(say("bad-points", most=f"{MAX_POINTS:,}"))
    usual = plan.points.get(str(number), plan.points.get("", 1))
    return {p.id: plan.points.get(f"{number}{p.id}", usual) for p in compiled.exercise.parts}


def _hands(
    chosen: list[Compiled], seed: int, students: int, track: Track
) -> list[list[dict[str, str]]]:
    """An exercise that is set several times deals from one deck, so nobody meets a twin."""
    sources = [compiled.source for compiled in chosen]
    decks = {
        one.source: iter(
            deal(one, f"{seed}/{one.exercise.id}", students * sources.count(one.source))
        )
        for one in track(list({c.source: c for c in chosen}.values()), say("drawing"))
    }
    return [[next(decks[source]) for source in sources] for _ in range(students)]


def _repeats(problem_set: ProblemSet) -> list[Phrase]:
    students = problem_set.students
    counts = [
        len({tuple(map(student.numbers[place].get, compiled.grid.names)) for student in students})
        for place, compiled in enumerate(problem_set.compiled)
    ]
    short = ((n, count) for n, count in enumerate(counts, 1) if count < len(students))
    return [say("variants-repeat", problem=n, count=count) for n, count in short]


def add_student(
    folder: Path, person: Person, track: Track = untracked
) -> tuple[Student, list[Phrase]]:
    """Nobody else's sheet changes."""
    person.id, person.name, person.email = map(tidy, (person.id, person.name, person.email))
    if not person.id or max(map(len, (person.id, person.name, person.email))) > MAX_FIELD_LENGTH:
        raise BadInput(say("bad-person", length=MAX_FIELD_LENGTH))
    with changing(folder) as problem_set:
        if ClassIndex(problem_set.students).has_id(person.id):
            raise BadInput(say("id-taken", id=person.id))
        notes = take_addresses(folder, problem_set)
        person.identity = identity_of(person, problem_set)
        (student,) = deal_in(problem_set, [person])
        return student, [*notes, *hand_out(folder, problem_set, [student], track)]


def deal_in(problem_set: ProblemSet, people: Sequence[Person]) -> list[Student]:
    """Adds them to the set, with numbers that nobody has yet."""
    if not people:
        return []
    hands: list[list[dict[str, str]]] = [[] for _ in people]
    every_hand = [*(student.numbers for student in problem_set.students), *hands]
    for problem, compiled in zip(problem_set.problems, problem_set.compiled, strict=True):
        twins = [n for n, p in enumerate(problem_set.problems) if p.source == problem.source]
        taken = (numbers[n] for numbers in every_hand for n in twins if n < len(numbers))
        dealt = deal(compiled, f"{problem_set.seed}/{people[0].id}", len(people), taken)
        for hand, numbers in zip(hands, dealt, strict=True):
            hand.append(numbers)
    enrolment = Enrolment((problem_set.seed, problem_set.id), problem_set.students)
    newcomers = [*map(enrolment.enrol, people, hands)]
    problem_set.students += newcomers
    return newcomers


def hand_out(
    folder: Path, problem_set: ProblemSet, students: Sequence[Student], track: Track
) -> list[Phrase]:
    """Writes these students' sheets, and all that lists the class."""
    is_filled = has_been_filled(folder / RESPONSES)
    with republishing(problem_set, folder, track) as publisher:
        publisher.everything(students, with_responses=not is_filled)
    return [*([say("responses-kept")] if is_filled else []), *publisher.warnings]


def identity_of(person: Person, problem_set: ProblemSet) -> list[str]:
    """Their cells for the LMS: each where the first student's own id, name or email stands."""
    first, headers = problem_set.students[0], problem_set.identity_headers
    own = {first.name: person.name, first.email: person.email, first.id: person.id, "": ""}
    cells = [own.get(cell, "") for cell in first.identity[: len(headers)]]
    for _, place in candidates(headers).get(Role.FIRST, ()):
        cells[place] = person.name
    return cells
