"""Commands for those who write exercises."""

from pathlib import Path

import click

from exercises.loading import write_starter
from tutor_tui.cli import say
from tutor_tui.cli.framework import Command, Run, pass_run
from tutor_tui.cli.options import PATH, complete_exercise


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
@click.argument("files", nargs=-1, metavar="[FILE]...", shell_complete=complete_exercise)
@pass_run
def lint(run: Run, files: list[str]) -> int:
    from exercises.lint.linting import lint

    findings = 0
    for source in files or run.library.files:
        report = lint(source, run.library)
        run.print(*report.lines)
        findings += len(report.findings)
    run.print(say("lint-findings", count=findings) if findings else say("lint-clean"))
    return int(findings > 0)
