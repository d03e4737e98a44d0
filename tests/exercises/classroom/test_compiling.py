from pathlib import Path

import pypdf

from exercises.classroom.making import compiling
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
