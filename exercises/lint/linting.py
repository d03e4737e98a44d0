"""Tries an exercise's variants, to find what its author would want to know before students do."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from exercises.compiled import Compiled
from exercises.faults import Fault, faults, in_variant, part_fields, unknown
from exercises.flaws import flaw, unsound
from exercises.generator import MAX_MISSES, candidates
from exercises.library import Library, ids_before
from exercises.lint import say
from exercises.lint.fairness import earnings, fixed_places, trial_class
from exercises.lint.guessing import class_of
from exercises.lint.proofreading import proofread
from exercises.lint.rounding import rounded_givens
from exercises.loading import BadExercise, read_exercise
from exercises.variant import Variant
from grader.maths.meter import StepMeter, while_affordable
from grader.text.messages import Message, Phrase

_ENOUGH_KEPT = 480
"""Where the grid is too large to try whole."""
_STEPS_PER_CHECK = 300_000
_MOST_READ = 12
_MOST_ROUNDED = 40
_MOST_REASONS = 6


class Report(Struct):
    path: Path
    findings: list[Fault]
    survey: list[Phrase] = []
    """How many variants survive, why the others fell, and what a guess earns."""
    sample: list[Variant] = []
    """A few that survive."""

    @property
    def lines(self) -> list[Phrase]:
        return [*self.survey, *(finding.in_file(self.path) for finding in self.findings)]


def lint(source: str, library: Library) -> Report:
    path = library.path_of(source)
    try:
        compiled = read_exercise(path)
    except BadExercise as error:
        return Report(path, [error.fault])
    if found := list(faults(compiled)):
        return Report(path, found)
    trial = _Trial(compiled, library, source)
    # One finding for each field and kind, however many variants show it.
    findings = {(f.field, getattr(f.problem, "key", "")): f for f in trial.findings()}
    return Report(path, list(findings.values()), list(trial.survey(path)), trial.sample)


class _Trial:
    def __init__(self, compiled: Compiled, library: Library, id: str) -> None:
        self._compiled, self._library, self._id = compiled, library, id
        self._tried: list[Variant] = []
        self._flaws: list[Message | None] = []
        self._kept: list[Variant] = []
        meter = StepMeter()
        for variant in candidates(compiled, compiled.grid.shuffled(0, {})):
            self._tried.append(variant)
            self._flaws.append(flaw(variant))
            self._kept += [] if self._flaws[-1] else [variant]
            if compiled.grid.size > MAX_MISSES and len(self._kept) == _ENOUGH_KEPT:
                break
        self._sheets = trial_class(self._kept, meter.steps // len(self._tried))

    @property
    def sample(self) -> list[Variant]:
        return self._kept[:_MOST_READ]

    def survey(self, path: Path) -> Iterator[Phrase]:
        tried, size = len(self._tried), self._compiled.grid.size
        counts = {"kept": f"{len(self._kept):,}", "tried": f"{tried:,}", "size": f"{size:,}"}
        sample = "survivors-of-draws" if math.isinf(size) else "survivors-of-sample"
        yield say("survivors" if tried == size else sample, path=path, **counts)
        reasons = {found.text("en"): found for found in self._flaws if found}
        tally = Counter(found.text("en") for found in self._flaws if found)
        for reason, count in tally.most_common(_MOST_REASONS):
            yield say("fell", count=f"{count:,}", reason=reasons[reason])
        if self._kept:
            yield from earnings(self._sheets)

    def findings(self) -> Iterator[Fault]:
        sample, broken = self._read()
        yield from self._undefined()
        if not self._kept:
            yield Fault("params", say("none-survive"))
        earlier = ids_before(self._library.path_of(self._id))
        if self._id not in self._library.files:
            earlier += self._library.files
        yield from unknown("needs", self._compiled.exercise.needs, earlier)
        yield from broken
        if sample and not broken:
            yield from proofread(sample)
            yield from fixed_places(self._sheets)
            yield from self._rounded_givens(sample)
            for place in range(len(sample[0].all_parts)):
                yield from self._idle_mistakes(place, sample)

    def _read(self) -> tuple[list[Variant], list[Fault]]:
        """A few variants, with whatever cannot be filled in for them."""
        sound = (v for v in while_affordable(self._tried, _STEPS_PER_CHECK) if not unsound(v))
        few = while_affordable(itertools.islice(self._kept or sound, _MOST_READ), _STEPS_PER_CHECK)
        broken = {variant: [*in_variant(variant)] for variant in few}
        return [*broken], [*itertools.chain.from_iterable(broken.values())]

    def _rounded_givens(self, sample: list[Variant]) -> Iterator[Fault]:
        """In more variants than are read, since rounding may tell in only a few."""
        fields = [field for field, _ in part_fields(self._compiled.exercise)]
        for variant in while_affordable(self._kept[:_MOST_ROUNDED] or sample, _STEPS_PER_CHECK):
            for field, part in zip(fields, variant.all_parts, strict=True):
                yield from rounded_givens(field, part)

    def _undefined(self) -> Iterator[Fault]:
        for variant, found in zip(self._tried, self._flaws, strict=True):
            if found and found.key == "no-key":
                yield Fault("key", _undefined_at(variant, found))
                return

    def _idle_mistakes(self, place: int, sample: list[Variant]) -> Iterator[Fault]:
        """Those that never differ from the key, and so can never be diagnosed."""
        part = sample[0].all_parts[place]
        variants = sample[:1] if part.kind.letters else self._kept or sample
        if part.part.show:
            variants = class_of(variants, _ENOUGH_KEPT)
        for mistake in part.mistakes.values():
            # One that is there for its remark has done its job if it equals the key.
            has_a_use = mistake.remark and "key" in mistake.may_equal
            tried = while_affordable(variants, _STEPS_PER_CHECK)
            if not has_a_use and not any(v.all_parts[place].key.exposes(mistake.id) for v in tried):
                yield Fault(f"mistakes[{mistake.id}].formula", say("never-differs", part=part.id))


def _undefined_at(variant: Variant, found: Message) -> Phrase:
    return say("key-undefined-at", params=variant.identity, problem=found.fields["problem"])
