"""The words that one name may stand for, as their author wrote them."""

from collections.abc import Sequence

from exercises.model import Cell
from exercises.params import say
from exercises.params.values import written
from grader import BadInput
from grader.judging.wording import Word
from grader.text.messages import LANGUAGES, Text, in_language


class Lexicon:
    def __init__(self, cells: Sequence[Cell]) -> None:
        entries = [*map(_entry, cells)]
        self.ids = [id for id, _, _ in entries]
        """One for each cell."""
        self.words: dict[str, Word] = {}
        all_forms = {form for _, _, forms in entries for form in forms}
        known = tuple(dict.fromkeys(self.ids))
        for id, plain, forms in entries:
            if missing := all_forms - forms.keys():
                raise BadInput(say("missing-form", word=id, form=min(missing)))
            word = Word(id, plain, forms, known)
            if self.words.setdefault(id, word) != word:
                raise BadInput(say("same-word", word=id))

    def id_of(self, text: str) -> str:
        """A word may be given by its id, or as it reads in either language."""
        if (text := text.strip()) in self.words:
            return text
        for word in self.words.values():
            if text in {in_language(word.plain, lang) for lang in LANGUAGES}:
                return word.id
        raise BadInput(say("no-such-word", word=text, known=", ".join(self.words)))


def _entry(cell: Cell) -> tuple[str, Text, dict[str, Text]]:
    """Its id, the word and its other forms: `{ en = "die", ko = "주사위", plural.en = "dice" }`."""
    table = cell if isinstance(cell, dict) else {"word": written(cell)}
    in_languages = {lang: str(table[lang]) for lang in LANGUAGES if lang in table}
    plain = table.get("word", in_languages)
    id = table.get("id", in_language(plain, "en"))
    is_worded = in_language(plain, "en").strip() and all(
        isinstance(table.get(lang, ""), str) for lang in LANGUAGES
    )
    if not is_worded or not isinstance(id, str):
        raise BadInput(say("word-shape"))
    if "=" in id or not id.strip() or not id.isprintable():
        raise BadInput(say("word-needs-id", word=id))
    forms = {form: text for form, text in table.items() if form not in {"id", "word", *LANGUAGES}}
    return id.strip(), plain, forms
