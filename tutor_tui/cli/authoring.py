"""Commands for those who write exercises."""

from pathlib import Path

import click

from exercises.loading import library_files, write_starter
from tutor_tui.cli import say
from tutor_tui.cli.framework import Command, Speaker, pass_speaker
from tutor_tui.cli.options import PATH, complete_exercise


@click.command(cls=Command)
@click.argument("file", type=PATH)
@click.option("--from", "model", metavar="ID", shell_complete=complete_exercise)
@pass_speaker
def new(speaker: Speaker, file: Path, model: str | None) -> None:
    write_starter(file, speaker.lang, model)
    speaker.print(say("starter-written", path=file))


@click.command(cls=Command)
@click.argument("files", nargs=-1, metavar="[FILE]...", shell_complete=complete_exercise)
@pass_speaker
def lint(speaker: Speaker, files: list[str]) -> int:
    from exercises.lint import lint

    findings = 0
    for source in files or library_files():
        report = lint(source)
        speaker.print(*report.lines)
        findings += len(report.findings)
    speaker.print(say("lint-findings", count=findings) if findings else say("lint-clean"))
    return int(findings > 0)
