"""One student's answers typed into a text file, a line each: `1a: 0.815`."""

import re

from grader.batch import say
from grader.batch.intake.columns import Role, meaning_of, tidy
from grader.batch.intake.labels import Labels
from grader.batch.intake.matching import ClassIndex
from grader.batch.intake.submission import Source, Submission
from grader.errors import BadInput

_FIELDS = {Role.ID: "id", Role.NAME: "name", Role.EMAIL: "email", Role.CODE: "code"}
_AFTER_LABEL = re.compile(r"\s*(?:[:：=)\]]|\.(?!\d))\s*|\s+|$")
_PART_ALONE = re.compile(r"\(?([a-z가-힣])\)[:.]?\s*|([a-z가-힣])[:.]\s+")


def typed_submission(
    text: str, source: Source, labels: Labels, index: ClassIndex
) -> Submission | None:
    """None if no line names a question."""
    answers: dict[str, str] = {}
    fields: dict[str, str] = {}
    preamble: list[str] = []
    question, problem = None, 0
    # "1. The quiz" heads the lines "(a) …" and "(b) …".
    has_lone_parts = any(_PART_ALONE.match(line.strip()) for line in text.splitlines())
    headings = range(1, 1 + len(labels.parts) * has_lone_parts)
    for line in filter(None, map(str.strip, text.splitlines())):
        heading, _, value = re.sub("[：=\t]", ":", line, count=1).partition(":")
        role = meaning_of(heading)
        if role and role[0] in _FIELDS and value:
            fields[_FIELDS[role[0]]] = tidy(value)
            continue
        opening = _opening(line, labels, problem)
        problem, question, rest = opening or (problem, question, line)
        if opening and not question and rest and opening[0] not in headings:
            fault = {"question": heading[:40], "questions": ", ".join(labels.all)}
            raise BadInput(say("foreign-row", place=source.name, **fault))
        if question:
            # A further line is more working, and a label met twice is a second answer.
            answers[question] = f"{answers.get(question, '')}\n{rest}".strip()
        elif not opening:
            preamble.append(line)
    if not answers:
        return None
    who = index.named_by(fields, " ".join(preamble), source.name)
    return Submission(source, "", who, labels.all, tuple(answers.get(q, "") for q in labels.all))


def _opening(line: str, labels: Labels, problem: int) -> tuple[int, str | None, str] | None:
    """The problem, the question and the rest, if the line starts with a label."""
    if problem and (alone := _PART_ALONE.match(line)):
        label = labels.read(f"{problem}{alone[1] or alone[2]}")
        return (problem, label.question, line[alone.end() :]) if label and label.question else None
    # Tidying would flatten the superscripts in the answer, so it may touch only the label.
    for end in range(min(len(line), 24), 0, -1):
        head, gap = line[:end], _AFTER_LABEL.match(line, end)
        label = labels.read(head)
        if label and gap and label.end == len(tidy(head)) and _is_no_number(head, gap[0], line):
            return label.problem, label.question, line[gap.end() :]
    return None


def _is_no_number(head: str, gap: str, line: str) -> bool:
    """`1-2 = -1` and `2 * 3` are working, but `1-2:` and `2) 3` are labels."""
    if re.fullmatch(r"\d+ ?[a-z]", head) and not gap.strip(" ="):
        return not re.match(r"[-+*/^] ", line[len(head + gap) :])
    return bool(re.search(r"[^\d.\-()\s]", head) or gap.strip() in {":", "：", ")", "."})
