"""One text in the PDF, in a page and in a handout."""

import io
from pathlib import Path

import pypdf
import pytest
from bs4 import BeautifulSoup
from rich.console import Console

from exercises.classroom.handout import Handout
from exercises.document.template import Prepared
from tests.authoring import asking, write_exercise
from tutor_tui.terminal.documents import rendered

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="30">{}</svg>'
PROMPT = r"""
**Look** <script>x</script> #panic("ran") [bold] $\text{<b> #panic() "}$
- first
| k | square |
|---|---|
| {k} | {k^2} | for k from 11 to 12
\[ \begin{pmatrix} 1 & {n} \\ 3 & 4 \end{pmatrix} \]
~~~plot
alt = "A </svg> curve"
x_label = "<i>시간"
function = "x^2 + 7654321/10^7"
x = [0, 2]
~~~
![A "sketch"](sketch.svg)
"""


@pytest.fixture
def exercise(ssaem):
    Path("sketch.svg").write_text(
        SVG.format('<text y="20" font-family="Noto Sans KR">drawn</text>')
    )
    return write_exercise(asking(PROMPT))


def test_a_set_carries_all_of_it(ssaem, exercise):
    assert ssaem("set", "new", "week", "--count", 1, "--exercise", exercise).code == 0
    Path("sketch.svg").unlink()
    assert ssaem("set", "add", "week", "9", "X").code == 0
    pages = pypdf.PdfReader("week/handouts/9_X.pdf").pages
    printed = "".join(page.extract_text() for page in pages)
    assert all(words in printed for words in ('#panic("ran")', "first", "144", "시간", "drawn"))

    path = Path("week/handouts/9_X.ssaem")
    assert "7654321" not in path.read_text("utf-8")
    console = Console(file=io.StringIO(), width=50)
    console.print(rendered(Prepared(Handout.open(path).problems[0].parts[0].prompt), "en"))
    shown = console.file.getvalue()
    assert all(words in shown for words in ("[bold]", "144", "⎝ 3", "┤", '[A "sketch"]'))
    assert "12 |  144" in Path("week/mail-merge.csv").read_text("utf-8")


def test_a_page_stands_alone_and_text_stays_text(ssaem, exercise):
    page = BeautifulSoup(ssaem("show", exercise, "--html").out, "html.parser")
    assert all(map(page.find, ("strong", "li", "th", "mtable", "polyline")))
    assert not page.find(["script", "b", "i", "link"])
    assert page.img["alt"] == 'A "sketch"'
    assert page.img["src"].startswith("data:image/svg+xml")


@pytest.mark.parametrize("file", ["../sketch.svg", "link.svg", "linking.svg", "own.toml", "no.png"])
def test_only_whole_pictures_in_the_folder_are_read(ssaem, exercise, file):
    Path("inner").mkdir()
    Path("inner/link.svg").symlink_to("../sketch.svg")
    Path("inner/linking.svg").write_text(SVG.format('<image href="../sketch.svg"/>'))
    result = ssaem("show", write_exercise(asking(f"![It]({file})"), name="inner/own.toml"))
    assert result.code == 2
    assert file in result.err
