"""A released sheet: marks, keys and solutions, and the student's queries about them."""

from http import HTTPStatus

from starlette.responses import Response

from exercises.classroom.online.ledger import Ledger
from exercises.classroom.online.queries import replies
from exercises.classroom.results import feedback
from exercises.classroom.results.remarks import remarks
from grader.text.messages import together
from tutor_tui.web.declining import Declined
from tutor_tui.web.standing import SheetStanding
from tutor_tui.web.visit import Visit

MAX_QUERY_LENGTH = 1_000
MAX_QUERIES = 3
"""About one question."""


async def show(visit: Visit) -> Response:
    sheet = visit.released_sheet()
    marks, queries = await sheet.marks(), await sheet.queries()
    standing = await SheetStanding.of(sheet)

    def page() -> Response:
        visit.allowance.require_time()
        return visit.page(
            "marks",
            sheet=sheet,
            record=marks.record(sheet.student),
            brief=marks.in_brief(sheet.student),
            standing=standing,
            queries=queries,
            replies=replies(queries, marks.decisions),
            feedback=feedback,
            said=lambda mark: together(*remarks(mark)),
            limits={"length": MAX_QUERY_LENGTH, "queries": MAX_QUERIES},
        )

    return await visit.allowance.work(page)


async def query(visit: Visit) -> Response:
    sheet = visit.released_sheet()
    question, text = visit.form.get("question", ""), visit.form.get("text", "")
    if question not in {part.label for part in sheet.problem_set.parts}:
        raise Declined(HTTPStatus.BAD_REQUEST, "not-understood")
    if not 0 < len(text) <= MAX_QUERY_LENGTH:
        raise Declined(
            HTTPStatus.UNPROCESSABLE_ENTITY, "query-length", most=f"{MAX_QUERY_LENGTH:,}"
        )

    def is_taken(ledger: Ledger) -> bool:
        """One that is sent twice counts once."""
        earlier = [q.text for q in ledger.queries(sheet.student.id) if q.question == question]
        if text not in earlier and len(earlier) < MAX_QUERIES:
            ledger.add_query(sheet.student.id, visit.time, question, text)
        return text in earlier or len(earlier) < MAX_QUERIES

    if not await sheet.served.ledger.do(is_taken):
        raise Declined(HTTPStatus.UNPROCESSABLE_ENTITY, "too-many-queries", most=MAX_QUERIES)
    return visit.redirect(sheet.served.name, to=f"query-{question}")
