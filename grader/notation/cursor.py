"""A place in a list of tokens, and errors that point at that place."""

import re

from msgspec import Struct

from grader.errors import PastLimit, Unreadable, say
from grader.maths.functions import SPELLINGS
from grader.maths.limits import MAX_NESTING
from grader.notation.signatures import SIGNATURES
from grader.notation.tokens import Vocabulary
from grader.text.messages import Lang, Message, printable

END = ""
OPENERS = ("(", "[", "{")
CLOSERS = {"(": ")", "[": "]", "{": "}", "⌊": "⌋", "⌈": "⌉", "|": "|"}
_SHOWN = 24
_STRAY_REASONS = {
    **dict.fromkeys(")]}⌋⌉", "unopened"),
    **dict.fromkeys(",;~±", "two-answers"),
    **dict.fromkeys("<>≤≥≠", "not-a-value"),
    "#": "spreadsheet-error",
    "!": "double-factorial",
}


class Spot(Struct, frozen=True):
    """A place in a text, shown by ▸."""

    whole: str
    at: int

    def text(self, lang: Lang) -> str:
        before, after = self.whole[: self.at], self.whole[self.at :]
        before = "…" + before[-_SHOWN:] if len(before) > _SHOWN else before
        after = after[:_SHOWN] + "…" if len(after) > _SHOWN else after
        return printable(f"{before}▸{after}").replace("\n", " ")


def as_typed(error: Unreadable, typed: str) -> Unreadable:
    """The parser sees `0.9^{16}` where `0.9¹⁶` was typed, and must not quote that."""
    message = error.message
    spot = message.fields.get("place") if isinstance(message, Message) else None
    if not isinstance(message, Message) or not isinstance(spot, Spot) or spot.whole == typed:
        return error
    from difflib import SequenceMatcher  # noqa: PLC0415 - only errors pay for the import

    edits = SequenceMatcher(None, spot.whole, typed).get_opcodes()
    places = (
        to + (spot.at - start) * (how == "equal")
        for how, start, end, to, _ in edits
        if spot.at < end
    )
    at = next(places, len(typed))
    fields = {**message.fields, "place": Spot(typed, at)}
    if str(fields.get("word", "")) not in typed:
        fields["word"] = printable(typed[at : at + 1])
    return Unreadable(say(message.key, **fields))


class Cursor:
    def __init__(self, text: str, vocabulary: Vocabulary, *, e_is_a_number: bool) -> None:
        self.text = vocabulary.joined(text)
        self.vocabulary = vocabulary
        self.tokens = (*vocabulary.tokens(self.text, e_is_a_number=e_is_a_number), END, END)
        self.at = 0
        self.depth = 0

    def take(self, *wanted: str) -> bool:
        """Step over the next token if it is one of these."""
        found = self.tokens[self.at] in wanted
        self.at += found
        return found

    def expect(self, *wanted: str) -> None:
        if not self.take(*wanted):
            raise self.error("expected", wanted=wanted[0])

    def close(self, opened_at: int) -> None:
        opener, token = self.tokens[opened_at], self.tokens[self.at]
        if token == CLOSERS[opener]:
            self.at += 1
        elif token == END or token in CLOSERS.values():
            raise self.error("unclosed", opened_at, wanted=CLOSERS[opener])
        else:
            raise self.stray()

    def separators(self, opened_at: int) -> list[int]:
        """Where the commas and semicolons are that stand directly inside this bracket."""
        inside = self._directly_inside(opened_at)
        return [at for at in inside if self.tokens[at] in {",", ";"}]

    def encloses_all(self) -> bool:
        """Whether the text is one bracket, from its first token to its last."""
        return self._directly_inside(0)[-1:] == [len(self.tokens) - 4]

    def _directly_inside(self, opened_at: int) -> list[int]:
        places, depth = [], 0
        for at, token in enumerate(self.tokens[opened_at:], opened_at):
            depth += (token in OPENERS) - (token in {")", "]", "}"})
            if depth <= 0:
                break
            places += [at] * (depth == 1)
        return places

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise PastLimit(say("too-deep", levels=MAX_NESTING))

    def error(self, reason: str, at: int | None = None, **fields: object) -> Unreadable:
        at = self.at if at is None else at
        start = self._position(at)
        if "word" in fields:
            start = self.text.rfind(str(fields["word"]), 0, start + len(str(fields["word"])))
        token = printable(self.tokens[at])
        return Unreadable(say(reason, place=Spot(self.text, start), token=token, **fields))

    def missing_value(self) -> Unreadable:
        token = self.tokens[self.at]
        if token == END or token in CLOSERS.values() or token in {"*", "/", "^", "**"}:
            return self.error("missing-value")
        return self.stray()

    def stray(self) -> Unreadable:
        """Say why the next token cannot stand where it does."""
        token, previous = self.tokens[self.at], self.tokens[self.at - 1]
        if re.match("[ㄱ-ㅣ]", token):
            return self.error("jamo")
        if re.match(r"\.\d|\.+$", token) and previous[-1:].isdigit():
            return self.error("two-points")
        if re.match(r"\.?\d", token):
            return self.error("missing-operator")
        if re.match(r"\\?[^\W\d_]", token):
            return self.unknown_name(self.at)
        return self.error(_STRAY_REASONS.get(token[:1], "stray-symbol"))

    def unknown_name(self, at: int) -> Unreadable:
        from difflib import get_close_matches  # noqa: PLC0415 - only errors pay for the import

        place = self._position(at)
        word = next(w for w in re.finditer(r"\\?[^\W\d_]+|$", self.text) if w.end() > place)[0]
        variables = self.vocabulary.variables
        is_called = self.text.startswith(word + "(", self.text.rfind(word, 0, place + len(word)))
        known = [*SPELLINGS, *variables, *(SIGNATURES if is_called else ())]
        if close := get_close_matches(word.lower(), known, n=1, cutoff=0.75):
            return self.error("misspelt", at, word=word, meant=close[0])
        if variables or self.vocabulary.strict:
            return self.error("unknown-name", at, word=word, variables=", ".join(variables) or "—")
        return self.error("numbers-only", at, word=word)

    def _position(self, at: int) -> int:
        position = 0
        for token in self.tokens[:at]:
            position = max(self.text.find(token, position), position) + len(token)
        found = self.text.find(self.tokens[at], position)
        return len(self.text) if self.tokens[at] == END else max(found, position)
