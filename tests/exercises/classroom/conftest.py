import pytest

from tests.classroom import Week


@pytest.fixture
def week(ssaem):
    return Week(ssaem)
