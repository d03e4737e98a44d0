"""What can go wrong, by whose doing it is."""

from grader.text.messages import Catalogue, Phrase

say = Catalogue(__file__)


class Explained(Exception):
    """An error that can explain itself in either language."""

    def __init__(self, message: Phrase) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message.text("en")


class BadInput(Explained, ValueError):
    """A key, option or file that cannot be used. A student's answer never raises this."""


class Unreadable(Explained):
    """No single value can be read from a piece of maths."""


class NoValue(Unreadable):
    """The expression has no real value here."""


class Hole(NoValue):
    """A division by zero or the like, which a formula may have at isolated points."""


class PastLimit(Unreadable):
    """The expression is too long, too deep, too large or too much work."""
