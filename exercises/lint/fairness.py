"""Nothing for nothing: what an exercise gives to a student who does not read their sheet."""

from collections.abc import Iterator, Sequence

from exercises.faults import Fault
from exercises.lint import say
from exercises.lint.guessing import best_guess, class_of
from exercises.posed import PosedPart
from exercises.variant import Variant
from grader import Status
from grader.text.messages import Phrase

_LARGEST_CLASS = 480
_SMALLEST_CLASS = 60
_STEPS_PER_CLASS = 1_200_000
_SLOWER = 4
"""So much longer it takes to mark a sheet on which an answer is carried, or is a formula."""


def trial_class(kept: Sequence[Variant], steps_each: int) -> list[Variant]:
    """As many sheets as there is work for, or none if that is too few to tell anything."""
    size = min(_LARGEST_CLASS, _STEPS_PER_CLASS // (steps_each + 1))
    if kept and any(part.part.carry or part.kind.letters for part in kept[0].parts):
        size //= _SLOWER
    return class_of(kept, size) if size >= _SMALLEST_CLASS else []


def earnings(sheets: Sequence[Variant]) -> Iterator[Phrase]:
    if not sheets:
        yield say("no-guess")
        return
    guess, parts = best_guess(sheets), sheets[0].parts
    yield say("best-guess", share=f"{guess.share:.0%}", sheets=len(sheets))
    for part, text, share in zip(parts, guess.row, guess.shares, strict=True):
        yield say("guessed-part", part=part.id, answer=text, share=f"{share:.0%}")
    for choices in _choices(sheets):
        if place := _right_place(choices):
            yield say("same-place", part=choices[0].id, place=place)
        elif len({frozenset(choice.key.accepted) for choice in choices}) == 1:
            yield say("same-option", part=choices[0].id)


def fixed_places(sheets: Sequence[Variant]) -> Iterator[Fault]:
    """With one variant every answer is everyone's, and its author knows that."""
    if len({sheet.identity for sheet in sheets}) > 1:
        for choices in _choices(sheets):
            if place := _right_place(choices):
                yield Fault(f"parts[{choices[0].id}].key", say("fixed-place", place=place))


def _choices(sheets: Sequence[Variant]) -> Iterator[tuple[PosedPart, ...]]:
    """Each part that has options, as it stands on every sheet."""
    columns = zip(*(sheet.parts for sheet in sheets), strict=True)
    return (column for column in columns if column[0].options)


def _right_place(choices: Sequence[PosedPart]) -> str | None:
    """The number that is right on every sheet, if there is one."""
    for place in dict.fromkeys(choice.key.typed for choice in choices):
        if all(choice.judge(place).status is Status.CORRECT for choice in choices):
            return place
    return None
