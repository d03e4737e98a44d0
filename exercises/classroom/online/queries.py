"""A query is open until someone gives points for its question, or dismisses it."""

from collections.abc import Iterable, Sequence

from exercises.classroom.decisions import Decision, Override, Ruling
from exercises.classroom.online.ledger import MarkQuery


def replies(queries: Sequence[MarkQuery], decisions: Iterable[Decision]) -> dict[str, Decision]:
    """For each query that is settled, by its name, the decision that settled it."""
    decisions = sorted(decisions if queries else (), key=lambda decision: decision.at)
    dismissals = {d.row: d for d in decisions if isinstance(d, Ruling)}
    overrides = {(d.student, d.question): d for d in decisions if isinstance(d, Override)}
    found: dict[str, Decision] = {}
    for query in queries:
        override = overrides.get((query.student, query.question))
        has_followed = override is not None and override.at > query.at
        if reply := dismissals.get(query.ref) or (override if has_followed else None):
            found[query.ref] = reply
    return found
