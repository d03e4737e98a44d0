"""A mistake as TOML, ready for the end of an exercise's file."""

import json
from collections.abc import Sequence

from exercises.model import Part
from grader.maths.printing import plain
from grader.maths.tree import Expr
from grader.text.messages import LANGUAGES, Lang, Phrase


def mistake_block(id: str, part: Part, ways: Sequence[Expr], reply: Phrase, lang: Lang) -> str:
    """Its reply is in the languages that the part has, or else in `lang`."""
    formulas = list(dict.fromkeys(map(plain, ways)))
    own = [each for each in LANGUAGES if isinstance(part.prompt, dict) and each in part.prompt]
    replies = {f"reply.{each}": reply.text(each) for each in own} or {"reply": reply.text(lang)}
    fields = {
        "id": id,
        "parts": [part.id],
        "formula": formulas if len(formulas) > 1 else formulas[0],
        **replies,
    }
    lines = (f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items())
    return "\n".join(["[[mistakes]]", *lines])
