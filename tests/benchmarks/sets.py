"""Grading sets, whole process. The classes are simulated.

python -m tests.benchmarks.sets [--large] [--before PATH-OF-AN-OLDER-ssaem]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from exercises.classroom.demo import simulated_answer
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.tables.writing import write_csv, write_xlsx
from tests.benchmarks.processes import SSAEM, measure, row
from tests.planting import noise, slips_of, value_of, written

TEN_QUESTIONS = [f"--exercise={id}" for id in ("easy-quiz", "more-samples") * 2 + ("easy-quiz",)]


def usual(answer_key, random):
    return simulated_answer(answer_key, 0.55, random)


def unlisted(answer_key, random):
    """A tenth share a formula that no exercise lists, and a fifth are noise."""
    luck = random.random()
    if luck < 0.1:
        return written(answer_key.scope.value("1 - p^(G + 2)"), answer_key)
    return noise(answer_key, random) if luck < 0.3 else answer_key.typed


def a_quarter_wrong(answer_key, random):
    """Listed mistakes, slips and noise, in equal shares."""
    luck, value = random.random() * 12, None
    if luck >= 3:
        return answer_key.typed
    if luck < 1:
        _, value = random.choice(answer_key.mistake_values)
    elif luck < 2:
        _, slip = random.choice([*slips_of(answer_key.formula, [*answer_key.scope.params])])
        value = value_of(slip, answer_key)
    return noise(answer_key, random) if value is None else written(value, answer_key)


def simulate(folder, name, student):
    problem_set, random = ProblemSet.open(Path(folder)), Random(2)
    header = ["student_id", "name", *(part.label for part in problem_set.parts)]
    rows = (
        [s.id, s.name, *(student(i.key, random) for _, i in problem_set.posed_parts(s))]
        for s in problem_set.students
    )
    if name.endswith(".xlsx"):
        write_xlsx(Path(name), header, rows, problem_set.id)
    else:
        write_csv(Path(name), [header, *rows])


def make(root, students, *options):
    folder = Path(tempfile.mkdtemp(dir=root))
    return folder, measure(SSAEM, "set", "new", folder, "--count", students, *options)


def answered(folder, kind, student):
    responses = f"{folder}.{kind}"
    # In a process of its own, since a child's peak memory starts from its parent's.
    call = f"simulate({str(folder)!r}, {responses!r}, {student.__name__})"
    script = f"from tests.benchmarks.sets import *; {call}"
    subprocess.run([sys.executable, "-c", script], check=True)
    return responses


def grade(root, students, kind, target, student=usual):
    folder, _ = make(root, students, "--no-pdf", *TEN_QUESTIONS)
    cost = measure(SSAEM, "grade", folder, answered(folder, kind, student))
    row(f"grade, {students * 10:,} {student.__name__} answers in {kind}", *cost, target)
    opening(f"{students:,} students", folder)


def against(root, before, students=25_000):
    """Each version makes its own set, and only its `grade` is timed."""
    # With this checkout on its path, the older command would run today's code.
    versions = {"now": [SSAEM]} | (
        {"before": ["env", "-u", "PYTHONPATH", before]} if before else {}
    )
    seconds = []
    for version, ssaem in versions.items():
        folder = Path(tempfile.mkdtemp(dir=root))
        measure(*ssaem, "set", "new", folder, "--count", students, "--no-pdf", "--seed", 1)
        cost = measure(*ssaem, "grade", folder, answered(folder, "csv", a_quarter_wrong))
        row(f"grade, {students:,} x 4, a quarter wrong, {version}", *cost)
        seconds.append(cost[0])
    if before:
        print(f"{'  times as fast as before':<52}{seconds[1] / seconds[0]:9.2f}{'':15}at least 3")


def opening(what, folder):
    """Of the review, up to its first case. The screen's own start is timed with the tutor's."""
    script = (
        "import sys; from pathlib import Path;"
        "from exercises.classroom.reviewing import deciding, merging, sitting;"
        "sitting.ReviewSitting(merging.sets_in(Path(sys.argv[1])), deciding.Marker('ta'))"
    )
    row(f"review, {what}", *measure(sys.executable, "-c", script, folder))


def term(root, sets=14, students=300):
    course, roster = Path(root, "course"), Path(root, "class.csv")
    write_csv(roster, [["id", "name"], *([f"S{n}", f"Student {n}"] for n in range(students))])
    measure(SSAEM, "course", "new", course, "--roster", roster)
    for folder in (course / f"week{week}" for week in range(sets)):
        measure(SSAEM, "set", "new", folder, "--no-pdf", *TEN_QUESTIONS)
        measure(SSAEM, "grade", folder, answered(folder, "xlsx", usual))
    size = f"{sets} sets of {students} students"
    row(f"course marks, {size}", *measure(SSAEM, "course", "marks", course))
    opening(size, course)
    # A copy's files have other times, so every set is marked again.
    copy = shutil.copytree(course, Path(root, "copy"), copy_function=shutil.copyfile)
    row(f"course marks, {size}, all changed", *measure(SSAEM, "course", "marks", copy))


def run(large=False, before=None):
    with tempfile.TemporaryDirectory() as root:
        grade(root, 300, "xlsx", "under 3 s")
        grade(root, 10_000, "csv", "under 15 s")
        grade(root, 10_000, "xlsx", "under 15 s")
        grade(root, 200, "csv", "the searches add at most 3 s", unlisted)
        grade(root, 10_000, "csv", "the searches add at most 15 s", unlisted)
        against(root, before)
        term(root)
        if large:
            grade(root, 100_000, "csv", "linear, under 1,500 MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--before", type=Path)
    run(**vars(parser.parse_args()))
