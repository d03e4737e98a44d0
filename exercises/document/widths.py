"""Text in a terminal's cells, where Hangul takes two and an accent none."""

import unicodedata


def width_of(text: str) -> int:
    signs = (sign for sign in text if not unicodedata.combining(sign))
    return sum(1 + (unicodedata.east_asian_width(sign) in "WF") for sign in signs)


def padded(text: str, width: int, alignment: str) -> str:
    room = width - width_of(text)
    before = {"left": 0, "center": room // 2, "right": room}[alignment]
    return " " * before + text + " " * (room - before)
