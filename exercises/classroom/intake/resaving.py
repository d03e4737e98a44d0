"""What stays the same in a cell when a spreadsheet opens a download and saves it again."""

import contextlib
import re
from decimal import Decimal

from grader.errors import Unreadable
from grader.maths.calculator import Calculator
from grader.notation.reader import read
from grader.notation.tokens import Vocabulary

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = f"(?:{'|'.join(_MONTHS)})[a-z]*"
DATE = re.compile(
    r"(?:(?:19|20)\d\d([-/.]) ?\d\d?\1 ?\d\d?\.?|\d\d?([-/.])\d\d?\2(?:19|20)?\d\d)(?:[ T]\d.*)?"
    rf"|(?:\d+년 ?)?\d\d?월(?: ?\d\d?일)?|\d\d?[- ]{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]\d\d?"
    r"|\d\d?:\d\d(?::\d\d)?(?: [ap]m)?",
    re.IGNORECASE,
)
"""What a spreadsheet makes of an answer such as `7/8`."""
_TAKEN_FOR_A_DATE = re.compile(r"\d\d?[-/]\d\d?")
_NUMBER = re.compile(r"([-+]?(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:e[-+]?\d{1,3})?)(%?)", re.I)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_WORKED_OUT = re.compile(r"[-+=]|\d+ \d+/\d+$")
_NO_VARIABLES = Vocabulary()
_CLOCK = re.compile(r"(\d\d?):(\d\d)")


def id_key(id: str) -> str:
    """Spreadsheets drop leading zeros, and may add `.0` or thousands separators.

    >>> id_key("0101"), id_key("20,270,001.0")
    ('101', '20270001')
    """
    id = id.casefold().replace(" ", "")
    if id.isdecimal():
        return id.lstrip("0") or "0"
    return re.sub(r"^0+(?=.)|\.0+$|,", "", id) if re.fullmatch(r"[\d,]+(\.0+)?", id) else id


def time_key(time: str) -> str:
    """To the minute, and with the parts of the date in any order.

    >>> time_key("2027/03/04 1:05:30 PM") == time_key("4-Mar-27 13:05")
    True
    """
    time = time[:100].casefold()
    if not (clock := _CLOCK.search(time)):
        return time
    hour = int(clock[1])
    if half := re.search(r"(?<![a-z])[ap]m\b|오[전후]", time):
        hour = hour % 12 + 12 * (half[0] in {"pm", "오후"})
    date = time[: clock.start()]
    numbers = [int(number) % 100 for number in re.findall(r"\d+", date)]
    numbers += [_MONTHS.index(month[:3]) + 1 for month in re.findall(_MONTH, date)]
    return f"{sorted(numbers)} {hour}:{clock[2]}"


def answer_key(text: str, *, may_be_a_date: bool) -> str:
    """
    >>> [answer_key(text, may_be_a_date=True) for text in ("0.90", "90%", "7/8", "8-Jul")]
    ['0.9', '0.9', 'date', 'date']
    """
    text = " ".join(text.split()).removeprefix("'")
    if (value := _as_a_number(text)) is not None:
        return f"{value:.15g}" if value.is_integer() else f"{value:.7g}"
    is_date = may_be_a_date and (_TAKEN_FOR_A_DATE.fullmatch(text) or DATE.fullmatch(text))
    return "date" if is_date else text


def _as_a_number(text: str) -> float | None:
    """What a spreadsheet takes the text for, if a number.

    >>> [*map(_as_a_number, ("1,250", "(5)", "=1-0.5", "1-0.5"))]
    [1250.0, -5.0, 0.5, None]
    """
    if number := _NUMBER.fullmatch(re.sub(r"^\(([\d.]+)\)$", r"-\1", _THOUSANDS.sub("", text))):
        return float(Decimal(number[1]) / (100 if number[2] else 1))
    with contextlib.suppress(Unreadable, OverflowError):
        for reading in read(text, _NO_VARIABLES) if _WORKED_OUT.match(text) else ():
            return float(Calculator().fraction(reading.chain[-1]))
    return None


def is_saved_again(original: str, later: str) -> bool:
    """Whether the later text is the original, or what a spreadsheet has left of it.

    >>> is_saved_again("0.90", "0.9"), is_saved_again("7/8", "8-Jul"), is_saved_again("0.9", "0.90")
    (True, True, False)
    """
    original, later = original.strip(), later.strip()
    if original == later or (_TAKEN_FOR_A_DATE.fullmatch(original) and DATE.fullmatch(later)):
        return True
    # It drops digits, and adds them only to a percentage or a power of ten.
    is_its_doing = len(later) < len(original) or "%" in later or "E" in later
    one, other = (answer_key(text, may_be_a_date=False) for text in (original, later))
    return one == other and is_its_doing


def fractions_behind(date: str) -> list[str]:
    """Those of which a spreadsheet makes this date, in one country or another.

    >>> fractions_behind("2027-07-08 00:00"), fractions_behind("15-Mar"), fractions_behind("1:05")
    (['7/8', '8/7'], ['15/3', '3/15'], [])
    """
    date = re.sub(r"\d+:.*|\d{4}", "", date.casefold())
    named = re.sub(_MONTH, lambda month: f" {_MONTHS.index(month[0][:3]) + 1} ", date)
    pair = [str(int(number)) for number in re.findall(r"\d+", named)[:2]]
    return [*dict.fromkeys(map("/".join, (pair, pair[::-1])))] if len(pair) == 2 else []
