"""Click, speaking both languages: help and errors come from the catalogue by name."""

import json
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

import click

from exercises.library import USUAL, Library
from grader import Lang
from grader.text.messages import LANGUAGES, Phrase, printable
from tutor_tui.cli import say
from tutor_tui.cli.usage import ExtraArguments
from tutor_tui.store import Store

BAD_INPUT = 2

Item = TypeVar("Item")


class Run:
    """One run's library, store and language, and its way of printing."""

    def __init__(self) -> None:
        self.given: Lang | None = None
        """With `--lang`."""
        self.chosen: Lang | None = None

    @cached_property
    def library(self) -> Library:
        return Library.named(self.store.settings().library or USUAL)

    def choose_library(self, name: str) -> None:
        self.library, settings = Library.named(name), self.store.settings()
        settings.library = name if self.library.is_bundled else str(self.library.folder)
        self.store.remember(settings)

    @cached_property
    def store(self) -> Store:
        return Store.of_this_user()

    @property
    def lang(self) -> Lang:
        self.chosen = self.chosen or self.store.usual_language()
        return self.chosen

    def remember_language(self) -> None:
        """The one given becomes the saved choice, so that a student's work resumes in it."""
        if self.given:
            settings = self.store.settings()
            settings.lang = self.given
            self.store.remember(settings)

    def print(self, *phrases: Phrase | None, err: bool = False) -> None:
        for phrase in filter(None, phrases):
            click.echo(printable(phrase.text(self.lang)), err=err)

    def track(self, steps: Sequence[Item], label: Phrase, /) -> Iterator[Item]:
        """A progress bar, where there is a terminal to show it."""
        with click.progressbar(
            steps,
            label=label.text(self.lang),
            file=sys.stderr,
            hidden=not sys.stderr.isatty(),
            update_min_steps=1 + len(steps) // 200,
            width=24,
        ) as bar:
            yield from bar

    def print_json(self, value: object) -> None:
        def spoken(phrase: Phrase) -> str:
            return phrase.text(self.lang)

        # In ASCII, it is the same JSON whatever the terminal's encoding.
        click.echo(json.dumps(value, default=spoken))


pass_run = click.make_pass_decorator(Run, ensure=True)


def _choose_language(ctx: click.Context, _: click.Parameter, lang: Lang | None) -> None:
    if lang:
        run = ctx.ensure_object(Run)
        run.given = run.chosen = lang


def _language_option() -> click.Option:
    return click.Option(
        ["--lang"],
        type=click.Choice(LANGUAGES),
        is_eager=True,
        expose_value=False,
        callback=_choose_language,
    )


def heed_language(args: list[str], run: Run) -> None:
    """Even where a fault stopped Click before it came to `--lang`."""
    click.Command(None, params=[_language_option()], add_help_option=False).make_context(
        None, [*args], obj=run, resilient_parsing=True, ignore_unknown_options=True
    )


class _Formatter(click.HelpFormatter):
    lang: Lang

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, say("usage").text(self.lang))

    def write_heading(self, heading: str) -> None:
        super().write_heading(say(f"heading-{heading.lower()}").text(self.lang))


class Command(click.Command):
    """Its help is the message `help-NAME`, with `examples-NAME` and `option-NAME`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.topic = self.callback.__name__.strip("_").replace("_", "-") if self.callback else ""
        self.params.append(_language_option())

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click's own errors may not say in which command they arose, or what was left over."""
        ctx.allow_extra_args = True
        try:
            extra = super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = ctx
            raise
        if extra and not (self.allow_extra_args or ctx.resilient_parsing):
            raise ExtraArguments(" ".join(extra), ctx)
        return extra

    def get_help(self, ctx: click.Context) -> str:
        formatter = _Formatter()
        formatter.lang = lang = ctx.ensure_object(Run).lang
        for command in (self, *getattr(self, "commands", {}).values()):
            command.help = say(f"help-{command.topic}").text(lang)
            command.short_help = command.help.partition("\n")[0]
        for option in self.get_params(ctx):
            if isinstance(option, click.Option):
                own = f"option-{self.topic}-{option.opts[0][2:]}"
                key = own if own in say.entries else f"option-{option.opts[0][2:]}"
                option.help = say(key).text(lang)
        self.format_help(ctx, formatter)
        with formatter.section("Examples"):
            examples = say(f"examples-{self.topic}").text(lang).splitlines()
        return formatter.getvalue() + "\n".join(f"  {example}" for example in examples)


class Group(Command, click.Group):
    command_class = Command
    group_class = type

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)
