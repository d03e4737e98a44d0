"""Reads back a mail table of ours, as a spreadsheet may have saved it since."""

import csv
import io
from pathlib import Path

from exercises.classroom.stored import MAX_BYTES
from exercises.classroom.tables import say
from exercises.files import read_text
from grader.errors import BadInput


def reread(path: Path) -> list[list[str]]:
    """The header alone tells the separator, since the cells hold whole paragraphs."""
    text = read_text(path, MAX_BYTES)
    separator = max(",;\t", key=text.partition("\n")[0].count)
    csv.field_size_limit(MAX_BYTES)
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, strict=True)
    try:
        return list(reader)
    except csv.Error:
        raise BadInput(say("broken-quotes", path=path, row=reader.line_num)) from None
