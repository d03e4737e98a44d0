"""Runs what the docs show. A comment before a fenced block names the file that it holds."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from grader import check

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?:<!-- ([^,\n]+?)(?:, continued)? -->\n)?```(\w+)\n(.*?)```", re.DOTALL)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@every_page
def test_commands_print_what_the_page_shows(page, ssaem):
    for file, kind, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file:
            with Path(file).open("a", encoding="utf-8") as saved:
                saved.write(text)
        for exchange in text.split("$ ssaem")[1:] if kind == "console" else ():
            command, *shown = exchange.splitlines()
            result = ssaem(*shlex.split(command))
            needs_a_terminal = re.search("needs a terminal|터미널이 필요", result.err)
            assert result.code < 2 or needs_a_terminal, (command, result.err)
            assert [line for line in shown if line not in result.out] == [], result.out


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w ]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_python_example():
    page = str(ROOT / "docs/notation.md")
    assert doctest.testfile(page, module_relative=False, encoding="utf-8") == (0, 3)


def test_every_example_of_the_notation_is_read():
    table = (ROOT / "docs/notation.md").read_text("utf-8").split("| Kind | Examples |")[1]
    examples = re.findall("`([^`]+)`", table.split("\n\n")[0])
    assert [text for text in examples if check(text, "1234").status != "incorrect"] == []
    assert len(examples) > 40


def test_ci_runs_the_readmes_test_command():
    command = re.findall(r"python3 -m venv.*pytest", PAGES[0].read_text("utf-8"))[0]
    assert command in (ROOT / ".ci/run").read_text("utf-8")
