"""A typed file as submissions: one for each student who signs it."""

import re
from functools import lru_cache, partial

from msgspec import structs

from exercises.classroom.intake import say
from exercises.classroom.intake.format_1 import former_whos
from exercises.classroom.intake.labels import Labels
from exercises.classroom.intake.matching import ClassIndex, words_of
from exercises.classroom.intake.mentions import is_short_number, mentions
from exercises.classroom.intake.submission import (
    Contents,
    FormerReading,
    IdentityClaim,
    Source,
    Submission,
    Sureness,
    Who,
)
from exercises.classroom.intake.typed import TypedSheet, blocks_of, is_a_dateline, lines_of
from grader.errors import BadInput


class TypedReader:
    def __init__(self, index: ClassIndex, labels: Labels) -> None:
        self._index, self._labels = index, labels
        # Most files are the same lines to 0.1.0 and to us.
        self._sheet = lru_cache(maxsize=1)(partial(TypedSheet, labels=labels))

    def __call__(self, text: str, source: Source) -> Contents:
        former = self.as_formerly(text, source)
        blocks = blocks_of(line for line in lines_of(text) if not is_a_dateline(line))
        found = [s for block in blocks if (s := self._of_block(block, source, former))]
        if not found:
            raise BadInput(say("no-answers-found", path=source.name, question=self._labels.all[0]))
        return Contents(found)

    def as_formerly(self, text: str, source: Source) -> FormerReading:
        """All its lines as one student's, as 0.1.0 took them."""
        try:
            whole = self._sheet(tuple(lines_of(text)), source.name)
        except BadInput:
            return FormerReading((), ())
        whos = former_whos(dict(whole.fields), whole.unplaced, source.name, self._index)
        return FormerReading(whos, whole.texts)

    def _of_block(
        self, lines: list[str], source: Source, former: FormerReading
    ) -> Submission | None:
        signatures = {line: claims for line in lines if (claims := self._signature(line))}
        unsigned = (line for line in lines if line not in signatures)
        sheet = self._sheet(tuple(unsigned), source.name)
        if not sheet.has_answers:
            return None
        claims = [claim for signature in signatures.values() for claim in signature]
        id_line, above = self._ids_above(sheet, is_signed=bool(claims or sheet.fields))
        first = {field: value for field, value in reversed(sheet.fields) if value}
        others = tuple(v for field, v in sheet.fields if v and v != first[field])
        who = structs.replace(Who.of(first), others=others, filed_as=(*claims, *above))
        flaw = "unplaced-line" if sheet.may_hide_an_answer(beside=id_line) else None
        return Submission(source, "", who, self._labels.all, sheet.texts, flaw=flaw, former=former)

    def _signature(self, line: str) -> list[IdentityClaim]:
        """A line that holds nothing but a student's name or id. A short number may be an answer."""
        if ":" in line or is_short_number(line) or re.search(r"[=^*+]|\d[./]\d", line):
            return []
        claims = mentions(line, self._index)
        named = sorted(word for claim in claims for word in words_of(claim.text))
        return claims if named == sorted(words_of(line)) else []

    def _ids_above(self, sheet: TypedSheet, *, is_signed: bool) -> tuple[str, list[IdentityClaim]]:
        """The first line before the answers that has an id, and what it claims.

        A lone `1` heads a problem. On a sheet that is signed, `Worked with 0102` is only talk.
        """
        for line in sheet.unplaced:
            is_talk = is_signed and not line.isdecimal()
            claims = [] if len(line) <= 2 or is_talk else mentions(line, self._index, is_own=True)
            if any(claim.sureness > Sureness.NAME for claim in claims):
                return line, claims
        return "", []
