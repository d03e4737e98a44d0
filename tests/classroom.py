"""A small class with a set, and ways to hand things in."""

import csv
import io
import json
import os
import zipfile
from pathlib import Path

import openpyxl

from tutor_tui.store import Store
from tutor_tui.teaching.learner import Learner
from tutor_tui.teaching.released import ReleasedLibrary
from tutor_tui.teaching.session import Session

ROSTER = [
    ["학번", "이름", "이메일"],
    ["007", "김하늘", "sky@example.com"],
    ["012", "이바다", "sea@example.com"],
    ["345", "박가람", "river@example.com"],
    ["346", "박가람", "stream@example.com"],
]
QUESTIONS = ["1a", "1b", "2a", "2b"]
WRONG = ["0.011", "0.011", "0.011", "999"]
PAST = "2021-03-05 23:59 Asia/Seoul"
FUTURE = "2099-03-05 23:59 Asia/Seoul"


def write_table(name, rows, separator=",", encoding="utf-8"):
    path = Path(name)
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        path.write_bytes(text.getvalue().encode(encoding))
    return path


def typed(answers):
    return "".join(f"{q}: {text}\n" for q, text in zip(QUESTIONS, answers, strict=True) if text)


def write_text(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def write_zip(name, members):
    with zipfile.ZipFile(name, "w") as archive:
        for member, text in members.items():
            archive.writestr(member, text)
    return name


def read_table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    """Every file below the folder, to see whether anything changed."""
    files = (path for path in Path(folder).rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def practising(path):
    """The tutor, opened on a practice file."""
    library = ReleasedLibrary(Path(path), Store.of_this_user())
    learner = Learner(library, Store.of_this_user(), seed=1)
    library.hand_to(learner)
    return Session(learner)


_made_sets = {}


def _make_set(ssaem, folder, *options):
    """Hundreds of tests start from the same few sets, and so each of those is made once."""
    settings = Path(os.environ["SSAEM_HOME"], "settings.json")
    inputs = ("class.csv", settings, *map(folder.with_name, ("course.toml", "members.json")))
    given = folder, options, *(Path(f).read_bytes() if Path(f).exists() else None for f in inputs)
    if given in _made_sets:
        for name, data in _made_sets[given].items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return
    made = ssaem("set", "new", folder, *options)
    assert made.code == 0, made.err
    if not any(str(option).endswith(".toml") for option in options):
        files = filter(Path.is_file, folder.rglob("*"))
        _made_sets[given] = {file.relative_to(folder): file.read_bytes() for file in files}


class Week:
    def __init__(self, ssaem, *options, roster=ROSTER, name="week"):
        self.ssaem, self.name = ssaem, name
        people = ()
        if isinstance(roster, int):
            people = "--count", roster
        elif roster:
            people = "--roster", write_table("class.csv", roster)
        _make_set(ssaem, Path(name), *people, "--seed", 1, "--no-pdf", *options)

    def right(self, id):
        return [
            row["answer"] for row in read_table(f"{self.name}/key.csv") if row["student_id"] == id
        ]

    def code(self, id):
        rows = read_table(f"{self.name}/mail-merge.csv")
        return next(row["sheet_code"] for row in rows if row["student_id"] == id)

    def answer_file(self, id, answers, handed_in, name="a.answers.json"):
        handout = json.loads(next(Path(self.name, "handouts").glob(f"{id}*.ssaem")).read_bytes())
        file = {field: handout[field] for field in ("set", "title", "code", "student_id", "name")}
        file |= {"kind": "answers", "format": 1, "handed_in": handed_in}
        answers = dict(zip(QUESTIONS, answers, strict=True))
        return write_text(name, json.dumps(file | {"answers": answers}))

    def grade(self, *args):
        result = self.ssaem("grade", self.name, *args, "--json")
        assert result.code == 0, result.err
        return Grades(result.json)

    def hand_in(self, rows, header=("id",), name="answers.csv", *options):
        return self.grade(write_table(name, [[*header, *QUESTIONS], *rows]), *options)


class Grades(dict):
    def __init__(self, graded):
        super().__init__(graded)
        counts = dict(graded["rows"])
        assert counts.pop("all") == sum(counts.values())

    def of(self, id):
        return next(student for student in self["students"] if student["id"] == id)

    @property
    def scores(self):
        return {s["id"]: s["score"] for s in self["students"] if s["state"] == "graded"}

    @property
    def doubts(self):
        return [item["kind"] for item in self["review"]]


class Semester:
    def __init__(self, ssaem, roster=ROSTER, name="term"):
        self.ssaem, self.name = ssaem, name
        file = write_table("class.csv", roster)
        assert ssaem("course", "new", name, "--roster", file, "--zone", "Asia/Seoul").code == 0

    def week(self, name, *options, due=PAST, **right_answers):
        """`s007=3` hands in three right answers for the student 007, on time."""
        options = (*options, "--due", due) if due else options
        week = Week(self.ssaem, *options, roster=None, name=f"{self.name}/{name}")
        rows = [
            ["2021/03/01 09:00:00", key[1:], *week.right(key[1:])[:right], *WRONG[right:]]
            for key, right in right_answers.items()
        ]
        if rows:
            week.hand_in(rows, ("Timestamp", "id"))
        return week

    def settings(self, text):
        write_text(f"{self.name}/course.toml", f'zone = "Asia/Seoul"\n{text}')

    def roster(self, rows):
        return self.ssaem("course", "roster", self.name, write_table("class.csv", rows))

    def marks(self):
        result = self.ssaem("course", "marks", self.name, "--json")
        assert result.code == 0, result.err
        return {student["id"]: student for student in result.json}

    def totals(self):
        return {id: student["total"] for id, student in self.marks().items()}


WRITTEN = """
id = "why"
title = "Halving"
story = "A rope is {n} m long."
params.n = { default = 10, from = 12, to = 400, step = 2 }

[[parts]]
prompt = "How long is half of it?"
key = "n/2"

[[parts]]
prompt = "Why can you halve it again and again?"
kind = "written"
key = "Half of a length is still a length."
"""


def written_week(ssaem, texts, *options, name="week"):
    """Student n has written the nth text for 1b, and left 1a blank."""
    exercise = write_text("why.toml", WRITTEN)
    roster = [["id", "name"], *([f"S{n:03}", f"Student {n}"] for n in range(len(texts)))]
    week = Week(ssaem, "--exercise", exercise, "--points", 2, *options, roster=roster, name=name)
    rows = [[f"S{n:03}", "2027-01-01 10:00", "", text] for n, text in enumerate(texts)]
    week.grade(write_table("answers.csv", [["id", "Timestamp", "1a", "1b"], *rows]))
    return week
