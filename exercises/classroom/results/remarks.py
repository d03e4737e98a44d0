"""What the teacher says about an answer, and how much of that may be said before release."""

import itertools
import re
from collections.abc import Iterator
from functools import cache

from exercises.classroom.marking.marks import Mark
from exercises.document.template import document_of
from exercises.document.tree import maths_in
from exercises.posed import PosedPart
from grader import Lang, Status, diagnosis
from grader.text.messages import Phrase

_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
_WORD = re.compile(r"[A-Za-z]{2,}(?:-[A-Za-z]{2,})*|[A-Za-z가-힣]")
_PUNCTUATION = frozenset(" \n.,:;?!'\"‘’“”%")


def remarks(mark: Mark) -> Iterator[Phrase]:
    verdict = mark.verdict
    if verdict.status is Status.CORRECT or (mark.override and mark.points):
        return
    if mark.override and verdict.status is Status.UNREADABLE:
        # The note said why a person should look, and one has.
        return
    if verdict.note or verdict.status is Status.UNFINISHED:
        yield verdict.explanation
    elif verdict.status is not Status.UNMARKED:
        yield from verdict.notices(is_listed=bool(mark.diagnosis.mistakes))
        if question := mark.diagnosis.query or mark.posed.reply_to(mark.diagnosis):
            yield question


def _question_alone(remark: Phrase, mark: Mark) -> Iterator[Phrase]:
    """Of a listed mistake's reply, without the sentences that lead up to it."""
    posed = mark.posed
    for mistake in (posed.mistakes[id] for id in mark.diagnosis.mistakes):
        if mistake.steps and remark == posed.filled(mistake.opening):
            yield posed.filled(mistake.steps[0].prompt)


class Discretion:
    """Lets a remark out only if it is words, with no number but those of the question."""

    def __init__(self, lang: Lang) -> None:
        self._lang = lang
        self._numbers = cache(self._harmless_numbers)

    def remarks(self, mark: Mark) -> Iterator[Phrase]:
        """A hint is a step of the solution, and words about a choice may name the right one."""
        posed, found = mark.posed, mark.diagnosis
        if posed.kind.is_picked or posed.kind.is_marked_by_a_person:
            return
        for remark in remarks(mark):
            if remark is found.query and f"slip-{found.slip}" in diagnosis.say.entries:
                # The rest of it quotes the key's calculation, with one step changed.
                yield diagnosis.say(f"slip-{found.slip}")
            elif remark not in posed.hints[:1]:
                ways = (remark, *_question_alone(remark, mark))
                yield from itertools.islice((w for w in ways if self._is_discreet(w, posed)), 1)

    def _is_discreet(self, remark: Phrase, posed: PosedPart) -> bool:
        """`Are all 16 alike?` is, if the sheet says 16. `Try 0.9^16` and `Is it 22?` are not."""
        text = remark.text(self._lang)
        numbers = _NUMBER.findall(text)
        return (
            _PUNCTUATION.issuperset(_WORD.sub("", _NUMBER.sub("", text)))
            and (not numbers or self._numbers(posed).issuperset(numbers))
            and not any(maths_in(document_of(remark, self._lang)))
        )

    def _harmless_numbers(self, posed: PosedPart) -> set[str]:
        variant = posed.variant
        asked = (text.text(self._lang) for text in (variant.story, posed.full_prompt) if text)
        keys = (part.key.typed for part in variant.parts)
        return {*_NUMBER.findall(" ".join(asked))} - {*_NUMBER.findall(" ".join(keys))}
