"""Whose row is this? Where its marks of identity disagree, nobody's."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from exercises.classroom.intake import say
from exercises.classroom.intake.submission import Who
from exercises.classroom.problem_set import Student
from exercises.classroom.tables.columns import tidy
from grader.errors import BadInput

_ALIKE = 0.7


class Match(Struct, frozen=True):
    suspects: tuple[Student, ...]
    """The one student whose it is or, with a doubt, all whom it points to."""
    doubt: str | None = None
    is_loose: bool = False
    """Only the id fits. That is not enough to supersede a row under another name."""


def _id_key(id: str) -> str:
    """Spreadsheets drop leading zeros, and may add `.0` or thousands separators."""
    id = id.casefold().replace(" ", "")
    return re.sub(r"^0+(?=.)|\.0+$|,", "", id) if re.fullmatch(r"[\d,]+(\.0+)?", id) else id


def _code_key(code: str) -> str:
    return re.sub(r"[\W_]", "", code).upper()


def _name_words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())


def _name_keys(name: str) -> set[str]:
    """With or without spaces, and with the family name at either end."""
    words = _name_words(name)
    return {"".join(words[turn:] + words[:turn]) for turn in range(min(len(words), 6))}


class ClassIndex:
    def __init__(self, students: Iterable[Student]) -> None:
        self.students = {student.id: student for student in students}
        self._ids: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for id, student in self.students.items():
            keys = [("id", _id_key(id)), ("code", _code_key(student.code))]
            keys += [("email", student.email.casefold())]
            for key in (*keys, *(("name", key) for key in _name_keys(student.name))):
                self._ids[key].add(id)
        self.match = cache(self._match)

    def student(self, id: str) -> Student:
        """The one whom the instructor names on the command line."""
        found = {id} if id in self.students else self._find("id", _id_key(tidy(id)))
        if len(found) != 1:
            raise BadInput(say("no-such-student", id=id))
        return self.students[min(found)]

    def knows_code(self, code: str) -> bool:
        return bool(self._find("code", _code_key(code)))

    def has_id(self, id: str) -> bool:
        return bool(self._find("id", _id_key(id)))

    def named_by(self, fields: dict[str, str], loose_lines: list[str], file_name: str) -> Who:
        """For a file that is no table: by its fields, a line that names someone, and its name."""
        for line in loose_lines:
            id, name = self._mentions(line)
            is_only_a_name = _name_words(name) == _name_words(line.replace(id, ""))
            if not fields and (id or (name and is_only_a_name)):
                fields = {"id": id, "name": name}
        id, name = self._mentions(file_name)
        return Who(**fields, filed_as=id or name)

    def _mentions(self, text: str) -> tuple[str, str]:
        """The first id, exactly as it is listed, and the first name that stand in the text."""
        words = re.findall(r"[^\W_]+", tidy(text))
        spans = [words[n : n + size] for size in (3, 2, 1) for n in range(len(words))]
        ids = (id for s in spans for id in ("-".join(s), "_".join(s)) if id in self.students)
        names = (" ".join(s) for s in spans if self._find("name", "".join(s).casefold()))
        return next(ids, ""), next(names, "")

    def _named(self, name: str) -> set[str]:
        return set[str]().union(*(self._find("name", key) for key in _name_keys(name)))

    def _find(self, field: str, key: str) -> set[str]:
        return self._ids.get((field, key), set()) if key else set()

    def _match(self, who: Who) -> Match:
        by_id = self._find("id", _id_key(who.id)) or self._find("email", who.id.casefold())
        if len(by_id) > 1 and who.id.startswith("0") and who.id in by_id:
            by_id = {who.id}
        by_code = self._find("code", _code_key(who.code))
        by_email = self._find("email", who.email.casefold())
        # A column headed "student" may hold ids.
        by_name = self._named(who.name) or self._find("id", _id_key(who.name))
        by_file = {who.filed_as} if who.filed_as in self.students else self._named(who.filed_as)
        proofs = [found for found in (by_id, by_code, by_email, by_file) if found]
        pointers = [*proofs, by_name] if by_name else proofs
        agreed = set.intersection(*pointers) if pointers else set()
        if len(agreed) != 1:
            doubt = "namesakes" if agreed else "conflict" if pointers else "unknown-student"
            # A common name says too little to hold up everyone who has it.
            return self._result(
                agreed or set().union(*proofs, by_name if len(by_name) == 1 else ()), doubt
            )
        if who.code and not by_code:
            return self._result(agreed, "unknown-code")
        if who.id and not proofs:
            return self._result(agreed, "unknown-id")
        is_stranger = who.name and not by_name and len(proofs) == 1 and not by_code and not by_email
        if is_stranger and not _resembles(who.name, self.students[min(agreed)].name):
            return self._result(agreed, "other-name")
        return Match((self.students[min(agreed)],), is_loose=bool(is_stranger))

    def _result(self, ids: set[str], doubt: str | None) -> Match:
        return Match(tuple(self.students[id] for id in sorted(ids)), doubt)


def _resembles(given: str, listed: str) -> bool:
    """A short form, a slip of the pen, or another script, which cannot be compared."""
    one, other = "".join(_name_words(given)), "".join(_name_words(listed))
    if not other or one.isascii() != other.isascii() or one in other or other in one:
        return True
    # One syllable makes a different Korean name.
    return one.isascii() and difflib.SequenceMatcher(None, one, other).ratio() >= _ALIKE
