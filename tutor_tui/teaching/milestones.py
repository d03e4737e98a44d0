"""What the teacher says when a library is finished, and when the student leaves."""

from collections.abc import Iterator
from datetime import date

from exercises.document.template import Template
from exercises.generator import choose
from exercises.variant import full_title
from grader.judging.scope import Definitions, Scope
from grader.text.messages import Joined, Phrase, together
from tutor_tui.teaching import say
from tutor_tui.teaching.learner import Learner
from tutor_tui.teaching.lines import Line, Voice, line, teacher

_MOST_NAMED = 3


def finishing(learner: Learner) -> list[Line]:
    formulas = [
        Template(text, Scope(Definitions((), {}), {})) for text in learner.library.about.formulas
    ]
    overcome = {phrase.text("en"): phrase for phrase in _overcome(learner)}
    lines = [line(Voice.PRAISE, say("library-finished"))]
    for heading, phrases in (("take-away", formulas), ("overcome", [*overcome.values()])):
        if phrases:
            lines += [teacher(say(heading)), line(Voice.NOTE, Joined(tuple(phrases), "\n"))]
    return lines


def _overcome(learner: Learner) -> Iterator[Phrase]:
    for compiled in learner.library:
        closed = learner.progress.closed_mistakes(compiled.qualified_id)
        parts = {part.id: part for part in choose(compiled, None, {}).all_parts} if closed else {}
        for part, id in closed:
            if part in parts and (mistake := parts[part].mistakes.get(id)):
                did = parts[part].filled(mistake.did or id)
                yield say("overcome-one", did=did, title=full_title(compiled.exercise))


def when_to_come_back(learner: Learner) -> Phrase | None:
    dates, today = learner.due_dates(), learner.today()
    if not dates:
        return None
    soonest = max(min(dates.values()), today)
    waiting = [id for id, due in dates.items() if due <= soonest]
    titles = [full_title(learner.library.load(id).exercise) for id in waiting[:_MOST_NAMED]]
    more = say("and-more", count=len(waiting) - _MOST_NAMED) if waiting[_MOST_NAMED:] else None
    named = together(Joined(tuple(titles), "; "), more)
    return say("due-now" if soonest == today else "come-back", titles=named, **_day(soonest, today))


def _day(day: date, today: date) -> dict[str, object]:
    days = (day - today).days
    return {"date": day.isoformat(), "when": say("tomorrow" if days == 1 else "in-days", days=days)}


def farewell(learner: Learner, *, solved: int, unaided: int, mastered: list[Phrase]) -> Phrase:
    return together(
        say("today-solved", solved=solved, unaided=unaided) if solved else None,
        say("today-mastered", titles=Joined(tuple(mastered), "; ")) if mastered else None,
        when_to_come_back(learner),
        None if learner.progress.trouble else say("place-kept"),
        separator="\n",
    )
