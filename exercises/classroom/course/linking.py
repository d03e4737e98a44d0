"""Gives the class their links: a table for one mail merge, and slips to print."""

import io
from collections.abc import Sequence
from pathlib import Path

import segno

from exercises.classroom import stored
from exercises.classroom.course import layout, pairing, say
from exercises.classroom.course.course import Course, running
from exercises.classroom.course.links import Links, server_address
from exercises.classroom.course.members import Member, listed
from exercises.classroom.folders import drafting, move_files
from exercises.classroom.keeping import Keeper
from exercises.classroom.making.compiling import PdfCompiler
from exercises.classroom.problem_set import Person
from exercises.classroom.tables.writing import write_csv
from exercises.saving import write_file
from grader import BadInput
from grader.text.messages import Phrase, printable

TABLE, SLIPS = "links.csv", "links.pdf"
_OWNER_ONLY = 0o600
_MOST_MISSING = 50


def write_links(folder: Path, url: str | None, replaced: Sequence[str] = ()) -> list[Phrase]:
    """Everyone keeps the link that they have, but for the `replaced`."""
    with running(folder) as course, drafting(folder / TABLE) as draft:
        links, enrolled = Links.of(folder), course.members.enrolled
        if not (url or links.url):
            raise BadInput(say("needs-url"))
        links.url = server_address(url) if url else links.url
        newcomers = [member for member in enrolled if member.id not in links.tokens]
        renewed = [*newcomers, *(_member(id, course) for id in replaced)]
        links.issue(member.id for member in renewed)
        rows = [(m.id, m.name, m.email, links.link(m.id)) for m in enrolled]
        write_csv(draft / TABLE, [("student_id", "name", "email", "link"), *rows])
        write_file(draft / SLIPS, _slips(course, links))
        keeper = Keeper(folder)
        names = sorted(keeper.protect(draft))
        write_file(draft / layout.LINKS_FILE, stored.encode(links))
        for file in draft.iterdir():
            file.chmod(_OWNER_ONLY)
        move_files([layout.LINKS_FILE, *names], draft, folder)
    written = say("links-written", count=len(rows), table=folder / TABLE, slips=folder / SLIPS)
    is_news = 0 < len(renewed) < len(rows)
    news = [say("links-new", count=len(renewed), students=listed(renewed))] * is_news
    return [written, *news, *keeper.notes]


def _member(id: str, course: Course) -> Member:
    found = pairing.paired([Person(id=id, name="")], course.members.everyone, pairing.WITH_IDS)
    if id not in found:
        raise BadInput(say("no-such-member", id=id))
    return found[id]


def _slips(course: Course, links: Links) -> bytes:
    lang = course.settings.language
    data = {
        "title": printable(course.settings.title),
        "slips": [
            {
                "who": printable(f"{member.name}  {member.id}".strip()),
                "link": links.link(member.id),
                "code": _qr_code(links.link(member.id)),
            }
            for member in course.members.enrolled
        ],
    }
    compiler = PdfCompiler("course/slips.typ", lang, {"advice": say("slip-advice").text(lang)})
    return compiler.start(data, _MOST_MISSING)()


def _qr_code(link: str) -> str:
    svg = io.BytesIO()
    segno.make_qr(link, error="m").save(svg, kind="svg", xmldecl=False)
    return svg.getvalue().decode()
