"""Says what is right in a student's expression, and points at the pieces that are not."""

from grader.diagnosis import say
from grader.diagnosis.alignment import Alignment, Difference, Mismatch
from grader.diagnosis.clues import Clue
from grader.diagnosis.query import Query
from grader.maths.printing import pretty
from grader.maths.tree import Expr, children, free_names, size, walk
from grader.text.messages import Phrase, together

_WRONG_PIECES = {Mismatch.PIECE, Mismatch.EXPONENT, Mismatch.TOP, Mismatch.BOTTOM}


def about_pieces(alignment: Alignment, clue: Clue) -> Query:
    quoted = {node for difference in alignment.differences for node in walk(difference.piece)}
    pieces = [piece for piece in alignment.right if size(piece) > 2 and piece not in quoted]
    best = max((p for p in pieces if not clue.holds_the_key(p)), key=size, default=None)
    observation = together(
        say("piece-right", piece=pretty(best)) if best else None,
        *map(_pointed_at, _distinct(alignment.differences)),
        say("rest-right"),
    )
    return _asked(observation, alignment.differences[0], clue)


def wrong_piece(alignment: Alignment | None) -> Phrase | None:
    """Where one piece is all that is wrong."""
    first, *others = _distinct(alignment.differences) if alignment else [None]
    return _pointed_at(first) if first and not others and first.fault in _WRONG_PIECES else None


def _distinct(differences: tuple[Difference, ...]) -> list[Difference]:
    return list(dict.fromkeys(differences))


def _pointed_at(difference: Difference) -> Phrase:
    piece, within, fault = difference.piece, difference.within, difference.fault
    is_clear = fault is Mismatch.PIECE and (children(piece) or piece == within)
    return say(
        "at-whole" if is_clear else f"at-{fault}", piece=pretty(piece), within=pretty(within)
    )


def _asked(observation: Phrase, difference: Difference, clue: Clue) -> Query:
    fault, wanted, piece = difference.fault, difference.wanted, pretty(difference.piece)
    if fault is Mismatch.SPARE:
        either = say("second-spare"), say("first-spare")
        return Query(observation, say("ask-spare", piece=piece), either=either)
    if wanted and fault in {Mismatch.SIGN, Mismatch.SIDE}:
        return choice(observation, fault, is_first_right=not wanted.is_inverse)
    if not wanted or not _can_be_asked_for(wanted.expr, clue):
        return Query(observation, say("ask-see-it"))
    if fault in _WRONG_PIECES:
        return Query(observation, say("ask-piece", piece=piece), wanted.expr)
    is_taken = fault is Mismatch.NO_TERM and wanted.is_inverse
    return Query(observation, say("ask-taken-away" if is_taken else f"ask-{fault}"), wanted.expr)


def choice(observation: Phrase, kind: str, *, is_first_right: bool) -> Query:
    first, second = say(f"first-{kind}"), say(f"second-{kind}")
    either = (first, second) if is_first_right else (second, first)
    return Query(observation, say(f"ask-{kind}"), either=either)


def _can_be_asked_for(wanted: Expr, clue: Clue) -> bool:
    """The teacher tells a student who is stuck, so it must be a number, and not the answer."""
    return not free_names(wanted) and not clue.holds_the_key(wanted)
