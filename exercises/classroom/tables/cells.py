"""From what a workbook stores for a cell to what its owner meant by it."""

import re
from decimal import Decimal
from functools import lru_cache

from grader.errors import Unreadable
from grader.notation.reader import read
from grader.notation.tokens import Vocabulary

_ESCAPED_CONTROL = re.compile(r"_x(00[01][\dA-F])_", re.IGNORECASE)
_REFERENCE = re.compile(r"\$?\b[A-Z]{1,3}\$?\d+\b(?!\()|[\"\[]")
_SHOWN_AS_IT_IS = re.compile(r'"[^"]*"|\\.|\[[^]]*\]')
_PADDING = re.compile(r"[_*]%")
_NO_VARIABLES = Vocabulary()


def unescaped(text: str) -> str:
    r"""A workbook spells out control characters, such as the first half of a Windows line end.

    >>> unescaped("1 - 0.5_x000D_\n= 0.5")
    '1 - 0.5\n= 0.5'
    """
    if "_x" in text:
        text = _ESCAPED_CONTROL.sub(lambda escape: chr(int(escape[1], 16)), text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def number_text(value: float, number_format: str) -> str:
    """With every digit that it has, and the percent sign or leading zeros that it shows.

    >>> number_text(0.705, "0%"), number_text(70.5, '0.0"%"'), number_text(7, "000")
    ('70.5%', '70.5%', '007')
    """
    number = Decimal(f"{value:.15g}")
    if "%" in number_format and "%" in (shown := _PADDING.sub("", number_format)):
        is_scaled = "%" in _SHOWN_AS_IT_IS.sub("", shown)
        return f"{(number * 100 if is_scaled else number).normalize():f}%"
    return f"{number:f}".zfill(len(number_format) if set(number_format) == {"0"} else 0)


def uses_other_cells(formula: str) -> bool:
    """
    >>> uses_other_cells("=1-B2"), uses_other_cells("=LOG10(2)")
    (True, False)
    """
    return bool(_REFERENCE.search(formula))


@lru_cache(maxsize=4096)
def is_readable(formula: str) -> bool:
    """If so it counts as typed: a spreadsheet works out `=-3^2` as 9, which nobody means.

    >>> is_readable("=1-POWER(0.84,7)"), is_readable("=IFERROR(1/4,0)")
    (True, False)
    """
    try:
        return bool(read(formula, _NO_VARIABLES))
    except Unreadable:
        return False
