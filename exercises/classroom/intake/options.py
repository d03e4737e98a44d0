"""Checks what the instructor says about how to read files, before any is taken in."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from exercises.classroom.deadline import read_due
from exercises.classroom.intake import say
from exercises.classroom.intake.labels import Labels
from exercises.classroom.intake.submission import ReadingOptions
from exercises.classroom.intake.zones import is_zone
from exercises.classroom.problem_set import Deadline
from exercises.classroom.tables.columns import Role
from grader.errors import BadInput


def checked(
    options: ReadingOptions, files: Sequence[Path], labels: Labels, deadline: Deadline
) -> ReadingOptions:
    """As they are to be stored."""
    if not files and options != ReadingOptions():
        raise BadInput(say("options-need-files"))
    for meaning in options.columns.values():
        if meaning not in set(Role) and not ((label := labels.read(meaning)) and label.question):
            known = ", ".join((*labels.all, *(role for role in Role if role is not Role.GROUP)))
            raise BadInput(say("bad-column-meaning", meaning=meaning, known=known))
    if options.zone and not is_zone(options.zone):
        raise BadInput(say("bad-zone", zone=options.zone))
    if not options.handed_in or options.handed_in in {"on-time", "late"}:
        return options
    try:
        time, _ = read_due(options.handed_in, options.zone or deadline.zone)
    except BadInput:
        raise BadInput(say("bad-handed-in", text=options.handed_in)) from None
    return structs.replace(options, handed_in=time.isoformat(" "))
