"""Commands that open the app. Textual is loaded only once one of them runs."""

import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from exercises.generator import choose
from exercises.loading import TEXTBOOK_PROBLEMS, load
from grader import BadInput
from tutor_tui.cli import say
from tutor_tui.cli.framework import Command, Speaker, pass_speaker
from tutor_tui.cli.options import PATH, complete_exercise, variant_options
from tutor_tui.settings import Settings, home

if TYPE_CHECKING:
    from textual.screen import Screen

    from tutor_tui.teaching.course import Course


def _prepare_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput(say("needs-terminal"))
    # A reply waits for the next frame. No frames are drawn while nothing changes.
    os.environ.setdefault("TEXTUAL_FPS", "120")
    if sys.platform != "win32":
        # The kitty key protocol garbles Hangul from an input method in some terminals.
        os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")


def _course(seed: int | None) -> "Course":
    from tutor_tui.teaching.course import Course
    from tutor_tui.teaching.progress import Progress

    return Course(Progress(home() / "progress.sqlite"), seed)


def _run(speaker: Speaker, screen: "Screen[None]") -> int | None:
    from tutor_tui.app import Ssaem

    app = Ssaem(screen, speaker.lang)
    # A long collection is felt as a pause, so they are small and skip what has been loaded.
    gc.freeze()
    gc.set_threshold(5_000, 10)
    farewell = app.run()
    speaker.chosen = app.lang
    speaker.print(farewell)
    return app.return_code


@click.command(cls=Command)
@click.argument("exercise", required=False, shell_complete=complete_exercise)
@variant_options
@pass_speaker
def practice(
    speaker: Speaker, exercise: str | None, seed: int | None, params: dict[str, str]
) -> int | None:
    if not exercise and (params or seed is not None):
        exercise = TEXTBOOK_PROBLEMS[0]
    variant = choose(load(exercise), seed, params) if exercise else None
    _prepare_terminal()
    from tutor_tui.screens.practice import PracticeScreen
    from tutor_tui.teaching.session import Session

    return _run(speaker, PracticeScreen(Session(_course(seed), variant)))


@click.command(cls=Command)
@pass_speaker
def explore(speaker: Speaker) -> int | None:
    _prepare_terminal()
    from tutor_tui.screens.explorer import ExplorerScreen

    return _run(speaker, ExplorerScreen())


@click.command(cls=Command)
@click.option("--count", type=click.IntRange(1, 30), metavar="N")
@click.option("--seed", type=int, metavar="N")
@pass_speaker
def exam(speaker: Speaker, count: int | None, seed: int | None) -> int | None:
    _prepare_terminal()
    from tutor_tui.screens.exam import ExamScreen
    from tutor_tui.teaching.exam import Exam

    return _run(speaker, ExamScreen(Exam(_course(None), count, seed)))


@click.command(cls=Command)
@click.argument("handout", type=PATH)
@click.option("--out", type=PATH, metavar="FILE")
@pass_speaker
def work(speaker: Speaker, handout: Path, out: Path | None) -> int | None:
    from tutor_tui.homework import Homework

    homework = Homework(handout, out)
    speaker.chosen = speaker.chosen or Settings.load().lang or homework.handout.lang
    _prepare_terminal()
    from tutor_tui.screens.homework import HomeworkScreen

    return _run(speaker, HomeworkScreen(homework))
