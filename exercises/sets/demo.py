"""A small set with a simulated class, to show the instructor's whole job at once."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from exercises.sets import say
from exercises.sets.making import Plan, new_set
from grader import Lang, Task
from grader.batch.folders import Track
from grader.batch.grading import Graded, desk
from grader.batch.intake.roster import Roster
from grader.batch.problem_set import Person, ProblemSet
from grader.batch.spreadsheets import Row, write_csv
from grader.maths.digits import decimal_text, short_text
from grader.maths.printing import plain
from grader.wording import typed_answer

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
    plan = Plan(title=say("demo-title").text(lang), lang=lang, seed=1)
    problem_set, _ = new_set(folder, Roster(people), plan, track)
    responses = folder / "simulated-responses.csv"
    write_csv(responses, _form_download(problem_set, Random(1)))
    with desk(folder, track) as instructor:
        return instructor.grade([responses])


def _form_download(problem_set: ProblemSet, random: Random) -> list[Row]:
    rows = []
    for student in problem_set.students[:-_ABSENT]:
        skill = 0.25 + 0.75 * random.random()
        tasks = [item.task for _, item in problem_set.items(student)]
        answers = [simulated_answer(task, skill, random) for task in tasks]
        if skill < _SHARE_A_MISCONCEPTION_BELOW:
            answers[2] = decimal_text(tasks[2].scope.value(_MISCONCEPTION), 3)
        time = _OPENS + timedelta(minutes=int(4000 * random.random()))
        rows.append(
            [f"{time:%Y/%m/%d %H:%M:%S} GMT+9", student.id, student.name, student.code, *answers]
        )
    # What every real class brings: a second try, a fraction made a date, and a classmate's id.
    rows.append(["2027/03/05 21:00:00 GMT+9", *rows[0][1:]])
    rows[1][5] = "2027-07-08"
    rows[2][1] = rows[3][1]
    labels = [slot.label for slot in problem_set.slots]
    return [["Timestamp", "Student ID", "Name", "Sheet code", *labels], *rows]


def simulated_answer(task: Task, skill: float, random: Random) -> str:
    """Right with chance `skill`, and otherwise most often one of the first listed mistakes."""
    question = task.question
    if random.random() < skill or not question.wants_a_number:
        as_expression = random.random() < 0.3 and question.digits and not question.options
        return plain(task.key_expr) if as_expression else typed_answer(task)
    luck, key = random.random(), task.key_value
    if luck < 0.7 and task.mistake_values:
        _, value = task.mistake_values[int(random.random() ** 3 * len(task.mistake_values))]
        return decimal_text(value, question.digits) if question.digits else short_text(value)
    if luck < 0.8 and question.digits:
        return decimal_text(key, 2)
    if luck < 0.87:
        return ""
    guess = key * int(300 + 900 * random.random()) / 1000
    return decimal_text(guess, question.digits) if question.digits else str(guess.floor())
