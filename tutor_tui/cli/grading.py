"""Commands that grade a set and rule on what is in review."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from tutor_tui.cli import say
from tutor_tui.cli.courses import USUAL_HOST, USUAL_PORT
from tutor_tui.cli.framework import BAD_INPUT, Command, Run, pass_run
from tutor_tui.cli.options import TAKES_TEXT, as_json, assignments, expanded, set_folder, signed

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from exercises.classroom.grading import Graded, SetGrader

reason = click.option("--reason", required=True)


def _grading(run: Run, folder: Path) -> "AbstractContextManager[SetGrader]":
    from exercises.classroom.grading import grading

    return grading(folder, run.track)


def _report(run: Run, graded: "Graded", *, as_json: bool = False) -> int:
    from exercises.classroom.results import summary

    if as_json:
        run.print_json(summary.as_json(graded))
    else:
        run.print(*summary.summary(graded))
    run.print(*(say("not-graded", why=why) for why in graded.delivery.rejected), err=True)
    return BAD_INPUT if graded.delivery.rejected else 0


@click.command(cls=Command)
@set_folder
@click.argument("files", nargs=-1, metavar="[FILE]...", callback=expanded)
@assignments("--column", "columns", "COLUMN=MEANING")
@click.option("--dates", type=click.Choice(["day-first", "month-first"]))
@click.option("--zone", metavar="ZONE")
@click.option("--handed-in", metavar="on-time|late|TIME")
@as_json
@pass_run
def grade(
    run: Run,
    folder: Path,
    files: list[str],
    columns: dict[str, str],
    dates: Literal["day-first", "month-first"] | None,
    zone: str | None,
    handed_in: str | None,
    as_json: bool,
) -> int:
    from exercises.classroom.intake.submission import ReadingOptions

    options = ReadingOptions(columns, dates, zone, handed_in)
    with _grading(run, folder) as grader:
        return _report(run, grader.grade([*map(Path, files)], options), as_json=as_json)


@click.command(cls=Command)
@set_folder
@click.argument("id")
@pass_run
def explain(run: Run, folder: Path, id: str) -> None:
    from exercises.classroom.grading import SetGrader
    from exercises.classroom.problem_set import ProblemSet
    from exercises.classroom.results.explanation import explanation

    # It changes nothing, and so takes no lock: the set may be read-only, or being graded.
    grader = SetGrader(folder, ProblemSet.open(folder))
    run.print(*explanation(grader.record(id), grader.problem_set))


@click.command(cls=Command, context_settings=TAKES_TEXT)
@set_folder
@click.argument("id")
@click.argument("question")
@click.argument("points", type=float)
@reason
@signed
@pass_run
def override(
    run: Run, folder: Path, id: str, question: str, points: float, reason: str, by: str
) -> int:
    with _grading(run, folder) as grader:
        return _report(run, grader.override(by, id, question, points, reason))


@click.command(cls=Command)
@set_folder
@click.argument("row")
@click.argument("id")
@reason
@signed
@pass_run
def accept(run: Run, folder: Path, row: str, id: str, reason: str, by: str) -> int:
    with _grading(run, folder) as grader:
        return _report(run, grader.rule_on(by, row, id, reason))


@click.command(cls=Command)
@set_folder
@click.argument("row")
@reason
@signed
@pass_run
def dismiss(run: Run, folder: Path, row: str, reason: str, by: str) -> int:
    with _grading(run, folder) as grader:
        return _report(run, grader.rule_on(by, row, None, reason))


@click.command(cls=Command)
@set_folder
@click.argument("file")
@pass_run
def withdraw(run: Run, folder: Path, file: str) -> int:
    with _grading(run, folder) as grader:
        return _report(run, grader.withdraw(file))


@click.command(cls=Command)
@set_folder
@pass_run
def demo(run: Run, folder: Path) -> None:
    from exercises.classroom.demo import demo, link_to_try

    _report(run, demo(folder, run.lang, f"http://{USUAL_HOST}:{USUAL_PORT}", run.track))
    run.print(say("demo-tour", path=folder, term=folder / "term", link=link_to_try(folder)))
