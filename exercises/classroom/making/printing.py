"""The sheets and the solutions as PDFs."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from exercises.classroom.due import DueTime
from exercises.classroom.making import say
from exercises.classroom.making.compiling import PdfCompiler
from exercises.classroom.problem_set import ProblemSet, Student
from exercises.variant import PosedPart, Variant, param_texts
from grader.text.messages import Phrase, in_language, printable

_LABELS = ("name", "id", "code", "answer", "points", "instructions", "solutions")
_MOST_MISSING = 50
_RUNS_REMEMBERED = 11


class PdfWriter:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set, self._lang = problem_set, problem_set.lang
        self._compiler = PdfCompiler(Path(__file__).with_name("sheet.typ"), self._lang)
        self._blocks = self._compiler.blocks
        self._problem = cache(self._laid_out)
        self._most_pages = 1

    @property
    def warnings(self) -> list[Phrase]:
        return [
            say("missing-glyph", text=text, shown=shown, where=self._owners(text))
            for text, shown in self._compiler.missing.items()
        ]

    def sheets(self, students: Sequence[Student]) -> bytes:
        """Where sheets run to several pages each starts on an odd one, for printing both sides."""
        pdf = self._typeset(students, "sheets", duplex=len(students) > 1 and self._most_pages > 1)
        if len(students) == 1:
            self._most_pages = max(self._most_pages, len(re.findall(rb"/Type ?/Page\b", pdf)))
        return pdf

    def solutions(self, students: Sequence[Student]) -> bytes:
        return self._typeset(students, "solutions", duplex=False)

    def forget(self) -> None:
        """Typst keeps a volume's layout in memory until so many runs have passed it by."""
        for _ in range(_RUNS_REMEMBERED):
            self.solutions(self._set.students[:1])

    def _typeset(self, students: Sequence[Student], document: str, *, duplex: bool) -> bytes:
        data = {
            "document": document,
            "duplex": duplex,
            "title": printable(self._set.title),
            "labels": {label: say(f"sheet-{label}").text(self._lang) for label in _LABELS},
            "students": [self._student(student, document) for student in students],
        }
        return self._compiler.pdf(data, _MOST_MISSING)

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
