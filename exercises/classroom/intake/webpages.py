"""What a student typed into an LMS's text box, which comes packed as a web page."""

import re
from html.parser import HTMLParser

_PAGE = re.compile(r"\s*<(?:!doctype html|html|body|p|div)\b", re.IGNORECASE)
_BLOCKS = "p div br li tr pre blockquote title h1 h2 h3 h4 h5 h6".split()
_MARKS = dict.fromkeys(_BLOCKS, ("\n", "\n")) | dict.fromkeys(("td", "th"), ("", "\t"))
_MARKS |= {"sup": ("^(", ")"), "sub": ("_", "")}
"""What stands for a tag's start and its end in plain text."""
_UNSEEN = {"title", "script", "style"}


def is_a_page(text: str) -> bool:
    return _PAGE.match(text) is not None


def text_of_page(html: str) -> str:
    r"""
    >>> text_of_page("<p>1a: 1 - 0.9<sup>16</sup></p><p>1b: 7</p>")
    '1a: 1 - 0.9^(16)\n1b: 7'
    """
    page = _PageText()
    page.feed(html)
    page.close()
    lines = (line.replace("\xa0", " ").strip() for line in "".join(page.pieces).splitlines())
    return "\n".join(filter(None, lines))


class _PageText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._tag, self._title = "", ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tag = tag
        if tag == "img":
            # An equation editor keeps its LaTeX. Any other picture is an answer we cannot read.
            self.pieces.append(dict(attrs).get("data-equation-content") or "[image]")
        elif tag in _MARKS:
            self.pieces.append(_MARKS[tag][0])

    def handle_endtag(self, tag: str) -> None:
        self._tag = ""
        if tag in _MARKS:
            self.pieces.append(_MARKS[tag][1])

    def handle_data(self, data: str) -> None:
        if self._tag == "title":
            self._title = data
        # Canvas repeats the page's title, which is not the student's, as a heading.
        if self._tag not in _UNSEEN and (self._tag, data) != ("h1", self._title):
            self.pieces.append(data)
