"""A sheet before release: reading, saving, handing in and the receipt. It gives no verdicts."""

from collections.abc import Mapping
from http import HTTPStatus

import msgspec
from msgspec import Struct
from starlette.responses import Response

from grader import BadInput
from grader.maths.limits import MAX_TYPED
from grader.text.messages import Phrase
from tutor_tui.web import say
from tutor_tui.web.editing import MAX_HAND_INS, AnswerEdit, Merged, merge
from tutor_tui.web.fields import edits_in, readings
from tutor_tui.web.own_sheet import OwnSheet
from tutor_tui.web.refusing import Declined
from tutor_tui.web.standing import SheetStanding
from tutor_tui.web.visit import Visit


class FormState(Struct, frozen=True):
    """What the fields hold when the page is drawn."""

    texts: Mapping[str, str]
    seen: Mapping[str, list[str]] = {}
    """Where the server's text is not the field's."""
    rivals: Mapping[str, str] = {}
    """What another window has saved, for the student to choose."""
    notice: Phrase | None = None


async def show(visit: Visit) -> Response:
    standing = await SheetStanding.of(sheet := visit.sheet())
    return await _page(visit, sheet, FormState(standing.answers), standing)


async def read(visit: Visit) -> Response:
    sheet = visit.sheet()

    def reading() -> Response:
        visit.allowance.require_time()
        return _json(readings(sheet.kinds, visit.form, visit.lang, visit.allowance))

    maths = (q for q, kind in sheet.edition.kinds.items() if not kind.is_marked_by_a_person)
    return await visit.allowance.work(
        reading, length=sum(len(visit.form.get(q, "")) for q in maths)
    )


async def save(visit: Visit) -> Response:
    """The script gets what is now held. Without it, a button saves and shows the sheet again."""
    if visit.request.headers.get("accept") != "application/json":
        return await _submit(visit, to_hand_in=False)
    sheet = visit.sheet()
    merged = await _merged(
        visit, sheet, edits_in(visit.form, sheet.edition.kinds), to_hand_in=False
    )
    state = merged.standing.summary(visit.time).text(visit.lang)
    return _json({"answers": merged.standing.answers, "rivals": merged.rivals, "state": state})


async def hand_in(visit: Visit) -> Response:
    return await _submit(visit, to_hand_in=True)


async def receipt(visit: Visit) -> Response:
    standing = await SheetStanding.of(sheet := visit.sheet())
    if not (handed_in := standing.handed_in):
        return visit.redirect(sheet.served.name)

    def page() -> Response:
        answers = {label: handed_in.answers.get(label, "") for label in sheet.kinds}
        found = readings(sheet.kinds, answers, visit.lang, visit.allowance)
        return visit.page("receipt", standing=standing, options=sheet.options, readings=found)

    return await visit.allowance.work(page)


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
        return await _page(visit, sheet, state, status=refusal.status)
    if merged.is_handed_in:
        return visit.redirect(sheet.served.name, "receipt")
    if merged.rivals:
        return await _page(visit, sheet, _disputed(merged, edits), status=HTTPStatus.CONFLICT)
    if not to_hand_in:
        return visit.redirect(sheet.served.name, to="hand-in")
    why = (
        say("too-many-hand-ins", most=MAX_HAND_INS) if merged.standing.answers else say("all-blank")
    )
    state = FormState(merged.standing.answers, notice=why)
    return await _page(visit, sheet, state, status=HTTPStatus.UNPROCESSABLE_ENTITY)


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
    theirs = {label: merged.standing.answers.get(label, "") for label in mine}
    notice = say("changed-elsewhere", questions=", ".join(merged.rivals))
    return FormState(
        merged.standing.answers | mine, {q: [text] for q, text in theirs.items()}, theirs, notice
    )


async def _page(
    visit: Visit,
    sheet: OwnSheet,
    state: FormState,
    standing: SheetStanding | None = None,
    status: HTTPStatus = HTTPStatus.OK,
) -> Response:
    def page() -> Response:
        problems = sheet.problems(visit.lang)
        texts = {label: state.texts.get(label, "") for label in sheet.kinds}
        return visit.page(
            "sheet",
            status,
            sheet=sheet,
            problems=problems,
            standing=standing,
            state=state,
            texts=texts,
            seen={label: state.seen.get(label, [text]) for label, text in texts.items()},
            readings=readings(sheet.kinds, texts, visit.lang, visit.allowance),
        )

    return await visit.allowance.work(page)


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")
