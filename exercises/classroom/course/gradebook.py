"""The term's `results/`, and what a run says of it."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from exercises.classroom.course import layout, say, trends
from exercises.classroom.course.course import running
from exercises.classroom.course.members import listed
from exercises.classroom.course.tally import Footing
from exercises.classroom.course.term import TermMarks, Transcript, term_of
from exercises.classroom.folders import Track, undo_half_swap
from exercises.classroom.keeping import Keeper
from exercises.classroom.results.pages import page
from exercises.classroom.results.tables import upload
from exercises.classroom.results.writing import renewing
from exercises.classroom.tables.writing import Row, write_csv, write_xlsx
from exercises.saving import write_file
from grader.text.messages import Phrase, together


def write_marks(folder: Path, track: Track) -> tuple[TermMarks, list[Phrase]]:
    """Also what became of the files that people had changed."""
    results = folder / layout.RESULTS
    with running(folder) as course:
        term = term_of(course, track)
        undo_half_swap(results)
        keeper = Keeper(folder, layout.RESULTS)
        with renewing(results, keeper, {}) as draft:
            header, *rows = _gradebook(term)
            write_csv(draft / "gradebook.csv", [header, *rows])
            write_xlsx(draft / "gradebook.xlsx", [*map(str, header)], rows, "results")
            write_csv(draft / "lms.csv", _lms(term))
            write_file(draft / "report.html", _report(term).encode())
    return term, keeper.notes


def _gradebook(term: TermMarks) -> Iterator[Row]:
    yield "student_id", "name", *(one.name for one in term.sets), "total", "notes"
    for one in term.enrolled:
        notes = _why_not_counted(one).text(term.course.settings.language)
        scores = (work.score for work in one.work.values())
        yield one.member.id, one.member.name, *scores, one.total, notes


def _why_not_counted(transcript: Transcript) -> Phrase:
    """`excused: week2; lowest, left out: week4`, and which zeros are for nothing handed in."""
    groups = {f"footing-{f}": transcript.sets_that_are(f) for f in Footing if f != Footing.MARKED}
    groups["left-out"] = transcript.lowest
    said = (say("remark", what=say(k), sets=", ".join(sets)) for k, sets in groups.items() if sets)
    return together(*said, separator="; ")


def _lms(term: TermMarks) -> Iterator[Row]:
    totals = ((one.member, one.total) for one in term.enrolled if one.total is not None)
    return upload(term.course.members.identity_headers, term.course.settings.title, 100, totals)


def _report(term: TermMarks) -> str:
    totals = [one.total for one in term.enrolled if one.total is not None]
    return page(
        "course/report.html.jinja",
        term.course.settings.language,
        say=say,
        term=term,
        title=term.course.settings.title,
        mean=fmean(totals) if totals else None,
        means=trends.class_means(term),
        concerns=trends.falling_behind(term),
        mistakes=trends.lasting_mistakes(term),
        trends=trends,
        listed=listed,
    )


def term_summary(term: TermMarks) -> Iterator[Phrase]:
    enrolled = term.enrolled
    yield say(
        "summary",
        sets=len(term.sets),
        enrolled=len(enrolled),
        totals=sum(one.total is not None for one in enrolled),
        pending=sum(one.is_pending for one in enrolled),
    )
    if concerns := trends.falling_behind(term):
        yield say("summary-behind", students=listed([c.transcript.member for c in concerns]))
    yield from term.notes()
    yield say("summary-results", path=term.course.folder / layout.RESULTS / "report.html")


def term_as_json(term: TermMarks) -> list[dict[str, object]]:
    return [
        {
            "id": one.member.id,
            "name": one.member.name,
            "state": "dropped" if one.member.is_dropped else "enrolled",
            "total": one.total,
            "sets": {name: work.score for name, work in one.work.items()},
        }
        for one in term.transcripts
    ]
