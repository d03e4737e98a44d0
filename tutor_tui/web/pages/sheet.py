"""A sheet before release: its form, the live reading and the receipt. It gives no verdicts."""

from collections.abc import Mapping
from http import HTTPStatus

from msgspec import Struct, to_builtins
from starlette.responses import JSONResponse, Response

from grader.text.messages import Phrase
from tutor_tui.web.fields import readings
from tutor_tui.web.own_sheet import OwnSheet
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
    return await drawn(visit, sheet, FormState(standing.answers), standing)


async def read(visit: Visit) -> Response:
    sheet = visit.sheet()

    def reading() -> Response:
        visit.allowance.require_time()
        return JSONResponse(
            to_builtins(readings(sheet.kinds, visit.form, visit.lang, visit.allowance))
        )

    maths = (q for q, kind in sheet.edition.kinds.items() if not kind.is_marked_by_a_person)
    return await visit.allowance.work(
        reading, length=sum(len(visit.form.get(q, "")) for q in maths)
    )


async def receipt(visit: Visit) -> Response:
    standing = await SheetStanding.of(sheet := visit.sheet())
    if not (handed_in := standing.handed_in):
        return visit.redirect(sheet.served.name)

    def page() -> Response:
        answers = {label: handed_in.answers.get(label, "") for label in sheet.kinds}
        found = readings(sheet.kinds, answers, visit.lang, visit.allowance)
        return visit.page("receipt", standing=standing, options=sheet.options, readings=found)

    return await visit.allowance.work(page)


async def drawn(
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
