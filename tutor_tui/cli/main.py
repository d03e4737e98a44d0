"""The `ssaem` command."""

import gc
import io
import logging
import sys

import click

from grader import BadInput
from tutor_tui.cli import (
    answers,
    authoring,
    courses,
    grading,
    lesson,
    reviewing,
    say,
    screens,
    sets,
)
from tutor_tui.cli.framework import BAD_INPUT, Group, Run, heed_language
from tutor_tui.cli.usage import usage_problem

INTERRUPTED = 130


@click.group(
    cls=Group,
    invoke_without_command=True,
    commands=[
        *(screens.practice, lesson.lesson, screens.explore, screens.exam, screens.work),
        *(answers.list_, answers.show, answers.answer, answers.check),
        *(authoring.new, authoring.lint),
        *(courses.course, courses.serve, sets.set_, grading.grade, reviewing.review),
        *(grading.explain, grading.override),
        *(grading.accept, grading.dismiss, grading.withdraw, grading.demo),
    ],
)
@click.version_option(package_name="ssaem", message="ssaem %(version)s")
@click.option("--library", metavar="DIR")
@click.pass_context
def ssaem(ctx: click.Context, library: str | None) -> object:
    if library:
        ctx.ensure_object(Run).choose_library(library)
    return None if ctx.invoked_subcommand else ctx.invoke(screens.practice, params={})


def invoke(args: list[str]) -> int:
    run = Run()
    try:
        return ssaem.main(args, "ssaem", standalone_mode=False, obj=run) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
    except click.UsageError as error:
        heed_language(args, run)
        run.print(usage_problem(error), err=True)
    except BadInput as error:
        run.print(error.message, err=True)
    except OSError as error:
        run.print(say("system-error", path=error.filename or "", cause=error.strerror), err=True)
    except click.Abort:
        return INTERRUPTED
    return BAD_INPUT


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A locale that lacks a symbol is no reason to fail.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # What a library logs is either nothing to the user, or is said again in their language.
    logging.lastResort = None
    # Grading makes millions of small objects and few cycles, so it pays to collect seldom.
    gc.set_threshold(100_000, 100)
    status = invoke(sys.argv[1:])
    # Nor is there any use in collecting a whole class on the way out.
    gc.freeze()
    sys.exit(status)
