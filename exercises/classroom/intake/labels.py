"""Questions as people name them: `1a`, `Q1 (a)`, `1-가`, `문제 1 (가) …`."""

import re
from functools import lru_cache

from msgspec import Struct

from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.tables.columns import tidy
from exercises.wording import KOREAN_LETTERS

_LATIN = {syllable: letter for letter, syllable in KOREAN_LETTERS.items()}
_LATIN |= dict(zip("ᄀᄂᄃᄅᄆᄇᄉᄋ", "abcdefgh", strict=True))
_NUMBER = (
    r"[\[(]? ?(?P<word>question|problem|prob|answer|response|no|q|p|문제|문항|응답|답|#)?"
    r"[ ._]*(?P<number>\d{1,3})(?!\d)(?: ?번)?"
)


class Label(Struct, frozen=True):
    question: str | None
    """None where it reads as a question, but as none of this set's."""
    problem: int
    end: int
    """Where the label stops in the tidied text."""
    names_a_part: bool = True
    is_moodle_response: bool = False


class Labels:
    def __init__(self, problem_set: ProblemSet) -> None:
        self.all = tuple(part.label for part in problem_set.parts)
        self.parts = [
            [part.id for part in problem.exercise.parts] for problem in problem_set.problems
        ]
        own_ids = sorted({id for ids in self.parts for id in ids if len(id) > 1}, key=len)
        part = "|".join([*reversed(own_ids), "[a-z]", *_LATIN])
        self._pattern = re.compile(
            rf"{_NUMBER}(?:[ ._\-]*(?:part )?\(?(?P<part>{part})(?!\w)\)?"
            r"|(?:[._\-]\(?| ?\()(?P<place>\d\d?)(?![\w.])\)?|(?!\w))\]?",
            re.IGNORECASE,
        )
        self.read = lru_cache(maxsize=4096)(self._read)

    def _read(self, text: str) -> Label | None:
        found = self._pattern.match(tidy(text[:200]))
        if not found:
            return None
        number = int(found["number"])
        parts = self.parts[number - 1] if 1 <= number <= len(self.parts) else []
        if named := (found["part"] or "").lower():
            part = _LATIN.get(named, named)
        elif found["place"]:
            part = dict(enumerate(parts, 1)).get(int(found["place"]), "")
        else:
            part = parts[0] if len(parts) == 1 else ""
        question = f"{number}{part}" if part in parts else None
        is_response = (found["word"] or "").lower() in {"response", "응답"}
        return Label(question, number, found.end(), bool(named or found["place"]), is_response)
