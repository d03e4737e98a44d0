"""Faults that make an exercise unusable, each with its field and its mend."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct

from exercises import say
from exercises.compiled import Compiled, kind_of
from exercises.document.template import Template
from exercises.flaws import unsound
from exercises.generator import candidates
from exercises.model import Exercise, Part, Question, TomlTable, listed
from exercises.params.declaring import BadParam
from exercises.params.values import Params
from exercises.posed import PosedPart, PosedQuestion
from exercises.variant import Variant
from grader import BadInput
from grader.judging.rubric import require_names
from grader.judging.scope import Definitions, Scope
from grader.kinds import KINDS
from grader.kinds.value import ValueKind
from grader.text.messages import LANGUAGES, Phrase, Text, in_language


class Fault(Struct, frozen=True):
    field: str
    problem: Phrase

    def in_file(self, path: Path | str) -> Phrase:
        return say("fault", path=path, field=self.field, problem=self.problem)


def faults(compiled: Compiled) -> Iterator[Fault]:
    """Stage by stage, since each stage relies on the one before."""
    for stage in (_in_params, _in_structure, _in_formulas, _with_default_numbers):
        if found := list(stage(compiled)):
            yield from found
            return


def _tried(field: str, action: Callable[[], object]) -> Iterator[Fault]:
    try:
        action()
    except BadInput as error:
        yield Fault(field, error.message)


def part_fields(exercise: Exercise) -> Iterator[tuple[str, Part]]:
    for name, parts in (("parts", exercise.parts), ("follow_ups", exercise.follow_ups)):
        yield from ((f"{name}[{part.id}]", part) for part in parts)


def _in_params(compiled: Compiled) -> Iterator[Fault]:
    try:
        if not (repeats := [*_repeats("params", compiled.grid.names)]):
            compiled.grid.require_sizes(_first_params(compiled))
        yield from repeats
    except BadInput as error:
        yield Fault(error.field if isinstance(error, BadParam) else "params", error.message)


def _first_params(compiled: Compiled) -> Params:
    return next(compiled.grid.shuffled(0, compiled.grid.defaults))


def _in_structure(compiled: Compiled) -> Iterator[Fault]:
    exercise = compiled.exercise
    ids = [part.id for part in exercise.all_parts]
    yield from _repeats("parts", ids)
    for place, (field, part) in enumerate(part_fields(exercise)):
        names = [*compiled.grid.names, *exercise.figures, *exercise.values, *part.values]
        yield from _repeats(field, [*names, "key"])
        yield from _tried(field, partial(require_names, names))
        yield from _repeats("mistakes", [mistake.id for mistake in exercise.mistakes_of(part)])
        yield from _in_question(field, part)
        yield from _in_pool(field, part)
        for number, hint in enumerate(part.hints, 1):
            if hint.is_checked or hint.kind != "number":
                yield from _in_question(f"{field}.hints[{number}]", hint)
        yield from unknown(f"{field}.carry", part.carry, [*exercise.values, *part.values])
        yield from unknown(f"{field}.carry", part.carry.values(), ids[:place])
    for name, figure in exercise.figures.items():
        numeric = [p.id for p in exercise.parts if issubclass(KINDS.get(p.kind, object), ValueKind)]
        yield from unknown(f"figures.{name}.methods", figure.methods, numeric)
    for mistake in exercise.mistakes:
        field = f"mistakes[{mistake.id}]"
        yield from unknown(f"{field}.parts", mistake.parts, ids)
        others = ["key", *(other.id for other in exercise.mistakes)]
        yield from unknown(f"{field}.may_equal", mistake.may_equal, others)
        if mistake.id == "slip":
            yield Fault(f"{field}.id", say("reserved-id"))
        for place, step in enumerate(mistake.steps, 1):
            yield from _in_question(f"{field}.steps[{place}]", step)


def _in_question(field: str, question: Question) -> Iterator[Fault]:
    if not in_language(question.prompt, "en").strip():
        yield Fault(field, say("missing-field", field="prompt"))
    if not listed(question.key) and not any(option.when for option in question.options):
        yield Fault(field, say("missing-field", field="key"))
        return
    yield from _tried(field, partial(kind_of, question))
    ids = [option.id for option in question.options]
    yield from _repeats(f"{field}.options", ids)
    yield from unknown(f"{field}.key", listed(question.key) if ids else (), ids)


def _in_pool(field: str, part: Part) -> Iterator[Fault]:
    always = sum(option.always for option in part.options)
    if part.show is None or not part.options:
        if always or part.show is not None:
            yield Fault(field, say("show-needs-options"))
    elif not (least := max(always + 1, 2)) <= part.show <= len(part.options):
        yield Fault(f"{field}.show", say("bad-show", least=least, most=len(part.options)))


def _repeats(field: str, names: list[str]) -> Iterator[Fault]:
    repeated = (name for name, count in Counter(names).items() if count > 1)
    return (Fault(field, say("repeated", name=name)) for name in repeated)


def unknown(field: str, names: Iterable[str], known: list[str]) -> Iterator[Fault]:
    strangers = (name for name in names if name not in known)
    return (Fault(field, say("unknown", name=n, known=", ".join(known) or "—")) for n in strangers)


def _in_formulas(compiled: Compiled) -> Iterator[Fault]:
    """A case may bring formulas of its own, so each is tried."""
    first = _first_params(compiled)
    rows = (row for table in compiled.grid.tables if table.has_formulas for row in table.rows)
    for params in (first, *(first | row for row in rows)):
        if found := list(_in_settled_formulas(compiled.settled(params))):
            yield from found
            return


def _in_settled_formulas(compiled: Compiled) -> Iterator[Fault]:
    exercise = compiled.exercise
    shared = Definitions(compiled.grid.number_names, {}, compiled.words, compiled.deriver)
    for name, formula in compiled.values.items():
        place = f"{'values' if name in exercise.values else 'params'}.{name}"
        if broken := list(_tried(place, partial(shared.define, name, formula))):
            yield from broken
            return
    for name, figure in exercise.figures.items():
        yield from _tried(f"figures.{name}", partial(shared.formula, figure.value))
    for name, conditions in (("require", exercise.require), ("prefer", exercise.prefer)):
        for condition in conditions:
            yield from _tried(name, partial(shared.condition, condition))
    for field, part in part_fields(exercise):
        yield from _in_part_formulas(compiled, field, part)


def _in_part_formulas(compiled: Compiled, field: str, part: Part) -> Iterator[Fault]:
    exercise, rubric = compiled.exercise, compiled.rubric(part)
    names = Definitions(rubric.params, {}, rubric.words, rubric.deriver)
    for name, formula in rubric.values.items():
        place = f"{field}.{'key' if name == 'key' else f'values.{name}'}"
        if broken := list(_tried(place, partial(names.define, name, formula))):
            yield from broken
            return
    for key in rubric.keys:
        yield from _tried(field, partial(rubric.kind.require_key, key, names))
    for value in (*(part.between or ()), *(exercise.explorer | part.explorer).values()):
        yield from _tried(field, partial(names.formula, str(value)))
    for condition in rubric.only_when.values():
        yield from _tried(f"{field}.when", partial(names.condition, condition))
    for name, figure in exercise.figures.items():
        if method := figure.methods.get(part.id):
            yield from _tried(f"figures.{name}.methods", partial(names.formula, method))
    for mistake, ways in rubric.mistakes.items():
        for way in ways:
            place = f"mistakes[{mistake}].formula"
            yield from _tried(place, partial(rubric.kind.require_key, way, names))


def _with_default_numbers(compiled: Compiled) -> Iterator[Fault]:
    """Or, where there are none, with the first numbers that can be set."""
    for variant in candidates(compiled, compiled.grid.shuffled(0, compiled.grid.defaults)):
        if not (problem := unsound(variant)):
            yield from in_variant(variant)
            return
    yield Fault("params", say("bad-params-at", params=variant.identity, problem=problem))


def in_variant(variant: Variant) -> Iterator[Fault]:
    """Every key has a value, and every sentence can be filled in."""
    exercise = variant.exercise
    for (field, _), posed in zip(part_fields(exercise), variant.all_parts, strict=True):
        if broken := list(_tried(f"{field}.key", partial(_answer, posed))):
            yield from broken
            return
    for (within, _), posed in zip(part_fields(exercise), variant.all_parts, strict=True):
        for field, side in _side_questions(within, posed):
            if broken := list(_tried(f"{field}.key", partial(_answer, side))):
                yield from broken
                return
    for field, template in templates(variant):
        yield from unfillable(field, template)


def unfillable(field: str, template: Template) -> Iterator[Fault]:
    for lang in LANGUAGES if isinstance(template.source, dict) else LANGUAGES[:1]:
        yield from _tried(field, partial(template.document, lang))


def _answer(posed: PosedQuestion) -> Phrase:
    return posed.answer


def templates(variant: Variant) -> Iterator[tuple[str, Template]]:
    """Every sentence of the exercise, with its field."""
    exercise = variant.exercise
    yield from _texts("", exercise, variant.scope, "reading story summary")
    for (field, part), posed in zip(part_fields(exercise), variant.all_parts, strict=True):
        yield from _texts(f"{field}.", part, posed.scope, "prompt praise")
        for number, step in enumerate(part.solution_steps, 1):
            place = f"[{number}]" * isinstance(part.solution, list)
            yield f"{field}.solution{place}", posed.filled(step)
        for number, hint in enumerate(part.hints, 1):
            if not hint.is_checked:
                yield f"{field}.hints[{number}]", posed.filled(hint.prompt)
        for table in (*part.options, *part.also):
            yield from _texts(f"{field}.", table, posed.scope, "label remark")
        for mistake in posed.mistakes.values():
            within = f"mistakes[{mistake.id}]."
            yield from _texts(within, mistake, posed.scope, "reply did again remark")
        for within, side in _side_questions(field, posed):
            yield from _texts(f"{within}.", side.question, side.scope, "prompt help then why")
            for option in side.question.options:
                yield f"{within}.options[{option.id}].label", side.filled(option.label)
    for term in exercise.terms:
        yield from _texts(f"terms[{term.id}].", term, variant.scope, "meaning example")


def _side_questions(field: str, part: PosedPart) -> Iterator[tuple[str, PosedQuestion]]:
    for number, hint in enumerate(part.part.hints, 1):
        if hint.is_checked:
            yield f"{field}.hints[{number}]", part.side_question(hint)
    for mistake in part.mistakes.values():
        for number, step in enumerate(mistake.steps, 1):
            yield f"mistakes[{mistake.id}].steps[{number}]", part.side_question(step)


def _texts(
    prefix: str, table: TomlTable, scope: Scope, fields: str
) -> Iterator[tuple[str, Template]]:
    for field in fields.split():
        text: Text | None = getattr(table, field, None)
        if text:
            yield prefix + field, Template(text, scope)
