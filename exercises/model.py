"""An exercise file's shape. docs/writing-exercises.md describes each field."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct, field

from grader.text.messages import Text, in_one

FORMAT = 1
ID = r"\A[a-z][a-z0-9-]{0,59}\Z"

Formula: TypeAlias = int | str
"""A TOML float arrives as its text, so that 0.1 stays exactly a tenth."""
Id: TypeAlias = Annotated[str, Meta(pattern=ID)]


class TomlTable(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


def listed(formulas: Formula | list[Formula]) -> tuple[str, ...]:
    return tuple(map(str, formulas if isinstance(formulas, list) else [formulas]))


Entries: TypeAlias = list[Formula | list[Formula]]
"""Of a list, or the rows of a matrix."""
Cell: TypeAlias = Formula | Entries | dict[str, Text]
"""What a case gives for one name. A table is a word with its forms, or `{ formula = "2x" }`."""


class Param(TomlTable, kw_only=True):
    """Of any sort: `params.declaring` tells which. docs/parameters.md describes each field."""

    default: Formula | Entries | dict[str, Formula] | None = None
    low: Formula | None = field(default=None, name="from")
    high: Formula | None = field(default=None, name="to")
    step: Formula | None = None
    of: list[Formula] = []
    words: list[str | dict[str, Text]] = []
    cases: list[dict[str, Cell]] = []
    length: Formula | None = None
    paired_with: str | None = None
    sorted: bool = False
    distinct: bool = False
    rows: Formula | None = None
    columns: Formula | None = None
    shape: str | None = None
    mean: Formula | None = None
    sd: Formula | None = None
    places: int | None = None


class Figure(TomlTable, kw_only=True):
    """A value that the story prints rounded, and that students may go on from."""

    value: str
    methods: dict[str, str] = {}
    """For a part, a right way to its answer from the printed figure."""


class Option(TomlTable, kw_only=True):
    id: Id
    label: Text
    words: list[str] = []
    when: str | None = None
    always: bool = False
    """Shown whichever others are drawn from the pool."""


class Question(TomlTable, kw_only=True):
    """What a part and a side question have in common."""

    prompt: Text
    key: Formula | list[Formula] = []
    kind: str = "number"
    digits: int = 3
    places: int | None = None
    exact: bool = False
    partial: bool | None = None
    variables: dict[str, str] = {}
    unit: str | None = None
    form: str | None = None
    tolerance: Formula | None = None
    unknowns: list[str] = []
    conditions: list[str] = []
    options: list[Option] = []


class SideQuestion(Question, kw_only=True):
    """The teacher's own question: a hint, or a step from a mistake back to the part."""

    help: Text | None = None
    then: Text | None = None
    why: Text | None = None
    in_words: bool = False

    @property
    def is_checked(self) -> bool:
        """A hint may be a plain remark."""
        return bool(listed(self.key) or self.options)


class Term(TomlTable, kw_only=True):
    id: Id
    words: list[str]
    meaning: Text
    example: Text | None = None
    warm_up: str | None = None


class Mistake(TomlTable, kw_only=True):
    id: Id
    formula: Formula | list[Formula]
    reply: Text
    parts: list[str] = []
    did: Text | None = None
    steps: list[SideQuestion] = []
    again: Text | None = None
    remark: Text | None = None
    may_equal: list[str] = []

    @property
    def opening(self) -> Text:
        """What the teacher says first."""
        return in_one([self.reply, *(step.prompt for step in self.steps[:1])])


class Alternative(TomlTable, kw_only=True):
    key: Formula
    when: str | None = None
    remark: Text | None = None


class Part(Question, kw_only=True):
    id: Id = ""
    also: list[Alternative] = []
    between: tuple[Formula, Formula] | None = None
    values: dict[str, Formula] = {}
    carry: dict[str, str] = {}
    hints: list[SideQuestion] = []
    solution: Text | list[Text] | None = None
    """A list is its steps, each with its reason."""
    praise: Text | None = None
    ordered: bool = False
    show: int | None = None
    """How many of its options a variant shows."""
    explore: bool = False
    explorer: dict[str, Formula] = {}

    @property
    def solution_steps(self) -> list[Text]:
        return [
            *filter(None, self.solution if isinstance(self.solution, list) else [self.solution])
        ]


class Exercise(TomlTable, kw_only=True):
    format: int = FORMAT
    id: str = ""
    """By default its file's name, which need not be an `Id`."""
    title: Text
    label: Text | None = None
    warm_up: bool = False
    needs: list[str] = []
    reading: Text | None = None
    story: Text | None = None
    summary: Text | None = None
    require: list[str] = []
    prefer: list[str] = []
    params: dict[str, Param] = {}
    values: dict[str, Formula] = {}
    figures: dict[str, Figure] = {}
    explorer: dict[str, Formula] = {}
    parts: Annotated[list[Part], Meta(min_length=1, max_length=26)]
    follow_ups: list[Part] = []
    mistakes: list[Mistake] = []
    terms: list[Term] = []

    def __post_init__(self) -> None:
        for place, part in enumerate(self.all_parts):
            part.id = part.id or chr(ord("a") + place)

    @property
    def all_parts(self) -> list[Part]:
        return [*self.parts, *self.follow_ups]

    def part(self, id: str) -> Part:
        return next(part for part in self.all_parts if part.id == id)

    def mistakes_of(self, part: Part) -> list[Mistake]:
        """A mistake that names no parts belongs to all but the follow-ups."""
        is_main = any(part is main for main in self.parts)
        return [m for m in self.mistakes if part.id in m.parts or (is_main and not m.parts)]


class Terms(TomlTable, kw_only=True):
    """A library's `terms.toml`."""

    terms: list[Term] = []


class About(TomlTable, kw_only=True):
    """A library's `library.toml`."""

    title: Text | None = None
    opening: list[str] = []
    formulas: list[Text] = []
    """What a student who has finished should take away."""


class Page(TomlTable, kw_only=True):
    """A file in a library's `lesson` folder."""

    format: int = FORMAT
    title: Text
    text: Text
    example: Text | None = None
    values: dict[str, Formula] = {}
    exercises: list[str] = []
    terms: list[str] = []
    explorer: dict[str, Formula] = {}
