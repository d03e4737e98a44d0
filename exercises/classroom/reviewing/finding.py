"""The sheet that a typed code, id, email or name means."""

from collections.abc import Sequence

from exercises.classroom.problem_set import Student
from exercises.classroom.reviewing import say
from exercises.classroom.reviewing.open_set import OpenSet
from grader.errors import BadInput


def student_named(text: str, open_set: OpenSet) -> Student:
    index, text = open_set.index, text.strip()
    searches = index.by_id, index.by_code, index.by_email, index.by_name
    found = next(filter(None, (search(text) for search in searches)), frozenset[str]())
    if len(found) != 1:
        raise BadInput(say("several-fit" if found else "nobody-fits", text=text))
    return index.students[min(found)]


def sheet_named(
    text: str, sets: Sequence[OpenSet], usual: OpenSet | None = None
) -> tuple[OpenSet, Student]:
    """A code tells the set too. Anything else is looked for in the usual set, or the only one."""
    coded = [open_set for open_set in sets if open_set.index.by_code(text)]
    candidates = coded or ([usual] if usual else sets)
    if len(candidates) != 1:
        raise BadInput(say("several-sheets" if coded else "no-such-sheet", text=text.strip()))
    return candidates[0], student_named(text, candidates[0])
