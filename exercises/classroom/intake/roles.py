"""The columns that say whose a row is and when it came, by their headers and their cells."""

import itertools
import re
from collections.abc import Sequence

from exercises.classroom.intake.matching import ClassIndex, is_lms_id
from exercises.classroom.tables.columns import COUNTER_RANK, Role, candidates, cell_at, tidy

_SAMPLED_ROWS = 20


class RoleColumns:
    def __init__(self, header: list[str], rows: Sequence[list[str]], index: ClassIndex) -> None:
        self._header, self._rows, self._index = header, rows, index
        claims = candidates(header)
        self._weak = {place for rank, place in claims.get(Role.ID, ()) if rank == COUNTER_RANK}
        self._places = {
            role: [place for _, place in claimed if self._is_filled(place)]
            for role, claimed in claims.items()
        }
        self.counter: int | None = None
        """A column that passes for ids, but only counts the rows."""
        self._sort_ids()

    @property
    def places(self) -> dict[Role, list[int]]:
        """For each role that has any, the best first."""
        return {role: places for role, places in self._places.items() if places}

    def _sort_ids(self) -> None:
        ids = self._places.get(Role.ID, [])
        # Google Forms heads its column of emails "Username".
        emails = [place for place in ids if self._holds_emails(place)]
        if emails and ids != emails:
            self._places[Role.EMAIL] = emails + self._places.get(Role.EMAIL, [])
            ids = [place for place in ids if place not in emails]
        if ids and self._is_counter(ids[0]):
            self.counter, ids = ids[0], []
        # Beside a better id, these number the students in a way of their own.
        further = (p for p in ids[1:] if p not in self._weak and not is_lms_id(self._header[p]))
        self._places[Role.ID] = [*ids[:1], *further]

    def _is_counter(self, place: int) -> bool:
        """Microsoft Forms' `ID`, or a `No` that runs 1, 2, 3 and is not the roster's own id."""
        titles = [tidy(title).casefold() for title in self._header[:2]]
        if titles in (["id", "start time"], ["id", "시작 시간"]):
            return place == 0
        if place not in self._weak or self._index.is_id_column(self._header[place]):
            return False
        cells = (cell_at(row, place).strip() for row in self._rows)
        numbers = [int(cell) for cell in cells if re.fullmatch(r"[1-9]\d{0,8}", cell)]
        steps = {later - earlier for earlier, later in itertools.pairwise(numbers)}
        # With a code or an email beside it nothing is lost, so it may have gaps.
        if self.places.keys() & {Role.CODE, Role.EMAIL}:
            return bool(numbers) and all(step > 0 for step in steps)
        return numbers[:1] == [1] and steps <= {1}

    def _is_filled(self, place: int) -> bool:
        return not self._rows or any(cell_at(row, place).strip() for row in self._rows)

    def _holds_emails(self, place: int) -> bool:
        return any("@" in cell_at(row, place) for row in self._rows[:_SAMPLED_ROWS])
