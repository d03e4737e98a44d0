import pypdf
import pytest

from tests.classroom import ROSTER, Semester, read_table


def test_the_table_and_the_slips_hold_each_students_own_link(ssaem):
    Semester(ssaem, [*ROSTER, ["900", "=cmd() #panic()", ""]])
    assert ssaem("course", "links", "term", "--url", "https://example.edu/stats/").code == 0
    rows = read_table("term/links.csv")
    assert [*rows[0]] == ["student_id", "name", "email", "link"]
    assert rows[-1]["name"] == "'=cmd() #panic()"
    assert len({row["link"] for row in rows}) == 5
    slips = "".join(pypdf.PdfReader("term/links.pdf").pages[0].extract_text().split())
    for row in rows:
        assert row["link"].startswith("https://example.edu/stats/s/")
        assert row["student_id"] + row["link"] in slips


@pytest.mark.parametrize(
    "url",
    ["example.edu", "ftp://a", "http://0.0.0.0:8000", "http://a:b", "http://a/?x=1", "http://a b"],
)
def test_an_address_that_no_student_could_open_is_refused(ssaem, url):
    Semester(ssaem)
    assert "is not an address" in ssaem("course", "links", "term", "--url", url).err


def test_it_needs_an_address_once_and_a_student_to_replace(ssaem):
    Semester(ssaem)
    assert "--url" in ssaem("course", "links", "term").err
    ssaem("course", "links", "term", "--url", "http://192.168.0.12:8000")
    before = read_table("term/links.csv")
    assert "Nobody in the course" in ssaem("course", "links", "term", "--replace", "8").err
    assert ssaem("course", "links", "term").code == 0
    assert read_table("term/links.csv") == before


def test_the_demo_names_a_link_of_a_student_with_something_to_talk_over(ssaem):
    tour = ssaem("demo", "trial").out
    (row,) = (row for row in read_table("trial/term/links.csv") if row["link"] in tour)
    marks = {one["student_id"]: one for one in read_table("trial/term/week1/results/gradebook.csv")}
    assert "ssaem serve trial" in tour
    assert float(marks[row["student_id"]]["score"]) < 4
