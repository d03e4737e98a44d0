"""What the teacher says and asks, once the cause of an answer is known or cannot be."""

import contextlib

from msgspec import structs

from grader.diagnosis import say
from grader.diagnosis.alignment import Alignment
from grader.diagnosis.clues import Clue, size_of
from grader.diagnosis.edits import Edit
from grader.diagnosis.evidence import FIT_TOO_EASILY
from grader.diagnosis.likeness import Cause
from grader.diagnosis.meaning import with_sums_done
from grader.diagnosis.missteps import Misstep
from grader.diagnosis.pointing import about_pieces, choice, wrong_piece
from grader.diagnosis.query import Query
from grader.diagnosis.small_cases import small_case
from grader.errors import Unreadable
from grader.maths.calculator import Calculator
from grader.maths.digits import literal
from grader.maths.printing import pretty
from grader.maths.tidying import tidied
from grader.maths.tree import Apply, Expr, call, children, free_names, map_children, size, walk
from grader.text.messages import Phrase, together

_LONGEST_SPOT = 12
_ABOUT_ONE_NUMBER = {"other-number", "power", "function", "off-by-one", "left-out", "term"}
_BETTER_POINTED_AT = {"term", "factor", "left-out", "inverted", "unit", "sign", *FIT_TOO_EASILY}
"""Of these, the student's own expression lets the teacher say more, and guess less."""


def query_about(clue: Clue, cause: Cause | None, alignment: Alignment | None) -> Query | None:
    """An idea has its own question. Otherwise a small case makes the best."""
    if isinstance(cause, Misstep):
        return _about_idea(clue, cause, alignment)
    if alignment and (not cause or cause.kind in _BETTER_POINTED_AT):
        query = about_pieces(alignment, clue)
    elif cause:
        query = _about_edit(clue, cause, _observation(clue, cause, alignment))
    else:
        return small_case(clue.key, clue.answer) or _not_whole(clue)
    case = small_case(clue.key, clue.answer)
    return structs.replace(case, observation=query.observation) if case else query


def _about_idea(clue: Clue, misstep: Misstep, alignment: Alignment | None) -> Query:
    if misstep.then:
        query = misstep.idea.query()
        besides = say("besides"), _observation(clue, misstep.then, None)
        return structs.replace(query, observation=together(query.observation, *besides))
    if clue.is_working:
        return misstep.idea.query(wrong_piece(alignment))
    spot = clue.key.scope.with_numbers(misstep.spot)
    spot = spot if misstep.idea.only == "fractions" else with_sums_done(spot)
    can_quote = children(spot) and _can_quote(spot, clue)
    return misstep.idea.query(say("spot-idea", spot=pretty(spot)) if can_quote else None)


def _about_edit(clue: Clue, edit: Edit, observation: Phrase) -> Query:
    if edit.kind in {"exponent", "power"} and clue.key.value is not None:
        exponent = clue.key.scope.with_numbers(children(edit.before)[1])
        return Query(observation, say("ask-factors"), exponent)
    if f"first-{edit.kind}" not in say.entries:
        return Query(observation, say("ask-own-working"))
    return choice(observation, edit.kind, is_first_right=_is_first_right(edit, clue))


def _not_whole(clue: Clue) -> Query | None:
    is_broken = abs(clue.value - round(clue.value)) > 1e-6
    if not (clue.is_a_count and clue.key_value.is_integer() and is_broken):
        return None
    return choice(say("not-whole"), "whole", is_first_right=True)


def _is_first_right(edit: Edit, clue: Clue) -> bool:
    if edit.kind == "sign":
        # The term should be added if the student's is the one taken away.
        return call("neg", edit.spot) in children(edit.after)
    return edit.kind == "overall-sign" and clue.key_value > 0


def _observation(clue: Clue, edit: Edit, alignment: Alignment | None) -> Phrase:
    """It quotes what the student has at the spot, unless that is long or holds the answer."""
    kind, quoted = edit.kind, wrong_piece(alignment)
    if f"spot-{kind}" in say.entries and not (quoted and kind in _ABOUT_ONE_NUMBER):
        spot = clue.key.scope.with_numbers(edit.spot)
        spot = _as_written(spot) if kind == "off-by-one" else map_children(spot, _as_written)
        is_its_own = size_of(clue.value) in clue.sizes_in(spot)
        is_news = children(spot) or (kind in _ABOUT_ONE_NUMBER and not is_its_own)
        if is_news and _can_quote(spot, clue):
            quoted = say(f"spot-{kind}", spot=pretty(spot))
    return together(quoted, say(f"slip-{kind}"))


def _can_quote(spot: Expr, clue: Clue) -> bool:
    """`item` is an author's word for picking from a list, which no student has seen."""
    picks = any(isinstance(node, Apply) and node.op == "item" for node in walk(spot))
    return size(spot) <= _LONGEST_SPOT and not picks and not clue.holds_the_key(spot)


def _as_written(expr: Expr) -> Expr:
    """A student writes a count, and not the formula that it came from."""
    if isinstance(expr, Apply) and expr.op in {"ceil", "floor"} and not free_names(expr):
        with contextlib.suppress(Unreadable):
            return literal(Calculator().fraction(expr))
    return tidied(map_children(expr, _as_written))
