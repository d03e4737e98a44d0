"""The shape of an author's text, which is the same in every variant and so is read once.

Maths and placeholders are first set aside, each behind one private character, so that Markdown
never sees the bar of `$P(A|B)$`.
"""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from exercises.document import say
from exercises.document.pictures import PICTURE
from exercises.document.series import RANGE
from grader import BadInput
from grader.text.patterns import regex

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_FIRST_STAND_IN = 0xF0000
STAND_IN = "[\U000f0000-\U000fffff]"
_INSERT = regex(
    r"^ *(?P<fence>```|~~~)plot *\n(?P<plot>(?s:.*?))^ *(?P=fence) *$"
    rf"|{PICTURE}|\| *{RANGE}(?P<across> +across)? *$"
    r"|\\\[(?P<display>(?s:.+?))(?<!\\)\\\]"
    # Two dollar signs stay a dollar sign, but round what can only be maths.
    r"|^ *\$\$(?=\n|[^$]*[\\^_=])(?P<own_lines>[^$]+)\$\$ *$"
    r"|\$\$(?=[^$]*\\[a-zA-Z])(?P<commands>[^$]+)\$\$"
    r"|(?P<environment>\\begin\{(?P<named>(?:align|equation|gather)\*?)\}"
    r"(?s:.+?)\\end\{(?P=named)\})"
    r"|(?P<doubled>\{\{|\}\}|\$\$|\\%)"
    r"|\$(?P<maths>(?:\\[^\n]|[^$\\])+)\$|\\\((?P<bracketed>(?s:.+?))\\\)"
    rf"|\{{(?P<slot>[^{{}}]+)\}}|(?P<lone>[{{}}$])|{STAND_IN}",
    re.MULTILINE,
)
_MARKER = r" *(?:[-+*]|\d+[.)]) "
_MAY_HAVE_BLOCKS = regex(rf"^(?:{_MARKER}|[ |:]*-[-: ]*\|)", re.MULTILINE)
_AFTER_A_BLOCK = regex(rf"^({_MARKER}.*\n(?!{_MARKER}|\s)|\|.*\n(?![\s|]))", re.MULTILINE)


class Outline(Struct, frozen=True):
    text: str
    inserts: dict[str, re.Match[str]]
    """By the character that stands for each."""
    blocks: "list[SyntaxTreeNode] | None"
    """None where there are only paragraphs."""

    def range_of(self, row: str) -> re.Match[str] | None:
        """The clause by which a table's row is repeated."""
        inserts = (self.inserts[stand_in] for stand_in in re.findall(STAND_IN, row))
        return next((insert for insert in inserts if insert["index"]), None)

    @property
    def unrepeated(self) -> list[re.Match[str]]:
        rows = "".join(line for line in self.text.splitlines() if self.range_of(line))
        return [insert for stand_in, insert in self.inserts.items() if stand_in not in rows]


@lru_cache(maxsize=2048)
def outline_of(source: str) -> Outline:
    inserts: dict[str, re.Match[str]] = {}

    def set_aside(insert: re.Match[str]) -> str:
        if insert["lone"]:
            raise BadInput(say("lone-mark", mark=insert[0]))
        stand_in = chr(_FIRST_STAND_IN + len(inserts))
        inserts[stand_in] = insert
        indent = insert[0][: len(insert[0]) - len(insert[0].lstrip(" "))]
        # A row's range goes into its last cell.
        return indent + stand_in + "|" * bool(insert["index"])

    text = _INSERT.sub(set_aside, source.replace("\r\n", "\n").strip())
    return Outline(text, inserts, _blocks(text) if _MAY_HAVE_BLOCKS.search(text) else None)


def _blocks(text: str) -> "list[SyntaxTreeNode]":
    from markdown_it import MarkdownIt  # noqa: PLC0415 - most texts need none
    from markdown_it.tree import SyntaxTreeNode  # noqa: PLC0415

    # Markdown would take the question that follows a list for a part of its last item.
    spaced = _AFTER_A_BLOCK.sub("\\1\n", text)
    reader = MarkdownIt("zero", {"maxNesting": 100}).enable(["list", "table"])
    root, lines = SyntaxTreeNode(reader.parse(spaced)), spaced.split("\n")
    for row in (node for node in root.walk() if node.type == "tr"):
        _require_room(lines[row.map[0]] if row.map else "", len(row.children))
    return root.children


def _require_room(row: str, columns: int) -> None:
    """Markdown would drop the cells that have no heading."""
    if len(re.split(r"(?<!\\)\|", row.strip().strip("|"))) > columns:
        raise BadInput(say("row-too-long", row=re.sub(STAND_IN, "…", row), columns=columns))


def display_in(insert: re.Match[str]) -> str | None:
    source = insert["display"] or insert["own_lines"] or insert["commands"] or insert["environment"]
    return source and re.sub(r"[ \n]+", " ", source).strip(" ")


def inline_maths_in(insert: re.Match[str]) -> str | None:
    return insert["maths"] or (insert["bracketed"] or "").strip() or None
