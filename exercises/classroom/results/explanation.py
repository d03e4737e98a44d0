"""Everything behind one student's marks, for an appeal."""

from collections.abc import Iterator

from exercises.classroom import say
from exercises.classroom.intake.submission import Submission
from exercises.classroom.marking.marks import Mark
from exercises.classroom.marking.outcome import Record
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.results.feedback import rule_applied, shown
from grader.maths.printing import pretty
from grader.text.messages import Phrase, Verbatim

_BLANK_LINE = Verbatim("")


def explanation(record: Record, problem_set: ProblemSet) -> Iterator[Phrase]:
    student = record.student
    score = "–" if record.score is None else f"{record.score:g}"
    yield say(
        "explain-student",
        id=student.id,
        name=student.name,
        code=student.code,
        score=f"{score}/{problem_set.out_of:g}",
        state=say(f"state-{record.state}"),
    )
    yield _BLANK_LINE
    held = {id(one.submission): one for one in record.held}
    for submission, row_state in record.rows:
        if id(submission) not in held:
            yield _row(submission, say(f"row-{row_state}"))
    for one in record.held:
        yield _row(one.submission, one.reason)
    for mark in record.marks:
        yield _BLANK_LINE
        yield from _mark(mark)
    if record.decisions:
        yield _BLANK_LINE
    yield from (decision.signed_description for decision in record.decisions)
    for override in record.lapsed:
        yield say("lapsed", id=student.id, question=override.question, text=shown(override.text))


def _row(submission: Submission, row_state: Phrase) -> Phrase:
    place = " ".join(filter(None, (submission.place, submission.time, f"[{submission.ref}]")))
    return say(
        "explain-row", place=place, row_state=row_state, answers=shown(submission.in_one_line)
    )


def _mark(mark: Mark) -> Iterator[Phrase]:
    part, verdict, variant = mark.part, mark.verdict, mark.posed.variant
    yield say(
        "explain-mark",
        question=part.label,
        points=f"{mark.points:g}/{part.points:g}",
        exercise=variant.exercise.id,
        params=" ".join(f"{name}={value}" for name, value in variant.settings.items()),
    )
    yield say("explain-wrote", text=shown(mark.text), reading=shown(verdict.reading or "–"))
    formula = f"({pretty(working)})" if (working := mark.posed.key.working) else ""
    yield say("explain-key", answer=mark.posed.answer, formula=formula)
    slip = mark.diagnosis.slip
    causes = ", ".join(mark.diagnosis.mistakes) or (slip and f"slip: {slip}")
    mistakes = f" ({causes})" if causes else ""
    yield say("explain-verdict", status=verdict.status + mistakes, message=verdict.explanation)
    yield say("explain-rule", rule=rule_applied(mark))
