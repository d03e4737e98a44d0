"""The sheets and the solutions as PDFs."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import json

from exercises.classroom.due import DueTime
from exercises.classroom.making import say
from exercises.classroom.making.binding import Booklet, cut_into_sheets, joined_sheets
from exercises.classroom.making.compiling import PdfCompiler, PendingPdf, in_turn
from exercises.classroom.problem_set import ProblemSet, Student
from exercises.posed import PosedPart
from exercises.variant import Variant, param_texts
from grader.text.messages import Phrase, in_language, printable

_LABELS = ("name", "id", "code", "answer", "points", "instructions", "solutions")
_MOST_MISSING = 50
"""For each student."""
_VOLUME = 500
"""Students in one file for the printer."""
_BYTES_IN_A_RUN = {"sheets": 25_000, "solutions": 100_000}
"""Of data, by which Typst's memory goes: about 16 pages, or fewer that have plots."""
_RUNS_AHEAD = 2


class PdfWriter:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set, self._lang = problem_set, problem_set.lang
        labels = {label: say(f"sheet-{label}").text(self._lang) for label in _LABELS}
        self._compiler = PdfCompiler("making/sheet.typ", self._lang, labels)
        self._blocks = self._compiler.blocks
        self._problem = cache(self._laid_out)
        self._sheets: dict[tuple[str, ...], bytes] = {}
        """The runs that have been typeset, by their students' ids."""
        self.volumes = _batches(problem_set.enrolled, _VOLUME)
        self._unsolved = ((n, student) for n, some in enumerate(self.volumes) for student in some)
        self._solutions = defaultdict[int, Booklet](
            lambda: Booklet(self._start_solutions, self._run_length("solutions"))
        )

    @property
    def warnings(self) -> list[Phrase]:
        return [
            say("missing-glyph", text=text, shown=shown, where=self._owners(text))
            for text, shown in self._compiler.missing.items()
        ]

    def own_sheets(self, students: Sequence[Student]) -> Iterator[bytes]:
        """A file for each, cut from the runs that the printer's volumes are joined from."""
        for volume in _batches(students, _VOLUME):
            for run in self._runs_of_sheets(volume):
                yield from cut_into_sheets(run)

    def all_sheets(self, volume: int) -> bytes:
        return joined_sheets(self._runs_of_sheets(self.volumes[volume]))

    def prepare_solutions(self, students: int) -> None:
        """The next few: work for the time that would go on waiting for the sheets."""
        for volume, student in itertools.islice(self._unsolved, students):
            self._solutions[volume].add(self._student(student, "solutions"))

    def solutions(self, volume: int) -> bytes:
        """Each volume is asked for once, in order."""
        self.prepare_solutions(_VOLUME)
        return self._solutions.pop(volume).finished()

    def _runs_of_sheets(self, students: Sequence[Student]) -> Iterator[bytes]:
        runs = _batches(students, self._run_length("sheets"))
        return in_turn(map(self._start_sheets, runs), _RUNS_AHEAD)

    def _run_length(self, document: str) -> int:
        """In students."""
        first = json.encode(self._student(self._set.students[0], document))
        return max(1, _BYTES_IN_A_RUN[document] // len(first))

    def _start_sheets(self, students: Sequence[Student]) -> PendingPdf:
        ids = tuple(student.id for student in students)
        if ids in self._sheets:
            return lambda: self._sheets[ids]
        pdf = self._start([self._student(student, "sheets") for student in students], "sheets")
        return lambda: self._sheets.setdefault(ids, pdf())

    def _start_solutions(self, students: list[object], first_page: int) -> PendingPdf:
        return self._start(students, "solutions", first_page)

    def _start(self, students: list[object], document: str, first_page: int = 1) -> PendingPdf:
        data = {
            "document": document,
            "first_page": first_page,
            "title": printable(self._set.title),
            "students": students,
        }
        return self._compiler.start(data, _MOST_MISSING * len(students))

    def _owners(self, text: str) -> str:
        students = self._set.students
        return ", ".join(s.id for s in students if text in s.name + s.id) or self._set.title

    def _student(self, student: Student, document: str) -> dict[str, object]:
        problems = enumerate(self._set.variants(student))
        due = DueTime.of(student.id, self._set.deadline)
        return {
            "due": due and due.text(self._lang),
            "name": printable(student.name),
            "id": printable(student.id),
            "code": student.code,
            "problems": [self._problem(variant, place, document) for place, variant in problems],
        }

    def _laid_out(self, variant: Variant, place: int, document: str) -> dict[str, object]:
        is_sheet, points = document == "sheets", self._set.problems[place].points
        return {
            "title": printable(in_language(variant.exercise.title, self._lang)),
            "story": self._blocks(variant.story) if is_sheet else [],
            "params": ", ".join(f"{n} = {text}" for n, text in param_texts(variant.params).items()),
            "parts": [
                {"id": part.id, "label": part.label.text(self._lang)}
                | (self._question(part, points[part.id]) if is_sheet else self._solution(part))
                for part in variant.parts
            ],
        }

    def _question(self, part: PosedPart, points: float) -> dict[str, object]:
        return {
            "points": f"{points:g}",
            "is_written": part.kind.is_marked_by_a_person,
            "prompt": self._blocks(part.full_prompt),
            "options": [self._blocks(option) for option in part.options],
        }

    def _solution(self, part: PosedPart) -> dict[str, object]:
        solution = part.solution if part.part.solution else None
        return {"answer": self._blocks(part.answer), "solution": self._blocks(solution)}


def _batches(students: Sequence[Student], length: int) -> list[Sequence[Student]]:
    return [students[start : start + length] for start in range(0, len(students), length)]
