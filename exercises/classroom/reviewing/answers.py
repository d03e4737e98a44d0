"""An answer that a person must read or mark."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from exercises.classroom.decisions import Override
from exercises.classroom.marking.marks import Credit, Mark, mark_problem, share_of
from exercises.classroom.marking.outcome import Record
from exercises.classroom.problem_set import Student
from exercises.classroom.reviewing import say
from exercises.classroom.reviewing.cases import Case, Interpreter, Settlement, Typing
from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.open_set import OpenSet
from exercises.wording import with_options
from grader.errors import BadInput
from grader.judging.verdict import Verdict
from grader.text.messages import Phrase, Verbatim, some, together

_POINTS_AND_COMMENT = re.compile(r"\s*(\d+(?:[.,]\d+)?|\.\d+)(?:점?[,:]?\s+(.*)|점?)", re.DOTALL)
_SHARES = {"+": 1, "/": 0.5, "0": 0}
_MOST_NAMED = 3


class AnswerCase(Case):
    def __init__(
        self, open_set: OpenSet, marker: Marker, members: Sequence[tuple[Record, Mark]]
    ) -> None:
        super().__init__(open_set, marker, len(members))
        self._members = members
        self._record, self._mark = members[0]
        self._part, self._posed = self._mark.part, self._mark.posed
        self._is_written = self._posed.kind.is_marked_by_a_person
        self.is_conflict = bool(self._mark.rivals)

    @property
    def title(self) -> Phrase:
        names = [student.id_and_name for student in self.students]
        return Verbatim(f"{self._part.label} · {some(names, _MOST_NAMED)}")

    @property
    def students(self) -> Sequence[Student]:
        return [record.student for record, _ in self._members]

    @property
    def story(self) -> Phrase | None:
        return self._posed.variant.story

    @property
    def question(self) -> Phrase:
        return with_options(together(self._posed.label, self._posed.prompt), self._posed.options)

    @property
    def facts(self) -> Sequence[tuple[Phrase, Phrase]]:
        mark, reading = self._mark, self._mark.verdict.reading
        late = sum(bool(mark.penalty) for _, mark in self._members)
        facts = {
            "wrote": Verbatim(mark.text.strip()),
            "read-as": Verbatim(reading) if reading else None,
            "key": self._posed.answer,
            "why": mark.verdict.explanation if self.is_conflict or not self._is_written else None,
            "late": say("penalty-comes-off", count=late) if late else None,
        }
        return [(say(name), fact) for name, fact in facts.items() if fact]

    @property
    def offers(self) -> Sequence[Settlement]:
        if self.is_conflict:
            return self._upholding([mark.rivals for _, mark in self._members])
        return [*self._proposed_readings(), *self._comments_so_far()]

    @property
    def shortcuts(self) -> Mapping[str, Settlement]:
        return {key: self._worth(self._part.points * share) for key, share in _SHARES.items()}

    @property
    def interpreters(self) -> Mapping[Typing, Interpreter]:
        retyping = {} if self._is_written else {Typing.READING: self._read_as}
        return {**retyping, Typing.POINTS: self._points_and_comment}

    def opening_text(self, typing: Typing) -> str:
        return " ".join(self._mark.text.split()) if typing is Typing.READING else ""

    def _proposed_readings(self) -> Iterator[Settlement]:
        """The best first, since a doubt of our own making is not the student's fault."""
        proposals = self._mark.verdict.proposals
        for text in sorted(proposals, key=lambda text: -share_of(self._judged(text)[0])):
            with suppress(BadInput):
                settlement = self._read_as(text)
                settlement.is_proposed = True
                yield settlement

    def _comments_so_far(self) -> Iterator[Settlement]:
        """Everyone's on this question, by first use, so that each keeps its number."""
        journal = self.open_set.journal
        entries = (entry for entry in journal.entries.values() if journal.is_in_force(entry))
        comments = dict.fromkeys(
            (given.points, given.reason)
            for given in (entry.decisions[0] for entry in entries)
            if isinstance(given, Override) and given.reason and given.question == self._part.label
        )
        return (self._worth(*comment) for comment in comments if comment[0] <= self._part.points)

    def _points_and_comment(self, line: str) -> Settlement:
        """As in `0.5 Say why the events are independent.`"""
        if not (found := _POINTS_AND_COMMENT.fullmatch(line)):
            raise BadInput(say("points-first", most=f"{self._part.points:g}"))
        return self._worth(float(found[1].replace(",", ".")), found[2] or "")

    def _worth(self, points: float, comment: str = "") -> Settlement:
        overrides = [
            self._marker.gives_points(record, self._part, points, comment, is_final=False)
            for record, _ in self._members
        ]
        return Settlement(Verbatim(f"{self._out_of(points)}  {comment}".strip()), overrides)

    def _read_as(self, text: str) -> Settlement:
        verdict, credit = self._judged(text := text.strip())
        if credit in {Credit.REVIEW, Credit.BLANK}:
            raise BadInput(verdict.explanation)
        points = self._out_of(self._part.points * share_of(verdict))
        overrides = [self._marker.reads(record, self._part, text) for record, _ in self._members]
        return Settlement(say("reading", points=points, reading=verdict.reading or text), overrides)

    def _judged(self, text: str) -> tuple[Verdict, Credit]:
        """On the student's own sheet, where it may follow from an earlier answer."""
        marks = (mark for mark in self._record.marks if mark.part.problem == self._part.problem)
        texts = [text if mark is self._mark else mark.marked_text for mark in marks]
        return [*mark_problem(self._posed.variant, texts)][self._posed.place]

    def _out_of(self, points: float) -> str:
        return f"{points:g}/{self._part.points:g}"
