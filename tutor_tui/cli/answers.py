"""Commands that show an exercise or judge one answer."""

import click

import grader
from exercises.generator import choose
from exercises.loading import library, load
from exercises.variant import PosedPart, Variant, full_title, param_texts
from grader import BadInput, Status, Verdict
from grader.maths.printing import plain
from grader.text.messages import Joined, Phrase, Verbatim, together
from grader.wording import typed_answer, with_options
from tutor_tui.cli import say
from tutor_tui.cli.framework import Command, Speaker, pass_speaker
from tutor_tui.cli.options import (
    TAKES_TEXT,
    as_json,
    assignments,
    complete_exercise,
    variant_options,
)


@click.command("list", cls=Command)
@as_json
@pass_speaker
def list_(speaker: Speaker, as_json: bool) -> None:
    titles = {c.source: full_title(c.exercise).text(speaker.lang) for c in library()}
    if as_json:
        speaker.print_json([{"id": id, "title": title} for id, title in titles.items()])
    else:
        width = max(map(len, titles))
        speaker.print(*(Verbatim(f"{id:<{width}}  {title}") for id, title in titles.items()))


@click.command(cls=Command)
@click.argument("exercise", shell_complete=complete_exercise)
@variant_options
@click.option("--solution", is_flag=True)
@as_json
@pass_speaker
def show(
    speaker: Speaker,
    exercise: str,
    seed: int | None,
    params: dict[str, str],
    solution: bool,
    as_json: bool,
) -> None:
    variant = choose(load(exercise), seed, params)
    if as_json:
        speaker.print_json(_variant_json(variant, with_solution=solution))
        return
    blocks: list[Phrase | None] = [variant.title, variant.story]
    for part in variant.parts:
        blocks.append(with_options(Joined((part.label, part.full_prompt)), part.options))
        blocks.append(part.solution if solution else None)
    speaker.print(together(*blocks, separator="\n\n"))


def _variant_json(variant: Variant, *, with_solution: bool) -> dict[str, object]:
    return {
        "exercise": variant.exercise.id,
        "title": variant.title,
        "story": variant.story,
        "params": param_texts(variant.params),
        "parts": [
            {"id": part.id, "prompt": part.full_prompt, "options": part.options}
            | (_solution_json(part) if with_solution else {})
            for part in variant.parts
        ],
    }


def _solution_json(part: PosedPart) -> dict[str, object]:
    if not part.task.question.wants_a_number:
        return {"key": typed_answer(part.task), "value": None, "solution": part.solution}
    value = part.task.key_value
    number = int(value.p) if value.q == 1 else int(value.p) / int(value.q)
    return {"key": plain(part.task.key_expr), "value": number, "solution": part.solution}


@click.command(cls=Command, context_settings=TAKES_TEXT)
@click.argument("exercise", shell_complete=complete_exercise)
@click.argument("part")
@click.argument("text")
@variant_options
@as_json
@pass_speaker
def answer(
    speaker: Speaker,
    exercise: str,
    part: str,
    text: str,
    seed: int | None,
    params: dict[str, str],
    as_json: bool,
) -> int:
    posed = choose(load(exercise), seed, params).part(part)
    verdict = posed.judge(text)
    return _report(speaker, verdict, posed.next_step(verdict), posed.remark(verdict), as_json)


@click.command(cls=Command, context_settings=TAKES_TEXT)
@click.argument("text")
@click.option("--key", required=True, metavar="KEY")
@click.option("--digits", type=int, metavar="N")
@click.option("--exact", is_flag=True)
@assignments("--var", "variables", "NAME=DOMAIN")
@as_json
@pass_speaker
def check(
    speaker: Speaker,
    text: str,
    key: str,
    digits: int | None,
    exact: bool,
    variables: dict[str, str],
    as_json: bool,
) -> int:
    if exact and digits is not None:
        raise BadInput(say("one-or-the-other", one="--digits", other="--exact"))
    asked = None if exact else 3 if digits is None else digits
    verdict = grader.check(text, key, digits=asked, variables=variables)
    return _report(speaker, verdict, None, None, as_json)


def _report(
    speaker: Speaker, verdict: Verdict, hint: Phrase | None, remark: Phrase | None, as_json: bool
) -> int:
    if as_json:
        speaker.print_json(
            {
                "status": verdict.status,
                "reading": verdict.reading,
                "message": verdict.explanation,
                "mistake": verdict.mistake,
                "hint": hint,
                "remark": remark,
                "basis": verdict.basis,
            }
        )
    else:
        reading = say("read-as", reading=verdict.reading) if verdict.reading else None
        speaker.print(reading, verdict.explanation, hint, remark)
    return int(verdict.status is not Status.CORRECT)
