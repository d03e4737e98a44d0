"""Commands that show an exercise or judge one answer."""

import click

from exercises.document.plain import plain_text
from exercises.document.template import document_of
from exercises.generator import choose
from exercises.posed import PosedPart
from exercises.variant import Variant, full_title
from exercises.wording import with_options
from grader import BadInput, Status, Verdict, judge
from grader.checking import lone_key
from grader.diagnosis.diagnosing import Attempt, diagnose
from grader.maths.printing import plain
from grader.text.messages import Joined, Phrase, Verbatim, together
from tutor_tui.cli import say
from tutor_tui.cli.framework import Command, Run, pass_run
from tutor_tui.cli.options import (
    TAKES_TEXT,
    as_json,
    assignments,
    complete_exercise,
    variant_options,
)


@click.command("list", cls=Command)
@as_json
@pass_run
def list_(run: Run, as_json: bool) -> None:
    titles = {c.source: full_title(c.exercise).text(run.lang) for c in run.library}
    if as_json:
        run.print_json([{"id": id, "title": title} for id, title in titles.items()])
    else:
        width = max(map(len, titles))
        run.print(*(Verbatim(f"{id:<{width}}  {title}") for id, title in titles.items()))


@click.command(cls=Command)
@click.argument("exercise", shell_complete=complete_exercise)
@variant_options
@click.option("--solution", is_flag=True)
@click.option("--html", is_flag=True)
@as_json
@pass_run
def show(
    run: Run,
    exercise: str,
    seed: int | None,
    params: dict[str, str],
    solution: bool,
    html: bool,
    as_json: bool,
) -> None:
    variant = choose(run.library.load(exercise), seed, params)
    if as_json:
        run.print_json(_variant_json(variant, with_solution=solution))
        return
    blocks: list[Phrase | None] = [variant.story]
    for part in variant.parts:
        blocks.append(with_options(Joined((part.label, part.full_prompt)), part.options))
        blocks.append(part.solution if solution else None)
    title = variant.title.text(run.lang)
    document = tuple(block for phrase in blocks for block in document_of(phrase, run.lang))
    if html:
        from exercises.document.html import html_page

        # As bytes, since the page says that it is in UTF-8.
        click.echo(html_page(title, document, run.lang).encode())
    else:
        run.print(Verbatim(f"{title}\n\n{plain_text(document)}"))


def _variant_json(variant: Variant, *, with_solution: bool) -> dict[str, object]:
    return {
        "exercise": variant.exercise.id,
        "title": variant.title,
        "story": variant.story,
        "params": variant.settings,
        "parts": [
            {"id": part.id, "prompt": part.full_prompt, "options": part.options}
            | (_solution_json(part) if with_solution else {})
            for part in variant.parts
        ],
    }


def _solution_json(part: PosedPart) -> dict[str, object]:
    value, working = part.key.value, part.key.working
    worked = {"solution": part.solution, "steps": part.solution_steps}
    if value is None or working is None:
        return {"key": part.key.typed, "value": None, **worked}
    number = int(value.p) if value.q == 1 else int(value.p) / int(value.q)
    return {"key": plain(working), "value": number, **worked}


@click.command(cls=Command, context_settings=TAKES_TEXT)
@click.argument("exercise", shell_complete=complete_exercise)
@click.argument("part")
@click.argument("text")
@variant_options
@as_json
@pass_run
def answer(
    run: Run,
    exercise: str,
    part: str,
    text: str,
    seed: int | None,
    params: dict[str, str],
    as_json: bool,
) -> int:
    posed = choose(run.library.load(exercise), seed, params).part(part)
    verdict = posed.judge(text)
    diagnosis = posed.diagnose(verdict)
    hint = posed.reply_to(diagnosis) if verdict.status in {Status.INCORRECT, Status.BLANK} else None
    if notice := posed.out_of_range(verdict):
        hint = together(notice, hint)
    return _report(run, verdict, as_json, diagnosis.mistake, hint, posed.remark(verdict))


@click.command(cls=Command, context_settings=TAKES_TEXT)
@click.argument("text")
@click.option("--key", required=True, metavar="KEY")
@click.option("--digits", type=int, metavar="N")
@click.option("--exact", is_flag=True)
@click.option("--kind", metavar="KIND")
@click.option("--tolerance", metavar="N")
@click.option("--unit", metavar="UNIT")
@click.option("--form", metavar="FORM")
@assignments("--var", "variables", "NAME=DOMAIN")
@as_json
@pass_run
def check(
    run: Run,
    text: str,
    key: str,
    digits: int | None,
    exact: bool,
    kind: str | None,
    tolerance: str | None,
    unit: str | None,
    form: str | None,
    variables: dict[str, str],
    as_json: bool,
) -> int:
    if exact and digits is not None:
        raise BadInput(say("one-or-the-other", one="--digits", other="--exact"))
    asked = None if exact else ... if digits is None else digits
    posed = lone_key(key, kind, asked, tuple(variables.items()), unit, form, tolerance)
    verdict = judge(posed, text)
    (diagnosis,) = diagnose([Attempt(posed, verdict)])
    return _report(run, verdict, as_json, diagnosis.mistake, diagnosis.query)


def _report(
    run: Run,
    verdict: Verdict,
    as_json: bool,
    mistake: str | None = None,
    hint: Phrase | None = None,
    remark: Phrase | None = None,
) -> int:
    if as_json:
        run.print_json(
            {
                "status": verdict.status,
                "reading": verdict.reading,
                "message": verdict.explanation,
                "mistake": mistake,
                "hint": hint,
                "remark": remark,
                "basis": verdict.basis,
            }
        )
    else:
        reading = say("read-as", reading=verdict.reading) if verdict.reading else None
        run.print(reading, verdict.explanation, hint, remark)
    return int(verdict.status is not Status.CORRECT)
