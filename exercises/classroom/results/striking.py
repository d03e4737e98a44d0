"""Takes those who have dropped the course off a mail table that is already written."""

import os
from pathlib import Path

from exercises.classroom.folders import changing, drafting, move_files
from exercises.classroom.intake.resaving import id_key
from exercises.classroom.keeping import RECORD, Keeper
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.tables.columns import cell_at, find_column, tidy
from exercises.classroom.tables.rereading import reread
from exercises.classroom.tables.writing import write_csv
from grader.text.messages import Phrase

_TABLE = "feedback.csv"


def strike_off(folder: Path) -> list[Phrase]:
    """Nothing is marked again. It says what became of a table that someone had changed."""
    results = folder / "results"
    if not (results / _TABLE).is_file() or not _dropped(ProblemSet.open(folder)):
        return []
    with changing(folder) as problem_set:
        rows, dropped = reread(results / _TABLE), _dropped(problem_set)
        column = find_column(rows[0], "student_id") if rows else None
        kept = [row for row in rows if id_key(tidy(cell_at(row, column))) not in dropped]
        if len(kept) == len(rows):
            return []
        keeper, as_graded = Keeper(folder, results.name), results.stat()
        with drafting(results) as draft:
            write_csv(draft / _TABLE, kept)
            move_files([*keeper.protect(draft) - {RECORD}, RECORD], draft, results)
        # The review tells by this time whether the results lack any decisions.
        os.utime(results, ns=(as_graded.st_atime_ns, as_graded.st_mtime_ns))
    return keeper.notes


def _dropped(problem_set: ProblemSet) -> set[str]:
    """Their ids, as a spreadsheet may leave them. One that is then also a classmate's is not."""
    everyone = {id_key(student.id) for student in problem_set.students}
    return everyone - {id_key(student.id) for student in problem_set.enrolled}
