"""Sheet codes and file names."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

from exercises.classroom.problem_set import Person, Student

# No vowels, so that a code spells no word, and no digits, so that Excel leaves it alone.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_LONGEST_BYTES = 60


def code_for(*sources: object) -> str:
    digest = hashlib.sha256(repr(sources).encode()).digest()
    letters = "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:6])
    return f"{letters[:3]}-{letters[3:]}"


class Enrolment:
    """Gives each student a code and a file name that nobody else in the set has."""

    def __init__(self, secret: object, enrolled: Iterable[Student] = ()) -> None:
        self._secret = secret
        self._taken = {name for s in enrolled for name in (s.code, s.file_stem.casefold())}

    def enrol(self, person: Person, numbers: list[dict[str, str]]) -> Student:
        attempt = 0
        while (code := code_for(self._secret, person.id, attempt)) in self._taken:
            attempt += 1
        words = [word for word in map(_slug, (person.id, person.name)) if word]
        stem = "_".join(words)
        # A lone word could be one that Windows reserves, such as CON.
        if len(words) < 2 or stem.casefold() in self._taken:
            stem = "_".join([*words, code])
        self._taken |= {code, stem.casefold()}
        return Student(
            id=person.id,
            name=person.name,
            email=person.email,
            identity=person.identity,
            code=code,
            file_stem=stem,
            numbers=numbers,
        )


def _slug(text: str) -> str:
    words = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", text))
    return words.encode()[:_LONGEST_BYTES].decode(errors="ignore").strip("-")
