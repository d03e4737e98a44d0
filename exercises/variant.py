"""An exercise with one choice of numbers. The tutor, a sheet and its marking all use this."""

from collections.abc import Mapping
from functools import cached_property

from flint import fmpq

from exercises import say
from exercises.compiled import Compiled
from exercises.document.template import Template
from exercises.figures import printed_figure
from exercises.model import Exercise
from exercises.ordering import ORDER, Orders, orders_of
from exercises.params.values import Numbers, Params, number_in, numbers_of, text_of
from exercises.posed import PosedPart
from grader import BadInput
from grader.judging.scope import Scope
from grader.text.messages import Joined, Phrase, Text, Verbatim


class Variant:
    def __init__(self, compiled: Compiled, params: Params, orders: Orders | None = None) -> None:
        self.compiled = compiled
        self.exercise = compiled.exercise
        self.params = params
        self.settled = compiled.settled(params)
        self._orders = orders or {}
        self.misleading_figures: list[str] = []
        """Those from which, however many digits are printed, a listed method goes wrong."""
        self._printed_figures: Numbers = {}

    @classmethod
    def restored(cls, compiled: Compiled, stored: Mapping[str, str]) -> "Variant":
        """A figure that was printed stays as it was printed."""
        params = {name: compiled.grid.read(name, stored[name]) for name in compiled.grid.names}
        variant = cls(
            compiled, params, {n: ids for n, ids in stored.items() if n.startswith(ORDER)}
        )
        figures = compiled.exercise.figures.keys() & stored.keys()
        variant._printed_figures = {name: number_in(stored[name]) for name in figures}
        return variant

    @property
    def stored(self) -> dict[str, str]:
        return {**param_texts(self.params | self.numbers), **self.orders}

    @cached_property
    def orders(self) -> Orders:
        """A pool's options are named even where no seed drew them."""
        pools = (part for part in self.exercise.all_parts if part.show)
        unnamed = [part for part in pools if ORDER + part.id not in self._orders]
        return {**orders_of(unnamed, self.settled, lambda: self.numbers), **self._orders}

    @cached_property
    def settings(self) -> dict[str, str]:
        """What `--param` takes to bring this variant back."""
        return {**param_texts(self.params), **self.orders}

    @property
    def identity(self) -> str:
        return " ".join(f"{name}={text}" for name, text in param_texts(self.params).items())

    def shuffled(self, seed: object) -> "Variant":
        orders = orders_of(self.exercise.all_parts, self.settled, lambda: self.numbers, seed)
        return Variant(self.compiled, self.params, orders) if orders else self

    @cached_property
    def numbers(self) -> Numbers:
        """The parameters that are numbers, and the figures as they are printed."""
        numbers = numbers_of(self.params)
        for name, figure in self.exercise.figures.items():
            known = self._printed_figures.get(name)
            if known is None:
                exact = self.exact_scope.value(figure.value)
                known, misleads = printed_figure(self.settled, name, exact, numbers)
                self.misleading_figures += [name] * misleads
            numbers[name] = known
        return numbers

    @cached_property
    def exact_scope(self) -> Scope:
        """Without the figures, which take longer to settle than most variants take to drop."""
        return Scope(self.settled.definitions, numbers_of(self.params))

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.settled.definitions, self.numbers)

    @cached_property
    def parts(self) -> list[PosedPart]:
        return [PosedPart(self, part) for part in self.exercise.parts]

    @cached_property
    def all_parts(self) -> list[PosedPart]:
        return [*self.parts, *(PosedPart(self, part) for part in self.exercise.follow_ups)]

    def part(self, name: str) -> PosedPart:
        """By its id, or by its Korean label."""
        for part in self.all_parts:
            if name.strip("()").lower() in {part.id, part.label.text("ko").strip("()")}:
                return part
        known = ", ".join(part.id for part in self.all_parts)
        raise BadInput(say("no-such-part", part=name, parts=known))

    def filled(self, text: Text | None) -> Template | None:
        return Template(text, self.scope) if text else None

    @property
    def title(self) -> Phrase:
        return full_title(self.exercise)

    @property
    def story(self) -> Template | None:
        return self.filled(self.exercise.story)


def full_title(exercise: Exercise) -> Phrase:
    texts = filter(None, (exercise.label, exercise.title))
    return Joined(tuple(map(Verbatim, texts)), ": ")


def param_texts(params: Mapping[str, fmpq | str]) -> dict[str, str]:
    """Exact values as text, which is how a variant is shown and stored."""
    return {name: text_of(value) for name, value in params.items()}
