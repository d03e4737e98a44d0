"""Lints a whole library: its exercises, on several cores, and all that it has beside them."""

import gc
import os
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from msgspec import structs

from exercises.classroom.alongside import alongside, in_turn
from exercises.document.template import Template
from exercises.faults import Fault, unfillable, unknown
from exercises.library import Library
from exercises.library.lesson import Lesson
from exercises.lint.linting import Report, lint
from exercises.lint.pages import in_page
from exercises.loading import BadExercise
from grader.judging.scope import Definitions, Scope

_BATCH = 3
"""Exercises for one process, which takes about as long to start as a quick one takes to lint."""
_MOST_PROCESSES = 4


def lint_library(library: Library) -> Iterator[Report]:
    yield from _of_exercises(library)
    if findings := list(_in_library(library)):
        yield Report(library.folder, findings)
    for id, path in Lesson(library).files.items():
        yield Report(path, [*in_page(id, library)])


def _of_exercises(library: Library) -> Iterator[Report]:
    """In order, while the next few are being linted."""
    ids = [*library.files]
    # One to spare, for the core whose batch is done before an earlier one.
    processes = min((os.cpu_count() or 1) + 1, _MOST_PROCESSES)
    batches = (ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH))
    jobs = (partial(_of_batch, library.folder, batch) for batch in batches)
    with ExitStack() as helpers:
        started = (helpers.enter_context(alongside(job, is_long=len(ids) > _BATCH)) for job in jobs)
        for reports in in_turn(started, ahead=processes - 1):
            yield from reports


def _of_batch(folder: Path, ids: list[str]) -> list[Report]:
    """Without their variants, which cannot leave the process."""
    reports = []
    for id in ids:
        reports.append(structs.replace(lint(id, Library(folder)), sample=[]))
        # A helper never collects by itself.
        gc.collect()
    return reports


def _in_library(library: Library) -> Iterator[Fault]:
    """In what it has beside its exercises."""
    try:
        about, terms = library.about, library.terms
    except BadExercise as error:
        yield error.fault
        return
    ids, no_numbers = [*library.files], Scope(Definitions((), {}), {})
    yield from unknown("opening", about.opening, ids)
    yield from unknown("terms.warm_up", (term.warm_up for term in terms if term.warm_up), ids)
    texts = {f"formulas[{number}]": text for number, text in enumerate(about.formulas, 1)}
    texts |= {f"terms[{term.id}].meaning": term.meaning for term in terms}
    texts |= {f"terms[{term.id}].example": term.example for term in terms if term.example}
    for field, text in texts.items():
        yield from unfillable(field, Template(text, no_numbers))
