"""Which options a variant shows, and in what order."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from exercises import say
from exercises.compiled import Compiled, is_tied
from exercises.document.template import Template
from exercises.model import Exercise, Part
from exercises.params.chance import shuffled_range
from exercises.params.pools import drawn_from_pool
from exercises.params.values import Numbers
from grader import BadInput
from grader.text.messages import LANGUAGES

Orders: TypeAlias = Mapping[str, str]
"""Where a part's options are not all there in the author's order: `{"order.a": "falls,rises"}`."""

ORDER = "order."


def orders_of(
    parts: Iterable[Part], settled: Compiled, numbers: Callable[[], Numbers], seed: object = None
) -> Orders:
    """With no seed, a pool gives its first options. Only a pool needs the numbers."""
    orders = {}
    for part in parts:
        ids = [option.id for option in part.options]
        is_shuffled = seed is not None and any(part is other for other in settled.shuffled_parts)
        if part.show:
            shown = _from_pool(part, _shuffled(ids, seed, f"{part.id}/pool"), settled, numbers())
            ids = [id for id in ids if id in shown]
        if is_shuffled:
            last = [option.id for option in part.options if option.always and is_tied(option)]
            ids = [*_shuffled([id for id in ids if id not in last], seed, part.id), *last]
        if is_shuffled or part.show:
            orders[ORDER + part.id] = ",".join(ids)
    return orders


def _shuffled(ids: list[str], seed: object, use: str) -> list[str]:
    return ids if seed is None else [ids[n] for n in shuffled_range(len(ids), f"{seed}/{use}")]


def _from_pool(part: Part, ids: list[str], settled: Compiled, numbers: Numbers) -> list[str]:
    key = settled.rubric(part).pose(numbers)
    labels = {
        option.id: {Template(option.label, key.scope).text(lang) for lang in LANGUAGES}
        for option in part.options
    }
    return drawn_from_pool(part, ids, key.accepted, labels)


def given_order(exercise: Exercise, name: str, text: str) -> str:
    """As `--param order.a=falls,rises` gives it."""
    part = next((part for part in exercise.all_parts if ORDER + part.id == name), None)
    known = [option.id for option in part.options] if part else []
    ids, count = text.replace(" ", "").split(","), (part and part.show) or len(known)
    if not len(ids) == len({*ids} & {*known}) == count:
        raise BadInput(say("bad-order", name=name, count=count, options=",".join(known) or "—"))
    return ",".join(ids)
