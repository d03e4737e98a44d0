"""When a mastered exercise comes due again, by the FSRS model of memory."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time

from msgspec import Struct

_SHAKY = 0.6
"""A part that needed one hint or one more try scores this."""


class Review(Struct, frozen=True):
    due: date
    card: str | None
    """FSRS's own state, as JSON."""
    sitting: int | None
    """The last that it takes in."""


def next_review(
    last: Review | None, scores: Sequence[float], today: date, sitting: int | None
) -> Review:
    from fsrs import Card, Rating, Scheduler  # noqa: PLC0415 - kept off the start-up path

    mean = sum(scores) / len(scores)
    rating = Rating.Good if mean == 1 else Rating.Hard if mean >= _SHAKY else Rating.Again
    # Whole days only, since an exercise is too long to be asked again within minutes.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = Card.from_json(last.card) if last and last.card else Card(card_id=1)
    now = datetime.combine(today, time(), UTC)
    card, _ = scheduler.review_card(card, rating, max(now, card.last_review or now))
    return Review(card.due.date(), card.to_json(), sitting)
