"""A run of side questions, and the way from them back to the part."""

from collections.abc import Callable, Sequence

from exercises.model import Mistake
from exercises.posed import PosedPart
from exercises.wording import WHICH_WAY
from grader import Status, Verdict
from grader.diagnosis.diagnosing import Attempt, diagnose
from grader.kinds.choice import ChoicesKey, Picked
from grader.text.messages import LANGUAGES, Phrase
from tutor_tui.teaching import say
from tutor_tui.teaching.asides import Aside, choice_among, is_good_enough
from tutor_tui.teaching.lines import Line, teacher


class Detour:
    """Each question gets help once, and is then answered for the student."""

    def __init__(self, asides: Sequence[Aside], way_back: Phrase, *, is_an_offer: bool) -> None:
        self._asides, self._way_back = list(asides), way_back
        self.is_an_offer = is_an_offer
        """A hint, which the student is free to pass over for another try at the part."""
        self.has_helped = False
        self._found: set[int] = set()

    @property
    def asking(self) -> Aside | None:
        return self._asides[0] if self._asides else None

    def hear(self, verdict: Verdict) -> list[Line]:
        key = self._asides[0].key
        if isinstance(key, ChoicesKey) and isinstance(picked := verdict.read_as, Picked):
            wanted = {*key.right_places}
            if {*picked.places} <= wanted - self._found:
                self._found |= {*picked.places}
                return (
                    self.go_on(say("side-right"))
                    if self._found == wanted
                    else [teacher(say("side-partly"))]
                )
        if is_good_enough(verdict):
            is_about_own_working = key.accepted == ["yes", "no"]
            return self.go_on(
                say(f"own-working-{verdict.reading}" if is_about_own_working else "side-right")
            )
        if verdict.status in {Status.UNREADABLE, Status.IMPRECISE, Status.UNFINISHED}:
            return [teacher(verdict.explanation)]
        query = diagnose([Attempt(key, verdict)])[0].query
        return self.help(query.observation if query else verdict.observation)

    def help(self, opening: Phrase | None = None) -> list[Line]:
        aside = self._asides[0]
        if self.has_helped:
            return self.go_on(opening, say("side-revealed", answer=aside.answer))
        self.has_helped = True
        again = aside.with_options if aside.is_in_words else None
        return [teacher(opening, aside.help or say("side-think-again"), again)]

    def go_on(self, *opening: Phrase | None) -> list[Line]:
        answered = self._asides.pop(0)
        self.has_helped, self._found = False, set()
        return [
            teacher(
                *opening, answered.then, self.asking.question if self.asking else self._way_back
            )
        ]


class WhichWay(Detour):
    """Where mistakes give the same number, the student says which it was."""

    def __init__(
        self, part: PosedPart, mistakes: list[Mistake], then: Callable[[Mistake | None], list[Line]]
    ) -> None:
        ways: list[Phrase] = [*(part.filled(m.did or "") for m in mistakes), say("another-way")]
        key = choice_among([tuple(map(way.text, LANGUAGES)) for way in ways])
        super().__init__([Aside(WHICH_WAY, key, ways)], WHICH_WAY, is_an_offer=False)
        self._mistakes, self._then = mistakes, then

    def hear(self, verdict: Verdict) -> list[Line]:
        return self._then(dict(enumerate(self._mistakes, 1)).get(int(verdict.reading or 0)))

    def help(self, opening: Phrase | None = None) -> list[Line]:
        return self._then(None)
