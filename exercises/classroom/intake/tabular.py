"""The tables of one file, as submissions."""

from collections.abc import Iterator

from exercises.classroom.intake import say
from exercises.classroom.intake.labels import Labels
from exercises.classroom.intake.layout import Layout
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.ours import refuse_our_tables
from exercises.classroom.intake.responses import Responses, Section
from exercises.classroom.intake.sections import sections
from exercises.classroom.intake.submission import Contents, Source
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.tables.reading import Table, skipped, skipped_as_hidden
from grader.errors import BadInput
from grader.text.messages import together

_ENOUGH_STRANGE_CODES = 3


class TableReader:
    def __init__(self, problem_set: ProblemSet, index: ClassIndex, labels: Labels) -> None:
        self._set, self._index, self._labels = problem_set, index, labels

    def __call__(self, tables: list[Table], source: Source) -> Contents:
        name = source.name
        refuse_our_tables(tables, name)
        if any(table.set_id not in {None, self._set.id} for table in tables):
            raise BadInput(say("other-set", path=name))
        tables = [table for table in tables if any(map(any, table.rows))]
        contents = Contents([], notices=[skipped_as_hidden(t.sheet) for t in tables if t.is_hidden])
        visible = [table for table in tables if not table.is_hidden]
        if not visible:
            raise BadInput(together(say("empty-file", path=name), *contents.notices))
        used = self._with_headers(visible, source)
        for table in visible:
            if all(table is not other for other in used):
                self._require_no_students(table, name)
                contents.notices.append(skipped(table.sheet))
        near = self._set.deadline.due or source.received
        for table in used:
            for section in self._sections(table, source, names_sheet=len(used) > 1):
                section.layout.settle(self._index)
                contents.mappings.append(section.layout.description())
                contents.submissions += Responses(section, self._labels, source, near).submissions()
        codes = {submission.who.code for submission in contents.submissions} - {""}
        if len(codes) >= _ENOUGH_STRANGE_CODES and not any(map(self._index.by_code, codes)):
            raise BadInput(say("other-set", path=name))
        return contents

    def layout(self, rows: list[list[str]], source: Source) -> Layout:
        return Layout(rows, self._labels, source.options, source.name)

    def _with_headers(self, tables: list[Table], source: Source) -> list[Table]:
        """A workbook may also have sheets of notes."""
        return [t for t in tables if self.layout(t.rows, source).has_header] or tables[:1]

    def _require_no_students(self, table: Table, name: str) -> None:
        if any(self._index.has_id(cell) for row in table.rows for cell in row[:2]):
            raise BadInput(say("sheet-without-header", path=name, sheet=table.sheet))

    def _sections(self, table: Table, source: Source, *, names_sheet: bool) -> Iterator[Section]:
        sheet = table.sheet if names_sheet else ""
        for span in sections(table.rows, self._labels, self._index):
            rows = table.rows[span.start : span.stop]
            yield Section(self.layout(rows, source), rows, span.start + 1, sheet, not table.sheet)
