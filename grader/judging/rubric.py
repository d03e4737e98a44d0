"""How an answer is to be judged: in general a rubric, and with one variant's numbers a key."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from flint import fmpq
from msgspec import Struct, structs

from grader.deriving.deriver import Deriver
from grader.errors import BadInput, say
from grader.judging.scope import Definitions, Scope
from grader.judging.verdict import Verdict
from grader.judging.wording import Word
from grader.maths.functions import SPELLINGS
from grader.maths.tree import Expr
from grader.text.messages import Message, Phrase
from grader.text.patterns import regex

_NAME = regex(r"[a-zA-ZΓΔΘΛΞΠΦΨΩα-ωµ][a-zA-Z0-9_]*")


def require_names(names: Iterable[object]) -> None:
    for name in names:
        is_function = name in SPELLINGS and name not in {"e", "pi"}
        if not isinstance(name, str) or not _NAME.fullmatch(name) or is_function:
            raise BadInput(say("bad-name", name=name))


class Kind(Struct, frozen=True, dict=True, omit_defaults=True, tag_field="kind"):
    """The sort of answer wanted. It holds no key, so a student's handout may hold it."""

    keys_are_formulas: ClassVar[bool] = True
    """Each key is one expression, which other formulas may use as `key`."""
    is_picked: ClassVar[bool] = False
    """An answer picks among options, and is no maths."""
    picks_several: ClassVar[bool] = False
    signs: ClassVar[str] = "- / ^ ( ) √"
    """Those that its answers often need, and that a phone's keyboard hides."""
    is_marked_by_a_person: ClassVar[bool] = False
    has_members: ClassVar[bool] = False
    """An answer lists several numbers or formulas, none of which is an answer alone."""

    @property
    def letters(self) -> Mapping[str, str]:
        """The names that stay letters in an answer, each with its domain."""
        return {}

    @property
    def instruction(self) -> Phrase:
        raise NotImplementedError

    def preview(self, text: str) -> Phrase | None:
        """How the text is read, or None if it gives no answer. May raise `Unreadable`."""
        raise NotImplementedError

    def concern(self, text: str) -> Phrase | None:
        """What may cost a readable answer points, whatever the key is."""
        return None

    def for_students(self) -> "Kind":
        """Without anything that could hint at the key."""
        return self

    def require_key(self, text: str, definitions: Definitions) -> None:
        """Raises `BadInput` unless an author may write this as a key or a mistake."""
        self.formulas_in(text, definitions)

    def formulas_in(self, text: str, definitions: Definitions) -> list[Expr]:
        """Those that a key or a mistake is made of, in the parameters."""
        return [definitions.formula(text).expanded]

    def answers_in(self, sentence: str) -> Iterator[tuple[int, int]]:
        """Where an answer that has members starts and ends, for each that the sentence holds."""
        return iter(())

    def answer_key(self, rubric: "Rubric", scope: Scope) -> "AnswerKey":
        raise NotImplementedError


class Carry(Struct, frozen=True):
    """A value that an earlier part asked for, and for which the student's own may stand."""

    name: str
    part: str
    between: tuple[str, str] | None = None


class Rubric(Struct, frozen=True, dict=True):
    kind: Kind
    keys: tuple[str, ...]
    """The answer first, then any others that are accepted."""
    only_when: dict[str, str] = {}
    """For a key, the condition under which it is accepted."""
    params: tuple[str, ...] = ()
    values: dict[str, str] = {}
    """Named formulas, each in the parameters and the ones before it."""
    mistakes: dict[str, tuple[str, ...]] = {}
    """For each listed mistake, the ways of arriving at it, written as keys are."""
    carries: tuple[Carry, ...] = ()
    deriver: Deriver | None = None
    words: dict[str, Word] = {}

    def __post_init__(self) -> None:
        require_names((*self.params, *self.values))

    @cached_property
    def definitions(self) -> Definitions:
        return Definitions(
            (*self.params, *self.kind.letters), self.values, self.words, self.deriver
        )

    def pose(self, numbers: Mapping[str, fmpq], kind: Kind | None = None) -> "AnswerKey":
        """`kind` is this variant's own, where it differs: the options in their order, say."""
        letters = self.kind.letters
        fixed = {name: value for name, value in numbers.items() if name not in letters}
        return (kind or self.kind).answer_key(self, Scope(self.definitions, fixed))

    def given(self, names: tuple[str, ...]) -> "Rubric":
        """With these values made parameters, so that a student's own can be put in."""
        if names not in self._with_given:
            values = {name: text for name, text in self.values.items() if name not in names}
            self._with_given[names] = structs.replace(
                self, params=(*self.params, *names), values=values, mistakes={}
            )
        return self._with_given[names]

    @cached_property
    def _with_given(self) -> dict[tuple[str, ...], "Rubric"]:
        return {}


class AnswerKey:
    """A rubric with its numbers. Pose it once and judge many answers: its work is kept."""

    digits: int | None = None
    """The significant digits asked for, where any are."""
    shown: Callable[[], Iterable[str]] | None = None
    """The sentences of the question itself, whose maths an answer must not merely repeat."""

    def __init__(self, kind: Kind, rubric: Rubric, scope: Scope) -> None:
        self.kind, self.rubric, self.scope = kind, rubric, scope
        self.accepted = [
            key
            for key in rubric.keys
            if key not in rubric.only_when or scope.holds(rubric.only_when[key])
        ]

    @property
    def value(self) -> fmpq | None:
        """Where the answer is one number."""
        return None

    @property
    def working(self) -> Expr | None:
        """The calculation that gives the answer, in this variant's numbers."""
        return None

    @property
    def constants(self) -> list[Expr]:
        """The calculation of each number in the answer."""
        return [self.working] if self.working and self.value is not None else []

    def judge(self, text: str) -> Verdict:
        """May raise `Unreadable`. `grader.judge` is the way in."""
        raise NotImplementedError

    @property
    def typed(self) -> str:
        """A correct answer, in ASCII."""
        raise NotImplementedError

    def model_answer(self, labels: Sequence[Phrase]) -> Phrase:
        """For a person to read. `labels` are those of the options, if there are any."""
        raise NotImplementedError

    def mistakes_in(self, verdict: Verdict) -> tuple[str, ...]:
        """The listed mistakes that give this incorrect answer: several where they coincide."""
        raise NotImplementedError

    def harmless_mistake(self, verdict: Verdict) -> str | None:
        """A listed mistake that a correct answer shows, though it made no difference."""
        return None

    def exposes(self, mistake: str) -> bool:
        """Whether someone who made this listed mistake would be marked incorrect."""
        raise NotImplementedError

    def coincidences(self) -> Iterator[tuple[str, str]]:
        """Each listed mistake that gives another's answer here, with that other or with `key`."""
        return iter(())

    def unsound(self, part: str) -> Message | None:
        """Why the part of this name cannot be set with these numbers."""
        return None
