"""Tables for people to open in Excel, in which text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TypeAlias

from grader.text.messages import printable

Row: TypeAlias = Sequence[str | float | None]

SET_MARK = "ssaem set "
"""In a workbook's keywords, followed by the id of the set that it was made for."""

_FORMULA = re.compile(r"\s*[=+\-@]")
_NEGATIVE_NUMBER = re.compile(r"-[\d.]+(e-?\d+)?")
_CELL_LENGTH = 32_000
_MADE = datetime(2000, 1, 1)


def write_csv(path: Path, rows: Iterable[Row]) -> None:
    # Excel garbles Korean unless the file begins with a byte order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([_guarded(cell) for cell in row] for row in rows)


def _guarded(cell: str | float | None) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else f"{cell:.10g}"
    is_formula = _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell)
    return ("'" if is_formula else "") + printable(cell)


def write_xlsx(path: Path, header: Sequence[str], rows: Iterable[Row], set_id: str) -> None:
    """Empty cells are Text cells, so that what is typed into them is never made a date."""
    import xlsxwriter  # noqa: PLC0415 - most commands write no workbook

    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        book.set_properties({"keywords": SET_MARK + set_id, "created": _MADE})
        sheet = book.add_worksheet()
        text, plain = book.add_format({"num_format": "@"}), book.add_format()
        bold = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
        sheet.set_column(0, len(header) - 1, 14, text)
        sheet.freeze_panes(1, 2)
        for column, title in enumerate(header):
            sheet.write_string(0, column, printable(title), bold)
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if cell is None or cell == "":
                    sheet.write_blank(number, column, None, text)
                elif isinstance(cell, str):
                    sheet.write_string(number, column, printable(cell[:_CELL_LENGTH]), text)
                else:
                    sheet.write_number(number, column, cell, plain)
