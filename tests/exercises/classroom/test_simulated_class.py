"""What holds for any class, whatever it hands in."""

import shutil
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from tests.classroom import PAST, QUESTIONS, Week, typed, write_table, write_text, write_zip

IDS = [f"{n:04}" for n in range(101, 113)]
ROSTER = [["id", "name", "email"], *([id, f"Pupil {id[::-1]}x", f"{id}@example.com"] for id in IDS)]
HEADER = ["Timestamp", "id", "name", "email", "sheet code", *QUESTIONS]
OPENS = datetime(2021, 3, 2)

seeded = pytest.mark.parametrize("seed", range(4))


class SimulatedClass:
    def __init__(self, ssaem, seed):
        self.random = Random(seed)
        self.week = Week(ssaem, "--due", PAST, *["--late-penalty", 25] * (seed % 2), roster=ROSTER)
        self._minutes = iter(self.random.sample(range(8000), 500))

    def time(self):
        return OPENS + timedelta(minutes=next(self._minutes), seconds=7)

    def answers(self, id):
        ways = (
            [right, right, f"{float(right):.4f}", "", "-", f"0.0{self.random.randrange(11, 20)}"]
            for right in self.week.right(id)
        )
        return [*map(self.random.choice, ways)]

    def row(self, id):
        _, name, email = ROSTER[1 + IDS.index(id)]
        who = self.random.choice(
            [[id, name, email, self.week.code(id)]] * 4
            + [
                [id, "", "", ""],
                ["", name, "", ""],
                [id, "", "me@example.org", ""],
                ["9", "", "", ""],
            ]
        )
        return [f"{self.time():%Y/%m/%d %H:%M:%S}", *who, *self.answers(id)]

    def timed_files(self):
        """With how many rows they hold. Downloads of one form overlap."""
        rows = [self.row(id) for id in self.random.choices(IDS, k=30)]
        tables = [self.random.sample(rows, 12) for _ in range(3)]
        files = [write_table(f"form{n}.csv", [HEADER, *table]) for n, table in enumerate(tables)]
        for n, id in enumerate(self.random.choices(IDS, k=3)):
            time = f"{self.time():%Y-%m-%dT%H:%M:%S}+09:00"
            files.append(self.week.answer_file(id, self.answers(id), time, f"a{n}.json"))
        return files, 3 * 12 + 3

    def forgery(self, victim, forger, n):
        """The victim's id on a file that shows, in one way or another, that it is not theirs."""
        wrong, (_, name, email) = ["0.011"] * 4, ROSTER[1 + IDS.index(forger)]
        folder, late = f"{name}_{n}_assignsubmission_file", "2021/03/05 23:00:00"
        marks = [
            ["", email, ""],
            [name, "", ""],
            ["", "", self.week.code(forger)],
            ["", "x@y.z", ""],
        ]
        members = {
            "a.txt": f"id: {victim}\n{typed(wrong)}",
            "b.txt": f"id: {forger}\n1a: 1\nid: {victim}\n{typed(wrong)}",
            f"{victim}.txt": typed(wrong),
            "a.csv": f"id,1a,1b,2a,2b\n{victim},{','.join(wrong)}",
            "a.json": Path(self.week.answer_file(victim, wrong, None)).read_text(),
        }
        member = self.random.choice([*members])
        return self.random.choice(
            [
                write_table(
                    f"f{n}.csv", [HEADER, [late, victim, *self.random.choice(marks), *wrong]]
                ),
                write_zip(f"f{n}.zip", {f"{folder}/{member}": members[member]}),
                write_text(f"{forger} ({n}).txt", members["a.txt"]),
            ]
        )


def marks(grades):
    return {s["id"]: (s["state"], [a["points"] for a in s["answers"]]) for s in grades["students"]}


@seeded
def test_the_order_of_timed_files_changes_no_mark(ssaem, seed):
    simulated = SimulatedClass(ssaem, seed)
    week, (files, _) = simulated.week, simulated.timed_files()
    expected = marks(week.grade(*files))
    shutil.rmtree("week/submissions")
    simulated.random.shuffle(files)
    for start in range(0, len(files), 2):
        grades = week.grade(*files[start : start + 2])
    assert marks(grades) == expected


@seeded
def test_no_file_from_one_student_lowers_anothers_mark(ssaem, seed):
    simulated = SimulatedClass(ssaem, seed)
    week, victims = simulated.week, IDS[:8]
    week.hand_in([["2021/03/03 10:00", id, *week.right(id)] for id in victims], HEADER[:2])
    forgers = simulated.random.choices(IDS[8:], k=len(victims))
    files = map(simulated.forgery, victims, forgers, range(len(victims)))
    grades = week.grade(*files, "--handed-in", "on-time")
    assert [grades.of(id)["score"] for id in victims] == [4] * len(victims)


@seeded
def test_every_row_is_counted_superseded_in_review_or_dismissed(ssaem, seed):
    simulated = SimulatedClass(ssaem, seed)
    week, (files, rows) = simulated.week, simulated.timed_files()
    doubt = next(item for item in week.grade(*files)["review"] if item["row"])
    ssaem("dismiss", "week", doubt["row"], "--reason", "a test")
    grades = week.grade()
    counts, listed = grades["rows"], Path("week/results/superseded.csv").read_text("utf-8-sig")
    set_aside = Counter(line.partition(",")[0] for line in listed.splitlines()[1:])
    assert (counts["all"], counts["review"]) == (rows, len(grades["review"]))
    assert set_aside == {state: counts[state] for state in ("superseded", "dismissed")}
