"""CSV, TSV and xlsx as rows of what was typed, with what a spreadsheet changed marked as such."""

import csv
import io
import itertools
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from msgspec import Struct

from exercises.classroom.tables import say
from exercises.classroom.tables.cells import is_readable, number_text, unescaped, uses_other_cells
from exercises.classroom.tables.writing import SET_MARK
from exercises.files import decoded
from grader.errors import BadInput
from grader.text.messages import Phrase

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_ROWS = 1_100_000
MAX_COLUMNS = 2_000

_SEPARATORS = ",\t;|"
_SAMPLED_LINES = 60
_OTHER_KINDS = {b"%PDF": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG"}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# Korean Excel's own date formats, which openpyxl takes for plain numbers.
_EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}


class Numeric(str):
    """From a number cell, which forgets trailing zeros."""


class Dated(str):
    """From a date or time cell."""


class Table(Struct):
    rows: list[list[str]]
    """A row's number, as its owner sees it, is its place in this list plus one."""
    sheet: str = ""
    set_id: str | None = None
    is_hidden: bool = False


def skipped(sheet: str) -> Phrase:
    return say("sheet-skipped", sheet=sheet)


def skipped_as_hidden(sheet: str) -> Phrase:
    return say("sheet-hidden", sheet=sheet)


def broken_archive(name: str) -> BadInput:
    return BadInput(say("broken-archive", path=name))


def read_tables(data: bytes, name: str) -> list[Table]:
    """One table for each visible sheet."""
    return [table for table in read_all_tables(data, name) if not table.is_hidden]


def read_all_tables(data: bytes, name: str) -> list[Table]:
    """One table for each sheet, hidden or not."""
    if data.startswith(b"PK"):
        return _workbook(data, name)
    return [separated(text_of(data, name), name)]


def text_of(data: bytes, name: str) -> str:
    if data.startswith(_OLD_OFFICE):
        raise BadInput(say("old-office-file", path=name))
    if kind := next((k for magic, k in _OTHER_KINDS.items() if data.startswith(magic)), None):
        raise BadInput(say("wrong-kind-of-file", path=name, kind=kind))
    return decoded(data, name)


def separated(text: str, name: str) -> Table:
    csv.field_size_limit(MAX_FILE_BYTES)
    separator = max(_SEPARATORS, key=lambda separator: _regularity(text, separator))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    rows: list[list[str]] = []
    try:
        for row in _limited(reader, name):
            rows.append(row)
    except csv.Error:
        raise BadInput(say("broken-quotes", path=name, row=len(rows) + 1)) from None
    return Table(rows)


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows this separator cuts to one same width, and that width."""
    sample = csv.reader(io.StringIO(text[:200_000], newline=""), delimiter=separator)
    widths = Counter(len(row) for row in itertools.islice(sample, _SAMPLED_LINES) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _limited(rows: Iterator[list[str]], name: str) -> Iterator[list[str]]:
    for number, row in enumerate(rows, 1):
        if number > MAX_ROWS or (len(row) > MAX_COLUMNS and any(row[MAX_COLUMNS:])):
            limits = {"rows": f"{MAX_ROWS:,}", "columns": f"{MAX_COLUMNS:,}"}
            raise BadInput(say("table-too-large", path=name, **limits))
        yield row


def opened_zip(data: bytes, name: str) -> zipfile.ZipFile:
    try:
        # Korean Windows writes names in CP949 without saying so.
        archive = zipfile.ZipFile(io.BytesIO(data), metadata_encoding="latin-1")
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise broken_archive(name) from None
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise BadInput(say("unpacks-too-large", path=name, size=MAX_UNPACKED_BYTES // 10**6))
    return archive


def _workbook(data: bytes, name: str) -> list[Table]:
    if "xl/workbook.xml" not in opened_zip(data, name).namelist():
        raise BadInput(say("wrong-kind-of-file", path=name, kind=name.rpartition(".")[2]))
    try:
        with warnings.catch_warnings(action="ignore"):
            tables = _sheets(data, name, stored_results=False)
            if any(isinstance(c, _Opaque) for t in tables for row in t.rows for c in row):
                _fill_in_results(tables, _sheets(data, name, stored_results=True))
    except BadInput:
        raise
    except Exception:
        # openpyxl lets through whatever its XML and zip layers raise.
        raise broken_archive(name) from None
    return tables


class _Opaque(str):
    """A formula that we cannot work out, so that the result stored with it has to serve."""


class _Failed(str):
    """A result such as `#NAME?`, which is all that a spreadsheet makes of `=2*n`."""


def _sheets(data: bytes, name: str, *, stored_results: bool) -> list[Table]:
    import openpyxl  # noqa: PLC0415 - it takes a tenth of a second to load

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=stored_results)
    _, is_ours, set_id = (book.properties.keywords or "").partition(SET_MARK)
    tables = []
    for sheet in book.worksheets:
        sheet.reset_dimensions()
        rows = list(_limited(([_typed(cell) for cell in row] for row in sheet.iter_rows()), name))
        is_hidden = sheet.sheet_state != "visible"
        tables.append(Table(rows, sheet.title, set_id if is_ours else None, is_hidden))
    return tables


def _fill_in_results(tables: list[Table], computed: list[Table]) -> None:
    for table, results in zip(tables, computed, strict=True):
        for row, result_row in zip(table.rows, results.rows, strict=True):
            for place, (cell, result) in enumerate(zip(row, result_row, strict=True)):
                if isinstance(cell, _Opaque) and _is_worked_out(cell, result):
                    row[place] = result


def _is_worked_out(formula: str, result: str) -> bool:
    """A program that writes formulas and cannot calculate stores nothing with them, or 0."""
    is_stand_in = result == "0" and not uses_other_cells(formula)
    return bool(result) and not is_stand_in and not isinstance(result, _Failed)


def _typed(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":
        formula = str(getattr(value, "text", value)).replace("_xlfn.", "")
        is_opaque = uses_other_cells(formula) or not is_readable(formula)
        return _Opaque(formula) if is_opaque else formula
    if cell.data_type == "e":
        return _Failed(value)
    if isinstance(value, str | bool):
        return unescaped(str(value))
    if isinstance(value, date | time | timedelta) or cell.style_array.numFmtId in _EAST_ASIAN_DATES:
        return Dated(value)
    return Numeric(number_text(value, cell.number_format))
