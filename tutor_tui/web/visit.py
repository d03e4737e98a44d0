"""One request: whose it is, in which language, and the pages that answer it."""

import asyncio
from collections.abc import Mapping
from datetime import UTC, datetime
from http import HTTPStatus
from typing import TypeAlias
from urllib.parse import parse_qs, quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from exercises.classroom.course.course import Course
from exercises.classroom.course.members import Member
from grader.text.messages import LANGUAGES, Lang, printable
from tutor_tui.web.declining import Declined
from tutor_tui.web.own_sheet import OwnSheet
from tutor_tui.web.rendering import rendered
from tutor_tui.web.site import Site

Form: TypeAlias = Mapping[str, str]

LANGUAGE = "lang"
_FORM = "application/x-www-form-urlencoded"
_MOST_FIELDS = 5_000
_BYTES_TO_A_REQUEST = 20_000
_SENDING_SECONDS = 60
_A_YEAR = 365 * 86_400


def as_kept(text: str) -> str:
    """The same whether a form or a script sent it."""
    return printable(text).strip()


def chosen_language(request: Request) -> Lang | None:
    choices = request.query_params.get(LANGUAGE), request.cookies.get(LANGUAGE)
    return next((choice for choice in choices if choice in LANGUAGES), None)


def way_to_the_root(request: Request) -> str:
    """Every address is relative, so a proxy may serve the course under any name and path."""
    path: bytes = request.scope["raw_path"]
    return "../" * (path.count(b"/") - 1)


class Visit:
    def __init__(self, request: Request, site: Site, course: Course, member: Member) -> None:
        self.request, self.site, self.course, self.member = request, site, course, member
        self.lang = chosen_language(request) or course.settings.language
        self.allowance = site.allowances[member.id]
        self.form: Form = {}
        self.time = datetime.now(UTC)
        """By which the whole request was in."""

    async def receive(self) -> None:
        """Ticked boxes of one name become one text, such as `1, 3`."""
        if not self.request.headers.get("content-type", "").startswith(_FORM):
            raise Declined(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "not-understood")
        try:
            async with asyncio.timeout(_SENDING_SECONDS):
                body = await self.request.body()
            self.time = datetime.now(UTC)
            self.allowance.charge(self.request.scope["endpoint"], len(body) / _BYTES_TO_A_REQUEST)
            fields = parse_qs(body.decode(), keep_blank_values=True, max_num_fields=_MOST_FIELDS)
        except (ValueError, TimeoutError):
            raise Declined(HTTPStatus.BAD_REQUEST, "not-understood") from None
        self.form = {name: as_kept(", ".join(texts)) for name, texts in fields.items()}

    def sheet(self) -> OwnSheet:
        """Their own, in the set that the address names."""
        served = self.site.set_named(self.request.path_params["set"])
        sheet = OwnSheet.of(self.member, served) if served else None
        if not (sheet and sheet.is_shown):
            raise Declined(HTTPStatus.NOT_FOUND, "no-such-page")
        self.lang = chosen_language(self.request) or sheet.problem_set.lang
        return sheet

    def released_sheet(self) -> OwnSheet:
        """The one way to a page that may hold a key."""
        sheet = self.sheet()
        if not sheet.student.is_released:
            raise Declined(HTTPStatus.FORBIDDEN, "not-released")
        return sheet

    def url(self, *steps: object) -> str:
        """Of a page below their link."""
        path = (quote(str(step), safe="") for step in (self.request.path_params["token"], *steps))
        return f"{way_to_the_root(self.request)}s/{'/'.join(path)}"

    def page(self, name: str, status: HTTPStatus = HTTPStatus.OK, **fields: object) -> Response:
        root = way_to_the_root(self.request)
        response = HTMLResponse(rendered(name, self.lang, root=root, visit=self, **fields), status)
        if LANGUAGE in self.request.query_params:
            response.set_cookie(LANGUAGE, self.lang, max_age=_A_YEAR, httponly=True)
        return response

    def redirect(self, *steps: object, to: str = "") -> Response:
        return RedirectResponse(self.url(*steps) + (to and f"#{to}"), HTTPStatus.SEE_OTHER)
