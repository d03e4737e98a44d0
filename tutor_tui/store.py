"""One student's data folder. Whatever keeps something for them is handed this."""

import hashlib
import locale
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from exercises.library import USUAL, Library
from exercises.saving import replace_file
from grader import Lang

FORMAT = 1
_WHERE = "folder.txt"


class Settings(msgspec.Struct):
    format: int = FORMAT
    lang: Lang | None = None
    light: bool = False
    library: str | None = None
    """A bundled one's name, or a folder."""


class Store:
    def __init__(self, folder: Path) -> None:
        self.progress = folder / "progress.sqlite"
        self.drafts = folder / "drafts"
        self._libraries = folder / "libraries"
        self._settings = folder / "settings.json"

    @classmethod
    def of_this_user(cls) -> "Store":
        if chosen := os.environ.get("SSAEM_HOME"):
            return cls(Path(chosen))
        from platformdirs import user_data_path  # noqa: PLC0415 - kept off the start-up path

        return cls(user_data_path("ssaem", appauthor=False))

    def for_library(self, library: Library) -> "Store":
        """Each library has progress of its own, which follows its folder if that is moved."""
        if library.is_bundled:
            return self if library.name == USUAL else Store(self._libraries / library.name)
        notes = sorted(self._libraries.glob(f"*/{_WHERE}"))
        places = {Path(os.fsdecode(note.read_bytes())): note.parent for note in notes}
        here = library.folder
        moved = (own for was, own in places.items() if was.name == here.name and not was.exists())
        fresh = self._libraries / hashlib.sha256(bytes(here)).hexdigest()[:12]
        folder = places.get(here) or next(moved, fresh)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            replace_file(folder / _WHERE, bytes(here))
        return Store(folder)

    def settings(self) -> Settings:
        try:
            return msgspec.json.decode(self._settings.read_bytes(), type=Settings)
        except (OSError, msgspec.DecodeError):
            return Settings()

    def remember(self, settings: Settings) -> None:
        """A choice that cannot be saved still holds until the tutor closes."""
        if settings.format <= FORMAT:
            with suppress(OSError):
                self._settings.parent.mkdir(parents=True, exist_ok=True)
                replace_file(self._settings, msgspec.json.encode(settings))

    def usual_language(self) -> Lang:
        """The saved choice, or else the locale's."""
        names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
        system = next(filter(None, names), None) or locale.getlocale()[0] or ""
        is_korean = system.lower().startswith(("ko_", "korean"))
        return self.settings().lang or ("ko" if is_korean else "en")
