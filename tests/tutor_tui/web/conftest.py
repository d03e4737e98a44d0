import pytest

from tests.classroom import FUTURE
from tests.serving import ServedTerm, server_in_a_thread


@pytest.fixture
def term(ssaem):
    """A course that is being served. `reports` has what the server told its instructor."""
    term = ServedTerm(ssaem)
    term.reports = []
    with server_in_a_thread(term.name, term.reports) as url:
        term.open_at(url)
        with term.http:
            yield term


@pytest.fixture
def week(term):
    return term.week("week1", due=FUTURE)
