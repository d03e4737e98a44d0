"""Who in one list of the class is who in another."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from exercises.classroom.intake.matching import name_keys
from exercises.classroom.intake.resaving import id_key
from exercises.classroom.problem_set import Person

Likeness: TypeAlias = Callable[[Person], Hashable]
"""What two entries for one person have in common, or something false if this one lacks it."""

Known = TypeVar("Known", bound=Person)


def same_name(person: Person) -> str:
    return min(name_keys(person.name), default="")


def _same_id_and_name(person: Person) -> Hashable:
    return person.id, person.name


def _same_email_and_name(person: Person) -> Hashable:
    return person.email and (person.email.casefold(), same_name(person))


_BY_ID: list[Likeness] = [lambda person: person.id, lambda person: id_key(person.id)]

WITH_IDS = [*_BY_ID, _same_email_and_name]
WITH_NAMES: list[Likeness] = [_same_email_and_name, same_name]
WITH_OUR_NUMBERS = [_same_id_and_name, *WITH_NAMES, *_BY_ID]
"""For a class that began as a list of names, whose ids another list need not share."""


def paired(
    people: Sequence[Person], known: Sequence[Known], likenesses: Sequence[Likeness]
) -> dict[str, Known]:
    """By each person's id. Namesakes pair off in order, if both lists have as many of them."""
    pairs: dict[str, Known] = {}
    for likeness in likenesses:
        taken = {one.id for one in pairs.values()}
        candidates = _grouped((one for one in known if one.id not in taken), likeness)
        for key, group in _grouped((p for p in people if p.id not in pairs), likeness).items():
            if key and len(group) == len(candidates[key]):
                pairs.update(zip((person.id for person in group), candidates[key], strict=True))
    return pairs


def _grouped(people: Iterable[Known], likeness: Likeness) -> defaultdict[Hashable, list[Known]]:
    groups = defaultdict(list)
    for person in people:
        groups[likeness(person)].append(person)
    return groups
