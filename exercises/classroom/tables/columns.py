"""What a column's header says that it holds."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum

HEADER_DEPTH = 30
"""How far down a table its header may stand."""


class Role(StrEnum):
    ID = "id"
    NAME = "name"
    FIRST = "first-name"
    LAST = "last-name"
    EMAIL = "email"
    CODE = "code"
    TIME = "time"
    STARTED = "started"
    STATE = "state"
    QUESTION = "question"
    PART = "part"
    ANSWER = "answer"
    GROUP = "group"
    SKIP = "skip"


# Of two columns with one role, the one on the earlier line is preferred.
_HEADERS = {
    Role.ID: [
        "studentid studentnumber studentno studentnum studentidnumber idnumber sisuserid sisid sid",
        "학번 학적번호 학생번호 학생id 수험번호 id번호 matriculationnumber rollnumber rollno regno",
        "sisloginid loginid login netid username userid "
        "아이디 사용자id 사용자아이디 사용자이름 사용자명",
        "id",
        "번호 출석번호 no number",
    ],
    Role.NAME: [
        "fullname studentname yourname 성명 전체이름 학생이름 학생명",
        "name 이름",
        "student 학생",
    ],
    Role.FIRST: ["firstname givenname givennames forename first"],
    Role.LAST: ["lastname surname familyname last 성"],
    Role.EMAIL: [
        "email emailaddress mail 이메일 이메일주소 전자메일 메일 메일주소 전자우편",
        "studentemail schoolemail 학생이메일 학교이메일",
    ],
    Role.CODE: ["sheetcode code sheet 문제지코드 시험지코드 코드"],
    Role.TIME: [
        "timestamp completiontime completed submitted submittedat submissiontime 타임스탬프",
        "submissiondate submittedon datesubmitted timesubmitted submitdate 제출일 제출날짜",
        "completedon completedat finishedat timefinished endtime 종료 종료시간 종료시각 종료일시",
        "제출시간 제출시각 제출일시 완료시간 완료시각 완료일시 완료됨 time date datetime 시간 일시",
    ],
    Role.STARTED: ["started startedon startedat starttime 시작 시작됨 시작시간 시작시각 시작일시"],
    Role.STATE: ["state status 상태 진행상태 진행상황"],
    Role.QUESTION: ["question questionid problem item 문항 문제 문항번호 문제번호"],
    Role.PART: ["part 소문항"],
    Role.ANSWER: ["answer response studentanswer 답 답안 응답 답변"],
    Role.GROUP: ["section integrationid rootaccount"],
    Role.SKIP: [
        "score totalscore totalpoints grade quizfeedback attempt ncorrect nincorrect",
        "timetaken duration lastmodifiedtime groups group department institution class major year",
        "lastaccess availability gradecanbechanged lastdownloadedfromthiscourse",
        "sectionid sectionsisid 성적 소비시간 소요시간 걸린시간 모둠 그룹 기관 부서",
        "점수 총점 학과 학년 분반 반 전공 소속 비고 순번 연번 연락처 전화번호 phone",
    ],
}
NUMBER_RANK = 1
"""Up to this rank a header means a student number, in English or in Korean."""
COUNTER_RANK = len(_HEADERS[Role.ID]) - 1
"""The rank of a header that may only count the rows."""
_MEANINGS = {
    header: (role, rank)
    for role, lines in _HEADERS.items()
    for rank, line in enumerate(lines)
    for header in line.split()
}
_REQUEST = re.compile(
    r"^(?:please|enter|type|write|whatis|your|the)+"
    r"|[을를은는]?(?:입력|적어|써|작성|기입)[가-힣]*$"
)
_BOOKKEEPING = re.compile(
    r"\[(?:score|feedback|점수|의견)\]\s*$|^(?:(?:points|feedback) - |grade/|right answer)"
    # Canvas heads the marks for each question with what the question is worth.
    r"|^\d+\.0$"
)
_ZONE = re.compile(r"[ _](?:utc|gmt|[a-z]{1,2}[sd]t)(?:[-+][\d:]+)?$")
_GUARDED = re.compile(r"'(?P<quoted>[-=+@\d].*)|=\"(?P<inner>.*)\"")
PEOPLE = frozenset({Role.ID, Role.NAME, Role.FIRST, Role.EMAIL, Role.CODE})


def tidy(cell: str) -> str:
    """Without stray spaces, invisible marks, full-width forms or a spreadsheet's guard."""
    if not cell.isascii():
        cell = re.sub("[\u200b-\u200f\u2060\ufeff]", "", unicodedata.normalize("NFKC", cell))
    cell = " ".join(cell.split())
    guarded = _GUARDED.fullmatch(cell)
    return guarded["quoted"] or guarded["inner"] if guarded else cell


def meaning_of(header: str) -> tuple[Role, int] | None:
    """The role, and how weak a claim to it the header is."""
    header = tidy(header[:300]).casefold()
    if _BOOKKEEPING.search(header):
        return Role.SKIP, 0
    # A form may number its titles, and Microsoft Forms numbers a title that it also uses itself.
    header = re.sub(r"^\d+[.)] (?!answer|답)|(?<=name|mail)2$|(?<=이름)2$", "", header)
    # "학번 (Student ID)", "Student ID *" and "학번을 입력하세요" all say the same.
    for words in (header, *re.split(r"[(/\[]", header)[:2]):
        if meaning := _MEANINGS.get(key := re.sub(r"[\W_]", "", words)):
            return meaning
        if meaning := _MEANINGS.get(_REQUEST.sub("", key)):
            return meaning
    # "submitted_at_utc" is a time, as "Submitted At (UTC)" is.
    meaning = _MEANINGS.get(re.sub(r"[\W_]", "", _ZONE.sub("", header)))
    return meaning if meaning and meaning[0] in {Role.TIME, Role.STARTED} else None


def candidates(header: Sequence[str]) -> dict[Role, list[tuple[int, int]]]:
    """For each role, the (rank, place) of each column that claims it, the best first."""
    found: dict[Role, list[tuple[int, int]]] = {}
    for place, title in enumerate(header):
        if meaning := meaning_of(title):
            found.setdefault(meaning[0], []).append((meaning[1], place))
    # Beside 성, 이름 is only the given name, though 성명 is still the whole.
    is_plain_name = Role.NAME in found and min(found[Role.NAME])[0] > 0
    if is_plain_name and Role.LAST in found and Role.FIRST not in found:
        found[Role.FIRST] = found.pop(Role.NAME)
    return {role: sorted(columns) for role, columns in found.items()}


def find_column(header: Sequence[str], wanted: str) -> int | None:
    """By its header, or else by its number counted from 1."""
    titles = [tidy(title).casefold() for title in header]
    if (title := tidy(wanted).casefold()) in titles:
        return titles.index(title)
    return int(wanted) - 1 if wanted.isdecimal() and 1 <= int(wanted) <= len(header) else None


def full_name(first: str, last: str) -> str:
    return last + first if re.fullmatch("[가-힣]+", first + last) else f"{first} {last}".strip()


def cell_at(row: Sequence[str], place: int | None) -> str:
    return row[place] if place is not None and place < len(row) else ""
