"""How a student's sheet stands after release."""

import asyncio

from msgspec import Struct

from exercises.classroom.decisions import Decision
from exercises.classroom.marking.outcome import Record
from exercises.classroom.online.ledger import MarkQuery
from exercises.classroom.online.queries import replies
from exercises.classroom.results.feedback import score_of
from grader.text.messages import Phrase, together
from tutor_tui.web import say
from tutor_tui.web.served_set import OwnSheet


class MarkedWork(Struct, frozen=True):
    sheet: OwnSheet
    record: Record
    queries: list[MarkQuery]
    replies: dict[str, Decision]

    @classmethod
    async def of(cls, sheet: OwnSheet) -> "MarkedWork":
        """Reading the set's submissions serves the whole class, so no link pays for it."""
        queries = await sheet.served.ledger.do(lambda ledger: ledger.queries(sheet.student.id))

        def marked() -> MarkedWork:
            marks = sheet.served.marks.value
            answered = replies(queries, marks.decisions) if queries else {}
            return cls(sheet, marks.record(sheet.student), queries, answered)

        return await asyncio.to_thread(marked)

    @property
    def score(self) -> Phrase:
        record = self.record
        if self.sheet.student.is_excused:
            return say("excused")
        if (
            record.held
            and not record.marks
            and all(h.submission.is_unfinished for h in record.held)
        ):
            return say("draft-in-review")
        return score_of(record, self.sheet.problem_set)

    @property
    def summary(self) -> Phrase:
        answered = dict.fromkeys(q.question for q in self.queries if q.ref in self.replies)
        news = say("queries-answered", questions=", ".join(answered)) if answered else None
        return together(self.score, news, separator=" · ")
