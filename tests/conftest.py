import gc
import json

import pytest
from hypothesis import settings

from tutor_tui.cli.main import invoke

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Thousands of collected tests are no garbage, and are not looked through again and again."""
    gc.freeze()
    gc.set_threshold(100_000, 10)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees the settings or the locale of whoever runs it."""
    monkeypatch.setenv("SSAEM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


class Result:
    def __init__(self, code, captured):
        self.code, self.out, self.err = code, captured.out, captured.err

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def ssaem(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *args: Result(invoke([str(arg) for arg in args]), capsys.readouterr())
