"""Commands that open the app. Textual is loaded only once one of them runs."""

import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from exercises.generator import choose
from grader import BadInput
from tutor_tui.cli import say
from tutor_tui.cli.framework import Command, Run, pass_run
from tutor_tui.cli.options import PATH, as_json, complete_exercise, variant_options

if TYPE_CHECKING:
    from textual.screen import Screen

    from tutor_tui.teaching.learner import Learner


def prepare_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput(say("needs-terminal"))
    # A reply waits for the next frame. No frames are drawn while nothing changes.
    os.environ.setdefault("TEXTUAL_FPS", "120")
    if sys.platform != "win32":
        # The kitty key protocol garbles Hangul from an input method in some terminals.
        os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")


def _learner(run: Run, seed: int | None) -> "Learner":
    from tutor_tui.teaching.learner import Learner

    if not run.library.is_bundled:
        # A broken file is reported now, and not in the middle of a conversation.
        _ = [*run.library], run.library.terms
    return Learner(run.library, run.store, seed)


def _take_up_released(run: Run, path: Path) -> None:
    """For this run, the file's exercises are the library."""
    from tutor_tui.teaching.released import ReleasedLibrary

    run.library = library = ReleasedLibrary(path, run.store)
    run.chosen = run.chosen or run.store.settings().lang or library.file.lang
    library.hand_to(_learner(run, None))


def show_screen(run: Run, screen: "Screen[None]") -> int | None:
    from tutor_tui.terminal.app import Ssaem

    run.remember_language()
    app = Ssaem(screen, run.lang, run.store)
    # A long collection is felt as a pause, so they are small and skip what has been loaded.
    gc.freeze()
    gc.set_threshold(5_000, 10)
    farewell = app.run()
    run.chosen = app.lang
    run.print(farewell)
    return app.return_code


@click.command(cls=Command)
@click.argument("exercise", required=False, shell_complete=complete_exercise)
@variant_options
@click.option("--plain", is_flag=True)
@as_json
@pass_run
def practice(
    run: Run,
    exercise: str | None,
    seed: int | None,
    params: dict[str, str],
    plain: bool,
    as_json: bool,
) -> int | None:
    from tutor_tui.teaching.session import Session

    if exercise and exercise.endswith(".ssaem"):
        _take_up_released(run, Path(exercise))
        exercise = None
    if not exercise and (params or seed is not None):
        exercise = run.library.opening[0]
    variant = choose(run.library.load(exercise), seed, params) if exercise else None
    if plain or as_json:
        from tutor_tui.cli.plain import PlainTutor

        run.remember_language()
        PlainTutor(run, Session(_learner(run, seed), variant), as_json=as_json).converse()
        return None
    prepare_terminal()
    from tutor_tui.terminal.screens.practice import PracticeScreen

    return show_screen(run, PracticeScreen(Session(_learner(run, seed), variant)))


@click.command(cls=Command)
@pass_run
def explore(run: Run) -> int | None:
    prepare_terminal()
    from tutor_tui.terminal.explorer.screen import ExplorerScreen

    return show_screen(run, ExplorerScreen({}))


@click.command(cls=Command)
@click.option("--count", type=click.IntRange(1, 30), metavar="N")
@click.option("--seed", type=int, metavar="N")
@pass_run
def exam(run: Run, count: int | None, seed: int | None) -> int | None:
    prepare_terminal()
    from tutor_tui.teaching.rehearsal import Rehearsal, first_path
    from tutor_tui.teaching.windows import only_window_on
    from tutor_tui.terminal.screens.rehearsal import RehearsalScreen

    with only_window_on(first_path(run.store)):
        return show_screen(run, RehearsalScreen(Rehearsal(_learner(run, None), count, seed)))


@click.command(cls=Command)
@click.argument("handout", type=PATH)
@click.option("--out", type=PATH, metavar="FILE")
@pass_run
def work(run: Run, handout: Path, out: Path | None) -> int | None:
    from tutor_tui.teaching.homework import Homework
    from tutor_tui.teaching.windows import only_window_on

    homework = Homework(handout, run.store, out)
    run.chosen = run.chosen or run.store.settings().lang or homework.handout.lang
    prepare_terminal()
    from tutor_tui.terminal.screens.homework import HomeworkScreen

    with only_window_on(homework.draft_path):
        return show_screen(run, HomeworkScreen(homework))
