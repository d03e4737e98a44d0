"""A set's cases in order: conflicts, then whole rows, then answers question by question."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from typing import NamedTuple

from exercises.classroom.intake.papers import PaperSubmission
from exercises.classroom.marking.marks import Mark
from exercises.classroom.marking.outcome import Held, Record
from exercises.classroom.reviewing.answers import AnswerCase
from exercises.classroom.reviewing.cases import Case
from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.open_set import OpenSet
from exercises.classroom.reviewing.queries import QueryCase
from exercises.classroom.reviewing.rows import PaperCase, RowCase
from exercises.posed import PosedPart

_WHOLE_ROWS = -1


class QueuePlace(NamedTuple):
    """It sorts, and stays the same while other cases come and go."""

    set_number: int
    is_undisputed: bool
    question: int
    student: str
    row: str = ""


class Queued(NamedTuple):
    place: QueuePlace
    case: Callable[[], Case]


class CaseQueue:
    def __init__(self, set_number: int, open_set: OpenSet, marker: Marker) -> None:
        self.open_set, self._marker = open_set, marker
        self._place = partial(QueuePlace, set_number)
        self._questions = {part.label: n for n, part in enumerate(open_set.problem_set.parts)}
        self._standard = cache(_standard)

    def cases(self, *, one_by_one: bool) -> list[Queued]:
        queued = [*self._papers(), *self._rows(one_by_one), *self._answers(one_by_one)]
        queued += self._queries()
        return sorted(queued, key=lambda one: one.place)

    def _papers(self) -> Iterator[Queued]:
        typings: defaultdict[str, list[PaperSubmission]] = defaultdict(list)
        for held in self.open_set.held_rows():
            if isinstance(row := held.submission, PaperSubmission):
                typings[row.paper.student].append(row)
        for student, rivals in typings.items():
            case = partial(PaperCase, self.open_set, self._marker, rivals)
            yield Queued(self._place(False, _WHOLE_ROWS, student), case)

    def _rows(self, one_by_one: bool) -> Iterator[Queued]:
        groups: defaultdict[Hashable, list[Held]] = defaultdict(list)
        for held in self.open_set.held_rows():
            if not isinstance(held.submission, PaperSubmission):
                groups[id(held) if one_by_one else held.question_asked].append(held)
        for members in groups.values():
            row, is_undisputed = members[0].submission, members[0].doubt != "disputed"
            place = self._place(is_undisputed, _WHOLE_ROWS, str(row.who), f"{row.time} {row.place}")
            yield Queued(place, partial(RowCase, self.open_set, self._marker, members))

    def _answers(self, one_by_one: bool) -> Iterator[Queued]:
        groups: defaultdict[Hashable, list[tuple[Record, Mark]]] = defaultdict(list)
        for record, mark in self.open_set.doubtful_marks():
            groups[id(mark) if one_by_one else self._likeness(mark)].append((record, mark))
        for members in groups.values():
            record, mark = members[0]
            question = self._questions[mark.part.label]
            place = self._place(not mark.rivals, question, record.student.id)
            yield Queued(place, partial(AnswerCase, self.open_set, self._marker, members))

    def _queries(self) -> Iterator[Queued]:
        for query in self.open_set.grader.open_queries():
            place = self._place(True, self._questions[query.question], query.student, query.ref)
            yield Queued(place, partial(QueryCase, self.open_set, self._marker, query))

    def _likeness(self, mark: Mark) -> Hashable:
        """The same text is the same case only where the same answer was wanted."""
        rivals = [(o.by, o.points, o.reading, o.reason) for o in mark.rivals]
        text = " ".join(mark.text.split())
        return mark.part.label, text, self._standard(mark.posed), mark.verdict.proposals, *rivals


def _standard(posed: PosedPart) -> tuple[str, ...]:
    """A marker's note has no numbers, so a written part must also be asked and solved alike."""
    is_written = posed.kind.is_marked_by_a_person
    phrases = (posed.answer, posed.prompt, posed.solution) if is_written else (posed.answer,)
    return tuple(phrase.text("en") for phrase in phrases)
