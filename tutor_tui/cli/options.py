"""Options that several commands share."""

import getpass
import glob
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click
from click.shell_completion import CompletionItem

from exercises.library import Library
from grader import BadInput
from tutor_tui.cli import say

Callback = TypeVar("Callback", bound=Callable[..., object])

TAKES_TEXT = {"ignore_unknown_options": True}
"""For a command whose argument may start with a minus sign."""

PATH = click.Path(path_type=Path, readable=False)

set_folder = click.argument("folder", type=PATH, metavar="DIR")
as_json = click.option("--json", "as_json", is_flag=True)
signed = click.option("--by", metavar="NAME", envvar="SSAEM_BY", default=getpass.getuser)


def expanded(_: click.Context, __: click.Parameter, given: list[str]) -> list[str]:
    """Windows leaves `*.csv` to the program. Click would also expand an answer such as `2*3`."""
    files: list[str] = []
    for name in given:
        matches = [] if Path(name).exists() else glob.glob(name)  # noqa: PTH207 - it may be absolute
        files += sorted(matches) or [name]
    return files


def _assignments(_: click.Context, option: click.Parameter, given: list[str]) -> dict[str, str]:
    for text in given:
        if "=" not in text:
            raise BadInput(
                say("not-assignment", option=option.opts[0], form=option.metavar, text=text)
            )
    return {name.strip(): value for name, _, value in (text.rpartition("=") for text in given)}


def assignments(flag: str, name: str, form: str) -> Callable[[Callback], Callback]:
    """A repeatable option such as `--param p=0.9`."""
    return click.option(flag, name, metavar=form, multiple=True, callback=_assignments)


def complete_exercise(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    ids = [CompletionItem(id) for id in Library.bundled().files if id.startswith(typed)]
    return ids or [CompletionItem(typed, type="file")]


def variant_options(command: Callback) -> Callback:
    with_params = assignments("--param", "params", "NAME=VALUE")(command)
    return click.option("--seed", type=int, metavar="N")(with_params)
