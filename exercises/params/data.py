"""A list of data, by itself or paired with others entry by entry."""

from flint import fmpq

from exercises.model import Param
from exercises.params import say
from exercises.params.chance import Dice
from exercises.params.entries import DrawnParam, size_from
from exercises.params.values import Params, list_text, numbers_of, rows_in
from grader import BadInput
from grader.judging.scope import Definitions, Scope

MAX_DATA = 100


class DataList(DrawnParam):
    def __init__(
        self, name: str, param: Param, numbers: list[str], partner: "DataList | None"
    ) -> None:
        """In its formulas, the name of a list that it is paired with is that list's entry."""
        self._partners: list[str] = [*partner._partners, partner.name] if partner else []
        self._length: str = partner._length if partner else str(param.length)
        super().__init__(name, param, Definitions((*numbers, *self._partners), {}))

    def draw(self, dice: Dice, params: Params) -> str:
        entries: list[fmpq] = []

        def is_free(value: fmpq) -> bool:
            return not self.param.distinct or value not in entries

        for scope in self._scopes(params):
            entries.append(self.entry(dice, scope, is_free))
        return list_text([*map(self.text, sorted(entries) if self.param.sorted else entries)])

    def _scopes(self, params: Params) -> list[Scope]:
        """One for each entry."""
        numbers = numbers_of(params)
        if not self._partners:
            scope = Scope(self.definitions, numbers)
            return [scope] * size_from(self._length, scope, MAX_DATA)
        lists = (rows_in(str(params[name]))[0] for name in self._partners)
        return [
            Scope(self.definitions, numbers | dict(zip(self._partners, entries, strict=True)))
            for entries in zip(*lists, strict=True)
        ]

    def read(self, name: str, text: str) -> str:
        entries, *more = rows_in(text)
        if more or len(entries) > MAX_DATA:
            raise BadInput(say("not-data", most=MAX_DATA))
        return list_text([*map(self.text, entries)])

    def sizes(self, text: str) -> list[tuple[str, int]]:
        return [(self._length, len(rows_in(text)[0]))]
