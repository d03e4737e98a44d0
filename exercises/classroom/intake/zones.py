"""Time zones, as instructors and forms name them."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

_ABBREVIATIONS: dict[str, tuple[float, ...]] = {
    **{"UTC": (0,), "GMT": (0,), "KST": (9,), "JST": (9,)},
    **{"CET": (1,), "CEST": (2,), "EET": (2,), "EEST": (3,)},
    **{"PST": (-8,), "PDT": (-7,), "MST": (-7,), "MDT": (-6,), "CDT": (-5,)},
    **{"EST": (-5,), "EDT": (-4,)},
    **{"CST": (-6, 8), "AST": (-4, 3), "IST": (1, 2, 5.5), "BST": (1, 6)},
}
"""Hours east of Greenwich, for each place that uses the name."""
_ANYWHERE = (-12, 14)
_IN_A_HEADER = re.compile(
    r"(?:UTC|GMT) ?(?P<offset>[+-]\d\d?(?::?\d\d)?)|(?P<place>[A-Z][a-z]+/[\w/]+)"
    r"|(?<![A-Za-z])(?P<name>(?i:utc|gmt|[a-z]{1,2}[sd]t|[ce]et))\W*$"
)


def read_zone(name: str) -> tzinfo:
    """`Asia/Seoul` or `+09:00`. Raises ValueError, KeyError or OSError for anything else."""
    if offset := re.fullmatch(r"([+-])(\d\d?):?(\d\d)?", name):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(size if offset[1] == "+" else -size)
    return ZoneInfo(name)


def is_zone(name: str) -> bool:
    try:
        read_zone(name)
    except (ValueError, KeyError, OSError):
        return False
    return True


def zone_in_header(header: str) -> str | None:
    """
    >>> zone_in_header("Submitted At (UTC)"), zone_in_header("Time (GMT+9)")
    ('UTC', '+9')
    """
    if not (found := _IN_A_HEADER.search(header)):
        return None
    name = found["offset"] or found["place"] or found["name"].upper()
    return name if name in _ABBREVIATIONS or is_zone(name) else None


def in_zone(
    wall: datetime, name: str | None, told: str | None, usual: str | None
) -> tuple[datetime, datetime]:
    """The earliest and the latest moment that a clock's time may be, in the zone so named.

    `told` is the instructor's word for this file, and `usual` the zone of the set.
    """
    if name and name not in _ABBREVIATIONS and not name.isalpha():
        return (wall.replace(tzinfo=read_zone(name)),) * 2
    hours = _ABBREVIATIONS.get(name or "", _ANYWHERE)
    if home := told or usual:
        local = wall.replace(tzinfo=read_zone(home))
        is_at_home = local.tzname() == name or local.utcoffset() in [*map(_hours, hours)]
        if not name or is_at_home or (told and len(hours) > 1):
            return local, local
    first, last = (wall.replace(tzinfo=timezone(_hours(pick(hours)))) for pick in (max, min))
    return first, last


def _hours(count: float) -> timedelta:
    return timedelta(hours=count)
