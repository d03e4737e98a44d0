"""Whose row is this? Where its marks of identity disagree, nobody's."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from grader.batch import say
from grader.batch.intake.columns import tidy
from grader.batch.intake.submission import Who
from grader.batch.problem_set import Student
from grader.errors import BadInput

_ALIKE = 0.6


class Match(Struct, frozen=True):
    suspects: tuple[Student, ...]
    """The one student whose it is or, with a doubt, all whom it points to."""
    doubt: str | None = None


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

    def named_by(self, fields: dict[str, str], *loose_texts: str) -> Who:
        """For a typed file: its own fields, or else an id or name in its heading or file name."""
        for text in loose_texts:
            if fields:
                break
            words = re.findall(r"[^\W_]+", tidy(text))
            spans = [words[n : n + size] for size in (3, 2, 1) for n in range(len(words))]
            found = {
                "id": (j for s in spans for j in ("-".join(s), "_".join(s)) if j in self.students),
                "code": ("-".join(s) for s in spans if self.knows_code("".join(s))),
                "name": (" ".join(s) for s in spans if self._find("name", "".join(s).casefold())),
            }
            fields = {field: first for field, texts in found.items() if (first := next(texts, ""))}
        return Who(**fields)

    def _find(self, field: str, key: str) -> set[str]:
        return self._ids.get((field, key), set()) if key else set()

    def _match(self, who: Who) -> Match:
        by_id = self._find("id", _id_key(who.id)) or self._find("email", who.id.casefold())
        if len(by_id) > 1 and who.id.startswith("0") and who.id in by_id:
            by_id = {who.id}
        by_code = self._find("code", _code_key(who.code))
        by_email = self._find("email", who.email.casefold())
        by_name = set[str]().union(*(self._find("name", key) for key in _name_keys(who.name)))
        proofs = [found for found in (by_id, by_code, by_email) if found]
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
        return self._result(agreed, None)

    def _result(self, ids: set[str], doubt: str | None) -> Match:
        return Match(tuple(self.students[id] for id in sorted(ids)), doubt)


def _resembles(given: str, listed: str) -> bool:
    """A short form, a slip of the pen, or another script, which cannot be compared."""
    one, other = "".join(_name_words(given)), "".join(_name_words(listed))
    if not other or one.isascii() != other.isascii() or one in other or other in one:
        return True
    return difflib.SequenceMatcher(None, one, other).ratio() >= _ALIKE
