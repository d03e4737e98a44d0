"""One file of any kind that students hand in, as submissions."""

import re

from msgspec import Struct

from exercises.classroom.handout import AnswerFile
from exercises.classroom.intake import say
from exercises.classroom.intake.labels import Labels
from exercises.classroom.intake.layout import Layout
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.responses import submissions_in
from exercises.classroom.intake.submission import Source, Submission, Who
from exercises.classroom.intake.typed import TypedFile
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.stored import decode
from exercises.classroom.tables.reading import Table, read_tables, separated, skipped, text_of
from grader.errors import BadInput
from grader.text.messages import Phrase

_MAX_TYPED_LENGTH = 100_000
_ENOUGH_STRANGE_CODES = 3
_KEY_HEADER = ["question", "exercise", "part", "params", "answer"]
_GRADEBOOK_HEADER = ["score", "out_of", "state"]


class Contents(Struct):
    submissions: list[Submission]
    mappings: list[Phrase] = []
    """For each table, how its columns were understood."""


class FileReader:
    def __init__(self, problem_set: ProblemSet, index: ClassIndex) -> None:
        self._set, self._index = problem_set, index
        self.labels = Labels(problem_set)

    def __call__(self, data: bytes, source: Source) -> Contents:
        name = source.name
        if source.is_refused:
            return Contents([Submission(source, "", self.owner(name), (), (), flaw="refused")])
        if data.startswith(b"PK"):
            return self._of_tables(read_tables(data, name), source)
        text = text_of(data, name)
        if not text.strip():
            raise BadInput(say("empty-file", path=name))
        if re.match(r'\s*\{\s*"', text):
            return Contents([self._of_answer_file(decode(text, AnswerFile, name), source)])
        if name.lower().endswith((".csv", ".tsv")) or self._is_a_table(text, source):
            return self._of_tables([separated(text, name)], source)
        if typed := TypedFile(text, source, self.labels).submission(self._index):
            return Contents([typed])
        raise BadInput(say("no-answers-found", path=name, question=self.labels.all[0]))

    def owner(self, file_name: str) -> Who:
        return self._index.named_by({}, [], file_name)

    def _is_a_table(self, text: str, source: Source) -> bool:
        if len(text) > _MAX_TYPED_LENGTH:
            return True
        try:
            rows = separated(text, source.name).rows
        except BadInput:
            return False
        layout = Layout(rows, self.labels, source.options, source.name)
        return layout.has_header and len(layout.header) > 2 and ":" not in layout.header[0]

    def _of_answer_file(self, file: AnswerFile, source: Source) -> Submission:
        if file.set != self._set.id or not file.answers.keys() <= set(self.labels.all):
            raise BadInput(say("other-set", path=source.name))
        questions = self.labels.all
        return Submission(
            source,
            "",
            Who(file.student_id, file.name, code=file.code),
            questions,
            tuple(file.answers.get(question, "") for question in questions),
            file.handed_in.isoformat(" ", "seconds") if file.handed_in else "",
        )

    def _of_tables(self, tables: list[Table], source: Source) -> Contents:
        name = source.name
        if any(
            row[-5:] == _KEY_HEADER or row[-3:] == _GRADEBOOK_HEADER
            for t in tables
            for row in t.rows[:1]
        ):
            raise BadInput(say("our-own-table", path=name))
        if any(table.set_id not in {None, self._set.id} for table in tables):
            raise BadInput(say("other-set", path=name))
        tables = [table for table in tables if any(map(any, table.rows))]
        if not tables:
            raise BadInput(say("empty-file", path=name))
        pairs = [(table, Layout(table.rows, self.labels, source.options, name)) for table in tables]
        # A workbook may also have sheets of notes.
        pairs = [pair for pair in pairs if pair[1].has_header] or pairs[:1]
        contents = Contents([])
        for table in tables:
            if all(table is not kept for kept, _ in pairs):
                if any(self._index.has_id(cell) for row in table.rows for cell in row[:2]):
                    raise BadInput(say("sheet-without-header", path=name, sheet=table.sheet))
                contents.mappings.append(skipped(table.sheet))
        for table, layout in pairs:
            layout.settle()
            contents.mappings.append(layout.description())
            rows = submissions_in(table, layout, self.labels, source, names_sheet=len(pairs) > 1)
            contents.submissions += rows
        if self._set.deadline.due and not any(s.time for s in contents.submissions):
            contents.mappings.append(say("no-times"))
        codes = {submission.who.code for submission in contents.submissions} - {""}
        if len(codes) >= _ENOUGH_STRANGE_CODES and not any(map(self._index.knows_code, codes)):
            raise BadInput(say("other-set", path=name))
        return contents
