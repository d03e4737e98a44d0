"""A small set with a simulated class, to show the instructor's whole job at once."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from exercises.classroom.folders import Track
from exercises.classroom.grading import Graded, grading
from exercises.classroom.making import say
from exercises.classroom.making.composing import Plan, new_set
from exercises.classroom.problem_set import Person, ProblemSet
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


def demo(folder: Path, lang: Lang, track: Track) -> Graded:
    people = [
        Person(
            id=f"S{n:03}", name=say("demo-student", n=n).text(lang), email=f"s{n:03}@example.com"
        )
        for n in range(1, _CLASS_SIZE + 1)
    ]
    library = Library.bundled()
    exercises = [*map(library.load, library.opening)]
    plan = Plan(exercises=exercises, title=say("demo-title").text(lang), lang=lang, seed=1)
    problem_set, _ = new_set(folder, Roster(people), plan, track)
    responses = folder / "simulated-responses.csv"
    write_csv(responses, _form_download(problem_set, Random(1)))
    with grading(folder, track) as instructor:
        return instructor.grade([responses])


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
