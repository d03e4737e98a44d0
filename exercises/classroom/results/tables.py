"""The gradebook, the file for the LMS, and the lists of rows."""

from collections.abc import Iterable, Iterator, Sequence

from exercises.classroom import online
from exercises.classroom.marking.marks import Credit
from exercises.classroom.marking.outcome import Outcome, RowState, State
from exercises.classroom.problem_set import Person
from exercises.classroom.results.feedback import shown
from exercises.classroom.roster.platforms import is_canvas, score_title, upload_places
from exercises.classroom.tables.writing import Row
from grader.text.messages import spoken


def gradebook_header(outcome: Outcome) -> list[str]:
    labels = [part.label for part in outcome.problem_set.parts]
    return ["student_id", "name", *labels, "score", "out_of", "state"]


def gradebook(outcome: Outcome) -> Iterator[Row]:
    """What is not yet known is left empty, and never written as a zero."""
    problem_set = outcome.problem_set
    out_of, no_marks = problem_set.out_of, [None] * len(problem_set.parts)
    for record in outcome.records:
        points = [None if mark.credit is Credit.REVIEW else mark.points for mark in record.marks]
        state = record.state
        score = record.score if state is State.GRADED else None
        yield record.student.id, record.student.name, *(points or no_marks), score, out_of, state


def lms(outcome: Outcome) -> Iterator[Row]:
    problem_set = outcome.problem_set
    graded = (r for r in outcome.records if r.state is State.GRADED and r.student.is_expected)
    scores = ((record.student, record.score) for record in graded)
    return upload(problem_set.identity_headers, problem_set.title, problem_set.out_of, scores)


def upload(
    identity_headers: Sequence[str],
    title: str,
    out_of: float,
    scores: Iterable[tuple[Person, float | None]],
) -> Iterator[Row]:
    """Only who each student is, and one score: an LMS would import any other column too."""
    places = upload_places(identity_headers)
    headers = [identity_headers[place] for place in places]
    yield *(headers or ("student_id", "name")), score_title(headers, title)
    if is_canvas(headers):
        yield "    Points Possible", *[""] * (len(headers) - 1), out_of
    for person, score in scores:
        who = [person.identity[place] for place in places] or (person.id, person.name)
        yield *who, score


def review(outcome: Outcome) -> Iterator[dict[str, object]]:
    """Whole rows, then single answers, then students' queries."""
    for held in outcome.held:
        submission = held.submission
        yield {
            "kind": held.doubt,
            "id": held.suspects[0].id if len(held.suspects) == 1 else submission.who.id,
            "name": submission.who.name,
            "question": None,
            "text": submission.in_one_line,
            "reason": held.reason,
            "source": submission.place,
            "row": submission.ref,
        }
    for record, mark in outcome.doubtful_marks:
        source = record.source_of(mark.part.label)
        yield {
            "kind": mark.verdict.status,
            "id": record.student.id,
            "name": record.student.name,
            "question": mark.part.label,
            "text": mark.text,
            "reason": mark.verdict.explanation,
            "source": source and source.place,
            "row": None,
        }
    yield from _queries(outcome) if outcome.queries else ()


def _queries(outcome: Outcome) -> Iterator[dict[str, object]]:
    names = {student.id: student.name for student in outcome.problem_set.students}
    marks = {record.student.id: record.marks for record in outcome.records}
    for query in outcome.queries:
        texts = {mark.part.label: mark.text for mark in marks.get(query.student, ())}
        yield {
            "kind": "query",
            "id": query.student,
            "name": names[query.student],
            "question": query.question,
            "text": texts.get(query.question, ""),
            "reason": online.say("queried", text=shown(query.text)),
            "source": query.ref,
            "row": query.ref,
        }


def review_table(outcome: Outcome) -> Iterator[Row]:
    lang = outcome.problem_set.lang
    yield "kind", "student_id", "name", "question", "text", "reason", "source", "row"
    for item in review(outcome):
        yield [str(spoken(cell, lang) or "") for cell in item.values()]


def alike(outcome: Outcome) -> Iterator[Row]:
    """The evidence, one answer to a row."""
    yield "student_id", "name", "like", "question", "answer", "own_key", "their_key", "their_answer"
    for found in outcome.alike:
        student, other = found.student, found.other.student
        keys = {part: posed.key for part, posed in outcome.problem_set.posed_parts(other)}
        answers = {mark.part: mark.text for mark in found.other.marks}
        for mark in found.marks:
            own = mark.part.label, mark.text, mark.posed.key.typed
            theirs = keys[mark.part].typed, answers.get(mark.part)
            yield student.id, student.name, other.id, *own, *theirs


def set_aside(outcome: Outcome) -> Iterator[Row]:
    """Rows that were superseded or dismissed."""
    yield "fate", "who", "time", "source", "row", "answers"
    for submission, row_state in outcome.rows:
        if row_state in {RowState.SUPERSEDED, RowState.DISMISSED}:
            who, answers = str(submission.who), submission.in_one_line
            yield row_state, who, submission.time, submission.place, submission.ref, answers
