"""What one run of grading has to say: in a few lines, or as JSON."""

from collections import Counter
from collections.abc import Iterator

from exercises.classroom import say
from exercises.classroom.grading import Graded
from exercises.classroom.marking.outcome import Record, RowState, State
from exercises.classroom.results.feedback import shown
from exercises.classroom.results.tables import review
from exercises.classroom.results.writing import Change
from grader.maths.printing import plain
from grader.text.messages import Phrase, some, together

_MOST_NAMED = 8


def summary(graded: Graded) -> Iterator[Phrase]:
    outcome, delivery = graded.outcome, graded.delivery
    yield from delivery.mappings[:_MOST_NAMED]
    yield from delivery.notices
    if delivery.taken or delivery.known:
        yield say("summary-files", taken=delivery.taken, known=delivery.known)
    yield say("summary-rows", **_row_counts(graded))
    states = Counter(record.state for record in outcome.records)
    yield say("summary-students", all=len(outcome.records), **{s: states[s] for s in State})
    if missing := [r.student.id_and_name for r in outcome.records if r.state is State.MISSING]:
        yield say("summary-missing", students=some(missing, _MOST_NAMED))
    if graded.changes:
        yield say("summary-changed", students=some([*map(_change, graded.changes)], most=40))
    if untimed := [record.student.id_and_name for record in outcome.records if record.is_untimed]:
        yield say("summary-untimed", students=some(untimed, _MOST_NAMED))
    for record in outcome.records:
        for lapsed in record.lapsed:
            yield say(
                "lapsed",
                id=record.student.id_and_name,
                question=lapsed.question,
                text=shown(lapsed.text),
            )
    yield from (found.headline for found in outcome.misconceptions)
    if outcome.alike:
        yield from (found.headline for found in outcome.alike[:_MOST_NAMED])
        yield together(say("alike-why"), say("alike-more"))
    if items := list(review(outcome)):
        yield say("summary-review", count=len(items))
        for item in items[:_MOST_NAMED]:
            subject = f"{item['id']} {item['question']}" if item["question"] else item["row"]
            where = {"subject": subject or item["kind"], "source": item["source"]}
            yield say("summary-item", reason=item["reason"], **where)
        yield say("how-to-review")
    yield from graded.file_notes
    yield say("summary-results", path=graded.folder / "results" / "report.html")


def as_json(graded: Graded) -> dict[str, object]:
    outcome = graded.outcome
    return {
        "students": [_student(record, outcome.problem_set.out_of) for record in outcome.records],
        "review": list(review(outcome)),
        "patterns": [
            {
                "question": found.part.label,
                "formula": plain(found.formula),
                "students": [student.id for student in found.students],
                "block": found.block,
            }
            for found in outcome.misconceptions
        ],
        "alike": [
            {"id": found.student.id, "like": found.other.student.id, "questions": found.questions}
            for found in outcome.alike
        ],
        "rows": _row_counts(graded),
        "missing": [r.student.id for r in outcome.records if r.state is State.MISSING],
        "untimed": [record.student.id for record in outcome.records if record.is_untimed],
        "changed": [
            {"id": c.student, "before": c.before, "after": c.after} for c in graded.changes
        ],
        "lapsed": [
            {"id": lapsed.student, "question": lapsed.question}
            for record in outcome.records
            for lapsed in record.lapsed
        ],
        "columns": [*graded.delivery.mappings, *graded.delivery.notices],
        "rejected": graded.delivery.rejected,
        "file_notes": graded.file_notes,
    }


def _student(record: Record, out_of: float) -> dict[str, object]:
    return {
        "id": record.student.id,
        "name": record.student.name,
        "state": record.state,
        "score": record.score,
        "out_of": out_of,
        "answers": [
            {
                "question": mark.part.label,
                "text": mark.text,
                "status": mark.verdict.status,
                "mistake": mark.diagnosis.mistake,
                "points": mark.points,
            }
            for mark in record.marks
        ],
    }


def _row_counts(graded: Graded) -> dict[str, int]:
    row_states = Counter(row_state for _, row_state in graded.outcome.rows)
    return {"all": row_states.total()} | {
        row_state.value: row_states[row_state] for row_state in RowState
    }


def _change(change: Change) -> str:
    after = "–" if change.after is None else f"{change.after:g}"
    return f"{change.student} ({change.before:g} → {after})"
