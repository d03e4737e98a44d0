"""What a student typed into an LMS's text box, which comes packed as a web page."""

import re

_PAGE = re.compile(r"\s*<(?:!doctype html|html|body|p|div)\b", re.IGNORECASE)
_BLOCKS = "p div br li tr pre blockquote h1 h2 h3 h4 h5 h6".split()


def is_a_page(text: str) -> bool:
    return _PAGE.match(text) is not None


def text_of_page(html: str) -> str:
    """
    >>> text_of_page("<p>1a: 1 - 0.9<sup>16</sup></p><p>1b: 7</p>")
    '1a: 1 - 0.9^(16)\\n1b: 7'
    """
    from bs4 import BeautifulSoup  # noqa: PLC0415 - kept off the start-up path

    page = BeautifulSoup(html, "html.parser")
    # Canvas repeats the page's title, which is not the student's, as a heading.
    if page.title and page.h1 and page.h1.get_text() == page.title.get_text():
        page.h1.decompose()
    for tag in page.find_all(["head", "script", "style"]):
        tag.extract()
    for tag in page.find_all("img"):
        # An equation editor keeps its LaTeX. Any other picture is an answer that we cannot read.
        tag.replace_with(str(tag.get("data-equation-content") or "[image]"))
    marks = dict.fromkeys(_BLOCKS, ("\n", "\n")) | {"sup": ("^(", ")"), "sub": ("_", "")}
    marks |= dict.fromkeys(("td", "th"), ("", "\t"))
    for tag in page.find_all(list(marks)):
        before, after = marks[tag.name]
        tag.insert(0, before)
        tag.append(after)
    lines = (line.replace("\xa0", " ").strip() for line in page.get_text().splitlines())
    return "\n".join(filter(None, lines))
