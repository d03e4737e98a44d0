"""An exercise with its formulas read: one `Question` for each part and side question."""

import re
from functools import cached_property

from msgspec import structs

import grader
from exercises import say
from exercises.grid import Grid
from exercises.model import Asked, Exercise, Option, Part, Step, listed
from grader.judging.question import Carry
from grader.judging.scope import Definitions
from grader.text.messages import LANGUAGES

_YES_WORDS = ["y", "yeah", "yep", "sure", "true", "예", "응", "네", "맞아요", "그래요", "그렇죠"]
_NO_WORDS = ["n", "nope", "false", "아니오", "아뇨", "아니", "아니에요", "아닙니다"]


class Compiled:
    def __init__(self, exercise: Exercise, source: str) -> None:
        self.exercise = exercise
        self.source = source
        """What names it on the command line: a library id, or a path."""
        self._params = (*exercise.params, *exercise.figures)
        self._values = {name: str(formula) for name, formula in exercise.values.items()}
        self._questions: dict[tuple[str, int], grader.Question] = {}

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.exercise.params)

    @cached_property
    def definitions(self) -> Definitions:
        return Definitions(self._params, self._values)

    def question(self, part: Part, step: Step | None = None) -> grader.Question:
        key = part.id, id(step)
        if key not in self._questions:
            self._questions[key] = self._asked(step, part) if step else self._part(part)
        return self._questions[key]

    def _part(self, part: Part) -> grader.Question:
        carries = tuple(
            Carry(name, source, _between(self.exercise.part(source)))
            for name, source in part.carry.items()
        )
        question = self._asked(part, part)
        return structs.replace(
            question,
            keys=(*question.keys, *(str(other.key) for other in part.also)),
            only_when={str(other.key): other.when for other in part.also if other.when},
            mistakes=tuple(
                grader.Mistake(mistake.id, listed(mistake.formula))
                for mistake in self.exercise.mistakes_of(part)
            ),
            carries=carries,
        )

    def _asked(self, asked: Asked, part: Part) -> grader.Question:
        keys = listed(asked.key)
        values = self._values | {name: str(formula) for name, formula in part.values.items()}
        if not options_of(part):
            values["key"] = listed(part.key)[0]
        params = (*self._params, *(name for name in part.variables if name not in self._params))
        return grader.Question(
            keys=() if asked.kind == "yes-no" and keys[0] not in {"yes", "no"} else keys,
            digits=asked.digits if asked.kind == "number" else None,
            places=asked.places if asked.kind == "number" else None,
            params=params,
            values=values,
            variables=asked.variables,
            options=tuple(map(_option, options_of(asked))),
            several=asked.kind == "choices",
        )


def options_of(asked: Asked) -> list[Option]:
    if asked.kind != "yes-no":
        return asked.options
    key = listed(asked.key)[0]
    condition = None if key in {"yes", "no"} else key
    return [
        Option(id="yes", label=_both("yes"), words=_YES_WORDS, when=condition),
        Option(id="no", label=_both("no"), words=_NO_WORDS, when=condition and f"not {condition}"),
    ]


def _both(key: str) -> dict[grader.Lang, str]:
    return {lang: say(key).text(lang) for lang in LANGUAGES}


def _option(option: Option) -> grader.Option:
    labels = [option.label] if isinstance(option.label, str) else option.label.values()
    fixed_labels = (label for label in labels if not re.search("[{$]", label))
    return grader.Option(option.id, (*fixed_labels, *option.words), option.when)


def _between(part: Part) -> tuple[str, str] | None:
    return part.between and (str(part.between[0]), str(part.between[1]))
