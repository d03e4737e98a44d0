"""The student's data folder, and the few choices that are remembered in it."""

import locale
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from grader import Lang
from grader.files import replace_file

FORMAT = 1


def home() -> Path:
    if chosen := os.environ.get("SSAEM_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path  # noqa: PLC0415 - kept off the start-up path

    return user_data_path("ssaem", appauthor=False)


class Settings(msgspec.Struct):
    format: int = FORMAT
    lang: Lang | None = None
    light: bool = False

    @classmethod
    def load(cls) -> "Settings":
        try:
            return msgspec.json.decode((home() / "settings.json").read_bytes(), type=cls)
        except (OSError, msgspec.DecodeError):
            return cls()

    def save(self) -> None:
        """A choice that cannot be saved still holds until the tutor closes."""
        if self.format <= FORMAT:
            with suppress(OSError):
                home().mkdir(parents=True, exist_ok=True)
                replace_file(home() / "settings.json", msgspec.json.encode(self))


def usual_language() -> Lang:
    """The saved choice, or else the locale's."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    system = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return Settings.load().lang or ("ko" if system.lower().startswith(("ko_", "korean")) else "en")
