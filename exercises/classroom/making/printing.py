"""The sheets and the solutions as PDFs."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import json

from exercises.classroom.alongside import in_turn
from exercises.classroom.due import DueTime
from exercises.classroom.making import say
from exercises.classroom.making.binding import cut_into_sheets, joined_and_numbered, joined_sheets
from exercises.classroom.making.compiling import PdfCompiler, PendingPdf
from exercises.classroom.problem_set import ProblemSet, Student
from exercises.posed import PosedPart
from exercises.variant import Variant, param_texts
from grader.text.messages import Phrase, in_language, printable

_LABELS = ("name", "id", "code", "answer", "points", "instructions", "solutions")
_MOST_MISSING = 50
"""For each student."""
_VOLUME = 500
"""Students in one file for the printer."""
_BYTES_IN_A_RUN = {"sheets": 25_000, "solutions": 50_000}
"""Of data, by which Typst's memory goes: a dozen pages or so, and fewer if they have plots."""
_RUNS_AHEAD = 4


class PdfWriter:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set, self._lang = problem_set, problem_set.lang
        labels = {label: say(f"sheet-{label}").text(self._lang) for label in _LABELS}
        self._compiler = PdfCompiler("making/sheet.typ", self._lang, labels)
        self._blocks = self._compiler.blocks
        self._problem = cache(self._laid_out)
        self._runs: dict[tuple[str, ...], PendingPdf] = {}
        self.volumes = _batches(problem_set.enrolled, _VOLUME)

    @property
    def warnings(self) -> list[Phrase]:
        return [
            say("missing-glyph", text=text, shown=shown, where=self._owners(text))
            for text, shown in self._compiler.missing.items()
        ]

    def own_sheets(self, students: Sequence[Student]) -> Iterator[bytes]:
        """A file for each, cut from the runs that the printer's volumes are joined from."""
        for volume in _batches(students, _VOLUME):
            for run in self._typeset(volume, "sheets"):
                yield from cut_into_sheets(run)

    def all_sheets(self, volume: Sequence[Student]) -> bytes:
        return joined_sheets(self._typeset(volume, "sheets"))

    def solutions(self, volume: Sequence[Student]) -> bytes:
        return joined_and_numbered(self._typeset(volume, "solutions"))

    def _typeset(self, volume: Sequence[Student], document: str) -> Iterator[bytes]:
        """In runs, whose length goes by what the first student's pages hold."""
        first = json.encode(self._student(self._set.students[0], document))
        runs = _batches(volume, max(1, _BYTES_IN_A_RUN[document] // len(first)))
        return in_turn((self._start(run, document) for run in runs), _RUNS_AHEAD)

    def _start(self, run: Sequence[Student], document: str) -> PendingPdf:
        """A run is typeset once, however many files it goes into."""
        same = document, *(student.id for student in run)
        if same not in self._runs:
            students = [self._student(student, document) for student in run]
            data = {"document": document, "title": printable(self._set.title), "students": students}
            self._runs[same] = cache(self._compiler.start(data, _MOST_MISSING * len(run)))
        return self._runs[same]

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
