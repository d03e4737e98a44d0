"""Everything behind one student's marks, for an appeal."""

from collections.abc import Iterator

from grader.batch import say
from grader.batch.intake.submission import Submission
from grader.batch.marking import Mark
from grader.batch.outcome import Record
from grader.batch.problem_set import ProblemSet
from grader.batch.results.feedback import rule_applied, shown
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
    for submission, fate in record.rows:
        if id(submission) not in held:
            yield _row(submission, say(f"fate-{fate}"))
    for one in record.held:
        yield _row(one.submission, one.reason)
    for mark in record.marks:
        yield _BLANK_LINE
        yield from _mark(mark, record, problem_set)
    for override in record.lapsed:
        yield say("lapsed", id=student.id, question=override.question, text=shown(override.text))


def _row(submission: Submission, fate: Phrase) -> Phrase:
    place = " ".join(filter(None, (submission.place, submission.time, f"[{submission.ref}]")))
    return say("explain-row", place=place, fate=fate, answers=shown(submission.in_one_line))


def _mark(mark: Mark, record: Record, problem_set: ProblemSet) -> Iterator[Phrase]:
    slot, verdict, task = mark.slot, mark.verdict, mark.item.task
    posed = problem_set.posed(record.student, slot.problem)
    yield say(
        "explain-mark",
        question=slot.label,
        points=f"{mark.points:g}/{slot.part.points:g}",
        exercise=posed.problem.exercise,
        params=" ".join(f"{name}={value}" for name, value in posed.params.items()),
    )
    yield say("explain-wrote", text=shown(mark.text), reading=shown(verdict.reading or "–"))
    formula = "" if task.question.options else f"({pretty(task.key_expr)})"
    yield say("explain-key", answer=mark.item.answer, formula=formula)
    causes = ", ".join(verdict.mistakes) or (verdict.slip and f"slip: {verdict.slip}")
    mistakes = f" ({causes})" if causes else ""
    yield say("explain-verdict", status=verdict.status + mistakes, message=verdict.explanation)
    yield say("explain-rule", rule=rule_applied(mark, problem_set))
