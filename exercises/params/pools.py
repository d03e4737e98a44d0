"""Which of a pool's options one variant shows."""

from collections.abc import Collection, Mapping, Sequence

from exercises.model import Part
from exercises.params import say
from grader import BadInput


def drawn_from_pool(
    part: Part, ids: Sequence[str], right: Collection[str], labels: Mapping[str, Collection[str]]
) -> list[str]:
    """The first `show` of the ids that make a fair question.

    A single choice gets just one right option. Several choices get at least one, and a wrong one
    too if there is any, so that ticking everything is never right. No two options read alike.
    """
    assert part.show
    shown = [option.id for option in part.options if option.always]
    # The label 2 could not be told from the second place.
    taken = {*map(str, range(1, part.show + 1)), *(label for id in shown for label in labels[id])}
    true_labels = {label for id in right for label in labels[id]}

    def take(candidates: Sequence[str], most: int) -> None:
        for id in candidates:
            if len(shown) < most and id not in shown and taken.isdisjoint(labels[id]):
                shown.append(id)
                taken.update(labels[id])

    rights = [id for id in ids if id in right]
    wrongs = [id for id in ids if true_labels.isdisjoint(labels[id])]
    for needed in (rights, wrongs):
        if not {*needed} & {*shown}:
            take(needed, min(len(shown) + 1, part.show))
    rest = {*wrongs, *rights} if part.kind == "choices" else {*wrongs}
    take([id for id in ids if id in rest], part.show)
    if len(shown) < part.show or (rights and {*rights}.isdisjoint(shown)):
        raise BadInput(say("pool-too-small", part=part.id, show=part.show))
    return shown
