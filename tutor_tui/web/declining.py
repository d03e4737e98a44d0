"""A request that is turned down, with what a student is told."""

from http import HTTPStatus

from tutor_tui.web import say


class Declined(Exception):
    def __init__(self, status: HTTPStatus, key: str, **fields: object) -> None:
        self.status, self.message = status, say(key, **fields)
