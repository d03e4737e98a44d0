"""We replace only what we wrote and nobody has changed. The rest stays, or is copied to `kept/`."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from exercises.classroom import say, stored
from exercises.files import named
from exercises.saving import replacing, write_file
from grader.errors import BadInput
from grader.text.messages import Phrase, some

RECORD = ".written.json"
MOST_NAMED = 8


class Written(stored.Stored, kw_only=True, tag="written"):
    """By each file's name below this one's folder, a digest of what we last had to say in it."""

    digests: dict[str, str] = {}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def names_below(folder: Path, but: tuple[str, ...] = ()) -> Iterator[str]:
    """Each file's, such as `feedback/0101.txt`, in the same spelling on every system.

    Those that begin as one in `but` does are left out.
    """
    for parent, folders, files in os.walk(folder):
        within = f"{Path(parent).relative_to(folder).as_posix()}/".removeprefix("./")
        folders[:] = [name for name in folders if not f"{within}{name}/".startswith(but)]
        names = (os.fsencode(within + name).decode() for name in files)
        yield from (name for name in names if not name.startswith(but))


class Keeper:
    """Stands between a draft and the folder whose files it is to replace."""

    def __init__(self, set_folder: Path, subfolder: str = "") -> None:
        self._folder, self._set_folder = set_folder / subfolder, set_folder
        self.written: dict[str, str] = {}
        self.drafted: dict[str, str] = {}
        """Digests of files in the draft, where its writer has them. These are not read back."""
        self.notes: list[Phrase] = []
        # Without a record every file may be someone's work, so nothing is lost with it.
        with suppress(BadInput):
            self.written = stored.load(self._folder / RECORD, Written).digests

    def is_untouched(self, name: str) -> bool:
        return self._found(name) == self.written.get(name)

    def as_written(self, name: str) -> bytes:
        """What we last wrote in the file, or nothing if it is gone or someone has changed it."""
        is_there = name in self.written and self.is_untouched(name)
        return named(self._folder, name).read_bytes() if is_there else b""

    def protect(self, draft: Path, *, is_whole: bool = False) -> set[str]:
        """Make it safe to move the draft in, and give the names of the files that may then go.

        A changed file stays where it is, and leaves the draft, while we have nothing new to say
        in it. A draft that `is_whole` also does away with those of our files that it lacks.
        """
        fresh = {
            name: self.drafted.get(name) or digest(named(draft, name).read_bytes())
            for name in names_below(draft)
        }
        names = {*fresh, *(self.written if is_whole else ())}
        changed = {
            name: found
            for name in (sorted(names) if self._folder.exists() else ())
            if (found := self._found(name))
            and found not in (fresh.get(name), self.written.get(name))
        }
        left = [name for name in changed if name in fresh and fresh[name] == self.written.get(name)]
        for name in left:
            named(draft, name).unlink()
            del changed[name]
        self._copy_aside(changed)
        self._note("left-as-edited", left, self._folder)
        digests = fresh if is_whole else self.written | fresh
        write_file(draft / RECORD, stored.encode(Written(digests=dict(sorted(digests.items())))))
        return {RECORD, *names} - {*left}

    def _found(self, name: str) -> str | None:
        try:
            return digest(named(self._folder, name).read_bytes())
        except FileNotFoundError:
            return None

    def _copy_aside(self, changed: Mapping[str, str]) -> None:
        """The folder is named after what it holds, so a run that is tried again adds no other."""
        label = f"{date.today()}-{digest(repr(changed).encode())[:8]}"
        kept = self._set_folder / "kept" / label
        for name in changed:
            copy = named(kept, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            with replacing(copy) as draft:
                shutil.copyfile(named(self._folder, name), draft)
        self._note("kept-edited", [name for name in changed if name in self.written], kept)
        self._note("kept-unrecorded", [name for name in changed if name not in self.written], kept)

    def _note(self, message: str, names: Sequence[str], folder: Path) -> None:
        if names:
            tables_first = sorted(names, key=lambda name: "/" in name)
            self.notes.append(say(message, folder=folder, files=some(tables_first, MOST_NAMED)))
