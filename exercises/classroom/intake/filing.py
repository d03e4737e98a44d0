"""What the names of a file and of the folders above it say about whose work it is."""

import re

from msgspec import Struct, structs

from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.mentions import is_short_number, mentions
from exercises.classroom.intake.submission import IdentityClaim, Sureness

_MOODLE = re.compile(r"(?P<name>.+?)_\d+_assignsubmission_[^\W_]+_?(?P<rest>.*)")
"""`Ada Quill_103_assignsubmission_file`. The number is the assignment's own for her."""
_CANVAS = re.compile(
    r"(?P<name>[^_]*)_(?P<late>LATE_)?(?P<id>\d+)_(?:\d+_(?P<rest>.+)|(?:text|link)\.html)",
    re.IGNORECASE,
)
"""`quillada_LATE_48101_900001_answers.txt`: her id in Canvas, and then the file's."""
_SUFFIXES = re.compile(r"(?:\.[0-9a-f]{6}(?=\.answers))?(?:\.answers)?\.[A-Za-z]\w{1,4}$")


class Filing(Struct, frozen=True):
    claims: tuple[IdentityClaim, ...] = ()
    is_late: bool | None = None
    """As Canvas says in the names of its files. None for any other file."""

    @property
    def owner(self) -> tuple[frozenset[str], bool]:
        """What must be the same for two files of the same bytes to be one submission."""
        named = (claim.students or {claim.text} for claim in self.claims)
        return frozenset[str]().union(*named), bool(self.is_late)


def filing_of(path: str, index: ClassIndex) -> Filing:
    """An LMS's name for a student outweighs the names above it, which are the course's."""
    names, filing = path.split("/"), Filing()
    for place, name in enumerate(names):
        if packed := _by_moodle(name, index) or _by_canvas(name, index):
            filing, rest = packed
            # What the student called their own file is a claim too, unless it is only `2.txt`.
            names = [n for n in (rest, *names[place + 1 :]) if not re.fullmatch(r"\d\.\w+", n)]
            break
    claims = [*filing.claims]
    for depth, name in enumerate(reversed(names)):
        stem = _SUFFIXES.sub("", name)
        found = mentions(stem, index, is_own=depth == 0)
        # Above a student's name, `Homework 101` is the class's folder, though `101` is not.
        if depth and claims and not stem.isdecimal():
            found = [claim for claim in found if not is_short_number(claim.text)]
        claims += found
    return Filing(tuple(dict.fromkeys(claims)), filing.is_late)


def _by_moodle(name: str, index: ClassIndex) -> tuple[Filing, str] | None:
    if not (found := _MOODLE.fullmatch(name)):
        return None
    whole = IdentityClaim(found["name"], index.by_name(found["name"]), Sureness.OWN)
    # A site may put a group's name or an id beside the student's.
    inside = [] if whole.students else mentions(found["name"], index)
    claims = tuple(structs.replace(claim, sureness=Sureness.OWN) for claim in inside)
    return Filing(claims or (whole,)), found["rest"]


def _by_canvas(name: str, index: ClassIndex) -> tuple[Filing, str] | None:
    """`hw_0101_2_final.txt` has the same shape, and so something else must speak for Canvas."""
    if not (found := _CANVAS.fullmatch(name)):
        return None
    named = IdentityClaim(found["name"], index.by_name(found["name"]), Sureness.OWN)
    numbered = IdentityClaim(found["id"], index.by_lms_id(found["id"]), Sureness.OWN)
    claims = tuple(claim for claim in (named, numbered) if claim.students)
    is_canvas_id = len(found["id"]) > 2 and not index.has_id(found["id"])
    is_canvas_name = re.match(r"[^\W\dA-Z]{4,}_\d+_(?:\d{4}|text|link)", name)
    if not (claims or found["late"] or (is_canvas_id and is_canvas_name)):
        return None
    # A roster with no other ids may have Canvas's own.
    if len(named.students) != 1 and not numbered.students:
        listed = IdentityClaim(found["id"], index.by_id(found["id"]), Sureness.ID)
        claims += (listed,) if listed.students else ()
    return Filing(claims or (named,), bool(found["late"])), found["rest"] or ""
