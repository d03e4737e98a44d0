"""Writes `feedback/`, and the table by which it is mailed."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from exercises.classroom import say, stored
from exercises.classroom.folders import Track, write_files
from exercises.classroom.keeping import Keeper
from exercises.classroom.marking.outcome import Outcome, Record
from exercises.classroom.practice import PRACTICE_SUFFIX, AnsweredProblem, PracticeFile
from exercises.classroom.results.feedback import FeedbackWriter, is_missed, whole_sheet
from exercises.classroom.tables.writing import Row
from exercises.compiled import Compiled

if TYPE_CHECKING:
    from exercises.classroom.results.marked import MarkedSheets

FEEDBACK = "feedback"
_HEADER = ("email", "name", "student_id", "state", "score", "out_of", "feedback", "file")


def as_text_file(text: str) -> bytes:
    return text.replace("\n", os.linesep).encode()


class Mailing:
    def __init__(self, outcome: Outcome, draft: Path, keeper: Keeper) -> None:
        self._set, self._draft, self._keeper = outcome.problem_set, draft, keeper
        self._records = [r for r in outcome.records if r.marks or r.student.is_released]
        self.texts: dict[str, bytes] = {}
        """By their files' names, once the rows are given. They are still to be written."""

    def rows(self, track: Track) -> Iterator[Row]:
        """The mail-merge table, without those who dropped. What is released is written too."""
        (self._draft / FEEDBACK).mkdir()
        feedback = FeedbackWriter(self._set)
        is_released = any(record.student.is_released for record in self._records)
        yield *_HEADER, *("pdf", "practice") * is_released
        for record in track(self._records, say("writing-feedback")):
            student, text = record.student, feedback(record)
            stem = f"{FEEDBACK}/{student.file_stem}"
            self.texts[f"{stem}.txt"] = as_text_file(text)
            files = {}
            if student.is_released:
                former = self._keeper.as_written(f"{stem}.pdf")
                files[f"{stem}.pdf"] = self._sheets.pdf(record, former)
                files[stem + PRACTICE_SUFFIX] = stored.encode(self._practice_file(record))
            write_files(self._draft, files)
            if student.is_dropped:
                continue
            who = student.address, student.name, student.id
            waiting = ("", "") * (is_released and not student.is_released)
            score = record.state, record.score, self._set.out_of
            yield *who, *score, text, f"{stem}.txt", *files, *waiting

    @cached_property
    def _sheets(self) -> "MarkedSheets":
        from exercises.classroom.results.marked import MarkedSheets  # noqa: PLC0415 - typst is large

        return MarkedSheets(self._set)

    @cached_property
    def _ids(self) -> dict[Compiled, str]:
        """An exercise goes by its id and not its path, which is no business of the student's."""
        ids: dict[Compiled, str] = {}
        for compiled in dict.fromkeys(self._set.compiled):
            id = compiled.exercise.id
            ids[compiled] = f"{id}-{len(ids) + 1}" if id in ids.values() else id
        return ids

    def _practice_file(self, record: Record) -> PracticeFile:
        student, sheet = record.student, whole_sheet(record, self._set)
        problems = []
        for place, variant in enumerate(self._set.variants(student)):
            marks = [mark for mark in sheet if mark.part.problem == place]
            answers = {mark.part.id: str(mark.marked_text) for mark in marks}
            missed = [mark.part.id for mark in marks if is_missed(mark)]
            id = self._ids[variant.compiled]
            problems.append(AnsweredProblem(id, variant.settings, answers, missed))
        return PracticeFile(
            set=self._set.id,
            title=self._set.title,
            code=student.code,
            student_id=student.id,
            name=student.name,
            lang=self._set.lang,
            exercises={id: compiled.exercise for compiled, id in self._ids.items()},
            problems=problems,
        )
