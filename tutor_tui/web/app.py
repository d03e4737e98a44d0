"""The addresses, and what every request passes through."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus
from pathlib import Path
from typing import TypeAlias

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from exercises.document.html import stylesheet
from grader import BadInput
from tutor_tui.web.declining import Declined
from tutor_tui.web.pages import handing_in, home, marks, sheet, talk
from tutor_tui.web.rendering import rendered
from tutor_tui.web.site import Site
from tutor_tui.web.visit import Visit, chosen_language, way_to_the_root

Handler: TypeAlias = Callable[[Visit], Awaitable[Response]]

MAX_REQUEST_BYTES = 1_000_000
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self';"
    " img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-robots-tag", b"noindex"),
]


async def _set_page(visit: Visit) -> Response:
    is_released = visit.sheet().student.is_released
    return await (marks.show if is_released else sheet.show)(visit)


_PAGES: list[tuple[str, str, Handler]] = [
    ("GET", "", home.show),
    ("GET", "/", home.show),
    ("GET", "/{set}", _set_page),
    ("POST", "/{set}", handing_in.hand_in),
    ("POST", "/{set}/read", sheet.read),
    ("POST", "/{set}/save", handing_in.save),
    ("GET", "/{set}/receipt", sheet.receipt),
    ("POST", "/{set}/query", marks.query),
    ("GET", "/{set}/{purpose}/{problem:int}", talk.show),
    ("POST", "/{set}/{purpose}/{problem:int}", talk.play),
    ("POST", "/{set}/{purpose}/{problem:int}/read", talk.read),
]


def application(site: Site) -> ASGIApp:
    def refused(request: Request, error: Exception) -> Response:
        return _refusal_page(request, site, _as_a_refusal(error, site))

    documents = stylesheet()
    routes = [
        *(Route(f"/s/{{token}}{path}", _admitted(site, h), methods=[m]) for m, path, h in _PAGES),
        Route("/static/document.css", lambda _: Response(documents, media_type="text/css")),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    errors = Declined, HTTPException, BadInput, ClientDisconnect, Exception
    app = Starlette(
        routes=routes,
        exception_handlers=dict.fromkeys(errors, refused),
        max_body_size=MAX_REQUEST_BYTES,
    )
    # Its redirect would name this server, and not the proxy.
    app.router.redirect_slashes = False
    return _with_our_headers(app)


def _admitted(site: Site, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        course, member = site.admitting(request.path_params["token"])
        if not member:
            raise Declined(HTTPStatus.NOT_FOUND, "no-such-link")
        if member.is_dropped:
            raise Declined(HTTPStatus.FORBIDDEN, "not-enrolled")
        visit = request.state.visit = Visit(request, site, course, member)
        visit.allowance.admit(endpoint)
        if request.method == "POST":
            await visit.receive()
        return await handler(visit)

    return endpoint


def _as_a_refusal(error: Exception, site: Site) -> Declined:
    """What went wrong inside may quote a key, and so only the instructor hears it."""
    if isinstance(error, Declined):
        return error
    if isinstance(error, HTTPException):
        return Declined(HTTPStatus(error.status_code), "use-your-link")
    if isinstance(error, BadInput):
        site.report(error.message)
    return Declined(HTTPStatus.SERVICE_UNAVAILABLE, "our-trouble")


def _refusal_page(request: Request, site: Site, refusal: Declined) -> Response:
    visit: Visit | None = getattr(request.state, "visit", None)
    lang = visit.lang if visit else chosen_language(request) or site.language
    if request.headers.get("accept") == "application/json":
        return JSONResponse({"says": refusal.message.text(lang)}, refusal.status)
    fields = {"visit": visit, "root": way_to_the_root(request), "message": refusal.message}
    return HTMLResponse(rendered("refusal", lang, **fields), refusal.status)


def _with_our_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        # A shared computer must keep no copy of a student's page.
        keeping = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", keeping)]
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped
