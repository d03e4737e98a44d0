"""An exercise with its formulas read: one `Rubric` for each part and side question."""

import re
from functools import cached_property, lru_cache

from msgspec import json, structs

from exercises import say
from exercises.grid import Grid
from exercises.model import Exercise, Option, Part, Question, listed
from exercises.params.values import Params
from grader import BadInput, Kind, Lang, Rubric
from grader.deriving.calls import letters_in
from grader.deriving.deriver import Deriver
from grader.judging.rubric import Carry
from grader.judging.scope import Definitions
from grader.judging.wording import Word
from grader.kinds import KINDS, make_kind
from grader.kinds.choice import Candidate
from grader.text.messages import LANGUAGES, in_language

OWN_FILES = "files"
"""Stands for the library of an exercise that is in none."""

_OF_CONSTANTS = ("e", "i", "pi")
"""As one part's variables, they must not change what `e` and `pi` mean in another."""
_YES_NO = "yes-no"
YES_WORDS = ["y", "yeah", "yep", "sure", "true", "예", "응", "네", "맞아요", "그래요", "그렇죠"]
NO_WORDS = ["n", "nope", "false", "아니오", "아뇨", "아니", "아니에요", "아닙니다"]
_TIED_TO_ITS_PLACE = re.compile(
    r"^\d$|\b(?:the above|(?:all|none|both|n?either|any) of (?:these|them)|(?:both|only) \(?\d)"
    r"|\b위의|\d번|[①-⑨]",
    re.IGNORECASE,
)


class Compiled:
    def __init__(
        self,
        exercise: Exercise,
        source: str,
        library: str = OWN_FILES,
        file: str = "",
        *,
        derived: dict[str, str] | None = None,
    ) -> None:
        self.exercise = exercise
        self.source = source
        """What names it on the command line: a library id, or a path."""
        self.origin = file or source
        """What finds it again, whichever library is then in use."""
        self.qualified_id = f"{library}/{exercise.id if library == OWN_FILES else source}"
        """What names it in a student's history, wherever its file may move."""
        self.values = {name: str(formula) for name, formula in exercise.values.items()}
        self.words: dict[str, Word] = {}
        self._derived = derived
        self._rubrics: dict[int, Rubric] = {}
        self._side_rubrics: dict[tuple[str, int], Rubric] = {}

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.exercise.params)

    @cached_property
    def definitions(self) -> Definitions:
        return Definitions(self._params, self.values, self.words, self.deriver)

    @cached_property
    def deriver(self) -> Deriver:
        """Its letters are the parts' variables, and those in which something is derived."""
        exercise, parts = self.exercise, self.exercise.all_parts
        derived_in = letters_in(json.encode(exercise).decode())
        letters = dict.fromkeys([*(name for part in parts for name in part.variables), *derived_in])
        taken = {*self.grid.names, *exercise.figures, *exercise.values, *_OF_CONSTANTS}
        taken.update(*(part.values for part in parts))
        return Deriver((name for name in letters if name not in taken), self._derived)

    @cached_property
    def _params(self) -> tuple[str, ...]:
        return (*self.grid.number_names, *self.exercise.figures)

    def settled(self, params: Params) -> "Compiled":
        """With one variant's words, and its lists and formulas as the first of the values."""
        texts = tuple((name, text) for name, text in params.items() if isinstance(text, str))
        return _settled(self, texts) if texts else self

    @cached_property
    def shuffled_parts(self) -> list[Part]:
        """Those whose options have no order of their own, as 1, 2, 3 or "none of these" have."""
        return [
            part
            for part in self.exercise.all_parts
            if part.options
            and not part.ordered
            and not any(is_tied(option) for option in part.options if not option.always)
        ]

    @cached_property
    def judged_parts(self) -> list[Part]:
        """Those that need no person to mark them."""
        return [p for p in self.exercise.parts if not self.rubric(p).kind.is_marked_by_a_person]

    def rubric(self, part: Part) -> Rubric:
        if id(part) not in self._rubrics:
            rubric = self._rubric(part, part)
            self._rubrics[id(part)] = structs.replace(
                rubric,
                keys=(*rubric.keys, *(str(other.key) for other in part.also)),
                only_when=rubric.only_when | {str(o.key): o.when for o in part.also if o.when},
                mistakes={m.id: listed(m.formula) for m in self.exercise.mistakes_of(part)},
                carries=tuple(
                    Carry(name, source, _between(self.exercise.part(source)))
                    for name, source in part.carry.items()
                ),
            )
        return self._rubrics[id(part)]

    def side_rubric(self, question: Question, part: Part) -> Rubric:
        if (part.id, id(question)) not in self._side_rubrics:
            self._side_rubrics[part.id, id(question)] = self._rubric(question, part)
        return self._side_rubrics[part.id, id(question)]

    def _rubric(self, question: Question, part: Part) -> Rubric:
        values = self.values | {name: str(formula) for name, formula in part.values.items()}
        if kind_of(part).keys_are_formulas:
            values["key"] = listed(part.key)[0]
        question = spelt_out(question)
        keys = listed(question.key)
        conditions = {o.id: o.when for o in question.options if o.when and o.id not in keys}
        return Rubric(
            kind=kind_of(question),
            keys=(*keys, *conditions),
            only_when=conditions,
            params=(*self._params, *(name for name in part.variables if name not in self._params)),
            values=values,
            words=self.words,
            deriver=self.deriver,
        )


@lru_cache(maxsize=256)
def _settled(compiled: Compiled, texts: tuple[tuple[str, str], ...]) -> Compiled:
    settled = Compiled(compiled.exercise, compiled.source)
    settled.grid, settled.words = compiled.grid, compiled.grid.words_in(dict(texts))
    settled.deriver = compiled.deriver
    settled.values = {n: text for n, text in texts if n not in settled.words} | compiled.values
    return settled


def kind_of(question: Question) -> Kind:
    question = spelt_out(question)
    if question.kind not in KINDS:
        raise BadInput(say("unknown", name=question.kind, known=", ".join([*KINDS, _YES_NO])))
    fields = "digits places exact variables unit form tolerance unknowns conditions".split()
    options = tuple(Candidate(option.id, tuple(option.words)) for option in question.options)
    given = {f: getattr(question, f) for f in fields} | {"options": options}
    credit = {} if question.partial is None else {"partial": question.partial}
    return make_kind(question.kind, given | credit)


def spelt_out(question: Question) -> Question:
    """A yes-no question is short for a choice between the two."""
    if question.kind != _YES_NO:
        return question
    if question.options:
        raise BadInput(say("yes-no-has-options"))
    key = listed(question.key)[0]
    when = None if key in {"yes", "no"} else key
    options = [
        Option(id="yes", label=_both("yes"), words=YES_WORDS, when=when),
        Option(id="no", label=_both("no"), words=NO_WORDS, when=when and f"not {when}"),
    ]
    return structs.replace(question, kind="choice", key=[] if when else key, options=options)


def _both(key: str) -> dict[Lang, str]:
    return {lang: say(key).text(lang) for lang in LANGUAGES}


def is_tied(option: Option) -> bool:
    return any(_TIED_TO_ITS_PLACE.search(in_language(option.label, lang)) for lang in LANGUAGES)


def _between(part: Part) -> tuple[str, str] | None:
    return part.between and (str(part.between[0]), str(part.between[1]))
