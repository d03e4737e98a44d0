from pathlib import Path

import pypdf

from exercises.classroom.making import compiling, printing
from tests.classroom import contents, read_table, write_table

NAMES = ['"), panic("', "a\\", "\\u{41}", "Zoë 😀", "😀 ก", *(f"Student {n}" for n in range(15))]


def test_each_student_gets_their_own_pdf_and_the_same_on_any_number_of_threads(ssaem, monkeypatch):
    roster = write_table("c.csv", [["id", "name"], *enumerate(NAMES, 1)])
    options = "--roster", roster, "--seed", 1, "--title", "T", "--exercise", "complement"
    ssaem("set", "new", "several", *options)
    monkeypatch.setattr(compiling, "_THREADS", 1)
    ssaem("set", "new", "one", *options)
    assert contents("one") == contents("several")
    printed = pypdf.PdfReader("one/print.pdf").pages
    for row, page in zip(read_table("one/mail-merge.csv"), printed, strict=True):
        text = pypdf.PdfReader(Path("one", row["pdf"])).pages[0].extract_text()
        name = row["name"].replace("😀", "[U+1F600]").replace("ก", "[U+0E01]")
        assert name in text
        assert text == page.extract_text()


def texts_of(path):
    return [page.extract_text() for page in pypdf.PdfReader(path).pages]


def test_long_sheets_are_cut_from_runs_and_joined_into_volumes(ssaem, monkeypatch):
    monkeypatch.setattr(printing, "_VOLUME", 5)
    monkeypatch.setattr(printing, "_BYTES_IN_A_RUN", {"sheets": 10_000, "solutions": 25_000})
    ssaem("set", "new", "w", "--count", 6, "--seed", 1, "--exercise", "easy-quiz", "--repeat", 5)
    files = [Path("w", row["pdf"]) for row in read_table("w/mail-merge.csv")]
    sheets = [*map(texts_of, files)]
    assert {*map(len, sheets)} == {3}
    assert texts_of("w/print.pdf") == [page for sheet in sheets[:5] for page in [*sheet, ""]][:-1]
    assert texts_of("w/print-2.pdf") == sheets[5]
    solutions = texts_of("w/solutions.pdf")
    assert [int(page.split()[-1]) for page in solutions] == [*range(1, len(solutions) + 1)]
    assert "005" in "".join(solutions)
    assert "006" in texts_of("w/solutions-2.pdf")[0]


def test_a_sheet_holds_nothing_of_its_neighbours(ssaem):
    ssaem("set", "new", "w", "--count", 3, "--exercise", "complement")
    pdf = pypdf.PdfReader(Path("w", read_table("w/mail-merge.csv")[1]["pdf"]))
    objects = (pdf.get_object(number) for number in pdf.xref[0])
    streams = [one.get_data() for one in objects if isinstance(one, pypdf.generic.StreamObject)]
    assert [s for s in streams if b"TJ" in s and b" Tf" in s] == [
        pdf.pages[0].get_contents().get_data()
    ]
