import pytest

from exercises.classroom.tables.columns import Role, candidates, meaning_of

HEADERS = {
    Role.ID: ["sis_id", "id 번호", "사용자 아이디"],
    Role.NAME: ["전체 이름"],
    Role.TIME: [
        "종료",
        "완료됨",
        "submitted",
        "Submitted At (UTC)",
        "submitted_at_utc",
        "Time KST",
    ],
    Role.STARTED: ["Started", "Started on", "Start time", "시작", "시작 시간"],
    Role.STATE: ["State", "Status", "상태"],
    Role.SKIP: ["section_sis_id", "attempt", "1.0", "n correct", "소비 시간", "성적/4.00"],
}


@pytest.mark.parametrize(("role", "header"), [(r, h) for r, hs in HEADERS.items() for h in hs])
def test_headers_of_exports_are_known(role, header):
    assert meaning_of(header)[0] is role


@pytest.mark.parametrize("header", ["1.1", "Response 1", "응답 1", "77001: Q1 (a) Your answer"])
def test_a_question_has_no_role(header):
    assert meaning_of(header) is None


def test_student_number_is_preferred_to_the_number_that_canvas_gives():
    assert [place for _, place in candidates(["name", "id", "sis_id"])[Role.ID]] == [2, 1]
