"""PDFs, typeset with fonts that come with the package."""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pylopdf_fonts_ko
import typst

from exercises.classroom.due import DueTime
from exercises.classroom.making import say
from exercises.classroom.making.typesetting import Typesetter
from exercises.classroom.problem_set import ProblemSet, Student
from exercises.variant import PosedPart, Variant, param_texts
from grader import BadInput
from grader.text.messages import Phrase, in_language, printable

_LABELS = ("name", "id", "code", "answer", "points", "instructions", "solutions")
_MOST_MISSING = 50
_RUNS_REMEMBERED = 11


class PdfWriter:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set, self._lang = problem_set, problem_set.lang
        fonts = typst.Fonts(False, True, [pylopdf_fonts_ko.sans_path().parent])
        self._compiler = typst.Compiler(Path(__file__).with_name("sheet.typ"), font_paths=fonts)
        self._typesetter = Typesetter(self._lang)
        self._blocks = self._typesetter.blocks
        self._problem = cache(self._laid_out)
        self._missing: dict[str, str] = {}
        self._most_pages = 1

    @property
    def warnings(self) -> list[Phrase]:
        return [
            say("missing-glyph", text=text, shown=shown, where=self._owners(text))
            for text, shown in self._missing.items()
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
        source = json.dumps(data, ensure_ascii=False)
        while True:
            for text, shown in self._missing.items():
                source = source.replace(text, shown)
            try:
                # PDF/A forbids the empty box that Typst would otherwise print without a word.
                pdf = self._compiler.compile(
                    sys_inputs={"data": source, "lang": self._lang, **self._typesetter.pictures},
                    pdf_standards="a-2b",
                    timestamp=0,
                    pdf_tags=False,
                )
            except typst.TypstError as error:
                self._note_missing(error, source)
            else:
                assert isinstance(pdf, bytes)
                return pdf

    def _note_missing(self, error: typst.TypstError, source: str) -> None:
        found = re.search(r'the text `?"(.+?)"`? could not be displayed', error.message)
        text = (
            re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), found[1]) if found else ""
        )
        text = "".join(symbol for symbol in text if not symbol.isascii() and symbol in source)
        if not text or len(self._missing) > _MOST_MISSING:
            raise BadInput(say("cannot-typeset", detail=error.message)) from None
        self._missing |= {symbol: f"[U+{ord(symbol):04X}]" for symbol in text}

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
