"""The command that opens the review, or merges copies of it."""

from collections.abc import Sequence
from pathlib import Path

import click

from grader import BadInput
from tutor_tui.cli import say
from tutor_tui.cli.framework import BAD_INPUT, Command, Run, pass_run
from tutor_tui.cli.options import PATH, set_folder, signed
from tutor_tui.cli.screens import prepare_terminal, show_screen


@click.command(cls=Command)
@set_folder
@signed
@click.option("--merge", "copies", type=PATH, metavar="COPY", multiple=True)
@pass_run
def review(run: Run, folder: Path, by: str, copies: Sequence[Path]) -> int:
    from exercises.classroom.reviewing.merging import merge, paired, sets_in

    if copies:
        pairs = paired(sets_in(folder), copies)
        for ours, copy in pairs:
            run.print(*merge(ours, copy))
        return _write_results(run, [*dict.fromkeys(ours for ours, _ in pairs)])
    prepare_terminal()
    from exercises.classroom.reviewing.deciding import Marker
    from exercises.classroom.reviewing.sitting import ReviewSitting
    from tutor_tui.terminal.review.screen import ReviewScreen

    sitting = ReviewSitting(sets_in(folder), Marker(by), run.track)
    failure = show_screen(run, ReviewScreen(sitting))
    return failure or _write_results(run, [s.folder for s in sitting.sets if s.has_news])


def _write_results(run: Run, folders: Sequence[Path]) -> int:
    from exercises.classroom.grading import grading
    from exercises.classroom.results.summary import summary

    status = 0
    for folder in folders:
        try:
            with grading(folder, run.track) as grader:
                run.print(*summary(grader.grade()))
        except BadInput as error:
            run.print(say("results-not-written", path=folder, problem=error.message), err=True)
            status = BAD_INPUT
    return status
