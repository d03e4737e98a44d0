"""Cuts and joins PDFs. Typst holds all of a document in memory, and so is given short runs."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence

import pylopdf

from exercises.classroom.making.compiling import PendingPdf

_MERGES_STREAMS = 4


def cut_into_sheets(run: bytes) -> Iterator[bytes]:
    whole = pylopdf.open(stream=run)
    for pages in _sheets_in(whole):
        sheet = _titled_as(whole)
        sheet.insert_pdf(whole, from_page=pages[0], to_page=pages[-1])
        yield sheet.tobytes()


def joined_sheets(runs: Iterable[bytes]) -> bytes:
    """If any sheet has several pages, each starts on an odd one."""
    opened = [pylopdf.open(stream=run) for run in runs]
    lengths = [len(pages) for run in opened for pages in _sheets_in(run)]
    volume, end = _joined(opened), 0
    for length in lengths[:-1] if max(lengths) > 1 else ():
        end += length
        if end % 2:
            paper = volume[0].rect
            volume.new_page(end, paper.width, paper.height)
            end += 1
    return _saved(volume)


class Booklet:
    """Typeset as it grows. Each run's pages are numbered on from those of the last."""

    def __init__(self, typeset: Callable[[list[object], int], PendingPdf], run_length: int) -> None:
        self._typeset, self._run_length = typeset, run_length
        self._waiting: list[object] = []
        self._started: PendingPdf | None = None
        self._runs: list[bytes] = []
        self._next_page = 1

    def add(self, entry: object) -> None:
        self._waiting.append(entry)
        if len(self._waiting) == self._run_length:
            self._move_on()

    def finished(self) -> bytes:
        while self._waiting or self._started:
            self._move_on()
        return _saved(_joined([pylopdf.open(stream=run) for run in self._runs]))

    def _move_on(self) -> None:
        if self._started:
            self._runs.append(self._started())
            self._next_page += pylopdf.open(stream=self._runs[-1]).page_count
        self._started = self._typeset(self._waiting, self._next_page) if self._waiting else None
        self._waiting = []


def _sheets_in(run: pylopdf.Document) -> list[range]:
    """Each starts at a bookmark."""
    starts = [int(page) - 1 for _, _, page in run.get_toc()]
    return [*itertools.starmap(range, itertools.pairwise([*starts, run.page_count]))]


def _joined(runs: Sequence[pylopdf.Document]) -> pylopdf.Document:
    volume = _titled_as(runs[0])
    for run in runs:
        volume.insert_pdf(run)
    return volume


def _saved(volume: pylopdf.Document) -> bytes:
    """A picture that every run shows is stored once."""
    return volume.tobytes(garbage=_MERGES_STREAMS, max_size=None)


def _titled_as(other: pylopdf.Document) -> pylopdf.Document:
    empty = pylopdf.open()
    empty.set_metadata({"title": other.metadata["title"]})
    return empty
