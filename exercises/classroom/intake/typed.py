"""Answers typed into a text file, a line each: `1a: 0.815`."""

import re
from collections.abc import Iterable, Iterator

from exercises.classroom.intake import say
from exercises.classroom.intake.labels import Label, Labels
from exercises.classroom.intake.resaving import id_key
from exercises.classroom.tables.columns import Role, meaning_of, tidy
from grader.errors import BadInput

_FIELDS = {Role.ID: "id", Role.NAME: "name", Role.EMAIL: "email", Role.CODE: "code"}
_FIELD = re.compile(
    r"((?:(?:student|sheet|문제지) )?[^\W\d]+(?: number)?) ?[:：=\t]", re.IGNORECASE
)
_DECORATION = re.compile(
    r"^(?:[-*•#>]+ +(?=.{0,20}[:：)])|answer (?:to|for) )|^\*\*|(?<=[:)a-z])\*\*(?=[: ])", re.I
)
_AFTER_LABEL = re.compile(r"\s*(?:[:：=)\]]|\.(?!\d)|[-–—](?= ))\s*|\s+|(?<=[^\W\d])(?=-)|$")
_NEXT_LABEL = re.compile(r"[,;] +(?=\d\d?[a-z가-힣] ?[:：])")
_LABEL_IN_WORDS = re.compile(
    r"(?<![\w.^*/+-])\d\d?(?:[ -]?\([a-z가-힣]\)|-?[a-z](?![a-z(^*/+-])|-[가-힣])"
)
_PART_ALONE = re.compile(r"\(?([a-z가-힣])(?:\)[:.]?|[:：.])\s*")
_SIGN_OFF = re.compile(
    r"(?:thanks|thank you|감사합니다|고맙습니다|이상입니다"
    r"|sent from my .{1,30}|.{1,20}에서 보냄|```\w*)\W*",
    re.IGNORECASE,
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:20\d\d|[23]\d)(?P<a>[-/.]) ?(?:1[0-2]|0?[1-9])(?P=a) ?{_DAY}"
    rf"|{_DAY}(?P<b>[-/.]) ?{_DAY}(?P=b) ?(?:20\d\d|[23]\d)"
    rf"|(?:\d+년 ?)?\d\d?월 ?\d\d?일|(?:{_DAY}[- ]{_MONTH}|{_MONTH} {_DAY})(?:[-, ]+\d+)?"
)
_DATELINE = re.compile(
    r"(?:[^\W\d]{2,12}(?: on)?[:：,]? ){0,2}"
    rf"(?:(?:{_DATE})\.?(?:,? ?\(?[^\W\d]{{1,9}}\)?)?(?:[ ,T]*\d\d?:\d\d.{{0,12}})?"
    r"|0\d\d?-\d{3,4}-\d{4})",
    re.IGNORECASE,
)
"""A date or a telephone number on a line of its own, which would also pass for arithmetic."""
_TITLE = re.compile(r"(?:week|homework|hw|quiz|과제) ?\d\d?|\d\d?주차(?: 과제)?", re.IGNORECASE)
_LONGEST_LABEL = 24


class Dashed(str):
    """`2a -12.5`, whose dash may be a minus sign or may only follow the label."""


def lines_of(text: str) -> list[str]:
    lines = _NEXT_LABEL.sub("\n", text).splitlines()
    bare = (_DECORATION.sub("", line.strip()).strip() for line in lines)
    return [line for line in bare if line and not _SIGN_OFF.fullmatch(line)]


def is_a_dateline(line: str) -> bool:
    """
    >>> [is_a_dateline(line) for line in ("2027. 3. 5.", "Date: 5 March", "1-2-3")]
    [True, True, False]
    """
    return _DATELINE.fullmatch(line) is not None


def fields_in(line: str) -> list[tuple[str, str]]:
    """
    >>> fields_in("학번: 007 이름: 김하늘")
    [('id', '007'), ('name', '김하늘')]
    """
    if not _FIELD.match(line):
        return []
    _, *pieces = _FIELD.split(line)
    roles = [(meaning_of(heading) or (Role.SKIP,))[0] for heading in pieces[::2]]
    if not all(role in _FIELDS for role in roles):
        return []
    values = (tidy(value).strip(",/; ") for value in pieces[1::2])
    return list(zip(map(_FIELDS.__getitem__, roles), values, strict=True))


def blocks_of(lines: Iterable[str]) -> Iterator[list[str]]:
    """One for each student. Where names stand above answers, a second name starts another."""
    block: list[str] = []
    heading: list[str] = []
    seen: dict[str, str] = {}
    is_new = False
    for line in lines:
        if fields := fields_in(line):
            keys = {field: id_key(value) for field, value in fields if value}
            is_new |= bool(block) and any(seen.get(f, key) != key for f, key in keys.items())
            heading.append(line)
            continue
        if is_new:
            yield block
            block, seen, is_new = [], {}, False
        seen |= {f: id_key(value) for one in heading for f, value in fields_in(one) if value}
        block += [*heading, line]
        heading = []
    # A second name with no answers under it is one more claim on those above.
    yield block + heading


class TypedSheet:
    def __init__(self, lines: Iterable[str], name: str, labels: Labels) -> None:
        self._name, self._labels = name, labels
        self._answers: dict[str, str] = {}
        self.fields: list[tuple[str, str]] = []
        self.unplaced: list[str] = []
        self._question: str | None = None
        self._problem = 0
        for line in lines:
            if fields := fields_in(line):
                self.fields += fields
            else:
                self._place(line)

    @property
    def has_answers(self) -> bool:
        return bool(self._answers)

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(self._answers.get(question, "") for question in self._labels.all)

    def may_hide_an_answer(self, beside: str) -> bool:
        """A blank may be answered where we did not look, and an answer may be corrected there.

        `beside` is a line that is accounted for.
        """
        further = (line for text in self.texts for line in text.splitlines()[1:] if line[0] != "=")
        strays = [
            line
            for line in (*self.unplaced, *further)
            if line != beside and not _TITLE.fullmatch(line)
        ]
        may_fill_a_blank = not all(self.texts) and any(re.search(r"\d", line) for line in strays)
        return may_fill_a_blank or any(map(self._speaks_of_a_question, strays))

    def _speaks_of_a_question(self, line: str) -> bool:
        """`Correction: 1b should be 26`."""
        named = (m for m in _LABEL_IN_WORDS.finditer(line) if re.search(r"\d", line[m.end() :]))
        return any((label := self._labels.read(m[0])) and label.question for m in named)

    def _place(self, line: str) -> None:
        label, rest = self._opening(line)
        if label and not label.question:
            if label.names_a_part or not 1 <= label.problem <= len(self._labels.parts):
                fault = {"question": line[:40], "questions": ", ".join(self._labels.all)}
                raise BadInput(say("foreign-row", place=self._name, **fault))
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
            text = f"{earlier}\n{rest}".strip()
            is_dashed = (
                label and text[:1] == "-" and not re.search(r"[:：=]\s*$", line[: -len(rest)])
            )
            self._answers[self._question] = Dashed(text) if is_dashed else text
        else:
            self.unplaced.append(line)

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
