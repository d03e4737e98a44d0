"""Whose submission is this? Every claim on it is gathered, and where they disagree, nobody's."""

import difflib
from collections.abc import Iterable

from msgspec import Struct

from exercises.classroom.intake.matching import ClassIndex, name_keys, words_of
from exercises.classroom.intake.submission import IdentityClaim, Sureness, Who
from exercises.classroom.problem_set import Student

_ALIKE = 0.7
_NO_CLAIM = IdentityClaim("", frozenset(), Sureness.NAME)


class Match(Struct, frozen=True, gc=False):
    suspects: tuple[Student, ...]
    """The one student whose it is or, with a doubt, all whom it points to."""
    doubt: str | None = None
    sureness: Sureness = Sureness.NAME
    unlisted_name: str = ""
    """Such as the student's own in another script, which cannot be told from a stranger's."""
    unlisted_email: str = ""

    def doubt_beside(self, earlier: "Match") -> str | None:
        """Why this may not replace the answers of an earlier submission, if it is less sure."""
        if self.sureness is Sureness.OWN:
            return None
        if self.unlisted_name not in {"", earlier.unlisted_name}:
            return "other-name"
        has_an_email = earlier.unlisted_email or any(student.email for student in self.suspects)
        is_another_email = has_an_email and self.unlisted_email not in {"", earlier.unlisted_email}
        return "less-sure" if is_another_email or self.sureness < earlier.sureness else None


def identify(who: Who, index: ClassIndex) -> Match:
    id = IdentityClaim(who.id, index.by_id(who.id), Sureness.ID)
    if "@" in who.id:
        id = _claim_of(who.id, index)
    code = IdentityClaim(who.code, index.by_code(who.code), Sureness.OWN)
    # A column headed "student" may hold ids.
    name = _claim_of(who.name, index)
    further = [_claim_of(text, index) for text in (who.email, *who.others) if text]
    claims = [id, code, name, *further, *who.filed_as]
    pointers = [claim for claim in claims if claim.students]
    agreed = frozenset.intersection(*(c.students for c in pointers)) if pointers else frozenset()
    if len(agreed) != 1:
        doubt = "namesakes" if agreed else "conflict" if pointers else "unknown-student"
        return Match(_students(agreed or _pointed_to(pointers), index), doubt)
    suspects, sureness = _students(agreed, index), max(claim.sureness for claim in pointers)
    if code.text and not code.students:
        return Match(suspects, "unknown-code")
    if id.text and not id.students and sureness is Sureness.NAME and not who.filed_as:
        return Match(suspects, "unknown-id")
    # A code or an email outweighs a nickname, but not the LMS's word on who sent the file.
    names = [*who.filed_as, name] if sureness < Sureness.OWN else who.filed_as
    unlisted = [claim.text for claim in names if claim.text and not claim.students]
    if not all(_resembles(text, suspects[0].name) for text in unlisted):
        return Match(suspects, "other-name")
    emails = (c.text.casefold() for c in (id, *further) if "@" in c.text and not c.students)
    unlisted_name = min(name_keys(" ".join(unlisted)), default="") if unlisted else ""
    return Match(suspects, None, sureness, unlisted_name, next(emails, ""))


def _claim_of(text: str, index: ClassIndex) -> IdentityClaim:
    """Of a text that may be an email, a code, a name or an id."""
    if not text:
        return _NO_CLAIM
    if "@" in text:
        return IdentityClaim(text, index.by_email(text) or index.by_id(text), Sureness.OWN)
    if named := index.by_name(text):
        return IdentityClaim(text, named, Sureness.NAME)
    if coded := index.by_code(text):
        return IdentityClaim(text, coded, Sureness.OWN)
    return IdentityClaim(text, index.by_id(text), Sureness.ID)


def _pointed_to(claims: Iterable[IdentityClaim]) -> set[str]:
    """A common name says too little to hold up everyone who has it."""
    telling = (c for c in claims if c.sureness > Sureness.NAME or len(c.students) == 1)
    return {id for claim in telling for id in claim.students}


def _students(ids: Iterable[str], index: ClassIndex) -> tuple[Student, ...]:
    return tuple(index.students[id] for id in sorted(ids))


def _resembles(given: str, listed: str) -> bool:
    """A short form, a slip of the pen, or another script, which cannot be compared.

    >>> _resembles("Ada Quil", "Quill, Ada"), _resembles("이바람", "이바다")
    (True, False)
    """
    one, others = "".join(words_of(given)), name_keys(listed)
    if not others or any(one.isascii() != o.isascii() or one in o or o in one for o in others):
        return True
    # One syllable makes a different Korean name.
    likeness = max(difflib.SequenceMatcher(None, one, other).ratio() for other in others)
    return one.isascii() and likeness >= _ALIKE
