"""Sheets that were saved in the browser, as submissions among the others."""

from collections.abc import Iterator, Sequence

from exercises.classroom.due import by_the_sets_clock
from exercises.classroom.intake.arrivals import Arrivals
from exercises.classroom.intake.submission import ReadingOptions, Source, Submission, Who
from exercises.classroom.online.ledger import SavedSheet
from exercises.classroom.problem_set import ProblemSet


def with_sheets_from_online(
    files: Sequence[Submission], sheets: Sequence[SavedSheet], problem_set: ProblemSet
) -> Sequence[Submission]:
    if not sheets:
        return files
    arrivals, students = Arrivals(files), {student.id: student for student in problem_set.students}
    labels = tuple(part.label for part in problem_set.parts)
    # Those that came between the same two runs of `grade` are as the rows of one file.
    last_in_batch = {arrivals.batch_at(sheet.at): sheet.at for sheet in sheets}
    sources = {
        batch: Source("online", "", "", batch, last, ReadingOptions())
        for batch, last in last_in_batch.items()
    }
    return arrivals.with_others(
        Submission(
            sources[arrivals.batch_at(sheet.at)],
            str(sheet.number),
            Who(student.id, student.name, code=student.code),
            labels,
            tuple(sheet.answers.get(label, "") for label in labels),
            by_the_sets_clock(sheet.at, problem_set.deadline).isoformat(" ", "seconds"),
            is_unfinished=not sheet.is_handed_in,
            is_online=True,
        )
        for sheet in _with_news(sheets)
        if (student := students.get(sheet.student))
    )


def _with_news(sheets: Sequence[SavedSheet]) -> Iterator[SavedSheet]:
    """Every hand-in, and each draft that holds an answer which the sheet before it did not."""
    before: dict[str, dict[str, str]] = {}
    for sheet in sheets:
        if sheet.is_handed_in or sheet.answers.items() - before.get(sheet.student, {}).items():
            before[sheet.student] = sheet.answers
            yield sheet
