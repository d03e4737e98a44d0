"""Tables for people to open in Excel, in which text stays text."""

import csv
import io
import re
import traceback
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from exercises.saving import failing_as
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
    with failing_as(path), path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([_guarded(cell) for cell in row] for row in rows)


def _guarded(cell: str | float | None) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else f"{cell:.10g}"
    is_formula = _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell)
    return ("'" if is_formula else "") + printable(cell)


def write_xlsx(path: Path, header: Sequence[str], rows: Iterable[Row], set_id: str) -> None:
    from xlsxwriter.exceptions import FileCreateError  # noqa: PLC0415 - most commands write none

    # Its scratch files go beside it, so that the disk that is full is the one that we name.
    with (
        failing_as(path),
        TemporaryDirectory(dir=path.parent, ignore_cleanup_errors=True) as scratch,
    ):
        try:
            path.write_bytes(_workbook(header, rows, set_id, scratch))
        except FileCreateError as error:
            cause: OSError = error.args[0]
            # Left to the collector, the zip that was begun would print a traceback of its own.
            traceback.clear_frames(cause.__traceback__)
            raise cause from None


def _workbook(header: Sequence[str], rows: Iterable[Row], set_id: str, scratch: str) -> bytes:
    """Empty cells are Text cells, so that what is typed into them is never made a date."""
    import xlsxwriter  # noqa: PLC0415

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as book:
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
    return file.getvalue()
