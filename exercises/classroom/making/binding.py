"""Cuts and joins PDFs. Typst holds all of a document in memory, and so is given short runs."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

import pylopdf

_NUMBER_SIZE, _NUMBER_HEIGHT = 10, 33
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


def joined_and_numbered(runs: Iterable[bytes]) -> bytes:
    """Typst could number a run's pages only once the run before it was done."""
    volume = _joined([pylopdf.open(stream=run) for run in runs])
    for place in range(volume.page_count):
        page, number = volume[place], str(place + 1)
        # A digit of Times Roman, which every reader has, is half as wide as its size.
        left = (page.rect.width - len(number) * _NUMBER_SIZE / 2) / 2
        spot = left, page.rect.height - _NUMBER_HEIGHT
        page.insert_text(spot, number, fontname="tiro", fontsize=_NUMBER_SIZE)
    return _saved(volume)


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
