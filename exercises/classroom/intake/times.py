"""Timestamps as forms and spreadsheets write them."""

import re
import warnings
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from dateutil import parser

from exercises.classroom.intake.submission import DateOrder
from exercises.classroom.tables.columns import tidy

_SLASHED = re.compile(r"\s*(\d\d?)([/.-]) ?(\d\d?)\2 ?\d{2,4}\b")
_KOREAN_DATE = re.compile(
    r"(\d{4})[.년] ?(\d\d?)[.월] ?(\d\d?)[.일]?,?(?: ?\(?[월화수목금토일](?:요일)?\)?)?,?"
)
_KOREAN_HALF = re.compile(r"(오전|오후|[AP]M) ?(\d[\d:]*:\d\d)")
_ZONE_HOURS = (
    "KST 9 JST 9 PST -8 PDT -7 MST -7 MDT -6 CDT -5 EST -5 EDT -4 CET 1 CEST 2 EET 2 EEST 3"
)
_ZONES = {
    name: int(hours) * 3600
    for name, hours in zip(_ZONE_HOURS.split()[::2], _ZONE_HOURS.split()[1::2], strict=True)
} | {"CST": -6 * 3600}


def date_order(times: Iterable[str]) -> DateOrder | None:
    """What the dates of one file show. 3/4/2027 alone shows nothing."""
    for text in times:
        if found := _SLASHED.match(text):
            if int(found[1]) > 12 or found[2] == ".":
                return "day-first"
            if int(found[3]) > 12:
                return "month-first"
    return None


def is_ambiguous(text: str, order: DateOrder | None) -> bool:
    found = _SLASHED.match(text)
    return order is None and found is not None and int(found[1]) != int(found[3])


@lru_cache(maxsize=2**16)
def read_time(text: str, order: DateOrder | None, zone: str | None) -> datetime | None:
    """In `zone`, if it has none of its own. None if it is not a whole date."""
    text = _KOREAN_HALF.sub(r"\2 \1", _KOREAN_DATE.sub(r"\1-\2-\3", tidy(text[:100])))
    # dateutil would read GMT+9 as POSIX does, with the opposite sign.
    text = re.sub(r"(?:GMT|UTC)(?=[+-])", "", text).replace("오전", "AM").replace("오후", "PM")
    day_first = order == "day-first" and _SLASHED.match(text) is not None
    try:
        with warnings.catch_warnings(action="error"):
            time = parser.parse(text, default=datetime.min, dayfirst=day_first, tzinfos=_ZONES)
        time.utcoffset()
    except (ValueError, OverflowError, parser.UnknownTimezoneWarning):
        return None
    if not 1990 < time.year < 3000:
        return None
    return time.replace(tzinfo=read_zone(zone)) if zone and not time.tzinfo else time


def read_zone(name: str) -> tzinfo:
    """`Asia/Seoul` or `+09:00`. Raises ValueError, KeyError or OSError for anything else."""
    if offset := re.fullmatch(r"([+-])(\d\d):?(\d\d)", name):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(size if offset[1] == "+" else -size)
    return ZoneInfo(name)
