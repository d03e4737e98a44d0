"""What is where in a course's folder."""

import os
import re
import unicodedata
from pathlib import Path

from exercises.classroom.problem_set import SET_FILE

SETTINGS_FILE = "course.toml"
MEMBERS_FILE = "members.json"
LINKS_FILE = "links.json"
MARKED = ".marked"
RESULTS = "results"
OWN_FOLDERS = (RESULTS, "kept")


def is_course(folder: Path) -> bool:
    return (folder / SETTINGS_FILE).is_file()


def set_folders(folder: Path) -> list[Path]:
    """By name, with `week2` before `week10`. A hidden folder is a draft."""
    found = (path.parent for path in folder.glob(f"*/{SET_FILE}"))
    return sorted((path for path in found if not path.name.startswith(".")), key=_in_number_order)


def _in_number_order(path: Path) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), path.name)


def name_of(folder: Path) -> str:
    """As `course.toml` has it, whatever the locale, and though a Mac may store Hangul in pieces."""
    name = os.fsencode(in_full(folder).name).decode(errors="replace")
    return unicodedata.normalize("NFC", name)


def in_full(folder: Path) -> Path:
    """With a name and a parent, even if given as `.`. A link stays in the folder that holds it."""
    return Path(os.path.abspath(folder))  # noqa: PTH100
