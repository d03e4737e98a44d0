"""Saving a sheet and handing it in, by its script or as a plain form."""

from collections.abc import Mapping
from http import HTTPStatus

from starlette.responses import JSONResponse, Response

from grader import BadInput
from grader.maths.limits import MAX_TYPED
from tutor_tui.web import say
from tutor_tui.web.declining import Declined
from tutor_tui.web.editing import MAX_HAND_INS, AnswerEdit, Merged, merge
from tutor_tui.web.fields import edits_in
from tutor_tui.web.own_sheet import OwnSheet
from tutor_tui.web.pages.sheet import FormState, drawn
from tutor_tui.web.visit import Visit


async def save(visit: Visit) -> Response:
    """The script gets what is now held. Without it, a button saves and shows the sheet again."""
    if visit.request.headers.get("accept") != "application/json":
        return await _submit(visit, to_hand_in=False)
    sheet = visit.sheet()
    edits = edits_in(visit.form, sheet.edition.kinds)
    merged = await _merged(visit, sheet, edits, to_hand_in=False)
    state = merged.standing.summary(visit.time).text(visit.lang)
    return JSONResponse({"answers": merged.answers, "rivals": merged.rivals, "state": state})


async def hand_in(visit: Visit) -> Response:
    return await _submit(visit, to_hand_in=True)


async def _submit(visit: Visit, *, to_hand_in: bool) -> Response:
    """Whatever goes wrong, the page that comes back still has all that they typed."""
    sheet = visit.sheet()
    edits = edits_in(visit.form, sheet.edition.kinds)
    try:
        merged = await _merged(visit, sheet, edits, to_hand_in=to_hand_in)
    except Declined as refusal:
        if refusal.status is HTTPStatus.GONE:
            raise
        texts = {label: edit.text for label, edit in edits.items()}
        seen = {label: edit.seen for label, edit in edits.items() if edit.seen}
        state = FormState(texts, seen, notice=refusal.message)
        return await drawn(visit, sheet, state, status=refusal.status)
    if merged.is_handed_in:
        return visit.redirect(sheet.served.name, "receipt")
    if merged.rivals:
        return await drawn(visit, sheet, _disputed(merged, edits), status=HTTPStatus.CONFLICT)
    if not to_hand_in:
        return visit.redirect(sheet.served.name, to="hand-in")
    why = say("too-many-hand-ins", most=MAX_HAND_INS) if merged.answers else say("all-blank")
    state = FormState(merged.answers, notice=why)
    return await drawn(visit, sheet, state, status=HTTPStatus.UNPROCESSABLE_ENTITY)


async def _merged(
    visit: Visit, sheet: OwnSheet, edits: Mapping[str, AnswerEdit], *, to_hand_in: bool
) -> Merged:
    if sheet.student.is_released:
        raise Declined(HTTPStatus.GONE, "closed")
    if visit.form.get("sheet", sheet.student.code) != sheet.student.code:
        raise Declined(HTTPStatus.GONE, "other-sheet")
    for label, edit in edits.items():
        if len(edit.text) > MAX_TYPED:
            too_long = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            raise Declined(too_long, "answer-too-long", question=label, most=f"{MAX_TYPED:,}")
    # The last second before the due time lasts to its end.
    at = visit.time.replace(microsecond=0)
    try:
        return await sheet.served.ledger.do(
            lambda ledger: merge(ledger, sheet, edits, at, to_hand_in=to_hand_in)
        )
    except BadInput as error:
        visit.site.report(error.message)
        raise Declined(HTTPStatus.SERVICE_UNAVAILABLE, "not-kept") from None


def _disputed(merged: Merged, edits: Mapping[str, AnswerEdit]) -> FormState:
    """A field that this window left alone takes the newer answer, and the rest show both."""
    mine = {label: edits[label].text for label in merged.rivals if edits[label].is_a_change}
    theirs = {label: merged.answers.get(label, "") for label in mine}
    notice = say("changed-elsewhere", questions=", ".join(merged.rivals))
    seen = {label: [text] for label, text in theirs.items()}
    return FormState(merged.answers | mine, seen, theirs, notice)
