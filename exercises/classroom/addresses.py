"""An address that the instructor corrects in `mail-merge.csv` holds for all later mail."""

from collections import defaultdict
from pathlib import Path

from exercises.classroom import say, stored
from exercises.classroom.keeping import MOST_NAMED, Keeper
from exercises.classroom.problem_set import SET_FILE, ProblemSet
from exercises.classroom.tables.columns import Role, candidates, cell_at, tidy
from exercises.classroom.tables.rereading import reread
from grader.errors import BadInput
from grader.text.messages import Phrase, some

MAIL_MERGE = "mail-merge.csv"


def take_addresses(folder: Path, problem_set: ProblemSet) -> list[Phrase]:
    """Into the set and its `set.json`, where they outlast the table. It says which it took."""
    path, students = folder / MAIL_MERGE, problem_set.students
    # An untouched table is still news where it undoes an earlier correction.
    has_corrections = any(student.mail_to is not None for student in students)
    if not path.is_file() or (not has_corrections and Keeper(folder).is_untouched(MAIL_MERGE)):
        return []
    try:
        listed = _listed(path)
    except BadInput as error:
        return [say("addresses-unread", problem=error.message)]
    corrected = []
    for student in students:
        addresses = listed.get(student.code) or listed.get(student.id)
        if addresses and tidy(student.address) not in addresses:
            student.mail_to = None if addresses[0] == student.email else addresses[0]
            corrected.append(f"{student.id} → {student.address or '–'}")
    if not corrected:
        return []
    stored.save(folder / SET_FILE, problem_set)
    return [say("addresses-taken", path=path, addresses=some(corrected, MOST_NAMED))]


def _listed(path: Path) -> dict[str, list[str]]:
    """By sheet code if that column is still there, since a spreadsheet spoils ids such as 007."""
    rows = reread(path)
    places = {role: columns[0][1] for role, columns in candidates(rows[0] if rows else ()).items()}
    who = places.get(Role.CODE, places.get(Role.ID))
    if Role.EMAIL not in places or who is None:
        raise BadInput(say("no-address-columns", path=path))
    listed = defaultdict(list)
    for row in rows[1:]:
        listed[tidy(cell_at(row, who))].append(tidy(cell_at(row, places[Role.EMAIL])))
    return listed
