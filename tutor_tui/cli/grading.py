"""Commands that grade a set and rule on what is in review."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from tutor_tui.cli import say
from tutor_tui.cli.framework import BAD_INPUT, Command, Speaker, pass_speaker
from tutor_tui.cli.options import PATH, TAKES_TEXT, as_json, assignments, set_folder

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from grader.batch.grading import Desk, Graded

reason = click.option("--reason", required=True)


def _desk(speaker: Speaker, folder: Path) -> "AbstractContextManager[Desk]":
    from grader.batch.grading import desk

    return desk(folder, speaker.track)


def _report(speaker: Speaker, graded: "Graded", *, as_json: bool = False) -> int:
    from grader.batch import summary

    if as_json:
        speaker.print_json(summary.as_json(graded))
    else:
        speaker.print(*summary.summary(graded))
    speaker.print(*(say("not-graded", why=why) for why in graded.delivery.rejected), err=True)
    return BAD_INPUT if graded.delivery.rejected else 0


@click.command(cls=Command)
@set_folder
@click.argument("files", nargs=-1, type=PATH, metavar="[FILE]...")
@assignments("--column", "columns", "COLUMN=MEANING")
@click.option("--dates", type=click.Choice(["day-first", "month-first"]))
@as_json
@pass_speaker
def grade(
    speaker: Speaker,
    folder: Path,
    files: list[Path],
    columns: dict[str, str],
    dates: Literal["day-first", "month-first"] | None,
    as_json: bool,
) -> int:
    from grader.batch.intake.submission import Options

    with _desk(speaker, folder) as desk:
        return _report(speaker, desk.grade(files, Options(columns, dates)), as_json=as_json)


@click.command(cls=Command)
@set_folder
@click.argument("id")
@pass_speaker
def explain(speaker: Speaker, folder: Path, id: str) -> None:
    from grader.batch.results.explanation import explanation

    with _desk(speaker, folder) as desk:
        speaker.print(*explanation(desk.record(id), desk.problem_set))


@click.command(cls=Command, context_settings=TAKES_TEXT)
@set_folder
@click.argument("id")
@click.argument("question")
@click.argument("points", type=float)
@reason
@pass_speaker
def override(
    speaker: Speaker, folder: Path, id: str, question: str, points: float, reason: str
) -> int:
    with _desk(speaker, folder) as desk:
        return _report(speaker, desk.override(id, question, points, reason))


@click.command(cls=Command)
@set_folder
@click.argument("row")
@click.argument("id")
@reason
@pass_speaker
def accept(speaker: Speaker, folder: Path, row: str, id: str, reason: str) -> int:
    with _desk(speaker, folder) as desk:
        return _report(speaker, desk.rule_on(row, id, reason))


@click.command(cls=Command)
@set_folder
@click.argument("row")
@reason
@pass_speaker
def dismiss(speaker: Speaker, folder: Path, row: str, reason: str) -> int:
    with _desk(speaker, folder) as desk:
        return _report(speaker, desk.rule_on(row, None, reason))


@click.command(cls=Command)
@set_folder
@click.argument("file")
@pass_speaker
def withdraw(speaker: Speaker, folder: Path, file: str) -> int:
    with _desk(speaker, folder) as desk:
        return _report(speaker, desk.withdraw(file))


@click.command(cls=Command)
@set_folder
@pass_speaker
def demo(speaker: Speaker, folder: Path) -> None:
    from exercises.sets.demo import demo

    _report(speaker, demo(folder, speaker.lang, speaker.track))
    speaker.print(say("demo-tour", path=folder))
