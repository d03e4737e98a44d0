"""`links.json`: each student's secret, which is all that they need to reach their work."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

from exercises.classroom import stored
from exercises.classroom.course import layout, say
from exercises.classroom.course.members import Members, listed
from grader import BadInput
from grader.text.messages import Phrase

_SECRET_BYTES = 16


class Links(stored.Stored, kw_only=True, tag="links"):
    url: str = ""
    """At which students reach the server."""
    tokens: dict[str, str] = {}
    """By the id of a member."""

    @classmethod
    def of(cls, course_folder: Path) -> "Links":
        path = course_folder / layout.LINKS_FILE
        return stored.load(path, cls) if path.exists() else cls()

    def link(self, member_id: str) -> str:
        return f"{self.url}/s/{self.tokens[member_id]}"

    def lacking(self, members: Members) -> list[Phrase]:
        """A note on those who have none, if there are any."""
        without = [member for member in members.enrolled if member.id not in self.tokens]
        return [say("links-lacking", students=listed(without))] if without else []

    def issue(self, member_ids: Iterable[str]) -> None:
        """Whatever link they had stops working. In hex, no mail program clips or restyles it."""
        self.tokens |= {id: secrets.token_hex(_SECRET_BYTES) for id in member_ids}


def server_address(text: str) -> str:
    """
    >>> server_address("https://maths.example.edu/stats/")
    'https://maths.example.edu/stats'
    """
    try:
        parts = urlsplit(text.strip())
        is_reachable = parts.hostname not in {None, "0.0.0.0", "::"} and parts.port != 0
    except ValueError:
        raise BadInput(say("bad-url", url=text)) from None
    has_extras = parts.query or parts.fragment or len(text.split()) > 1
    if parts.scheme not in {"http", "https"} or not is_reachable or has_extras:
        raise BadInput(say("bad-url", url=text))
    return parts.geturl().rstrip("/")
