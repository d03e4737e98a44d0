"""A whole row, file or paper sheet of which it is not clear whose it is, or whether it counts."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from exercises.classroom.intake.papers import PaperSubmission
from exercises.classroom.marking.outcome import Held
from exercises.classroom.problem_set import Student
from exercises.classroom.results.feedback import shown
from exercises.classroom.reviewing import say
from exercises.classroom.reviewing.cases import Case, Interpreter, Settlement, Typing
from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.finding import student_named
from exercises.classroom.reviewing.open_set import OpenSet
from grader.judging.verdict import Status
from grader.text.messages import Phrase, Verbatim, some

_NOT_SETTLED_BY_AN_OWNER = {"refused", "ambiguous-date", "unreadable-time"}
"""To count such a row would be to guess at its answers or its time."""
_SUSPECT_IS_LIKELY = {"late", "unknown-time", "unknown-id", "unfinished"}
_ALIKE = 0.75
_MOST_NAMED = 3
_MOST_OFFERED = 9


class RowCase(Case):
    def __init__(self, open_set: OpenSet, marker: Marker, members: Sequence[Held]) -> None:
        super().__init__(open_set, marker, len(members))
        self._members, self._held, self._row = members, members[0], members[0].submission
        self.is_conflict = self._held.doubt == "disputed"

    @property
    def title(self) -> Phrase:
        return Verbatim(some([str(held.submission.who) for held in self._members], _MOST_NAMED))

    @property
    def students(self) -> Sequence[Student]:
        return [*{s.id: s for held in self._members for s in held.suspects}.values()]

    @property
    def facts(self) -> Sequence[tuple[Phrase, Phrase]]:
        row = self._row
        facts = {
            "why": self._held.reason,
            "from": Verbatim(f"{row.place}  {row.time}"),
            "wrote": Verbatim(shown(row.in_one_line)) if row.questions else None,
            "replaces": Verbatim(shown(replaced)) if (replaced := self._replaced) else None,
            "instead": say("type-it-in") if row.flaw else None,
        }
        return [(say(name), fact) for name, fact in facts.items() if fact]

    @property
    def _replaced(self) -> str:
        """The answers that count so far, where the row has others."""
        if self.size > 1 or len(self._held.suspects) != 1:
            return ""
        texts = self._row.answers
        marks = self.open_set.records[self._held.suspects[0].id].marks
        changed = (m for m in marks if m.text and texts.get(m.part.label, "") not in {"", m.text})
        return " | ".join(f"{mark.part.label}: {mark.text}" for mark in changed)

    @property
    def offers(self) -> Sequence[Settlement]:
        if self.is_conflict:
            return self._upholding([self.open_set.journal.on(("row", self._row.ref))])
        if self._held.doubt in _NOT_SETTLED_BY_AN_OWNER:
            return []
        if self.size > 1:
            rulings = [self._marker.rules(h.submission, h.suspects[0]) for h in self._members]
            return [Settlement(say("count-all", count=self.size), rulings, is_proposed=True)]
        candidates = self._held.suspects[:_MOST_OFFERED] or self._with_a_like_id()
        offers = [*map(self._owned_by, sorted(candidates, key=self._right_answers, reverse=True))]
        if len(offers) == 1:
            offers[0].is_proposed = self._held.doubt in _SUSPECT_IS_LIKELY
        return offers

    @property
    def shortcuts(self) -> Mapping[str, Settlement]:
        rulings = [self._marker.rules(held.submission, None) for held in self._members]
        return {"0": Settlement(say("dismissed", who=self.title), rulings)}

    @property
    def interpreters(self) -> Mapping[Typing, Interpreter]:
        return {Typing.OWNER: self._assigned} if self.size == 1 and self._row.questions else {}

    def _assigned(self, text: str) -> Settlement:
        return self._owned_by(student_named(text, self.open_set))

    def _owned_by(self, student: Student) -> Settlement:
        label = say(
            "count-for-again" if self.open_set.records[student.id].marks else "count-for",
            student=student.id_and_name,
            right=self._right_answers(student),
            all=len(self._row.texts),
        )
        return Settlement(label, [self._marker.rules(self._row, student)])

    def _with_a_like_id(self) -> list[Student]:
        students = self.open_set.index.students
        return [students[id] for id in get_close_matches(self._row.who.id, students, cutoff=_ALIKE)]

    def _right_answers(self, student: Student) -> int:
        """Every sheet has its own keys, so how many answers fit them says whose the row is."""
        texts = self._row.answers
        posed = self.open_set.problem_set.posed_parts(student)
        verdicts = (own.judge(texts.get(part.label, "")) for part, own in posed)
        return sum(verdict.status is Status.CORRECT for verdict in verdicts)


class PaperCase(Case):
    """Two people typed in one sheet, and differently."""

    is_conflict = True

    def __init__(
        self, open_set: OpenSet, marker: Marker, typings: Sequence[PaperSubmission]
    ) -> None:
        super().__init__(open_set, marker, 1)
        self._papers = [typing.paper for typing in typings]
        self._student = open_set.index.students[self._papers[0].student]

    @property
    def title(self) -> Phrase:
        return Verbatim(f"{self._student.id} {self._student.name} · {self._student.code}")

    @property
    def students(self) -> Sequence[Student]:
        return [self._student]

    @property
    def facts(self) -> Sequence[tuple[Phrase, Phrase]]:
        facts: list[tuple[Phrase, Phrase]] = [(say("why"), say("typed-differently"))]
        for part in self.open_set.problem_set.parts:
            texts = [paper.answers.get(part.label, "") for paper in self._papers]
            if len(set(texts)) > 1:
                sides = (f"{p.by}: {text}" for p, text in zip(self._papers, texts, strict=True))
                facts.append((Verbatim(part.label), Verbatim("\n".join(sides))))
        return facts

    @property
    def offers(self) -> Sequence[Settlement]:
        return self._upholding([self._papers])
