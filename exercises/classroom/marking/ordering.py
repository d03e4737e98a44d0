"""One student's submissions in the order in which they were made, each once."""

import itertools
from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec import Struct

from exercises.classroom.intake.identifying import Match
from exercises.classroom.intake.resaving import is_saved_again, time_key
from exercises.classroom.intake.submission import Submission
from exercises.classroom.marking.timing import Timekeeper

_BEFORE_ALL = datetime.min.replace(tzinfo=UTC)


class Entry(Struct, gc=False):
    """A submission that is taken to be this student's."""

    submission: Submission
    match: Match
    is_accepted: bool = False


def without_repeats(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Rows that a fresh download, or a spreadsheet's copy, merely brings again keep their turn."""
    if len(entries) < 2 or entries[0].submission.source is entries[-1].submission.source:
        return entries
    brought: dict[object, list[Entry]] = {}
    repeats: set[int] = set()
    for _, of_one_file in itertools.groupby(entries, lambda entry: id(entry.submission.source)):
        places: dict[object, list[Entry]] = {}
        for entry in of_one_file:
            places.setdefault(_place(entry.submission), []).append(entry)
        for place, rows in places.items():
            earlier = brought.get(place, [])
            if len(rows) >= len(earlier) and all(map(_is_repeated_by, earlier, rows)):
                for number, (first, again) in enumerate(zip(earlier, rows, strict=False)):
                    kept = again if _is_more_settled(again.submission, first.submission) else first
                    repeats.add(id(first if kept is again else again))
                    rows[number] = kept
            brought[place] = rows
    return [entry for entry in entries if id(entry) not in repeats]


def _place(row: Submission) -> object:
    """Where a later download would have the same row."""
    return time_key(row.time) or row.source.file_name, row.who.key, row.questions, row.is_unfinished


def _is_repeated_by(first: Entry, again: Entry) -> bool:
    one, other = first.submission, again.submission
    is_told_anew = other.source.options.handed_in not in {None, one.source.options.handed_in}
    return not is_told_anew and all(map(is_saved_again, one.texts, other.texts))


def _is_more_settled(again: Submission, first: Submission) -> bool:
    """The later file shows, or the instructor has said, how the same time is to be read."""
    if not again.time or again.texts != first.texts:
        return False
    options = again.source.options
    is_told = (options.dates or options.zone) and options != first.source.options
    is_shown = again.time == first.time and again.clock.dates and not first.clock.dates
    return bool(is_told or is_shown)


def in_order(entries: Sequence[Entry], keeper: Timekeeper) -> list[Entry]:
    """By their times. One with none comes after all that had arrived before it."""
    times = _with_seconds_restored(entries, [keeper.time(e.submission) for e in entries])
    latest, keys = _BEFORE_ALL, []
    for arrival, (entry, time) in enumerate(zip(entries, times, strict=True)):
        latest = max(latest, time or latest)
        row = entry.submission
        keys.append((time or latest, not time, row.source.batch, bool(row.lms_says_late), arrival))
    return [entries[key[-1]] for key in sorted(keys)]


def _with_seconds_restored(
    entries: Sequence[Entry], times: list[datetime | None]
) -> list[datetime | None]:
    """A row that was mended in Excel says 10:00, and is no older than the 10:00:30 that it was."""
    minutes = {time.replace(second=0): time for time in sorted(filter(None, times))}
    return [
        minutes.get(time, time) if time and entry.submission.time.count(":") < 2 else time
        for entry, time in zip(entries, times, strict=True)
    ]
