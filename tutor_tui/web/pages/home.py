"""A student's sets, each with its due time and its state."""

import asyncio
from datetime import UTC, datetime

from msgspec import Struct, structs
from starlette.responses import Response

from grader import BadInput
from grader.text.messages import Phrase
from tutor_tui.web import say
from tutor_tui.web.marked_work import MarkedWork
from tutor_tui.web.served_set import OwnSheet
from tutor_tui.web.standing import SheetStanding
from tutor_tui.web.visit import Visit

_NEVER = datetime.max.replace(tzinfo=UTC)


class ListedSet(Struct, frozen=True):
    sheet: OwnSheet
    state: Phrase
    is_done: bool = False


async def show(visit: Visit) -> Response:
    sheets = await asyncio.to_thread(visit.site.sheets_of, visit.member)
    sheets.sort(key=lambda sheet: (sheet.is_late(visit.time), sheet.late_after or _NEVER))
    listed = [await _listed(visit, sheet) for sheet in sheets if sheet.is_shown]
    return visit.page(
        "home",
        open=[one for one in listed if not one.sheet.student.is_released],
        marked=[one for one in reversed(listed) if one.sheet.student.is_released],
    )


async def _listed(visit: Visit, sheet: OwnSheet) -> ListedSet:
    try:
        if not sheet.student.is_released:
            senders = await asyncio.to_thread(lambda: sheet.served.senders.value)
            standing = structs.replace(
                await SheetStanding.of(sheet), has_other_work=sheet.student.id in senders
            )
            is_done = standing.is_all_in or sheet.student.is_excused
            return ListedSet(sheet, standing.summary(visit.time), is_done)
        return ListedSet(sheet, (await MarkedWork.of(sheet)).summary, is_done=True)
    except BadInput as error:
        visit.site.report(error.message)
        return ListedSet(sheet, say("state-unknown"))
