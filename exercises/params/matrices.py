"""A matrix whose entries are drawn one by one."""

import itertools

from flint import fmpq

from exercises.params import say
from exercises.params.chance import Dice
from exercises.params.entries import DrawnParam, size_from
from exercises.params.values import Params, list_text, numbers_of, rows_in
from grader import BadInput
from grader.judging.scope import Scope

MAX_SIDE = 6

_IS_DRAWN = {
    None: lambda row, column: True,
    "symmetric": int.__le__,
    "upper": int.__le__,
    "lower": int.__ge__,
    "diagonal": int.__eq__,
}
SHAPES = [shape for shape in _IS_DRAWN if shape]


class DrawnMatrix(DrawnParam):
    @property
    def _sides(self) -> tuple[str, str]:
        """With no `columns` it is square."""
        rows, columns = self.param.rows, self.param.columns
        return str(rows), str(rows if columns is None else columns)

    def draw(self, dice: Dice, params: Params) -> str:
        scope, shape = Scope(self.definitions, numbers_of(params)), self.param.shape
        height, width = (size_from(side, scope, MAX_SIDE) for side in self._sides)
        if shape not in _IS_DRAWN or (shape and height != width):
            raise BadInput(say("bad-shape", shapes=", ".join(SHAPES)))
        rows = [[fmpq(0)] * width for _ in range(height)]
        for row, column in itertools.product(range(height), range(width)):
            if _IS_DRAWN[shape](row, column):
                rows[row][column] = self.entry(dice, scope, lambda _: True)
            elif shape == "symmetric":
                rows[row][column] = rows[column][row]
        return self._matrix_text(rows)

    def read(self, name: str, text: str) -> str:
        return self._matrix_text(rows_in(text))

    def sizes(self, text: str) -> list[tuple[str, int]]:
        rows = rows_in(text)
        return [*zip(self._sides, (len(rows), len(rows[0])), strict=True)]

    def _matrix_text(self, rows: list[list[fmpq]]) -> str:
        return list_text([list_text([*map(self.text, row)]) for row in rows])
