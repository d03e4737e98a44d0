"""What each student is told. It holds no key, and nothing of anyone else."""

import shlex
from functools import cache
from pathlib import PurePath

from exercises.classroom import say
from exercises.classroom.marking.marks import Credit, Mark
from exercises.classroom.marking.outcome import Record, State
from exercises.classroom.problem_set import ProblemSet
from exercises.variant import PosedPart, Variant
from grader.diagnosis.diagnosing import Diagnosis
from grader.judging.verdict import Status
from grader.text.messages import Phrase, in_language, printable

_SHOWN_LENGTH = 300


def shown(text: str) -> str:
    """An answer on one line, and no longer than a reader can use."""
    line = " ⏎ ".join(printable(text.strip()).splitlines())
    return line if len(line) <= _SHOWN_LENGTH else line[:_SHOWN_LENGTH] + "…"


def rule_applied(mark: Mark) -> Phrase:
    name = "by-hand" if mark.override and not mark.comment else mark.credit
    rule = say(f"rule-{name}", share=f"{mark.verdict.share:.0%}", reason=mark.comment)
    return say("rule-late", rule=rule, penalty=f"{mark.penalty:g}") if mark.penalty else rule


class FeedbackWriter:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set, self._lang = problem_set, problem_set.lang
        # A large class shares its variants, and so most of these sentences.
        self._practice, self._reply = cache(self._practice_line), cache(self._reply_to)
        self._known: dict[int, list[str]] = {}
        self._label = cache(lambda name: say(f"feedback-{name}").text(self._lang))

    def __call__(self, record: Record) -> str:
        student, problem_set = record.student, self._set
        score = "feedback-pending" if record.state is State.PENDING else "feedback-score"
        lines = [
            f"{problem_set.title} · {student.name} ({student.id})",
            say(score, score=f"{record.score:g}", out_of=f"{problem_set.out_of:g}").text(
                self._lang
            ),
        ]
        for place, problem in enumerate(problem_set.problems):
            lines += ["", f"{place + 1}. {in_language(problem.exercise.title, self._lang)}"]
            marks = [mark for mark in record.marks if mark.part.problem == place]
            for mark in marks:
                lines += self._on_answer(mark)
            if any(mark.credit is not Credit.FULL for mark in marks):
                lines.append(self._practice(problem_set.variant(student, place)))
        return printable("\n".join(lines)) + "\n"

    def _on_answer(self, mark: Mark) -> list[str]:
        rule = rule_applied(mark).text(self._lang)
        points = "?" if mark.credit is Credit.REVIEW else f"{mark.points:g}"
        heading = f"  {mark.part.label}  {points}/{mark.part.points:g}  {rule}"
        if mark.override:
            return [heading, *self._details(mark)]
        if id(mark.verdict) not in self._known:
            self._known[id(mark.verdict)] = self._details(mark)
        return [heading, *self._known[id(mark.verdict)]]

    def _details(self, mark: Mark) -> list[str]:
        details = {
            "wrote": shown(mark.text),
            "read": shown(mark.verdict.reading or ""),
            "teacher": self._teacher(mark),
        }
        return [f"      {self._label(name)} {text}" for name, text in details.items() if text]

    def _teacher(self, mark: Mark) -> str:
        verdict = mark.verdict
        if verdict.status is Status.CORRECT or (mark.override and mark.points):
            return ""
        if verdict.note or verdict.status is Status.UNFINISHED:
            return verdict.explanation.text(self._lang)
        notices = verdict.notices(is_listed=bool(mark.diagnosis.mistakes))
        step = "".join(notice.text(self._lang) + " " for notice in notices)
        if query := mark.diagnosis.query:
            return step + query.text(self._lang)
        return (step + self._reply(mark.posed, mark.diagnosis)).strip()

    def _reply_to(self, part: PosedPart, diagnosis: Diagnosis) -> str:
        reply = part.reply_to(diagnosis)
        return reply.text(self._lang) if reply else ""

    def _practice_line(self, variant: Variant) -> str:
        # The instructor's folders are no business of the student's.
        words = ["ssaem", "practice", PurePath(variant.compiled.source).name]
        for name, value in variant.settings.items():
            words += ["--param", f"{name}={value}"]
        return f"  {self._label('practise')} {shlex.join(words)}"
