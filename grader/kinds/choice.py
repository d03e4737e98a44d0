"""One option, or all that apply. The whole text must be the choice: a word in it is not enough."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import ClassVar

from msgspec import Struct, structs

from grader.errors import BadInput, Unreadable, say
from grader.judging.rubric import AnswerKey, Kind, Rubric
from grader.judging.scope import Definitions, Scope
from grader.judging.verdict import Status, Verdict
from grader.maths.tree import Expr
from grader.notation.reader import require_short
from grader.notation.symbols import fold
from grader.notation.words import is_no_answer
from grader.text.messages import Joined, Message, Phrase, Verbatim, numbered
from grader.text.patterns import regex

_CIRCLED = {ord(circled): f" {n}) " for n, circled in enumerate("①②③④⑤⑥⑦⑧⑨", 1)}
_OPENING = regex(
    r"^(?:(?:i think|i guess|i choose|i pick|(?:the |my )?answer(?: is)?|option|choice|number"
    r"|it's|it is|its)\b|(?:정답|답)[은는]?|보기|[#:= ])+"
)
_ENDING = regex(
    r"(?: ?(?:이에요|예요|이요|요|입니다|습니다|이다|이죠|죠|이네요|네요|임)|[.!?~ ])+$"
)
_NUMBER_FIRST = regex(r"\(?(\d{1,2})(?:\.0+$|\)|[.:](?!\d)| ?번| |$)[ ,.:(-]*(.*?)\)?")
_BETWEEN = regex(r"[,;/&\n]| and |(?:과|와|이?랑|하고) | 그리고 ")
_NUMBERS_ONLY = regex(r"(?:[\d\s,;()&]|and|[번과와]|이?랑|하고|그리고)+")


class Candidate(Struct, frozen=True):
    """An option, as the judge knows it."""

    id: str
    words: tuple[str, ...]
    """Its labels, and whatever else a student may type for it."""


class Picked(Struct, frozen=True):
    places: tuple[int, ...]
    """Counted from one, as they are shown."""

    def __str__(self) -> str:
        return ", ".join(map(str, self.places))


class ChoiceKind(Kind, frozen=True, tag="choice"):
    keys_are_formulas: ClassVar[bool] = False
    is_picked: ClassVar[bool] = True
    options: tuple[Candidate, ...] = ()
    """In the order in which they are shown."""

    def __post_init__(self) -> None:
        if len(self.options) < 2:
            raise BadInput(say("needs-options"))

    @property
    def instruction(self) -> Phrase:
        return say("give-choice")

    def read(self, text: str) -> Picked | None:
        require_short(text)
        whole = _folded(text)
        if places := self._places(whole):
            return Picked(places)
        if is_no_answer(whole):
            return None
        raise Unreadable(say(f"pick-{self.__struct_config__.tag}", count=len(self.options)))

    def _places(self, text: str) -> tuple[int, ...]:
        """By number, by label, or by both if they agree: `2`, `It falls`, `2) It falls`."""
        for wording in _wordings(text):
            number_first = _NUMBER_FIRST.fullmatch(wording)
            if number_first and 1 <= (place := int(number_first[1])) <= len(self.options):
                label = _ENDING.sub("", number_first[2])
                if not label or place in self._by_words.get(label, ()):
                    return (place,)
            if len(places := self._by_words.get(wording, ())) == 1:
                return places
        return ()

    @cached_property
    def _by_words(self) -> dict[str, tuple[int, ...]]:
        places: dict[str, tuple[int, ...]] = {}
        for place, option in enumerate(self.options, 1):
            labels = [*map(_folded, option.words)]
            for wording in filter(None, {*labels, *(_ENDING.sub("", label) for label in labels)}):
                places[wording] = (*places.get(wording, ()), place)
        return places

    def preview(self, text: str) -> Phrase | None:
        picked = self.read(text)
        return say("read-as-choice", reading=Verbatim(str(picked))) if picked else None

    def for_students(self) -> "ChoiceKind":
        """An author may well give an option the id `right`."""
        options = (Candidate(str(n), option.words) for n, option in enumerate(self.options, 1))
        return structs.replace(self, options=tuple(options))

    def require_key(self, text: str, definitions: Definitions) -> None:
        ids = [option.id for option in self.options]
        if text not in ids:
            raise BadInput(say("no-such-option", name=text, known=", ".join(ids)))

    def formulas_in(self, text: str, definitions: Definitions) -> list[Expr]:
        return []

    def answer_key(self, rubric: Rubric, scope: Scope) -> "ChoiceKey":
        return ChoiceKey(self, rubric, scope)


class ChoicesKind(ChoiceKind, frozen=True, tag="choices"):
    picks_several: ClassVar[bool] = True
    partial: bool = False
    """Whether an answer that is partly right earns a share of the points."""

    @property
    def instruction(self) -> Phrase:
        return say("give-choices")

    def _places(self, text: str) -> tuple[int, ...]:
        one = super()._places
        bare = _ENDING.sub("", _OPENING.sub("", text))
        each = [one(member.strip()) for member in _BETWEEN.split(bare) if member.strip()]
        if _NUMBERS_ONLY.fullmatch(bare) and (numbers := self._numbers(bare)):
            return numbers
        if self._may_be_numbers(bare):
            return ()
        return one(text) or (tuple(sorted({place for (place,) in each})) if all(each) else ())

    def _numbers(self, text: str) -> tuple[int, ...]:
        numbers = re.findall(r"\d+", text)
        # 135 lists three options, unless the options are themselves numbers.
        if len(numbers) == 1 and len(self.options) < 10 and not self._has_numbers_for_labels:
            numbers = list(numbers[0])
        places = sorted({*map(int, numbers)})
        return tuple(places) if all(1 <= place <= len(self.options) for place in places) else ()

    def _may_be_numbers(self, text: str) -> bool:
        """Among the labels 11, 13 and 12, does `12` pick the third, or the first two?"""
        return text.isdecimal() and all(1 <= int(digit) <= len(self.options) for digit in text)

    @property
    def _has_numbers_for_labels(self) -> bool:
        return not all(re.search(r"[^\W\d]{2}", "".join(option.words)) for option in self.options)

    def answer_key(self, rubric: Rubric, scope: Scope) -> "ChoicesKey":
        return ChoicesKey(self, rubric, scope)


def _folded(text: str) -> str:
    return " ".join(fold(text.translate(_CIRCLED)).casefold().split(" ")).strip(" .!'\"")


def _wordings(text: str) -> Iterator[str]:
    """As it stands, and then without the courtesies around it."""
    for opened in (text, _OPENING.sub("", text)):
        yield from (opened, _ENDING.sub("", opened))


class ChoiceKey(AnswerKey):
    kind: ChoiceKind

    def __init__(self, kind: ChoiceKind, rubric: Rubric, scope: Scope) -> None:
        super().__init__(kind, rubric, scope)
        # Of a pool, a variant shows only some.
        self._offered = {option.id for option in kind.options}
        self.accepted = [id for id in self.accepted if id in self._offered]

    @property
    def right_places(self) -> tuple[int, ...]:
        options = enumerate(self.kind.options, 1)
        return tuple(place for place, option in options if option.id in self.accepted)

    def _astray(self, picked: Picked) -> set[str]:
        return self._ids(picked) - {*self.accepted}

    def _ids(self, picked: Picked) -> set[str]:
        return {self.kind.options[place - 1].id for place in picked.places}

    def judge(self, text: str) -> Verdict:
        if not (picked := self.kind.read(text)):
            return Verdict(Status.BLANK)
        if self._astray(picked):
            return Verdict(Status.INCORRECT, picked, share=self._share(picked))
        return Verdict(Status.CORRECT, picked)

    def _share(self, picked: Picked) -> float:
        return 0

    @property
    def typed(self) -> str:
        return str(Picked(self.right_places[:1]))

    def model_answer(self, labels: Sequence[Phrase]) -> Phrase:
        return Joined(tuple(numbered(labels)[place - 1] for place in self.right_places), ", ")

    def mistakes_in(self, verdict: Verdict) -> tuple[str, ...]:
        astray = self._astray(verdict.read_as) if isinstance(verdict.read_as, Picked) else set()
        return tuple(id for id, options in self.rubric.mistakes.items() if astray & {*options})[:1]

    def exposes(self, mistake: str) -> bool:
        return not {*self.rubric.mistakes[mistake]} & self._offered <= {*self.accepted}

    def unsound(self, part: str) -> Message | None:
        if not self.accepted:
            return say("no-right-option", part=part)
        # Among "1) 2, 2) 3, 3) 4", nobody could tell what the answer 3 means.
        places = [str(place) for place in range(1, len(self.kind.options) + 1)]
        for place, option in zip(places, self.kind.options, strict=True):
            if {*option.words} & {*places} - {place}:
                return say("label-is-a-number", part=part)
        return None


class ChoicesKey(ChoiceKey):
    kind: ChoicesKind

    def _share(self, picked: Picked) -> float:
        """The share of right options ticked, less that of wrong ones: nothing for ticking all.

        It is squared, or ticking at random would earn a fifth of the points.
        """
        right, ticked = {*self.accepted}, self._ids(picked)
        if not self.kind.partial or not right:
            return 0
        wrong = len(self.kind.options) - len(right)
        lead = len(ticked & right) / len(right) - len(ticked - right) / max(wrong, 1)
        return round(max(lead, 0) ** 2, 2)

    def _astray(self, picked: Picked) -> set[str]:
        return self._ids(picked) ^ {*self.accepted}

    @property
    def typed(self) -> str:
        return str(Picked(self.right_places))

    def exposes(self, mistake: str) -> bool:
        return not self._offered.isdisjoint(self.rubric.mistakes[mistake])
