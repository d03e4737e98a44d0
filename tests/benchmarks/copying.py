"""How often an honest class gets a flag, and how often a planted copy is found.

python -m tests.benchmarks.copying [CLASSES]

The classes are simulated. Honest students slip, make listed mistakes, guess, and work a whole
problem with one number misread or with the textbook's. The weak do all of these most.
"""

import sys
import tempfile
import time
from pathlib import Path
from random import Random

from msgspec import structs

from exercises.classroom.demo import simulated_answer
from exercises.classroom.folders import untracked
from exercises.classroom.making.composing import Plan, new_set
from exercises.classroom.marking.copying import likenesses
from exercises.classroom.marking.marks import Mark, mark_problem
from exercises.classroom.marking.outcome import Record
from exercises.classroom.roster.reading import numbered_roster
from exercises.generator import choose
from exercises.library import Library
from grader import BadInput
from grader.diagnosis.diagnosing import listed_in

SHEETS = {
    "4 questions": ["easy-quiz", "more-samples"],
    "10 questions": ["easy-quiz", "more-samples"] * 2 + ["easy-quiz"],
    "few variants": ["complement", "independent-events", "power-inequality", "advantages"],
}
PLANTED = 10
CLASSES_TO_A_DEAL = 50


def dealt(ids, size, seed):
    plan = Plan(exercises=[*map(Library.bundled().load, ids)], seed=seed, with_pdfs=False)
    with tempfile.TemporaryDirectory() as root:
        return new_set(Path(root, "set"), numbered_roster(size), plan, untracked)[0]


def as_worked(problem_set, student, place, skill, random):
    """The variant that the student really works."""
    variant, luck = problem_set.variant(student, place), random.random() / (1 - skill)
    try:
        if luck < 0.02:
            return choose(variant.compiled, None, {})
        if luck < 0.12:
            name = random.choice([*variant.params])
            misread = random.choice(problem_set.students).numbers[place][name]
            return choose(variant.compiled, None, variant.settings | {name: misread})
    except BadInput:
        pass
    return variant


def honest_answers(problem_set, student, random):
    skill, answers = random.uniform(0.2, 0.95), []
    for place in range(len(problem_set.problems)):
        variant = as_worked(problem_set, student, place, skill, random)
        answers += [simulated_answer(part.key, skill, random) for part in variant.parts]
    return answers


def marked(problem_set, student, answers):
    sheet, marks = iter(zip(problem_set.parts, answers, strict=True)), []
    for variant in problem_set.variants(student):
        parts, texts = zip(*(next(sheet) for _ in variant.parts), strict=True)
        judged = zip(parts, variant.parts, texts, mark_problem(variant, texts), strict=True)
        marks += [
            Mark(part, posed, text, verdict, credit, 0, diagnosis=listed_in(posed.key, verdict))
            for part, posed, text, (verdict, credit) in judged
        ]
    return Record(student, marks)


def honest_class(problem_set, random):
    students = problem_set.students
    return [marked(problem_set, s, honest_answers(problem_set, s, random)) for s in students]


def found_of_planted(problem_set, records, random, *, share=1, only_right=False):
    """Each copier takes the first `share` of a classmate's answers, or of that sheet's keys."""
    records, planted = [*records], set()
    places = random.sample(range(len(records)), 2 * PLANTED)
    for copier, source in zip(places[::2], places[1::2], strict=True):
        student, taken = records[copier].student, round(share * len(problem_set.parts))
        theirs = [m.posed.key.typed if only_right else m.text for m in records[source].marks]
        own = [mark.text for mark in records[copier].marks]
        records[copier] = marked(problem_set, student, theirs[:taken] + own[taken:])
        planted.add((student.id, records[source].student.id))
    found = {(one.student.id, one.other.student.id) for one in likenesses(problem_set, records)}
    return len(planted & found)


def rates(name, size, classes):
    random, flagged, found = Random(1), 0, [0, 0, 0]
    ways = [{"only_right": True}, {}, {"only_right": True, "share": 0.6}]
    for number in range(classes):
        if number % CLASSES_TO_A_DEAL == 0:
            problem_set = dealt(SHEETS[name], size, number)
        records = honest_class(problem_set, random)
        flagged += any(likenesses(problem_set, records))
        if number % 10 == 0:
            for n, way in enumerate(ways):
                found[n] += found_of_planted(problem_set, records, random, **way)
    right, any_kind, part = (count / (PLANTED * len(range(0, classes, 10))) for count in found)
    print(
        f"{name}, {size} students: {flagged} of {classes} honest classes flagged. Found:"
        f" {right:.0%} of right sheets, {any_kind:.0%} of any sheets, {part:.0%} of 60% copies",
        flush=True,
    )


def timing():
    """Larger classes are made by mixing the problems of a smaller one's sheets."""
    problem_set, random = dealt(SHEETS["10 questions"], 1000, 1), Random(1)
    known, problems = honest_class(problem_set, random), range(len(problem_set.problems))
    for size in (1_000, 10_000, 100_000):
        records = []
        for _ in range(size):
            sources = [random.choice(known) for _ in problems]
            marks = [m for n in problems for m in sources[n].marks if m.part.problem == n]
            records.append(structs.replace(sources[0], marks=marks))
        start = time.process_time()
        list(likenesses(problem_set, records))
        print(f"{size:,} students: {time.process_time() - start:.2f} s", flush=True)


def run(classes=200):
    for name in SHEETS:
        rates(name, 300, classes)
        rates(name, 30, classes)
    timing()


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
