"""One file of any kind that students hand in, as submissions."""

import contextlib
import re
from functools import cache, partial

from msgspec import structs

from exercises.classroom.handout import AnswerFile
from exercises.classroom.intake import say
from exercises.classroom.intake.filing import filing_of
from exercises.classroom.intake.format_1 import former_who, former_whos
from exercises.classroom.intake.labels import Labels
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.mentions import is_short_number
from exercises.classroom.intake.ours import refuse_our_texts
from exercises.classroom.intake.signing import TypedReader
from exercises.classroom.intake.submission import (
    Contents,
    FormerReading,
    Source,
    Submission,
    Sureness,
    Who,
)
from exercises.classroom.intake.tabular import TableReader
from exercises.classroom.intake.webpages import is_a_page, text_of_page
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.stored import decode
from exercises.classroom.tables.reading import read_all_tables, separated, text_of
from grader.errors import BadInput
from grader.text.messages import Phrase

_MAX_TYPED_LENGTH = 100_000
_MAX_PAGE_LENGTH = 10 * _MAX_TYPED_LENGTH


class FileReader:
    def __init__(self, problem_set: ProblemSet, index: ClassIndex) -> None:
        self._set, self._index = problem_set, index
        self.labels = Labels(problem_set)
        self._of_tables = TableReader(problem_set, index, self.labels)
        self._of_typed_file = TypedReader(index, self.labels)
        self.filing = cache(partial(filing_of, index=index))

    def __call__(self, data: bytes, source: Source) -> Contents:
        if source.is_refused:
            return self._stand_in(source, former_whos({}, (), source.name, self._index))
        return self._filed(self._unfiled(data, source), source)

    def no_longer_read(self, data: bytes, source: Source, why: Phrase) -> Contents:
        """For a file that an earlier ssaem took in, and that this one refuses."""
        whos: tuple[str, ...] = ()
        with contextlib.suppress(BadInput):
            whos = self._of_typed_file.as_formerly(text_of(data, source.name), source).whos
        return self._stand_in(source, whos, why)

    def _stand_in(
        self, source: Source, whos: tuple[str, ...], why: Phrase | None = None
    ) -> Contents:
        """For work that cannot be read, so that its owner is not taken for absent."""
        former = FormerReading(whos, ())
        stand_in = Submission(source, "", Who(), (), (), flaw="refused", refusal=why, former=former)
        return self._filed(Contents([stand_in]), source)

    def _filed(self, contents: Contents, source: Source) -> Contents:
        """Adds what the file's place says to each submission in it."""
        filing = self.filing(source.name)
        claims = filing.claims
        # `101.csv` with many students in it is a section's, even if someone's id is 101.
        if claims and len({submission.who for submission in contents.submissions}) > 1:
            claims = tuple(
                c for c in claims if c.sureness is Sureness.OWN or not is_short_number(c.text)
            )
        for submission in contents.submissions if claims or filing.is_late is not None else ():
            submission.who = structs.replace(
                submission.who, filed_as=submission.who.filed_as + claims
            )
            submission.lms_says_late = filing.is_late
        return contents

    def _unfiled(self, data: bytes, source: Source) -> Contents:
        name = source.name
        if data.startswith(b"PK"):
            return self._of_tables(read_all_tables(data, name), source)
        text = text_of(data, name)
        refuse_our_texts(text, name)
        if is_a_page(text) and len(text) <= _MAX_PAGE_LENGTH:
            text = text_of_page(text)
        if not text.strip():
            raise BadInput(say("empty-file", path=name))
        if re.match(r'\s*\{\s*"', text):
            return Contents([self._of_answer_file(decode(text, AnswerFile, name), source)])
        if name.lower().endswith((".csv", ".tsv")) or self._is_a_table(text, source):
            return self._of_tables([separated(text, name)], source)
        if len(text) > _MAX_TYPED_LENGTH:
            raise BadInput(say("typed-too-long", path=name, length=f"{_MAX_TYPED_LENGTH:,}"))
        return self._of_typed_file(text, source)

    def _is_a_table(self, text: str, source: Source) -> bool:
        if not re.search(r"[,;|\t]", text):
            return False
        try:
            rows = separated(text, source.name).rows
        except BadInput:
            return False
        layout = self._of_tables.layout(rows, source)
        return layout.has_header and len(layout.header) > 2 and ":" not in layout.header[0]

    def _of_answer_file(self, file: AnswerFile, source: Source) -> Submission:
        if file.set != self._set.id or not file.answers.keys() <= set(self.labels.all):
            raise BadInput(say("other-set", path=source.name))
        who, questions = Who(file.student_id, file.name, code=file.code), self.labels.all
        texts = tuple(file.answers.get(question, "") for question in questions)
        time = file.handed_in.isoformat(" ", "seconds") if file.handed_in else ""
        former = FormerReading((former_who(who),), texts)
        return Submission(
            source, "", who, questions, texts, time, is_answer_file=True, former=former
        )
