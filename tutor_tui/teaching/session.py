"""A run of the tutor: the conversation in hand, its record, and what comes after it."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec import structs

from exercises.generator import choose
from exercises.library import USUAL
from exercises.library.lesson import Lesson
from exercises.posed import PosedPart
from exercises.variant import Variant, full_title
from grader import BadInput
from grader.text.messages import Joined, Phrase, printable, together
from tutor_tui.teaching import mastery, say
from tutor_tui.teaching.attempts import Attempts
from tutor_tui.teaching.coaching import Coaching
from tutor_tui.teaching.dialogue import Act, Dialogue, Move
from tutor_tui.teaching.learner import Learner
from tutor_tui.teaching.lines import Heard, Line, Reply, Voice, line, teacher
from tutor_tui.teaching.milestones import farewell, finishing, when_to_come_back
from tutor_tui.teaching.progress import Sitting, Turn
from tutor_tui.teaching.talks import Talk, pending_talks


class Session:
    def __init__(
        self, learner: Learner, variant: Variant | None = None, talks: Sequence[Talk] = ()
    ) -> None:
        """With neither a variant nor a rehearsal's talks, it resumes where it stopped."""
        self.learner = learner
        self._progress, self._library = learner.progress, learner.library
        self._talks = list(talks) or pending_talks(learner)
        self._talk: Talk | None = None
        self._sitting: Sitting | None = None
        self._has_told_trouble = False
        self._solved: list[Attempts] = []
        self._mastered: list[Phrase] = []
        self.up_next: Phrase | None = None
        """Once the conversation is over, what comes after it and why."""
        if not variant and self._talks and self._talks[0].is_where_they_stopped:
            self.go_on()
        elif variant or not self._resume():
            self._begin(variant or learner.variant_of(self._library.opening[0]))
        self._offer_the_lesson()
        if not variant and not self._talk:
            self._bring_up_what_is_due()
        self._look_ahead()
        self.opening = [*self.dialogue.lines, *self._trouble()]

    def play(self, move: Move) -> Reply:
        coaching = self.dialogue.coaching
        if not coaching and move.act is Act.EXPLORE:
            return Reply(Heard.COMMAND, [])
        if not coaching:
            heard = Heard.CHAT if move.act is Act.ANSWER else Heard.COMMAND
            return Reply(heard, [teacher(say("all-done"))])
        move = Move(move.act, printable(move.text))
        if self._sitting:
            turn = Turn(coaching.part.id, _edition(coaching.part), move)
            # Stored before it is judged, so that nothing that was sent can be lost.
            self._sitting = self._progress.add_turn(self._sitting, self.dialogue.variant, turn)
        if self._talk:
            self._talk.keep(move)
        reply = self.dialogue.play(move)
        self._solved += [coaching.attempts] * coaching.attempts.is_solved
        self._note(coaching)
        news = [] if self.dialogue.coaching or self._is_own_file else self._news()
        self._look_ahead()
        return structs.replace(reply, lines=[*reply.lines, *news, *self._trouble()])

    @property
    def farewell(self) -> Phrase:
        unaided = sum(tries.is_unaided for tries in self._solved)
        return farewell(
            self.learner, solved=len(self._solved), unaided=unaided, mastered=self._mastered
        )

    @property
    def can_explore(self) -> bool:
        return self._library.name == USUAL or bool(self.dialogue.explorer_settings)

    def start(self, source: str) -> list[Line]:
        return self._begin(self.learner.variant_of(source))

    def new_variant(self) -> list[Line]:
        return self._begin(self.learner.fresh_variant(self.dialogue.variant.compiled.source))

    def warm_up(self) -> list[Line]:
        """The one that the teacher offered, or else what they would suggest."""
        coaching = self.dialogue.coaching
        return self.start(
            (coaching and coaching.responder.warm_up) or self.learner.offer().exercise
        )

    def go_on(self) -> list[Line]:
        if self._talks:
            self._talk = self._talks[0]
            self.dialogue, self._sitting = self._talk.open(), None
            self._look_ahead()
            return self.dialogue.lines
        if self._is_own_file:
            return self.new_variant()
        return self._begin(self.learner.next_variant())

    def _offer_the_lesson(self) -> None:
        """In a student's very first conversation, just before its first question."""
        is_first = self._sitting and self._sitting.id == 1
        if is_first and not self._is_own_file and Lesson(self._library).files:
            after_the_reading = 1 if self.dialogue.variant.exercise.reading else 0
            self.dialogue.lines.insert(after_the_reading, teacher(say("lesson-offer")))

    def _bring_up_what_is_due(self) -> None:
        """A conversation that is under way comes first."""
        today = self.learner.today()
        due = next((id for id, day in self.learner.due_dates().items() if day <= today), None)
        if due and self.dialogue.coaching and self._sitting and self._sitting.turns:
            self.dialogue.lines.append(line(Voice.NOTE, when_to_come_back(self.learner)))
        elif due:
            if not self.dialogue.coaching or self.dialogue.variant.compiled.source != due:
                self._begin(self.learner.fresh_variant(due))
            self.dialogue.lines.insert(0, teacher(say("welcome-back"), say("why-due")))

    def _news(self) -> list[Line]:
        """What the exercise that has just ended has changed."""
        was_planned = self.learner.due_dates().keys()
        self.learner.plan_reviews(self._sitting)
        skills = self.learner.skills()
        titles = [full_title(s.exercise) for s in skills if s.due and s.id not in was_planned]
        self._mastered += titles
        lines = [line(Voice.PRAISE, say("mastered", title=title)) for title in titles]
        if titles and all(skill.is_done_with for skill in skills):
            lines += finishing(self.learner)
        self.dialogue.lines += lines
        return lines

    @property
    def _is_own_file(self) -> bool:
        return self.dialogue.variant.compiled.source not in self._library.files

    def _look_ahead(self) -> None:
        if self._talk and not self.dialogue.coaching:
            self._talks.pop(0).close()
            self._talk = None
        if self.dialogue.coaching:
            self.up_next = None
        elif self._talks:
            self.up_next = say("next-miss")
        elif self._is_own_file:
            self.up_next = None
        elif (
            all(skill.is_done_with for skill in self.learner.skills())
            and not self._has_more_to_do()
        ):
            self.up_next = together(say("nothing-due"), when_to_come_back(self.learner))
        else:
            offer = self.learner.offer()
            title = full_title(self._library.load(offer.exercise).exercise)
            self.up_next = Joined((say("up-next", title=title), offer.why))

    def _has_more_to_do(self) -> bool:
        is_due = any(day <= self.learner.today() for day in self.learner.due_dates().values())
        return is_due or bool(self.learner.open_mistakes())

    def _begin(self, variant: Variant) -> list[Line]:
        is_new = not self._progress.scores(variant.compiled.qualified_id)
        self.dialogue = Dialogue(variant, self._library, with_reading=is_new)
        self._sitting, self._talk = self._progress.begin(variant), None
        self.up_next = None
        return [*self.dialogue.lines]

    def _resume(self) -> bool:
        """Replay the last sitting, as far as the first part that has been edited since."""
        sitting = self._progress.last_sitting()
        try:
            variant = sitting and choose(self._library.load(sitting.source), None, sitting.settings)
        except BadInput:
            return False
        if not sitting or not variant:
            return False
        self.dialogue, self._sitting = Dialogue(variant, self._library), sitting
        for played, turn in enumerate(sitting.turns):
            if not self._replay(turn, is_last=turn is sitting.turns[-1]):
                self._sitting = self._progress.begin(variant, sitting.turns[:played])
                self.dialogue.lines.append(line(Voice.NOTE, say("exercise-changed")))
                break
        return True

    def _replay(self, turn: Turn, *, is_last: bool) -> bool:
        """A teacher who now hears a line differently still goes where the student had got to."""
        dialogue = self.dialogue
        place = next((n for n, part in enumerate(dialogue.parts) if part.id == turn.part), None)
        if place is None or turn.edition not in {"", _edition(dialogue.parts[place])}:
            return False
        while len(dialogue.finished) < place:
            dialogue.finish_part()
        if len(dialogue.finished) == place and (coaching := dialogue.coaching):
            dialogue.play(turn.move)
            if is_last:
                # The run may have been killed between storing this move and noting its outcome.
                self._note(coaching)
        return True

    def _note(self, coaching: Coaching) -> None:
        part, tries = coaching.part, coaching.attempts
        if self._sitting:
            self._progress.note_mistakes(self._sitting, part.id, tries.made)
            if tries.solution.is_opened:
                # At once, since the student may leave the part between two steps.
                self.learner.note_result(self._sitting, part, 0, set(tries.made))
            elif tries.is_over:
                score = mastery.score(
                    is_solved=tries.is_solved, misses=tries.misses, hints=tries.hints_taken
                )
                self.learner.note_result(self._sitting, part, score, set(tries.made))

    def _trouble(self) -> list[Line]:
        if self._has_told_trouble or not self._progress.trouble:
            return []
        self._has_told_trouble = True
        return [line(Voice.NOTE, self._progress.trouble)]


def _edition(part: PosedPart) -> str:
    """Of what is asked and what is right. Better hints and replies restart nothing."""
    exercise, written = part.variant.exercise, part.part
    asked = [exercise.story, written.prompt, [option.id for option in written.options]]
    right = [exercise.values, written.values, written.key]
    return hashlib.sha256(msgspec.json.encode([asked, right])).hexdigest()[:16]
