"""A sheet's questions as the fields of a form, and how each answer is read. No key comes here."""

from collections.abc import Mapping
from http import HTTPStatus

import msgspec
from msgspec import Struct

from grader import Kind
from grader.judging.preview import concern, preview
from grader.text.messages import Lang
from tutor_tui.web.allowance import Allowance
from tutor_tui.web.declining import Declined
from tutor_tui.web.editing import AnswerEdit
from tutor_tui.web.visit import Form, as_kept


class FieldReading(Struct, frozen=True):
    says: str = ""
    """The line under the field."""
    is_doubtful: bool = False
    concern: str = ""
    """What may cost it points, whatever the key is."""

    @classmethod
    def of(cls, kind: Kind, text: str, lang: Lang) -> "FieldReading":
        seen = preview(kind, text)
        worry = concern(kind, text, seen)
        reading, doubt = seen.phrase.text(lang), worry.text(lang) if worry else ""
        line = doubt if reading in doubt else f"{reading}\n{doubt}".strip()
        has_a_line = text and not (kind.is_picked or kind.is_marked_by_a_person)
        return cls(line if has_a_line else "", bool(doubt), doubt)


def readings(
    kinds: Mapping[str, Kind], answers: Mapping[str, str], lang: Lang, allowance: Allowance
) -> dict[str, FieldReading]:
    """Of these answers, as far as the link's time goes."""
    asked = allowance.while_it_lasts(label for label in answers if label in kinds)
    return {label: FieldReading.of(kinds[label], answers[label], lang) for label in asked}


def edits_in(form: Form, kinds: Mapping[str, Kind]) -> dict[str, AnswerEdit]:
    """A browser sends nothing for a question that has no box ticked."""
    try:
        seen = msgspec.json.decode(form.get("seen", "{}"), type=dict[str, list[str]])
    except msgspec.DecodeError:
        raise Declined(HTTPStatus.BAD_REQUEST, "not-understood") from None
    return {
        label: AnswerEdit(
            form.get(label, ""), [*map(as_kept, seen[label])] if label in seen else None
        )
        for label, kind in kinds.items()
        if label in form or (label in seen and kind.is_picked)
    }
