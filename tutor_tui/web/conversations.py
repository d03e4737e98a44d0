"""`conversations.sqlite`: each conversation's numbers and moves, from which it is played again."""

import secrets
import threading
from collections import OrderedDict
from pathlib import Path

from msgspec import Struct, field, json

from exercises.classroom.online.database import Database
from tutor_tui.teaching.dialogue import Dialogue, Move
from tutor_tui.web.clerk import Clerk

CONVERSATIONS_FILE = "conversations.sqlite"
_KEPT_IN_MEMORY = 300


class Script(Struct):
    numbers: dict[str, str]
    missed: dict[str, str] = {}
    """By part, what was written on the sheet."""
    moves: list[Move] = []
    id: str = field(default_factory=lambda: secrets.token_hex(4))


class Scripts(Database):
    tables = ("CREATE TABLE scripts (name TEXT PRIMARY KEY, script TEXT)",)

    def named(self, name: str) -> Script | None:
        row = self._sql("SELECT script FROM scripts WHERE name = ?", [name]).fetchone()
        return json.decode(row[0], type=Script) if row else None

    def keep(self, name: str, script: Script) -> None:
        row = name, json.encode(script).decode()
        self._sql("INSERT OR REPLACE INTO scripts VALUES (?, ?)", row)


class Played(Struct):
    script: Script
    dialogue: Dialogue


class Conversations:
    """For threads that may wait. Those used last stay in memory, and need no replaying."""

    def __init__(self, course_folder: Path) -> None:
        self._clerk = Clerk(Scripts, course_folder / CONVERSATIONS_FILE)
        self._recent: OrderedDict[str, Played] = OrderedDict()
        self._turn = threading.Lock()

    def script(self, name: str) -> Script | None:
        return self._clerk.submit(lambda scripts: scripts.named(name)).result()

    def recent(self, name: str) -> Played | None:
        return self._recent.get(name)

    def remember(self, name: str, played: Played) -> None:
        with self._turn:
            self._recent[name] = played
            self._recent.move_to_end(name)
            if len(self._recent) > _KEPT_IN_MEMORY:
                self._recent.popitem(last=False)

    def keep(self, name: str, played: Played) -> None:
        """What is in memory never runs ahead of the disk."""
        with self._turn:
            self._recent.pop(name, None)
        self._clerk.submit(lambda scripts: scripts.keep(name, played.script)).result()
        self.remember(name, played)
