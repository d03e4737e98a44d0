"""The sheets and the solutions as PDFs."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from exercises.classroom.due import DueTime
from exercises.classroom.making import say
from exercises.classroom.making.compiling import PdfCompiler, PendingPdf, in_turn
from exercises.classroom.problem_set import ProblemSet, Student
from exercises.posed import PosedPart
from exercises.variant import Variant, param_texts
from grader.text.messages import Phrase, in_language, printable

_LABELS = ("name", "id", "code", "answer", "points", "instructions", "solutions")
_MOST_MISSING = 50


class PdfWriter:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set, self._lang = problem_set, problem_set.lang
        labels = {label: say(f"sheet-{label}").text(self._lang) for label in _LABELS}
        self._compiler = PdfCompiler("making/sheet.typ", self._lang, labels)
        self._blocks, self.forget = self._compiler.blocks, self._compiler.forget
        self._problem = cache(self._laid_out)
        self._pages: dict[str, int] = {}
        """By student, for the sheets that have been typeset."""

    @property
    def warnings(self) -> list[Phrase]:
        return [
            say("missing-glyph", text=text, shown=shown, where=self._owners(text))
            for text, shown in self._compiler.missing.items()
        ]

    def own_sheets(self, students: Sequence[Student]) -> Iterator[bytes]:
        """A file for each."""
        pdfs = in_turn(self._typeset([student], "sheets") for student in students)
        for student, pdf in zip(students, pdfs, strict=True):
            self._pages[student.id] = len(re.findall(rb"/Type ?/Page\b", pdf))
            yield pdf

    def prepare_solutions(self, student: Student) -> None:
        """Work for the time that would go on waiting for the sheets."""
        self._student(student, "solutions")

    def volume(self, name: str, students: Sequence[Student]) -> PendingPdf:
        """`solutions`, or `print`, in which sheets of several pages start on odd ones."""
        if name == "solutions":
            return self._typeset(students, name)
        is_long = any(pages > 1 for pages in self._pages.values())
        return self._typeset(students, "sheets", duplex=len(students) > 1 and is_long)

    def _typeset(
        self, students: Sequence[Student], document: str, *, duplex: bool = False
    ) -> PendingPdf:
        data = {
            "document": document,
            "duplex": duplex,
            "title": printable(self._set.title),
            "students": [self._student(student, document) for student in students],
        }
        return self._compiler.start(data, _MOST_MISSING)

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
            "pages": self._pages.get(student.id),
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
