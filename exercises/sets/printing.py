"""PDFs, typeset with fonts that come with the package."""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pylopdf_fonts_ko
import typst

from exercises.sets import say
from exercises.sets.typesetting import runs
from grader import BadInput
from grader.batch.problem_set import Item, PosedProblem, ProblemSet, Student
from grader.text.messages import Phrase, in_language, printable
from grader.wording import part_label

_LABELS = ("name", "id", "code", "answer", "points", "instructions", "solutions")
_MOST_MISSING = 50
_RUNS_REMEMBERED = 11


class Press:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set, self._lang = problem_set, problem_set.lang
        fonts = typst.Fonts(False, True, [pylopdf_fonts_ko.sans_path().parent])
        self._compiler = typst.Compiler(Path(__file__).with_name("sheet.typ"), font_paths=fonts)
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
            "lang": self._lang,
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
                    sys_inputs={"data": source}, pdf_standards="a-2b", timestamp=0, pdf_tags=False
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
        places = range(len(self._set.problems))
        return {
            "name": printable(student.name),
            "id": printable(student.id),
            "code": student.code,
            "problems": [self._problem(self._set.posed(student, n), document) for n in places],
        }

    def _laid_out(self, posed: PosedProblem, document: str) -> dict[str, object]:
        is_sheet = document == "sheets"
        return {
            "title": printable(in_language(posed.problem.title, self._lang)),
            "story": runs(posed.story, self._lang) if is_sheet else [],
            "params": ", ".join(f"{name} = {text}" for name, text in posed.params.items()),
            "parts": [
                {"id": item.part.id, "label": part_label(item.part.id).text(self._lang)}
                | (self._question(item) if is_sheet else self._solution(item))
                for item in posed.items
            ],
        }

    def _question(self, item: Item) -> dict[str, object]:
        return {
            "points": f"{item.part.points:g}",
            "prompt": runs(item.prompt, self._lang),
            "options": [runs(option, self._lang) for option in item.options],
        }

    def _solution(self, item: Item) -> dict[str, object]:
        solution = item.filled(item.part.solution) if item.part.solution else None
        return {"answer": runs(item.answer, self._lang), "solution": runs(solution, self._lang)}
