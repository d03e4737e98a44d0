"""Which column of a table of responses holds what. Where that cannot be told, it says so."""

import re

from exercises.classroom.intake import say
from exercises.classroom.intake.labels import Label, Labels
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.roles import RoleColumns
from exercises.classroom.intake.submission import ReadingOptions
from exercises.classroom.tables.columns import (
    HEADER_DEPTH,
    PEOPLE,
    Role,
    candidates,
    cell_at,
    find_column,
    meaning_of,
    tidy,
)
from grader.errors import BadInput
from grader.text.messages import Joined, Phrase, Verbatim

CLOZE = re.compile(r"(?:^|; )(?:part|파트|부분) (\d+): ?")
"""How Moodle writes several parts in one cell."""

_SHOWN_HEADER = 40


class Layout:
    def __init__(
        self, rows: list[list[str]], labels: Labels, options: ReadingOptions, name: str
    ) -> None:
        self._rows, self._labels, self._options, self._name = rows, labels, options, name
        scores = [self._header_score(row) for row in rows[:HEADER_DEPTH]]
        self.top = scores.index(max(scores)) if scores else 0
        self.has_header = max(scores, default=0) >= 2
        self.header = rows[self.top] if rows else []
        self.roles: dict[Role, int] = {}
        self.other_people: list[int] = []
        """Further columns that say whose a row is, such as a login beside the id."""
        self.counter: int | None = None
        """A column that passes for ids, but only counts the rows."""
        self.questions: dict[int, str] = {}
        self._ignored: list[int] = []
        self.clozes: dict[int, int] = {}
        """Columns that hold all the parts of a problem, with its number."""

    @property
    def is_long(self) -> bool:
        return not self.questions and {Role.QUESTION, Role.ANSWER} <= self.roles.keys()

    @property
    def _missing(self) -> list[str]:
        if self.is_long or self.clozes:
            return []
        return [
            question for question in self._labels.all if question not in self.questions.values()
        ]

    def _header_score(self, row: list[str]) -> int:
        """Known roles count in full. Labels count once, since numbers in a row look like them."""
        roles = candidates(row).keys() - {Role.SKIP}
        chosen = [c for c in self._options.columns if not c.isdecimal()]
        labels = (self._labels.read(cell) for cell in row)
        has_label = any(
            label and label.question and not cell[-1:].isdigit()
            for label, cell in zip(labels, row, strict=True)
        )
        return len(roles) + has_label + sum(find_column(row, c) is not None for c in chosen)

    def settle(self, index: ClassIndex) -> None:
        told = self._as_told()
        free = ["" if place in told else title for place, title in enumerate(self.header)]
        self._place_roles(free, index)
        labelled = {p: label for p, title in enumerate(free) if (label := self._label(title))}
        self._place_questions(labelled)
        if not self.roles.keys() & PEOPLE:
            raise BadInput(say("no-identity-column", path=self._name, columns=self._all_headers()))
        known = {*told, *labelled, *(p for p, title in enumerate(free) if meaning_of(title))}
        unknown = [p for p in range(len(free)) if p not in known and self._is_filled(p)]
        self._ignored, missing = unknown, self._missing
        if missing and (unknown or not self.questions):
            columns = ", ".join(map(self._shown, unknown)) or self._all_headers()
            example = {
                "column": self._shown(unknown[0]) if unknown else "3",
                "question": missing[0],
            }
            raise BadInput(say("which-column", path=self._name, columns=columns, **example))

    def _place_roles(self, titles: list[str], index: ClassIndex) -> None:
        found = RoleColumns(titles, self._rows[self.top + 1 :], index)
        self.counter = None if Role.ID in self.roles else found.counter
        for role, places in found.places.items():
            self.roles.setdefault(role, places[0])
            if role in _ALSO_HEARD:
                self.other_people += [place for place in places if place != self.roles[role]]
        naming = PEOPLE if index.has_names else PEOPLE - {Role.NAME, Role.FIRST}
        if self.counter is not None and not self.roles.keys() & naming:
            raise BadInput(say("only-a-counter", path=self._name, column=self._shown(self.counter)))

    def _label(self, title: str) -> Label | None:
        # In "3. Q1 (a)" the 3 only numbers the form's items, as Canvas's "77001: " does.
        inner = self._labels.read(re.sub(r"^\d+[.):] (?=[Qq문]|\d+\D)", "", title))
        label = inner if inner and inner.question else self._labels.read(title)
        return None if meaning_of(title) else label

    def _as_told(self) -> set[int]:
        told = set()
        for column, meaning in self._options.columns.items():
            place = find_column(self.header, column)
            if place is None:
                continue
            told.add(place)
            if meaning in set(Role):
                self.roles[Role(meaning)] = place
            elif (label := self._labels.read(meaning)) and label.question:
                self._assign(place, label.question)
        return told

    def _place_questions(self, labelled: dict[int, Label]) -> None:
        responses = {p: label for p, label in labelled.items() if label.is_moodle_response}
        has_clozes = any(map(self._is_cloze, responses))
        one_each = len(responses) == len(self._labels.all) and not has_clozes
        for place, label in (responses or labelled).items():
            if label.question and not one_each:
                self._assign(place, label.question)
            elif one_each and 1 <= label.problem <= len(self._labels.all):
                self._assign(place, self._labels.all[label.problem - 1])
            elif has_clozes and 1 <= label.problem <= len(self._labels.parts):
                self.clozes[place] = label.problem
            elif self._is_filled(place):
                known = ", ".join(self._labels.all)
                fields = {"column": self._shown(place), "questions": known, "number": place + 1}
                raise BadInput(say("foreign-question", path=self._name, **fields))

    def _assign(self, place: int, question: str) -> None:
        if rival := [p for p, taken in self.questions.items() if taken == question]:
            numbers = {"one": rival[0] + 1, "other": place + 1}
            raise BadInput(say("two-columns", path=self._name, question=question, **numbers))
        self.questions[place] = question

    def _is_filled(self, place: int) -> bool:
        return any(
            cell_at(self._rows[n], place).strip() for n in range(self.top + 1, len(self._rows))
        )

    def _is_cloze(self, place: int) -> bool:
        return any(CLOZE.match(cell_at(row, place)) for row in self._rows)

    def _shown(self, place: int) -> str:
        return tidy(self.header[place])[:_SHOWN_HEADER] or str(place + 1)

    def _all_headers(self) -> str:
        return ", ".join(map(self._shown, range(min(len(self.header), 20))))

    def description(self) -> Phrase:
        """Each column that is used, and as what."""
        meanings = {place: role.value for role, place in self.roles.items() if role not in _UNUSED}
        meanings |= self.questions | {place: str(n) for place, n in self.clozes.items()}
        pairs = (f"{self._shown(place)} → {meanings[place]}" for place in sorted(meanings))
        unmatched = [c for c in self._options.columns if find_column(self.header, c) is None]
        asides = {
            "columns-ignored": map(self._shown, self._ignored),
            "columns-missing": self._missing,
            "columns-unmatched": unmatched,
        }
        listed = {key: ", ".join(names) for key, names in asides.items()}
        notes = (say(key, columns=names) for key, names in listed.items() if names)
        return Joined((*map(Verbatim, pairs), *notes), " · ")


_UNUSED = {Role.SKIP, Role.GROUP}
_ALSO_HEARD = {Role.ID, Role.NAME, Role.EMAIL, Role.CODE}
