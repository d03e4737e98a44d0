"""A student's sets, each with its due time and its state."""

import asyncio
from datetime import UTC, datetime

from msgspec import Struct, structs
from starlette.responses import Response

from exercises.classroom.online.queries import replies
from grader import BadInput
from grader.text.messages import Phrase, together
from tutor_tui.web import say
from tutor_tui.web.own_sheet import OwnSheet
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
        return await (_marked(visit, sheet) if sheet.student.is_released else _open(visit, sheet))
    except BadInput as error:
        visit.site.report(error.message)
        return ListedSet(sheet, say("state-unknown"))


async def _open(visit: Visit, sheet: OwnSheet) -> ListedSet:
    senders = await asyncio.to_thread(lambda: sheet.served.senders.value)
    standing = await SheetStanding.of(sheet)
    standing = structs.replace(standing, has_other_work=sheet.student.id in senders)
    is_done = standing.is_all_in or sheet.student.is_excused
    return ListedSet(sheet, standing.summary(visit.time), is_done)


async def _marked(visit: Visit, sheet: OwnSheet) -> ListedSet:
    marks, queries = await sheet.marks(), await sheet.queries()
    brief = await visit.allowance.work(lambda: marks.in_brief(sheet.student))
    settled = replies(queries, marks.decisions)
    answered = dict.fromkeys(query.question for query in queries if query.ref in settled)
    news = say("queries-answered", questions=", ".join(answered)) if answered else None
    return ListedSet(sheet, together(brief.score, news, separator=" · "), is_done=True)
