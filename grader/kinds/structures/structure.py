"""What the kinds share whose answer has members: how it is read, and how precisely."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import ClassVar, Literal, TypeAlias

from grader.errors import BadInput, Unreadable
from grader.errors import say as say_of_any_answer
from grader.judging.rubric import Kind
from grader.judging.scope import Definitions
from grader.kinds.expression import ExpressionKind
from grader.kinds.formula import FormulaKind
from grader.kinds.structures import say
from grader.maths.limits import MAX_MEMBERS
from grader.maths.printing import GREEK
from grader.maths.tree import Expr
from grader.notation.reader import Reading, require_short
from grader.notation.structures.finding import stretches_in
from grader.notation.structures.items import Bracketed, EntryReader
from grader.notation.structures.regions import Combination
from grader.notation.structures.signs import in_signs, said_in_signs
from grader.notation.symbols import fold
from grader.notation.words import is_no_answer
from grader.text.messages import Phrase, Verbatim, together

Structure: TypeAlias = Bracketed | Combination


class StructureKind(Kind, frozen=True):
    keys_are_formulas: ClassVar[bool] = False
    has_members: ClassVar[bool] = True
    most_entries: ClassVar[int] = MAX_MEMBERS
    digits: int | None = 3
    places: int | None = None
    exact: bool = False
    tolerance: str | int | None = None
    unit: str | None = None
    variables: dict[str, str] = {}
    form: Literal["any"] | None = None
    """With "any", an answer may leave undone the work that the question shows."""

    def __post_init__(self) -> None:
        if self.form not in {None, "any"}:
            raise BadInput(say("only-any-form"))
        if self.exact and (self.places is not None or self.tolerance):
            raise BadInput(say("exact-or-rounded"))
        _ = self.of_numbers, self.of_entries  # Bad fields are reported now.

    @property
    def is_exact(self) -> bool:
        return self.exact or (self.digits is None and not self.tolerance)

    @cached_property
    def of_numbers(self) -> ExpressionKind:
        """The kind of a member that is a number."""
        from grader.kinds import make_kind  # noqa: PLC0415 - that module lists this one

        fields = {name: getattr(self, name) for name in ("digits", "places", "tolerance", "unit")}
        given = {name: value for name, value in fields.items() if value is not None}
        kind = make_kind("count" if self.is_exact else "number", given)
        assert isinstance(kind, ExpressionKind)
        return kind

    @cached_property
    def of_entries(self) -> ExpressionKind:
        """The kind that reads any member."""
        return FormulaKind(variables=self.variables) if self.variables else self.of_numbers

    @property
    def letters(self) -> Mapping[str, str]:
        return self.variables

    @property
    def instruction(self) -> Phrase:
        names = ", ".join(GREEK.get(name, name) for name in self.variables)
        letters = say("give-in-letters", variables=names) if names else None
        return together(say(f"give-{self.__struct_config__.tag}"), letters or self.precision)

    @property
    def precision(self) -> Phrase:
        if not self.is_exact:
            return self.of_numbers.instruction
        in_unit = say_of_any_answer("give-unit", unit=self.unit) if self.unit else None
        return together(say("give-exact"), in_unit)

    def parse(self, text: str, entry: EntryReader) -> Structure:
        """From text that is all signs."""
        raise NotImplementedError

    def other_ways(self, text: str) -> Iterator[Callable[[EntryReader], Structure]]:
        """The less likely readings of the same text."""
        return iter(())

    def read(self, text: str) -> list[Structure]:
        """The usual reading first. There are none if no answer is given."""
        require_short(text)
        if is_no_answer(fold(text)) and not text.strip().startswith(("{", r"\{")):
            return []
        # A spreadsheet guards text that starts with a sign by putting an apostrophe before it.
        signs = said_in_signs(text.removeprefix("'"), tuple(self.variables))
        read = self.entry_kind(signs).read
        readings = [self.parse(signs, EntryReader(read, self.most_entries))]
        for way in self.other_ways(signs):
            with contextlib.suppress(Unreadable):
                readings.append(way(EntryReader(read, self.most_entries)))
        return readings

    def entry_kind(self, text: str) -> ExpressionKind:
        return self.of_entries

    def read_key(self, text: str, definitions: Definitions) -> Structure:
        """An author's key or mistake, in the parameters."""
        try:
            require_short(text)
            return self.parse_key(in_signs(text), definitions)
        except Unreadable as error:
            raise BadInput(error.message) from None

    def parse_key(self, text: str, definitions: Definitions) -> Structure:
        return self.parse(text, self.key_entries(definitions))

    def key_entries(self, definitions: Definitions) -> EntryReader:
        return EntryReader(
            lambda text: [Reading((definitions.formula(text).expanded,))], self.most_entries
        )

    def formulas_in(self, text: str, definitions: Definitions) -> list[Expr]:
        if definitions.gives_members(text):
            return [definitions.formula(text).expanded]
        return [entry.expr for entry in self.read_key(text, definitions).entries()]

    def preview(self, text: str) -> Phrase | None:
        readings = self.read(text)
        return (
            say_of_any_answer("read-as", reading=Verbatim(str(readings[0]))) if readings else None
        )

    def concern(self, text: str) -> Phrase | None:
        entries = (str(entry.readings[0]) for entry in self.read(text)[0].entries())
        for entry in entries:
            # Short whole numbers are the commonest members, and are rarely rounded ones.
            with contextlib.suppress(Unreadable):
                if not entry.lstrip("−").isdecimal() and (found := self.of_entries.concern(entry)):
                    return found
        return None

    def answers_in(self, sentence: str) -> Iterator[tuple[int, int]]:
        for start, end in stretches_in(sentence):
            with contextlib.suppress(Unreadable):
                if self.read(sentence[start:end]):
                    yield start, end
