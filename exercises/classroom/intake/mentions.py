"""The students whom a few words name: a file's name, or a line above the answers."""

import re
from collections.abc import Iterator, Sequence

from exercises.classroom.intake.matching import ClassIndex, words_of
from exercises.classroom.intake.submission import IdentityClaim, Sureness
from exercises.classroom.tables.columns import tidy

_LONGEST_MENTION = 6
_DISTINCTIVE_LENGTH = 5
_EMAIL = re.compile(r"[^\W_][\w.+-]{0,63}@[\w.-]+\w")
_DATE_OR_COPY = re.compile(r"(?<!\d)20\d\d(?:[-._]\d\d?){2,5}(?!\d)|\(\d\d?\)$")
_OF_A_STUDENT = set("id no student sheet answer answers 학번 번호 번 학생 답 답안".split())
_NUMBERED_THINGS = set("section sec class group scan img page 분반".split())
_OF_THE_WORK = re.compile(
    r"(?:hw|homework|assignment|quiz|week|set|submission|solutions?|final|과제|숙제|퀴즈|제출)?\d{0,2}"
    r"|\d+주차"
)


def mentions(text: str, index: ClassIndex, *, is_own: bool = False) -> list[IdentityClaim]:
    """Names, codes, emails and ids. A short number is an id only where it can be nothing else.

    `is_own` tells the student's own words from a folder's name, which may be the course's.
    """
    text = _DATE_OR_COPY.sub(" ", tidy(text[:300]))
    emails = (
        IdentityClaim(email, index.by_email(email), Sureness.ID) for email in _EMAIL.findall(text)
    )
    claims = [claim for claim in emails if claim.students]
    # None stands for a mention, so that a number knows what stood beside it.
    rest: list[str | None] = []
    for word, claim in _scanned(re.findall(r"[^\W_]+", _EMAIL.sub(" ", text)), index):
        claims += [claim] if claim else []
        rest.append(None if claim else word.casefold())
    for place, number in enumerate(rest):
        if number and number in index.students:
            own_name = words_of(index.students[number].name)
            plain = [None if other in own_name else other for other in rest]
            if _is_an_id(number, plain[:place], plain[place + 1 :], is_own=is_own):
                claims.append(IdentityClaim(number, frozenset({number}), Sureness.ID))
    return claims


def is_short_number(text: str) -> bool:
    """As weeks, courses and sections have, and the students of some classes."""
    return text.isdecimal() and len(text) < _DISTINCTIVE_LENGTH


def _scanned(words: list[str], index: ClassIndex) -> Iterator[tuple[str, IdentityClaim | None]]:
    """Each word, or the longest run of words that names someone."""
    while words:
        spans = (words[:size] for size in range(min(len(words), _LONGEST_MENTION), 0, -1))
        found = ((len(span), claim) for span in spans if (claim := _named_by(span, index)))
        size, claim = next(found, (1, None))
        yield words[0], claim
        words = words[size:]


def _named_by(span: list[str], index: ClassIndex) -> IdentityClaim | None:
    joined = "".join(span)
    if is_short_number(joined) and len(span) == 1:
        return None
    if students := index.by_name_key(joined.casefold()):
        return IdentityClaim(" ".join(span), students, Sureness.NAME)
    if students := index.by_code(joined):
        return IdentityClaim("-".join(span), students, Sureness.OWN)
    for id in {separator.join(span) for separator in "-_."}:
        # A zero more or less may be a date's or a scanner's, so a number must be as listed.
        is_as_listed = id in index.students or (not id.isdecimal() and index.has_id(id))
        if students := index.by_id(id) if is_as_listed else index.by_login(id):
            return IdentityClaim(id, students, Sureness.ID)
    return None


def _is_an_id(
    number: str, before: Sequence[str | None], after: Sequence[str | None], *, is_own: bool
) -> bool:
    """`3_hw` and `hw_101` are students', but `Week 3` and `MATH 101` are not.

    >>> _is_an_id("3", [], ["hw"], is_own=True), _is_an_id("3", ["hw"], [], is_own=True)
    (True, False)
    """
    previous = (before[-1] or "") if before else ""
    if previous in _NUMBERED_THINGS or (len(previous) == 3 and previous.isdecimal()):
        return False
    if is_own and len(number) > 2 and (number[0] == "0" or not any(before)):
        return True
    # The week's or the homework's own number follows its word, and is small.
    if len(number) <= 2 and any(word not in _OF_A_STUDENT for word in filter(None, before)):
        return False
    around = filter(None, (*before, *after))
    return all(word in _OF_A_STUDENT or _OF_THE_WORK.fullmatch(word) for word in around)
