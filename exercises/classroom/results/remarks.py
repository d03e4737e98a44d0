"""What the teacher says about an answer, and how much of that may be said before release."""

import itertools
import re
from collections.abc import Hashable, Iterable, Iterator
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
    yield from _notices(mark)
    if _calls_for_a_question(mark) and (question := mark.posed.reply_to(mark.diagnosis)):
        yield question


def _notices(mark: Mark) -> list[Phrase]:
    verdict = mark.verdict
    if _calls_for_a_question(mark):
        return verdict.notices(is_listed=bool(mark.diagnosis.mistakes))
    return [verdict.explanation] if _calls_for_remarks(mark) and _explains_itself(mark) else []


def _calls_for_remarks(mark: Mark) -> bool:
    """Not where the note only said why a person should look, and one has."""
    status = mark.verdict.status
    is_settled = mark.override and (mark.points or status is Status.UNREADABLE)
    return not (status is Status.CORRECT or is_settled)


def _explains_itself(mark: Mark) -> bool:
    return bool(mark.verdict.note) or mark.verdict.status is Status.UNFINISHED


def _calls_for_a_question(mark: Mark) -> bool:
    is_judged = mark.verdict.status is not Status.UNMARKED
    return is_judged and _calls_for_remarks(mark) and not _explains_itself(mark)


def _ways_to_ask(mark: Mark) -> Iterator[Phrase]:
    """A listed mistake's reply, and then its question without the sentences that lead up to it."""
    posed, found = mark.posed, mark.diagnosis
    if not (found.mistakes or found.query) or not (reply := posed.reply_to(found)):
        return
    yield reply
    for mistake in (posed.mistakes[id] for id in found.mistakes):
        if mistake.steps and reply == posed.filled(mistake.opening):
            yield posed.filled(mistake.steps[0].prompt)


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
        posed, slip = mark.posed, f"slip-{mark.diagnosis.slip}"
        if not _calls_for_remarks(mark) or posed.kind.is_picked or posed.kind.is_marked_by_a_person:
            return
        yield from self._safe(_notices(mark), posed)
        if not _calls_for_a_question(mark):
            return
        if slip in diagnosis.say.entries:
            # The rest of its question quotes the key's calculation, with one step changed.
            yield diagnosis.say(slip).text(self._lang)
        else:
            yield from itertools.islice(self._safe(_ways_to_ask(mark), posed), 1)

    def _safe(self, phrases: Iterable[Phrase], posed: PosedPart) -> Iterator[str]:
        return (one.text for one in map(self._worded, phrases) if self._is_safe(one, posed))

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
        lang = self._lang
        same = phrase.signature(lang) if isinstance(phrase, Template) else phrase.text(lang)
        if same not in self._wordings:
            self._wordings[same] = _Wording.of(phrase, lang)
        return self._wordings[same]
