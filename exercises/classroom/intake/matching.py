"""The class, by everything that may name one of its students."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from exercises.classroom.intake import say
from exercises.classroom.intake.resaving import id_key
from exercises.classroom.problem_set import Student
from exercises.classroom.tables.columns import COUNTER_RANK, Role, cell_at, meaning_of, tidy
from grader.errors import BadInput

_WORD = re.compile(r"[^\W_]+")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def name_keys(name: str) -> set[str]:
    """With or without spaces, and with the family name at either end.

    >>> sorted(name_keys("Quill, Ada"))
    ['adaquill', 'quillada']
    """
    words = words_of(name)
    return {"".join(words[turn:] + words[:turn]) for turn in range(min(len(words), 6))}


def is_lms_id(header: str) -> bool:
    """A bare `ID` beside other ids is the LMS's own number for the student."""
    return tidy(header).casefold() == "id"


def _code_key(code: str) -> str:
    return "".join(words_of(code))


class ClassIndex:
    """Each search gives the ids of all whom the text fits."""

    def __init__(self, students: Iterable[Student], identity_headers: Sequence[str] = ()) -> None:
        self.students = {student.id: student for student in students}
        self._headers = identity_headers
        self._fields = [*_other_fields(identity_headers)]
        self._ids: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for student in self.students.values():
            for key in self._keys(student):
                self._ids[key].add(student.id)
        self.has_names = any(student.name for student in self.students.values())

    def _keys(self, student: Student) -> Iterator[tuple[str, str]]:
        yield "id", id_key(student.id)
        yield "code", _code_key(student.code)
        yield "email", student.email.casefold()
        yield from (("name", key) for key in name_keys(student.name))
        for place, field in self._fields:
            if (cell := cell_at(student.identity, place)) and cell != student.id:
                yield ("email", cell.casefold()) if "@" in cell else (field, id_key(cell))

    def student(self, id: str) -> Student:
        """The one whom the instructor names on the command line."""
        found = {id} if id in self.students else self._find("id", id_key(tidy(id)))
        if len(found) != 1:
            raise BadInput(say("no-such-student", id=id))
        return self.students[min(found)]

    def has_id(self, id: str) -> bool:
        return bool(self._find("id", id_key(id)))

    def is_id_column(self, header: str) -> bool:
        """Whether the roster gave the students' ids under this header."""
        first = next(iter(self.students.values()))
        return (tidy(header), first.id) in zip(self._headers, first.identity, strict=False)

    def by_id(self, id: str) -> frozenset[str]:
        """The id, or else another of the roster's ids and logins."""
        if id.startswith("0") and id in self.students:
            return frozenset({id})
        return self._find("id", id_key(id)) or self.by_login(id) or self.by_lms_id(id)

    def by_login(self, login: str) -> frozenset[str]:
        return self._find("login", id_key(login))

    def by_lms_id(self, id: str) -> frozenset[str]:
        return self._find("lms", id_key(id))

    def by_code(self, code: str) -> frozenset[str]:
        return self._find("code", code and _code_key(code))

    def by_email(self, email: str) -> frozenset[str]:
        return self._find("email", email.casefold())

    def by_name(self, name: str) -> frozenset[str]:
        return frozenset[str]().union(*(self._find("name", key) for key in name_keys(name)))

    def by_name_key(self, key: str) -> frozenset[str]:
        return self._find("name", key)

    def _find(self, field: str, key: str) -> frozenset[str]:
        return frozenset(self._ids.get((field, key), ()) if key else ())


def _other_fields(headers: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The roster's columns of ids, logins and emails. One that counts its rows names nobody."""
    for place, header in enumerate(headers):
        role, rank = meaning_of(header) or (None, 0)
        if role is Role.EMAIL or (role is Role.ID and rank < COUNTER_RANK):
            yield place, "lms" if is_lms_id(header) else "login"
