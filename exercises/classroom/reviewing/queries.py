"""A student's query about one of their marks."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from exercises.classroom.online.ledger import MarkQuery
from exercises.classroom.results.feedback import points_on, rule_applied, whole_sheet
from exercises.classroom.reviewing import say
from exercises.classroom.reviewing.answers import AnswerCase
from exercises.classroom.reviewing.cases import Interpreter, Settlement, Typing
from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.open_set import OpenSet
from grader.text.messages import Phrase, Verbatim, together


class QueryCase(AnswerCase):
    """It is settled as an answer is, or by letting the mark stand."""

    def __init__(self, open_set: OpenSet, marker: Marker, query: MarkQuery) -> None:
        record = open_set.records[query.student]
        record = structs.replace(record, marks=whole_sheet(record, open_set.problem_set))
        mark = next(mark for mark in record.marks if mark.part.label == query.question)
        super().__init__(open_set, marker, [(record, mark)])
        self._query = query

    @property
    def facts(self) -> Sequence[tuple[Phrase, Phrase]]:
        given = together(Verbatim(points_on(self._mark)), rule_applied(self._mark))
        return [(say("asks"), Verbatim(self._query.text)), (say("has"), given), *super().facts]

    @property
    def offers(self) -> Sequence[Settlement]:
        return [self._stands(""), *super().offers]

    @property
    def interpreters(self) -> Mapping[Typing, Interpreter]:
        return {**super().interpreters, Typing.REPLY: self._stands}

    def _stands(self, reply: str) -> Settlement:
        label = together(say("mark-stands"), Verbatim(reply))
        return Settlement(label, [self._marker.rules(self._query, None, reply)])
