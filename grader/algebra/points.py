"""Points at which to try an equation or a slope: the same ones every time."""

from collections.abc import Mapping
from random import Random

from flint import fmpq

from grader.judging.domains import Domain


def trial_points(domains: Mapping[str, Domain], ordinary: int) -> list[dict[str, fmpq]]:
    """So many ordinary points, and then each variable in turn through its landmarks."""
    random = Random(0)

    def typical() -> dict[str, fmpq]:
        return {name: domain.typical(random) for name, domain in domains.items()}

    points = [typical() for _ in range(ordinary)]
    for name, domain in domains.items():
        marks = domain.landmarks(random)
        points += [typical() | {name: mark} for mark in marks[:: 1 + len(marks) // 24]]
    return points
