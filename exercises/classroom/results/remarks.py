"""What the teacher says about an answer, and how much of that may be said before release."""

import itertools
import re
from collections.abc import Hashable, Iterator
from functools import cache

from msgspec import Struct

from exercises.classroom.marking.marks import Mark
from exercises.document.template import Template, document_of
from exercises.document.tree import maths_in
from exercises.variant import PosedPart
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


def _is_the_first_hint(remark: Phrase, posed: PosedPart) -> bool:
    return any(remark == posed.filled(hint.prompt) for hint in posed.part.hints[:1])


class _Wording(Struct, frozen=True):
    text: str
    numbers: frozenset[str]
    is_in_words: bool
    """It has no maths, and no sign but punctuation."""

    @classmethod
    def of(cls, phrase: Phrase, lang: Lang) -> "_Wording":
        text = phrase.text(lang)
        is_plain = _PUNCTUATION.issuperset(_WORD.sub("", _NUMBER.sub("", text)))
        is_in_words = is_plain and not any(maths_in(document_of(phrase, lang)))
        return cls(text, frozenset(_NUMBER.findall(text)), is_in_words)


class Discretion:
    """Lets a remark out only if it is words, with no number but those of the question."""

    def __init__(self, lang: Lang) -> None:
        self._lang = lang
        self._wordings: dict[Hashable, _Wording] = {}
        self._numbers = cache(self._harmless_numbers)

    def remarks(self, mark: Mark) -> Iterator[str]:
        """A hint is a step of the solution, and words about a choice may name the right one."""
        posed, found = mark.posed, mark.diagnosis
        if posed.kind.is_picked or posed.kind.is_marked_by_a_person:
            return
        for remark in remarks(mark):
            if remark is found.query and f"slip-{found.slip}" in diagnosis.say.entries:
                # The rest of it quotes the key's calculation, with one step changed.
                yield diagnosis.say(f"slip-{found.slip}").text(self._lang)
            elif not _is_the_first_hint(remark, posed):
                ways = map(self._worded, itertools.chain([remark], _question_alone(remark, mark)))
                yield from itertools.islice((w.text for w in ways if self._is_safe(w, posed)), 1)

    def _is_safe(self, wording: _Wording, posed: PosedPart) -> bool:
        """`Are all 16 alike?` is, if the sheet says 16. `Try 0.9^16` and `Is it 22?` are not."""
        numbers = wording.numbers
        return wording.is_in_words and (not numbers or numbers <= self._numbers(posed))

    def _harmless_numbers(self, posed: PosedPart) -> set[str]:
        variant = posed.variant
        shown = {*_NUMBER.findall(posed.kind.instruction.text(self._lang))}
        for asked in filter(None, (variant.story, posed.prompt)):
            shown |= self._worded(asked).numbers
        return shown - {*_NUMBER.findall(" ".join(part.key.typed for part in variant.parts))}

    def _worded(self, phrase: Phrase) -> _Wording:
        """Filling a template is slow, and in a large class most come out as another did."""
        if not isinstance(phrase, Template):
            return _Wording.of(phrase, self._lang)
        if (same := phrase.signature(self._lang)) not in self._wordings:
            self._wordings[same] = _Wording.of(phrase, self._lang)
        return self._wordings[same]
