"""Commands that open the app. Textual is loaded only once one of them runs."""

import os
import sys

import click

from exercises.generator import choose
from exercises.loading import TEXTBOOK_PROBLEMS, load
from grader import BadInput
from tutor_tui.cli import say
from tutor_tui.cli.framework import Command, Speaker, pass_speaker
from tutor_tui.cli.options import variant_options


def _prepare_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput(say("needs-terminal"))
    if sys.platform != "win32":
        # The kitty key protocol garbles Hangul from an input method in some terminals.
        os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")


@click.command(cls=Command)
@click.argument("exercise", required=False)
@variant_options
@pass_speaker
def practice(
    speaker: Speaker, exercise: str | None, seed: int | None, params: dict[str, str]
) -> int | None:
    if not exercise and (params or seed is not None):
        exercise = TEXTBOOK_PROBLEMS[0]
    variant = choose(load(exercise), seed, params) if exercise else None
    _prepare_terminal()
    from tutor_tui.app import Ssaem
    from tutor_tui.screens.practice import PracticeScreen
    from tutor_tui.teaching.session import Session

    app = Ssaem(PracticeScreen(Session(variant, seed)), speaker.lang)
    app.run()
    return app.return_code
