"""One student's answers typed into a text file, a line each: `1a: 0.815`."""

import re

from exercises.classroom.intake import say
from exercises.classroom.intake.labels import Label, Labels
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.submission import Source, Submission
from exercises.classroom.tables.columns import Role, meaning_of, tidy
from grader.errors import BadInput

_FIELDS = {Role.ID: "id", Role.NAME: "name", Role.EMAIL: "email", Role.CODE: "code"}
_FIELD = re.compile(
    r"((?:(?:student|sheet|문제지) )?[^\W\d]+(?: number)?) ?[:：=\t]", re.IGNORECASE
)
_DECORATION = re.compile(
    r"^(?:[-*•#>]+ +(?=.{0,20}[:：)])|answer (?:to|for) )|^\*\*|(?<=[:)a-z])\*\*(?=[: ])", re.I
)
_AFTER_LABEL = re.compile(r"\s*(?:[:：=)\]]|\.(?!\d)|[-–—](?= ))\s*|\s+|$")
_PART_ALONE = re.compile(r"\(?([a-z가-힣])(?:\)[:.]?|[:：.])\s*")
_SIGN_OFF = re.compile(
    r"(?:thanks|thank you|감사합니다|고맙습니다|이상입니다|```\w*)\W*", re.IGNORECASE
)
_LONGEST_LABEL = 24


class TypedFile:
    def __init__(self, text: str, source: Source, labels: Labels) -> None:
        self._source, self._labels = source, labels
        self._answers: dict[str, str] = {}
        self._fields: dict[str, str] = {}
        self._unplaced: list[str] = []
        self._question: str | None = None
        self._problem = 0
        for line in text.splitlines():
            bare = _DECORATION.sub("", line.strip()).strip()
            if bare and not _SIGN_OFF.fullmatch(bare) and not self._takes_fields(bare):
                self._place(bare)

    def submission(self, index: ClassIndex) -> Submission | None:
        """None if no line names a question."""
        if not self._answers:
            return None
        texts = tuple(self._answers.get(question, "") for question in self._labels.all)
        who = index.named_by(self._fields, self._unplaced, self._source.name)
        # A blank may be an answer that stands somewhere that we did not recognise.
        strays = [line.replace(who.id, "") for line in self._unplaced]
        strays += [line for text in texts for line in text.splitlines()[1:] if line[0] != "="]
        has_stray = not all(texts) and any(re.search(r"\d", line) for line in strays)
        flaw = "unplaced-line" if has_stray else None
        return Submission(self._source, "", who, self._labels.all, texts, flaw=flaw)

    def _takes_fields(self, line: str) -> bool:
        """`학번: 007 이름: 김하늘`"""
        before, *pieces = _FIELD.split(line)
        roles = [(meaning_of(heading) or (None,))[0] for heading in pieces[::2]]
        if before or not roles or not all(role in _FIELDS for role in roles):
            return False
        for role, value in zip(roles, pieces[1::2], strict=True):
            self._fields[_FIELDS[role or Role.ID]] = tidy(value).strip(",/; ")
        return True

    def _place(self, line: str) -> None:
        label, rest = self._opening(line)
        if label and not label.question:
            if label.names_a_part or not 1 <= label.problem <= len(self._labels.parts):
                fault = {"question": line[:40], "questions": ", ".join(self._labels.all)}
                raise BadInput(say("foreign-row", place=self._source.name, **fault))
            # A problem's heading, which its first part may follow on the same line.
            self._problem, self._question = label.problem, None
            if rest:
                self._place(rest)
            return
        if label:
            self._problem, self._question = label.problem, label.question
        if self._question:
            # A further line is more working, and a label met twice is a second answer.
            earlier = self._answers.get(self._question, "")
            self._answers[self._question] = f"{earlier}\n{rest}".strip()
        else:
            self._unplaced.append(line)

    def _opening(self, line: str) -> tuple[Label | None, str]:
        """The label that the line starts with, if any, and the rest."""
        if self._problem and (alone := _PART_ALONE.match(line)):
            label = self._labels.read(f"{self._problem}{alone[1]}")
            return (label, line[alone.end() :]) if label and label.question else (None, line)
        # Tidying would flatten the superscripts in the answer, so it may touch only the label.
        for end in range(min(len(line), _LONGEST_LABEL), 0, -1):
            head, gap = line[:end].rstrip(), _AFTER_LABEL.match(line, end)
            label = self._labels.read(head)
            is_whole_head = label and head == line[:end] and label.end == len(tidy(head))
            if gap and is_whole_head and _is_no_working(head, gap[0], line[gap.end() :]):
                return label, line[gap.end() :]
        return None, line


def _is_no_working(head: str, gap: str, rest: str) -> bool:
    """`1-2 = -1` and `2 * 3` are working, but `1-2:`, `2) 3` and `1-(2) 3` are labels."""
    if re.match(r"[+*/^] ", rest):
        return False
    is_marked = gap.strip() in {":", "：", ")", "."} or re.search(r"[^0-9.\-()\s]", head)
    return bool(is_marked or (head[-1] == ")" and rest and not gap.strip()))
