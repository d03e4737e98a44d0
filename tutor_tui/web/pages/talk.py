"""The conversation with the teacher, after release."""

from collections.abc import Callable
from functools import cached_property
from http import HTTPStatus

from starlette.responses import JSONResponse, Response

from grader.maths.limits import MAX_LENGTH
from grader.text.messages import Phrase
from tutor_tui.teaching.live_reading import reading_in_talk
from tutor_tui.teaching.typed import move_for, typed_command
from tutor_tui.web import say
from tutor_tui.web.conversations import Played
from tutor_tui.web.declining import Declined
from tutor_tui.web.tutoring import Purpose, Tutorial
from tutor_tui.web.visit import Visit

_AFRESH = "new_variant"


class TalkPage:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._sheet = visit, visit.released_sheet()
        self._purpose = visit.request.path_params["purpose"]
        self._number: int = visit.request.path_params["problem"]
        self._missed: dict[int, dict[str, str]] = {}
        is_a_problem = 1 <= self._number <= len(self._sheet.problem_set.problems)
        if not (is_a_problem and self._purpose in {*Purpose}):
            raise Declined(HTTPStatus.NOT_FOUND, "no-such-page")

    @cached_property
    def tutorial(self) -> Tutorial:
        return Tutorial(self._visit, self._sheet, self._number - 1, Purpose(self._purpose))

    async def respond(self, turn: Callable[[Played], Response]) -> Response:
        marks = await self._sheet.marks()

        def job() -> Response:
            self._visit.allowance.require_time()
            self._missed = marks.in_brief(self._sheet.student).missed
            return turn(self.tutorial.resume() or self._begin())

        return await self._visit.allowance.work(job)

    def _begin(self) -> Played:
        return self.tutorial.begin(self._missed.get(self._number - 1, {}))

    def shown(self, played: Played, unsent: Phrase | None = None) -> Response:
        """`unsent` says why their line was not taken. It is then back in its box."""
        later = (problem + 1 for problem in self._missed)
        return self._visit.page(
            "talk",
            HTTPStatus.CONFLICT if unsent else HTTPStatus.OK,
            tutorial=self.tutorial,
            dialogue=played.dialogue,
            turn=_turn_of(played),
            notice=unsent,
            text=self._visit.form.get("text", "") if unsent else "",
            next_miss=next((number for number in later if number > self._number), None),
        )

    def take(self, played: Played) -> Response:
        form = self._visit.form
        text = form.get("text", "")
        command = form.get("command") or typed_command(text)
        move = move_for(text, played.dialogue, command)
        if len(text) > MAX_LENGTH:
            return self.shown(played, say("line-too-long", most=f"{MAX_LENGTH:,}"))
        if form.get("turn", _turn_of(played)) != _turn_of(played):
            # It was sent twice, or else from a window that has not seen the latest reply.
            if played.script.moves[-1:] != [move] and command != _AFRESH:
                return self.shown(played, say("talk-moved-on"))
        elif command == _AFRESH:
            self._begin()
        elif move and played.dialogue.coaching:
            self.tutorial.play(played, move)
        return self._visit.redirect(self._sheet.served.name, self._purpose, self._number, to="say")


async def show(visit: Visit) -> Response:
    page = TalkPage(visit)
    return await page.respond(page.shown)


async def play(visit: Visit) -> Response:
    page = TalkPage(visit)
    return await page.respond(page.take)


async def read(visit: Visit) -> Response:
    page, text = TalkPage(visit), visit.form.get("text", "")

    def reading() -> Response:
        visit.allowance.require_time()
        played = page.tutorial.in_memory()
        coaching = played.dialogue.coaching if played and text else None
        seen = reading_in_talk(coaching.key.kind, text) if coaching else None
        says = seen.phrase.text(visit.lang) if seen else ""
        return JSONResponse(
            {"text": {"says": says, "is_doubtful": bool(seen and not seen.is_readable)}}
        )

    return await visit.allowance.work(reading, length=len(text))


def _turn_of(played: Played) -> str:
    """Which conversation it is, and how far it has come."""
    return f"{played.script.id}-{len(played.script.moves)}"
