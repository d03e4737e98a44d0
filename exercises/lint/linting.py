"""Tries an exercise's variants, to find what its author would want to know before students do."""

import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from exercises.compiled import Compiled
from exercises.faults import Fault, faults, in_variant, unknown
from exercises.generator import flaw, unsound
from exercises.library import Library
from exercises.lint import say
from exercises.lint.proofreading import proofread
from exercises.loading import BadExercise, read_exercise
from exercises.variant import Variant
from grader.text.messages import Message, Phrase

MOST_TRIED = 2_000
_MOST_READ = 12
_MOST_REASONS = 6


class Report(Struct):
    path: Path
    findings: list[Fault]
    survey: list[Phrase] = []
    """How many variants survive, and why the others fell."""

    @property
    def lines(self) -> list[Phrase]:
        return [*self.survey, *(finding.in_file(self.path) for finding in self.findings)]


def lint(source: str, library: Library) -> Report:
    path = library.files.get(source, Path(source))
    try:
        compiled = read_exercise(path)
    except BadExercise as error:
        return Report(path, [error.fault])
    if found := list(faults(compiled)):
        return Report(path, found)
    trial = _Trial(compiled, library)
    # One finding for each field and kind, however many variants show it.
    findings = {(f.field, getattr(f.problem, "key", "")): f for f in trial.findings()}
    return Report(path, list(findings.values()), list(trial.survey(path)))


class _Trial:
    def __init__(self, compiled: Compiled, library: Library) -> None:
        self._compiled, self._library = compiled, library
        grid = itertools.islice(compiled.grid.shuffled(0, {}), MOST_TRIED)
        self._tried = [Variant(compiled, params) for params in grid]
        self._flaws = [flaw(variant) for variant in self._tried]
        self._kept = [v for v, found in zip(self._tried, self._flaws, strict=True) if not found]

    def survey(self, path: Path) -> Iterator[Phrase]:
        tried, size = len(self._tried), self._compiled.grid.size
        counts = {"kept": f"{len(self._kept):,}", "tried": f"{tried:,}", "size": f"{size:,}"}
        yield say("survivors" if tried == size else "survivors-of-sample", path=path, **counts)
        reasons = {found.text("en"): found for found in self._flaws if found}
        tally = Counter(found.text("en") for found in self._flaws if found)
        for reason, count in tally.most_common(_MOST_REASONS):
            yield say("fell", count=f"{count:,}", reason=reasons[reason])

    def findings(self) -> Iterator[Fault]:
        sound = (variant for variant in self._tried if not unsound(variant))
        sample = self._kept[:_MOST_READ] or list(itertools.islice(sound, _MOST_READ))
        yield from self._undefined()
        if not self._kept:
            yield Fault("params", say("none-survive"))
        yield from unknown("needs", self._compiled.exercise.needs, [*self._library.files])
        broken = [fault for variant in sample for fault in in_variant(variant)]
        yield from broken
        if sample and not broken:
            yield from proofread(sample)
            for place in range(len(sample[0].all_parts)):
                yield from self._idle_mistakes(place, sample)

    def _undefined(self) -> Iterator[Fault]:
        for variant, found in zip(self._tried, self._flaws, strict=True):
            if found and found.key == "no-key":
                yield Fault("key", _undefined_at(variant, found))
                return

    def _idle_mistakes(self, place: int, sample: list[Variant]) -> Iterator[Fault]:
        """Those that never differ from the key, and so can never be diagnosed."""
        part = sample[0].all_parts[place]
        variants = sample[:1] if part.kind.letters else self._kept or sample
        for mistake in part.mistakes.values():
            # One that is there for its remark has done its job if it equals the key.
            has_a_use = mistake.remark and "key" in mistake.may_equal
            if not has_a_use and not any(
                v.all_parts[place].key.exposes(mistake.id) for v in variants
            ):
                yield Fault(f"mistakes[{mistake.id}].formula", say("never-differs", part=part.id))


def _undefined_at(variant: Variant, found: Message) -> Phrase:
    return say("key-undefined-at", params=variant.identity, problem=found.fields["problem"])
