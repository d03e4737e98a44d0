import pytest

from tests.classroom import Semester


@pytest.fixture
def term(ssaem):
    return Semester(ssaem)
