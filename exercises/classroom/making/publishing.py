"""Writes a set's files into a draft of its folder."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from exercises.classroom import stored
from exercises.classroom.addresses import MAIL_MERGE
from exercises.classroom.folders import Track
from exercises.classroom.handout import HANDOUT_SUFFIX, Handout, HandoutMaker
from exercises.classroom.making import say
from exercises.classroom.problem_set import ProblemSet, Student
from exercises.classroom.tables.reading import MAX_FILE_BYTES, read_tables
from exercises.classroom.tables.writing import Row, write_csv, write_xlsx
from exercises.document.template import Prepared
from exercises.files import named, read_bytes
from exercises.posed import PosedPart
from exercises.saving import replace_file, replacing, write_file
from exercises.wording import part_label
from grader import BadInput
from grader.text.messages import Joined, Phrase, in_language, numbered, printable

HANDOUTS = "handouts"
RESPONSES = "responses.xlsx"


class Publisher:
    def __init__(
        self, problem_set: ProblemSet, folder: Path, track: Track, *, with_pdfs: bool
    ) -> None:
        self._set, self._folder, self._track = problem_set, folder, track
        self._handout = HandoutMaker(problem_set)
        self.notes: list[Phrase] = []
        self._pdfs = None
        if with_pdfs:
            from exercises.classroom.making.printing import PdfWriter  # noqa: PLC0415 - typst is large

            self._pdfs = PdfWriter(problem_set)

    @property
    def warnings(self) -> list[Phrase]:
        return [*self.notes, *(self._pdfs.warnings if self._pdfs else ())]

    def everything(self, newcomers: Sequence[Student], *, with_responses: bool = True) -> None:
        self._handouts(newcomers)
        self._write("form-questions.txt", self._form_questions)
        if with_responses:
            self._responses()
        self._in_volumes("solutions", "print")
        self._key_table()

    def sheets(self, students: Sequence[Student]) -> None:
        """These students' own files, and those that hold the whole class's sheets."""
        self._handouts(students)
        self._in_volumes("print")

    def keys(self) -> None:
        self._key_table()
        self._in_volumes("solutions")

    def _write(self, name: str, write: Callable[[Path], object]) -> None:
        with replacing(self._folder / name) as draft:
            write(draft)

    def _handouts(self, students: Sequence[Student]) -> None:
        """With the table by which they are mailed."""
        folder = self._folder / HANDOUTS
        folder.mkdir(exist_ok=True)
        pdfs = self._pdfs and self._pdfs.own_sheets(students)
        for student in self._track(students, say("writing-handouts")):
            handout = stored.encode(self._handout(student))
            write_file(named(folder, student.file_stem + HANDOUT_SUFFIX), handout)
            if pdfs:
                write_file(named(folder, f"{student.file_stem}.pdf"), next(pdfs))
        self._write(MAIL_MERGE, lambda path: write_csv(path, self._mail_merge()))

    def _in_volumes(self, *names: str) -> None:
        if not self._pdfs:
            return
        makers = {"solutions": self._pdfs.solutions, "print": self._pdfs.all_sheets}
        for number, volume in enumerate(self._track(self._pdfs.volumes, say("writing-volumes")), 1):
            suffix = f"-{number}" if number > 1 else ""
            for name in names:
                replace_file(self._folder / f"{name}{suffix}.pdf", makers[name](volume))

    def _key_table(self) -> None:
        self._write("key.csv", lambda path: write_csv(path, self._key_rows()))

    def _key_rows(self) -> Iterator[Row]:
        @cache
        def cells(posed: PosedPart) -> tuple[str, ...]:
            variant = posed.variant
            return variant.exercise.id, posed.id, json.dumps(variant.settings), posed.key.typed

        yield "student_id", "name", "question", "exercise", "part", "params", "answer"
        for student in self._set.students:
            for part, posed in self._set.posed_parts(student):
                yield student.id, student.name, part.label, *cells(posed)

    def _responses(self) -> None:
        labels = [part.label for part in self._set.parts]
        header = ["student_id", "name", *labels]
        rows = ([student.id, student.name, *[None] * len(labels)] for student in self._set.enrolled)
        self._write(RESPONSES, lambda draft: write_xlsx(draft, header, rows, self._set.id))

    def _mail_merge(self) -> Iterator[Row]:
        yield "email", "name", "student_id", "sheet_code", "questions", "pdf", "handout"
        for student in self._set.enrolled:
            stem = f"{HANDOUTS}/{student.file_stem}"
            files = f"{stem}.pdf" if self._pdfs else "", stem + HANDOUT_SUFFIX
            questions = _as_text(self._handout(student))
            yield student.address, student.name, student.id, student.code, questions, *files

    def _form_questions(self, path: Path) -> None:
        lang = self._set.lang
        titles = [say(f"form-{field}").text(lang) for field in ("id", "name", "code")]
        for part in self._set.parts:
            title = in_language(self._set.problems[part.problem].exercise.title, lang)
            label = {"number": part.problem + 1, "part": part_label(part.id)}
            titles.append(say("form-question", title=" ".join(title.split()), **label).text(lang))
        path.write_text(printable("\n".join(titles)) + "\n", encoding="utf-8")


def has_been_filled(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        tables = read_tables(read_bytes(path, MAX_FILE_BYTES), path.name)
    except BadInput:
        return True
    return len(tables) != 1 or any(any(row[2:]) for row in tables[0].rows[1:])


def _as_text(handout: Handout) -> str:
    lang = handout.lang
    lines = [handout.due.text(lang), ""] if handout.due else []
    for number, problem in enumerate(handout.problems, 1):
        lines += [
            f"{number}. {in_language(problem.title, lang)}",
            Prepared(problem.story or "").text(lang),
        ]
        for part in problem.parts:
            prompt = Joined((part_label(part.id), Prepared(part.prompt)))
            options = numbered([Prepared(option) for option in part.options])
            lines += [phrase.text(lang) for phrase in (prompt, *options)]
        lines.append("")
    return "\n".join(lines).strip()
