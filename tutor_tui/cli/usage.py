"""What is wrong with a command line, told from the type of Click's error and not its English."""

import click

from grader.text.messages import Phrase, together
from tutor_tui.cli import say


class ExtraArguments(click.UsageError):
    """Its message is those arguments."""


def usage_problem(error: click.UsageError) -> Phrase:
    command = error.ctx.command_path if error.ctx else "ssaem"
    return together(_problem(error), say("usage-see-help", command=command))


def _problem(error: click.UsageError) -> Phrase:
    match error:
        case click.MissingParameter(param=click.Parameter() as param):
            return say("usage-missing", name=_name(param))
        case click.BadParameter(param=click.Parameter() as param):
            return _what_it_takes(param)
        case click.NoSuchOption(option_name=name, possibilities=near):
            return together(say("usage-no-option", name=name), _suggestion(near))
        case click.NoSuchCommand(command_name=name, possibilities=near):
            return together(say("usage-no-command", name=name), _suggestion(near))
        case click.BadOptionUsage(option_name=name, ctx=click.Context() as ctx):
            option = next(param for param in ctx.command.get_params(ctx) if name in param.opts)
            is_flag = isinstance(option, click.Option) and option.is_flag
            return say("usage-takes-nothing" if is_flag else "usage-needs-value", name=name)
        case ExtraArguments(message=extra):
            return say("usage-extra", extra=extra)
        case click.UsageError(ctx=click.Context(command=click.Group(commands=commands))):
            return say("usage-needs-command", commands=", ".join(commands))
    return say("usage-other")


def _what_it_takes(param: click.Parameter) -> Phrase:
    name = _name(param)
    match param.type:
        case click.Choice(choices=choices):
            return say("usage-takes-choice", name=name, choices=", ".join(map(str, choices)))
        case click.IntRange(min=int(least), max=int(most)):
            return say("usage-takes-between", name=name, least=least, most=most)
        case click.IntRange(min=int(least)):
            return say("usage-takes-at-least", name=name, least=least)
        case click.INT:
            return say("usage-takes-whole", name=name)
        case click.FLOAT:
            return say("usage-takes-number", name=name)
    return say("usage-bad-value", name=name)


def _name(param: click.Parameter) -> str:
    return param.opts[0] if isinstance(param, click.Option) else param.human_readable_name


def _suggestion(near: list[str] | None) -> Phrase | None:
    return say("usage-did-you-mean", near=", ".join(near)) if near else None
