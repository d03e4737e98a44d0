from pathlib import Path

from exercises.library import Library
from exercises.lint.libraries import lint_library
from exercises.lint.linting import lint
from tests.authoring import asking, write_exercise


def test_library_linted_in_several_processes_says_what_each_exercise_says_alone(ssaem):
    Path("course").mkdir()
    prompts = ("{n}?", "Which?", "{unknown}?", "What percentage of 1 is {n}?", "And {n}?")
    for place, prompt in enumerate(prompts):
        write_exercise(asking(prompt), params="n.of = [2, 3]", name=f"course/{place}-e{place}.toml")
    library = Library.named("course")

    def said(reports):
        return [[line.text("ko") for line in report.lines] for report in reports]

    reports = [*lint_library(library)]
    assert said(reports) == said(lint(id, library) for id in library.files)
    assert [bool(report.findings) for report in reports] == [False, True, True, True, False]
