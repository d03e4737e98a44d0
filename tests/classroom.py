"""A small class with a set, and ways to hand things in."""

import csv
import io
import json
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


class Week:
    def __init__(self, ssaem, *options, roster=ROSTER, name="week"):
        self.ssaem, self.name = ssaem, name
        is_a_count = isinstance(roster, int)
        people = (
            ("--count", roster) if is_a_count else ("--roster", write_table("class.csv", roster))
        )
        made = ssaem("set", "new", name, *people, "--seed", 1, "--no-pdf", *options)
        assert made.code == 0, made.err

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
