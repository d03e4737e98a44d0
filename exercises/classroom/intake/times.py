"""Timestamps as forms and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone
from functools import lru_cache

from dateutil import parser

from exercises.classroom.intake.submission import DateOrder
from exercises.classroom.tables.columns import tidy

_YEAR_LAST = re.compile(r"\s*(\d\d?)([/.-]) ?(\d\d?)\2 ?\d{2,4}\b")
_SHORT_YEAR = re.compile(r"\s*(\d\d)([/.-]|년) ?(\d\d?)(?:\2|월) ?(\d\d?)(?!\d)")
_DAY_NUMBER = re.compile(r"[45]\d{4}(?:\.\d+)?")
"""What is left of a date once its cell has lost its format."""
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_TO_ENGLISH = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[월화수목금토일]요일,?|\([월화수목금토일]\)", " "),
        (
            r"(\d{4})[.년年] ?(\d\d?)[.월月] ?(\d\d?)[.일日]?,?(?: [월화수목금토일]\b)?",
            r"\1-\2-\3 ",
        ),
        (r"(\d\d?) (\d\d?)[월月] (\d{4})", r"\3-\2-\1"),
        (r"(\d\d?)시 ?(\d\d?)분(?: ?(\d\d?)초)?", lambda t: ":".join(filter(None, t.groups()))),
        ("오전", " AM"),
        ("오후", " PM"),
        (r"(?<![\d:])(?<!:\d\d ) ?([AP]M) ?(\d[\d:]*:\d\d?)", r" \2 \1"),
        # dateutil would read GMT+9 as POSIX does, with the opposite sign.
        (r"(?:GMT|UTC)(?=[+-])", ""),
    )
]


def with_full_year(text: str, near: datetime) -> str:
    """A year of two digits may stand first or last. The nearer year is meant.

    >>> [with_full_year(text, datetime(2027, 3, 5)) for text in ("27. 3. 9.", "09/03/27")]
    ['2027. 3. 9.', '09/03/27']
    """
    if not (found := _SHORT_YEAR.match(text)):
        return text
    year = near.year + (near.month - int(found[3])) / 12 - 2000
    first, last = (abs(int(number) - year) for number in (found[1], found[4]))
    is_first = found[2] == "년" or len(found[4]) == 1 or (first <= last and int(found[3]) <= 12)
    return f"20{text.lstrip()}" if is_first else text


def date_order(times: Iterable[str]) -> DateOrder | None:
    """What the dates of one file show. 3/4/2027 alone shows nothing."""
    for text in times:
        if found := _YEAR_LAST.match(text):
            if int(found[1]) > 12 or found[2] == ".":
                return "day-first"
            if int(found[3]) > 12:
                return "month-first"
    return None


def is_ambiguous(text: str, order: DateOrder | None) -> bool:
    found = _YEAR_LAST.match(text)
    return order is None and found is not None and int(found[1]) != int(found[3])


def has_time_of_day(text: str) -> bool:
    return re.search(r"\d[:시]|\d ?[AP]M|^\d{5}\.\d", text, re.IGNORECASE) is not None


@lru_cache(maxsize=2**16)
def read_time(text: str, order: DateOrder | None) -> tuple[datetime, str | None] | None:
    """The time on the clock, and its zone's name or offset. None if it is not a whole date."""
    text = tidy(text[:100])
    for pattern, replacement in _TO_ENGLISH:
        text = pattern.sub(replacement, text)
    if _DAY_NUMBER.fullmatch(text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86_400)), None
    day_first = order == "day-first" and _YEAR_LAST.match(text) is not None
    try:
        time = parser.parse(text, default=datetime.min, dayfirst=day_first, tzinfos=_as_named)
    except (ValueError, OverflowError):
        return None
    if not 1990 < time.year < 3000:
        return None
    return time.replace(tzinfo=None), time.tzname()


def _as_named(name: str | None, offset: int | None) -> timezone | None:
    """Only the name is kept: what `CST` means depends on the set."""
    if offset is not None:
        name = datetime.min.replace(tzinfo=timezone(timedelta(seconds=offset))).strftime("%z")
    return timezone(timedelta(), name) if name else None
