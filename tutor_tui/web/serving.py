"""Starts the server, and tells the instructor what they need to know."""

import gc
import ipaddress
import socket
import sys
from contextlib import suppress
from pathlib import Path

import uvicorn

from exercises.classroom.course.course import Course
from exercises.classroom.folders import held
from grader import BadInput
from tutor_tui.web import say
from tutor_tui.web.app import application
from tutor_tui.web.site import Site
from tutor_tui.web.watching import Report

_WAITING_CONNECTIONS = 4_096
_OPEN_FILES = 10_000
_IDLE_SECONDS = 60
_CLOSING_SECONDS = 5
_SWITCH_SECONDS = 0.0002


def serve(folder: Path, host: str, port: int, report: Report) -> None:
    """Until Ctrl+C."""
    course, site = Course.open(folder), Site(folder, report)
    only_server = held(folder / ".serving.lock", folder, say("already-served", path=folder))
    with only_server, _listening(host, port) as listener:
        address, port = listener.getsockname()[:2]
        url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        report(say("serving", title=course.settings.title, url=url, sets=len(site.sets())))
        report(say("on-loopback" if ipaddress.ip_address(address).is_loopback else "on-network"))
        for note in site.links.lacking(course.members):
            report(note)
        _make_room_for_a_class()
        config = uvicorn.Config(
            application(site),
            # A request's address holds a student's link, and so none is logged.
            access_log=False,
            log_level="error",
            server_header=False,
            proxy_headers=False,
            lifespan="off",
            ws="none",
            backlog=_WAITING_CONNECTIONS,
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=_CLOSING_SECONDS,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise BadInput(say("cannot-listen", host=host, port=port, cause=cause)) from None


def _make_room_for_a_class() -> None:
    # While a thread calculates, every request waits this long several times over.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # A variant is a cycle, and so is freed only by a collection. But each one is a pause for all.
    gc.freeze()
    gc.set_threshold(50_000, 3, 5)
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        # Each connection is an open file, and macOS allows 256 unless asked for more.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
