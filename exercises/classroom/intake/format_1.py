"""How ssaem 0.1.0 named rows and files, so that the rulings and copies that it stored still fit."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence

from exercises.classroom.intake.matching import ClassIndex, words_of
from exercises.classroom.intake.submission import Submission, Who
from exercises.classroom.tables.columns import tidy


def former_refs(submission: Submission) -> Iterator[str]:
    """Its year may have had two digits, and its column of times a header that was not known."""
    former, questions = submission.former, submission.questions
    for who in former.whos if former else (former_who(submission.who),):
        for time in {submission.time, submission.time.removeprefix("20"), ""}:
            content = "\0".join((who, time, *questions, *(former or submission).texts))
            yield "r" + hashlib.sha256(content.encode(errors="replace")).hexdigest()[:8]


def former_digests(data: bytes, submission: Submission) -> list[str]:
    """Of one student's file, which was hashed together with its owner."""
    whos = submission.former.whos if submission.former and not submission.row else ()
    return [hashlib.sha256(data + who.encode(errors="replace")).hexdigest() for who in whos]


def former_who(who: Who, filed_as: str = "") -> str:
    fields = who.id, who.name, who.email, who.code, filed_as and f"[{filed_as}]"
    return " ".join(filter(None, fields)) or "?"


def former_whos(
    fields: Mapping[str, str], loose_lines: Sequence[str], path: str, index: ClassIndex
) -> tuple[str, ...]:
    """Of a typed or a refused file. Whom it names may have joined the class since."""
    whos = [Who.of(fields)]
    for line in () if fields else loose_lines:
        id, name = _first_mentions(line, index)
        if id or (name and words_of(name) == words_of(line)):
            whos.append(Who(id, name))
            break
    filed_as = dict.fromkeys((*_first_mentions(path, index), ""))
    return tuple(former_who(who, filed) for who in whos for filed in filed_as)


def _first_mentions(text: str, index: ClassIndex) -> tuple[str, str]:
    words = re.findall(r"[^\W_]+", tidy(text))
    spans = [words[n : n + size] for size in (3, 2, 1) for n in range(len(words))]
    ids = (id for s in spans for id in ("-".join(s), "_".join(s)) if id in index.students)
    names = (" ".join(s) for s in spans if index.by_name_key("".join(s).casefold()))
    return next(ids, ""), next(names, "")
