"""What each student is told. It holds nothing of anyone else, and no key before release."""

import itertools
from collections.abc import Hashable
from functools import cache
from operator import attrgetter

from exercises.classroom import say
from exercises.classroom.marking.marks import Credit, Mark, mark_sheet
from exercises.classroom.marking.outcome import Record, State
from exercises.classroom.practice import PRACTICE_SUFFIX
from exercises.classroom.problem_set import ProblemSet, Student
from exercises.classroom.results.remarks import Discretion, remarks
from grader.text.messages import Phrase, in_language, printable

_SHOWN_LENGTH = 300


def shown(text: str) -> str:
    """An answer on one line, and no longer than a reader can use."""
    line = " ⏎ ".join(printable(text.strip()).splitlines())
    return line if len(line) <= _SHOWN_LENGTH else line[:_SHOWN_LENGTH] + "…"


def rule_applied(mark: Mark, *, with_comment: bool = True) -> Phrase:
    name = "by-hand" if mark.override and not (with_comment and mark.comment) else mark.credit
    rule = say(f"rule-{name}", share=f"{mark.verdict.share:.0%}", reason=mark.comment)
    return say("rule-late", rule=rule, penalty=f"{mark.penalty:g}") if mark.penalty else rule


def is_missed(mark: Mark) -> bool:
    """Lateness makes no miss of an answer."""
    if mark.override:
        return mark.override.points < mark.part.points
    return mark.credit not in {Credit.FULL, Credit.CARRIED}


def points_on(mark: Mark) -> str:
    points = "?" if mark.credit is Credit.REVIEW else f"{mark.points:g}"
    return f"{points}/{mark.part.points:g}"


def whole_sheet(record: Record, problem_set: ProblemSet) -> list[Mark]:
    """A blank one, for a student of whom nothing counts."""
    return record.marks or mark_sheet(problem_set, record.student, {}, [])


def score_of(record: Record, problem_set: ProblemSet) -> Phrase:
    if record.score is None:
        return say(f"feedback-unscored-{record.state}")
    name = "feedback-pending" if record.state is State.PENDING else "feedback-score"
    return say(name, score=f"{record.score:g}", out_of=f"{problem_set.out_of:g}")


def how_to_practise(student: Student) -> Phrase:
    return say("feedback-practise", file=student.file_stem + PRACTICE_SUFFIX)


class FeedbackWriter:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set, self._lang = problem_set, problem_set.lang
        self._discretion = Discretion(self._lang)
        self._label = cache(lambda name: say(f"feedback-{name}").text(self._lang))
        self._titles = [
            printable(f"\n{number}. {in_language(problem.exercise.title, self._lang)}")
            for number, problem in enumerate(problem_set.problems, 1)
        ]
        # A large class shares its variants, and so most of these lines.
        self._scores: dict[Hashable, str] = {}
        self._headings: dict[Hashable, str] = {}
        self._details: dict[Hashable, list[str]] = {}

    def __call__(self, record: Record) -> str:
        student, problem_set, lang = record.student, self._set, self._lang
        lines = [
            printable(f"{problem_set.title} · {student.name} ({student.id})"),
            self._score(record),
        ]
        for problem, marks in itertools.groupby(record.marks, attrgetter("part.problem")):
            lines.append(self._titles[problem])
            for mark in marks:
                lines += self._on_answer(mark, is_released=student.is_released)
        if student.is_released:
            page = say("feedback-page", file=f"{student.file_stem}.pdf")
            lines += ["", page.text(lang), how_to_practise(student).text(lang)]
        else:
            lines += ["", self._label("unreleased")]
        return "\n".join(lines) + "\n"

    def _score(self, record: Record) -> str:
        if (standing := (record.state, record.score)) not in self._scores:
            self._scores[standing] = score_of(record, self._set).text(self._lang)
        return self._scores[standing]

    def _on_answer(self, mark: Mark, *, is_released: bool) -> list[str]:
        decided = id(mark.override), is_released
        worth = mark.part.label, mark.credit, mark.verdict.share, mark.penalty, decided
        if worth not in self._headings:
            self._headings[worth] = self._heading(mark, is_released=is_released)
        if (said := (id(mark.verdict), decided)) not in self._details:
            self._details[said] = self._details_of(mark, is_released=is_released)
        return [self._headings[worth], *self._details[said]]

    def _heading(self, mark: Mark, *, is_released: bool) -> str:
        # A person's comment may well say what the answer should have been.
        rule = rule_applied(mark, with_comment=is_released).text(self._lang)
        return printable(f"  {mark.part.label}  {points_on(mark)}  {rule}")

    def _details_of(self, mark: Mark, *, is_released: bool) -> list[str]:
        if is_released:
            said = [remark.text(self._lang) for remark in remarks(mark)]
        else:
            said = [*self._discretion.remarks(mark)]
        details = {
            "wrote": shown(mark.text),
            "read": shown(mark.verdict.reading or ""),
            "teacher": printable(" ".join(said).strip()),
        }
        return [f"      {self._label(name)} {text}" for name, text in details.items() if text]
