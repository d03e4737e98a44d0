"""Commands for those who write exercises."""

import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from exercises.library import Library, bundled_names
from exercises.loading import write_starter
from tutor_tui.cli import say
from tutor_tui.cli.framework import Command, Run, pass_run
from tutor_tui.cli.options import PATH, complete_exercise, expanded

if TYPE_CHECKING:
    from exercises.lint.linting import Report


@click.command(cls=Command)
@click.argument("file", type=PATH)
@click.option("--from", "model", metavar="ID", shell_complete=complete_exercise)
@pass_run
def new(run: Run, file: Path, model: str | None) -> None:
    if model:
        run.library.copy(model, file)
    else:
        write_starter(file, run.lang)
    run.print(say("starter-written", path=file))


@click.command(cls=Command)
@click.argument(
    "files", nargs=-1, metavar="[FILE|DIR]...", callback=expanded, shell_complete=complete_exercise
)
@pass_run
def lint(run: Run, files: list[str]) -> int:
    from exercises.lint.libraries import lint_library
    from exercises.lint.linting import lint
    from exercises.lint.suggestions import suggestions

    def reports(source: str) -> "Iterable[Report]":
        is_a_library = Path(source).is_dir() or source in bundled_names()
        return lint_library(Library.named(source)) if is_a_library else [lint(source, run.library)]

    findings = 0
    for report in itertools.chain(*map(reports, files)) if files else lint_library(run.library):
        run.print(*report.lines)
        if report.path in map(Path, files):
            run.print(*suggestions(report.sample))
        findings += len(report.findings)
    run.print(say("lint-findings", count=findings) if findings else say("lint-clean"))
    return int(findings > 0)
