"""A student's marked sheet, typeset with its keys and worked solutions."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import json

from exercises.classroom import making, say
from exercises.classroom.alongside import in_turn
from exercises.classroom.keeping import digest
from exercises.classroom.making.compiling import PdfCompiler, PendingPdf, code_point
from exercises.classroom.marking.marks import Mark
from exercises.classroom.marking.outcome import Record
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.results import feedback
from exercises.classroom.results.remarks import remarks
from exercises.document.template import Prepared, document_of
from exercises.posed import PosedPart
from exercises.variant import Variant
from grader.maths.limits import MAX_LENGTH
from grader.text.messages import in_language, printable, together

_IDENTITY = ("name", "id", "code")
_LABELS = ("wrote", "read", "teacher", "key", "solution")
_UNPRINTABLE = {"Cf", "Cn", "Co", "Cs"}
"""Unicode's categories of what is invisible, unassigned or private. PDF/A refuses some of them."""


class MarkedSheets:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set, self._lang = problem_set, problem_set.lang
        labels = {label: say(f"marked-{label}").text(self._lang) for label in _LABELS}
        labels |= {label: making.say(f"sheet-{label}").text(self._lang) for label in _IDENTITY}
        self._compiler = PdfCompiler("results/marked.typ", self._lang, labels)
        self._blocks = self._compiler.blocks
        # A picture stands in a page's data by name alone.
        self._edition = digest(json.encode([problem.exercise for problem in problem_set.problems]))
        # A large class shares its variants.
        self._heading, self._question = cache(self._heading_of), cache(self._question_of)

    def pdfs(self, records: Iterable[tuple[Record, bytes]]) -> Iterator[bytes]:
        """Each record comes with the PDF that it had before."""
        return in_turn(self._start(record, former) for record, former in records)

    def _start(self, record: Record, former: bytes) -> PendingPdf:
        """A page names a digest of all that it says, so the `former` serves until that changes."""
        data = self._data(record)
        said = digest(json.encode([data, self._edition]))
        if said.encode() in former:
            return lambda: former
        return self._compiler.start(data | {"digest": said}, MAX_LENGTH * len(self._set.parts))

    def _data(self, record: Record) -> dict[str, object]:
        student, lang = record.student, self._lang
        marks = feedback.whole_sheet(record, self._set)
        # Work that is missing, or whose row is in review, is never shown as a zero.
        rule = say("rule-review" if record.held else "rule-blank").text(lang)
        unmarked: dict[str, object] = {} if record.marks else {"points": "", "rule": rule}
        parts = [(mark.part.problem, self._part(mark) | unmarked) for mark in marks]
        return {
            "title": _typed(self._set.title),
            "student": {name: _typed(getattr(student, name)) for name in _IDENTITY},
            "score": feedback.score_of(record, self._set).text(lang),
            "problems": [
                self._heading(variant)
                | {"parts": [part for problem, part in parts if problem == place]}
                for place, variant in enumerate(self._set.variants(student))
            ],
            "practise": feedback.how_to_practise(student).text(lang),
        }

    def _heading_of(self, variant: Variant) -> dict[str, object]:
        title = printable(in_language(variant.exercise.title, self._lang))
        return {"title": title, "story": self._blocks(variant.story)}

    def _question_of(self, posed: PosedPart) -> dict[str, object]:
        return {
            "label": posed.label.text(self._lang),
            "prompt": self._blocks(posed.full_prompt),
            "options": [*map(self._blocks, posed.options)],
            "key": self._blocks(posed.answer),
            "steps": [*map(self._blocks, posed.solution_steps)] if posed.part.solution else [],
        }

    def _part(self, mark: Mark) -> dict[str, object]:
        wrote, read = _typed(mark.text), _typed(mark.verdict.reading or "")
        # A reply that cannot be filled in is shown as written, and holds up nobody's marks.
        said = document_of(together(*remarks(mark)), self._lang)
        return self._question(mark.posed) | {
            "points": feedback.points_on(mark),
            "is-missed": feedback.is_missed(mark),
            "wrote": wrote,
            "read": "" if read == wrote else read,
            "rule": _typed(feedback.rule_applied(mark).text(self._lang)),
            "teacher": self._blocks(Prepared({self._lang: said})),
        }


def _typed(text: str) -> str:
    """Whatever a person typed, as far as an answer may go."""
    text = printable(text.strip())
    text = text if len(text) <= MAX_LENGTH else text[:MAX_LENGTH] + "…"
    return "".join(code_point(s) if unicodedata.category(s) in _UNPRINTABLE else s for s in text)
