import re
from pathlib import Path

import pytest

from exercises.library import Library
from exercises.library.lesson import Lesson
from exercises.lint.pages import in_page
from grader.text.messages import LANGUAGES
from tests.library import LIBRARY

LESSON = Lesson(LIBRARY)
PAGE = 'title = "Dice"\ntext = "There are {faces^2} outcomes."\nvalues = { faces = 6 }\n'


def own_library(page):
    Path("own/lesson").mkdir(parents=True)
    Path("own/1-die.toml").write_text('title = "A die"\nparts = [{ prompt = "Faces?", key = 6 }]')
    Path("own/lesson/1-dice.toml").write_text(page, encoding="utf-8")
    return Library.named("own")


@pytest.mark.parametrize("id", LESSON.files)
def test_every_page_is_whole_in_both_languages(id):
    page = LESSON.page(id)
    assert [*in_page(id, LIBRARY)] == []
    assert all([page.example, page.exercises, page.terms, page.explorer_settings])
    for lang in LANGUAGES:
        text = page.text.text(lang) + page.example.text(lang)
        assert not re.search(r"[{}$*]|[은이을과로]\([는가를와로]\)", text)


def test_every_exercise_has_its_page():
    assert [id for id in LIBRARY.files if id not in LESSON.page_for(id).exercises] == []
    assert LESSON.page_for(LIBRARY.opening[0]).number == 1


@pytest.mark.parametrize(
    ("id", "figures"),
    [
        ("signal-chance", "0.34 0.57 0.94 0.99 0.94 0.57 0.34"),
        ("advantages", "0.125 0.331 +2.65 −0.38"),
        ("signal-per-rollout", "5.29 0.66"),
        ("expected-signal", "0.23 0.82 0.93 0.82 0.23"),
        ("dividing-by-sigma", "44% 66%"),
    ],
)
def test_the_textbooks_figures_are_computed(id, figures):
    page = LESSON.page(id)
    for lang in LANGUAGES:
        assert re.search("(?s)" + ".*".join(map(re.escape, figures.split())), page.text.text(lang))
        assert not any(figure in page.written.text[lang] for figure in figures.split())


def test_the_command_prints_all_of_it_or_one_page(ssaem):
    assert re.findall(r"(?m)^Lesson (\d+)/", ssaem("lesson").out) == [*map(str, range(1, 13))]
    assert len({ssaem("lesson", name).out for name in ("5", "advantages", "balance")}) == 1
    assert "ssaem practice balance" in ssaem("lesson", "5", "--lang", "ko").out
    refusal = ssaem("lesson", "99")
    assert (refusal.code, "1 groups, 2 chances" in refusal.err) == (2, True)


def test_any_library_may_have_a_lesson(ssaem):
    own_library(PAGE)
    assert (
        ssaem("--library", "own", "lesson").out == "Lesson 1/1 · Dice\n\nThere are 36 outcomes.\n"
    )
    Path("own/lesson/1-dice.toml").unlink()
    assert "no lesson" in ssaem("lesson").err


@pytest.mark.parametrize(
    ("page", "field"),
    [
        (PAGE + 'exercises = ["dye"]', "exercises"),
        (PAGE + 'terms = ["pips"]', "terms"),
        (PAGE + 'example = "{sides}"', "example"),
        (PAGE + 'explorer = { p = "1/0" }', "explorer.p"),
        (PAGE + "explorer = { n = 3 }", "explorer"),
        (PAGE + 'example = { en = "One.", ko = "하나." }', "title"),
        (PAGE.replace("= 6", '= "6 +"'), "values.faces"),
        (PAGE.replace("text", "txet"), "txet"),
    ],
)
def test_lint_names_the_page_and_the_field(ssaem, page, field):
    own_library(page)
    said = ssaem("lint", "own")
    assert said.code == 1
    assert re.search(rf"1-dice\.toml.*{field}", said.out)
