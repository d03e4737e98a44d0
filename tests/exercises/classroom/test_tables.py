import io

import pytest
import xlsxwriter

from exercises.classroom.tables.reading import read_all_tables, read_tables


def workbook(fill):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        fill(book, book.add_worksheet("Shown"))
    return data.getvalue()


def only_cell(fill):
    [table] = read_tables(workbook(fill), "book.xlsx")
    return table.rows[0][0]


@pytest.mark.parametrize(
    ("value", "shown_as", "text"),
    [
        (0.705, "0.0%", "70.5%"),
        (0.705, '0%" of all";[Red]-0%', "70.5%"),
        (70.5, r"0.0\%", "70.5%"),
        (70.5, '0.0"%"', "70.5%"),
        (70, '0.0" %"', "70%"),
        (70.5, "0.0[$%-409]", "70.5%"),
        (0.705, "0.000_%", "0.705"),
        (7, "0000", "0007"),
    ],
)
def test_only_a_true_percent_format_scales_its_number(value, shown_as, text):
    def fill(book, sheet):
        sheet.write(0, 0, value, book.add_format({"num_format": shown_as}))

    assert only_cell(fill) == text


@pytest.mark.parametrize(
    ("typed", "text"), [("1-p\r\n=0.7", "1-p\n=0.7"), ("1\r2", "1\n2"), ("a_x1234_b", "a_x1234_b")]
)
def test_line_ends_are_plain(typed, text):
    assert only_cell(lambda _, sheet: sheet.write_string(0, 0, typed)) == text


@pytest.mark.parametrize(
    ("formula", "stored", "text"),
    [
        ("=IFERROR(1/4,0)", 0.25, "0.25"),
        ("=_xlfn.RANK.EQ(1,2,3)", 1, "1"),
        ("=B1*2", 0, "0"),
        ("=-3^2", 9, "=-3^2"),
        ("=2*n", "#NAME?", "=2*n"),
        ("=IFERROR(1/4,0)", "", "=IFERROR(1/4,0)"),
        ("=IFERROR(1/4,0)", 0, "=IFERROR(1/4,0)"),
    ],
)
def test_stored_result_serves_for_a_formula_that_cannot_be_read(formula, stored, text):
    assert only_cell(lambda _, sheet: sheet.write_formula(0, 0, formula, None, stored)) == text


def test_hidden_sheets_are_given_only_on_request():
    data = workbook(lambda book, _: book.add_worksheet("Old").hide())
    assert [table.sheet for table in read_tables(data, "book.xlsx")] == ["Shown"]
    assert [table.is_hidden for table in read_all_tables(data, "book.xlsx")] == [False, True]
