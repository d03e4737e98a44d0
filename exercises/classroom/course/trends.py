"""What shows only over several sets: who is falling behind, and which mistakes persist."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from statistics import fmean

from msgspec import Struct

from exercises.classroom.course import say
from exercises.classroom.course.members import Member
from exercises.classroom.course.tally import Footing
from exercises.classroom.course.term import TermMarks, Transcript
from grader.text.messages import Phrase, Text

RECENT = 3
FAR = 30
"""Percentage points."""


class Concern(Struct):
    transcript: Transcript
    reason: Phrase


class LastingMistake(Struct):
    id: str
    exercise: Text
    counts: Counter[str]
    """By set, how many students made it."""
    repeaters: list[Member]
    """Those who made it in more than one."""


def class_means(term: TermMarks) -> dict[str, float]:
    """By set, in percent, of those who handed it in."""
    percents = defaultdict(list)
    for transcript in term.enrolled:
        for name, percent in transcript.percents.items():
            if transcript.work[name].footing is Footing.MARKED:
                percents[name].append(percent)
    return {name: fmean(found) for name, found in percents.items()}


def falling_behind(term: TermMarks) -> list[Concern]:
    """The lowest first."""
    means = class_means(term)
    found = [Concern(one, why) for one in term.enrolled if (why := _reason(one, means))]
    return sorted(found, key=lambda concern: fmean(concern.transcript.percents.values()))


def _reason(transcript: Transcript, means: Mapping[str, float]) -> Phrase | None:
    """Scores are held against the class's, so that a hard week alarms nobody."""
    recent = list(transcript.percents)[-RECENT:]
    missed = [name for name in transcript.sets_that_are(Footing.MISSED) if name in recent]
    if 2 * len(missed) > len(recent):
        return say("behind-missed", sets=", ".join(missed))
    leads = [p - means[name] for name, p in transcript.percents.items() if name in means]
    if leads and (gap := -fmean(leads[-RECENT:])) >= FAR:
        return say("behind-low", gap=round(gap))
    earlier, latest = leads[:-2], leads[-2:]
    is_slipping = len(earlier) >= 2 and max(latest) < min(0, fmean(earlier) - FAR)
    return say("behind-slipping") if is_slipping else None


def lasting_mistakes(term: TermMarks) -> list[LastingMistake]:
    """Those made in more than one set, with the most repeated first."""
    titles = {id: title for one in term.sets for id, title in one.titles.items()}
    found = {id: LastingMistake(id, title, Counter(), []) for id, title in titles.items()}
    for transcript in term.enrolled:
        for id, sets in _sets_by_mistake(transcript):
            found[id].counts.update(sets)
            if len(sets) > 1:
                found[id].repeaters.append(transcript.member)
    lasting = (mistake for mistake in found.values() if len(mistake.counts) > 1)
    return sorted(lasting, key=lambda mistake: (-len(mistake.repeaters), -mistake.counts.total()))


def _sets_by_mistake(transcript: Transcript) -> Iterator[tuple[str, list[str]]]:
    for id in {id for work in transcript.work.values() for id in work.mistakes}:
        yield id, [name for name, work in transcript.work.items() if id in work.mistakes]
