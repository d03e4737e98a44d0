"""A simulated class, to show the instructor's whole job at once: one set in full, and a term."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from msgspec import structs

from exercises.classroom.course.course import Course
from exercises.classroom.course.enrolling import new_course, take_roster
from exercises.classroom.course.gradebook import write_marks
from exercises.classroom.course.linking import write_links
from exercises.classroom.course.links import Links
from exercises.classroom.deadline import read_deadline
from exercises.classroom.folders import Track, changing, untracked
from exercises.classroom.grading import Graded, grading
from exercises.classroom.making import say
from exercises.classroom.making.composing import Plan, appearing, new_set
from exercises.classroom.problem_set import Person, ProblemSet
from exercises.classroom.releasing import Release
from exercises.classroom.roster.reading import Roster
from exercises.classroom.tables.writing import Row, write_csv
from exercises.library import Library
from grader import AnswerKey, Lang
from grader.kinds.value import ValueKey
from grader.maths.digits import decimal_text, short_text
from grader.maths.printing import plain

_CLASS_SIZE = 40
_ABSENT = 2
_MISCONCEPTION = "1 - p^(G + factor)"
"""On problem 6 (a), which does not list it, for the report to find."""
_SHARE_A_MISCONCEPTION_BELOW = 0.45
_OPENS = datetime(2027, 3, 2, 19)
_WEEKS = 4
_TERM_CLASS_SIZE = 12
_VISITOR = "S003"
_FADING = "S007"
"""They hand in nothing after the first week."""


def demo(folder: Path, lang: Lang, url: str, track: Track) -> Graded:
    """The folder is the set, and holds the course as `term/`, with links to `url`."""
    people = [
        Person(
            id=f"S{n:03}", name=say("demo-student", n=n).text(lang), email=f"s{n:03}@example.com"
        )
        for n in range(1, _CLASS_SIZE + 1)
    ]
    library = Library.bundled()
    exercises = [*map(library.load, library.opening)]
    plan = Plan(exercises=exercises, title=say("demo-title").text(lang), lang=lang, seed=1)
    with appearing(folder) as draft:
        problem_set, _ = new_set(draft, Roster(people), plan, track)
        graded = _grade(draft, _form_download(problem_set, Random(1)), track)
        _term(draft / "term", people[:_TERM_CLASS_SIZE], plan, url, track)
    return structs.replace(graded, folder=folder)


def _grade(folder: Path, rows: Sequence[Row], track: Track) -> Graded:
    responses = folder / "simulated-responses.csv"
    write_csv(responses, rows)
    with grading(folder, track) as instructor:
        return instructor.grade([responses])


def _term(folder: Path, people: list[Person], plan: Plan, url: str, track: Track) -> None:
    """After two weeks one student drops and another joins. The first is out, the last not due."""
    new_course(folder, Roster(people[:-1]), plan.title, plan.lang, "Asia/Seoul")
    random = Random(2)
    skills = {person.id: random.uniform(0.45, 0.95) for person in people}
    for week in track(range(1, _WEEKS + 1), say("demo-term")):
        if week == 3:
            list(take_roster(folder, Roster(people[1:]), untracked))
        set_folder = folder / f"week{week}"
        due = datetime.now(UTC) + timedelta(weeks=week - _WEEKS, days=4)
        roster, deadline = Course.open(folder).for_new_set(set_folder)
        deadline = read_deadline(f"{due:%Y-%m-%d}", None, deadline)
        weekly = structs.replace(plan, title="", seed=week, deadline=deadline, with_pdfs=False)
        problem_set, _ = new_set(set_folder, roster, weekly)
        if week < _WEEKS:
            present = {id: skill for id, skill in skills.items() if week == 1 or id != _FADING}
            rows = _weekly_download(problem_set, present, due - timedelta(days=1), random)
            _grade(set_folder, list(rows), untracked)
    with changing(folder / "week1") as first:
        Release(folder / "week1", first).carry_out(untracked)
    write_marks(folder, untracked)
    write_links(folder, url)


def link_to_try(folder: Path) -> str:
    """Of a student who has something to talk over."""
    return Links.of(folder / "term").link(_VISITOR)


def _weekly_download(
    problem_set: ProblemSet, skills: dict[str, float], time: datetime, random: Random
) -> Iterator[Row]:
    yield "Timestamp", "Student ID", *(part.label for part in problem_set.parts)
    for student in problem_set.students:
        if skill := skills.get(student.id):
            keys = (posed.key for _, posed in problem_set.posed_parts(student))
            answers = (simulated_answer(key, skill, random) for key in keys)
            yield f"{time:%Y/%m/%d %H:%M:%S}", student.id, *answers


def _form_download(problem_set: ProblemSet, random: Random) -> list[Row]:
    rows = []
    for student in problem_set.students[:-_ABSENT]:
        skill = 0.25 + 0.75 * random.random()
        keys = [posed.key for _, posed in problem_set.posed_parts(student)]
        answers = [simulated_answer(key, skill, random) for key in keys]
        if skill < _SHARE_A_MISCONCEPTION_BELOW:
            answers[2] = decimal_text(keys[2].scope.value(_MISCONCEPTION), 3)
        time = _OPENS + timedelta(minutes=int(4000 * random.random()))
        rows.append(
            [f"{time:%Y/%m/%d %H:%M:%S} GMT+9", student.id, student.name, student.code, *answers]
        )
    # What every real class brings: a second try, a fraction made a date, and a classmate's id.
    rows.append(["2027/03/05 21:00:00 GMT+9", *rows[0][1:]])
    rows[1][5] = "2027-07-08"
    rows[2][1] = rows[3][1]
    labels = [part.label for part in problem_set.parts]
    return [["Timestamp", "Student ID", "Name", "Sheet code", *labels], *rows]


def simulated_answer(key: AnswerKey, skill: float, random: Random) -> str:
    """Right with chance `skill`, and otherwise most often one of the first listed mistakes."""
    if random.random() < skill or not isinstance(key, ValueKey):
        as_expression = random.random() < 0.3 and key.digits
        return plain(key.working) if as_expression and key.working else key.typed
    luck = random.random()
    if luck < 0.7 and key.mistake_values:
        _, value = key.mistake_values[int(random.random() ** 3 * len(key.mistake_values))]
        return decimal_text(value, key.digits) if key.digits else short_text(value)
    if luck < 0.8 and key.digits:
        return decimal_text(key.value, 2)
    if luck < 0.87:
        return ""
    guess = key.value * int(300 + 900 * random.random()) / 1000
    return decimal_text(guess, key.digits) if key.digits else str(guess.floor())
