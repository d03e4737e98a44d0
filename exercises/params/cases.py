"""A table whose row gives several names at once. A word parameter is a table of one column."""

from collections.abc import Mapping, Sequence

from flint import fmpq

from exercises.model import Cell, Param
from exercises.params import say
from exercises.params.values import Params, number_in, text_of, written
from exercises.params.words import Lexicon
from grader import BadInput
from grader.errors import Unreadable
from grader.judging.scope import Definitions
from grader.maths.calculator import Calculator
from grader.text.patterns import regex

_LOOKS_LIKE_A_NUMBER = regex(r"[-+−]?[\d.][\d.,/ ]*%?")


class CaseTable:
    def __init__(self, name: str, param: Param) -> None:
        cases = param.cases or [{name: word} for word in param.words]
        self._name, self._param = name, param
        self.names = tuple(dict.fromkeys(column for case in cases for column in case))
        self.lexicons: dict[str, Lexicon] = {}
        """For each column of words."""
        self._formula_columns: set[str] = set()
        if not self.names:
            raise BadInput(say("no-cases"))
        columns = [self._column(column, _cells(column, cases)) for column in self.names]
        rows = dict.fromkeys(zip(*columns, strict=True))
        self.rows: list[Params] = [dict(zip(self.names, row, strict=True)) for row in rows]

    def _column(self, name: str, cells: list[Cell]) -> Sequence[fmpq | str]:
        """Numbers, or else formulas such as `sqrt(3)/2`, which stay exact, or else words."""
        formulas = [] if self._param.words else [*map(_formula_in, cells)]
        if formulas and all(formulas):
            if all(map(_is_rational, formulas)):
                return [*map(number_in, formulas)]
            self._formula_columns.add(name)
            return formulas
        if not self._param.words and any(map(_is_no_word, cells)):
            raise BadInput(say("mixed-column", name=name, cell=written(cells[formulas.index("")])))
        self.lexicons[name] = Lexicon(cells)
        return self.lexicons[name].ids

    @property
    def has_formulas(self) -> bool:
        return bool(self._formula_columns)

    def __len__(self) -> int:
        return len(self.rows)

    def read(self, name: str, text: str) -> fmpq | str:
        if name in self.lexicons:
            return self.lexicons[name].id_of(text)
        return text.strip() if name in self._formula_columns else number_in(text)

    def default(self) -> Params:
        """The author names it by a word, or by as many cells as it takes."""
        given = self._param.default
        if given is None:
            return {}
        cells = given if isinstance(given, dict) else {self._name: given}
        if not cells or not cells.keys() <= {*self.names}:
            raise BadInput(say("default-case", name=self.names[0]))
        return self.holding({n: self.read(n, written(cell)) for n, cell in cells.items()})[0]

    def holding(self, fixed: Mapping[str, fmpq | str]) -> list[Params]:
        """The rows that agree. One that is given whole need not be in the table."""
        given = {name: fixed[name] for name in self.names if name in fixed}
        if len(given) == len(self.names):
            return [given]
        if rows := [row for row in self.rows if given.items() <= row.items()]:
            return rows
        cells = ", ".join(f"{name} = {text_of(value)}" for name, value in given.items())
        raise BadInput(say("no-such-case", cells=cells, names=", ".join(self.names)))


def _cells(column: str, cases: Sequence[Mapping[str, Cell]]) -> list[Cell]:
    for number, case in enumerate(cases, 1):
        if column not in case:
            raise BadInput(say("missing-cell", number=number, name=column))
    return [case[column] for case in cases]


def _formula_in(cell: Cell) -> str:
    """Nothing for a word. A formula with names in it says what it is: `{ formula = "2x" }`."""
    if isinstance(cell, dict):
        return str(cell["formula"]).strip() if cell.keys() == {"formula"} else ""
    if isinstance(cell, str):
        try:
            number_in(cell)
        except BadInput:
            return ""
    return written(cell).strip()


def _is_rational(formula: str) -> bool:
    if "[" in formula:
        return False
    try:
        return Calculator().exact_value(Definitions((), {}).formula(formula).expanded) is not None
    except (BadInput, Unreadable):
        return False


def _is_no_word(cell: Cell) -> bool:
    """`"e"` may be a word, but `"0.5"` beside `"0,7"` shows a slip of the pen."""
    if isinstance(cell, str):
        return bool(_LOOKS_LIKE_A_NUMBER.fullmatch(cell))
    return bool(_formula_in(cell))
