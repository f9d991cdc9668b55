"""When to review a family, by the FSRS model of memory.

All of a day's answers in a family make one review. FSRS counts whole periods of 24 hours, so it is
given midnights: yesterday evening to this morning is one day.
"""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler, State

# A day's share of the marks that counts as knowing the family.
KNOWN = 0.8

# The quiz brings a miss back within the sitting, so the scheduler needs no steps of minutes.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class Memory(NamedTuple):
    day: str  # of the last review
    stability: float
    difficulty: float
    interval: int  # in days


def reviewed(before: Memory | None, day: str, share: float, *, hinted: bool) -> Memory:
    """The memory after a day on which this share of the marks was earned."""
    rating = Rating.Again if share < KNOWN else Rating.Hard if hinted or share < 1 else Rating.Good
    card, _ = _SCHEDULER.review_card(_card(before), rating, _midnight(day))
    assert card.stability is not None and card.difficulty is not None
    interval = 1 if rating == Rating.Again else (card.due - _midnight(day)).days
    return Memory(day, card.stability, card.difficulty, interval)


def recall(memory: Memory, today: date) -> float:
    """The chance that what was known at the last review is still known."""
    return float(_SCHEDULER.get_card_retrievability(_card(memory), _midnight(today.isoformat())))


def due_date(memory: Memory, today: date, exam: date | None) -> date:
    """A review that would come too late for the exam comes three quarters of the way to it."""
    last = date.fromisoformat(memory.day)
    if exam and today <= exam and 1 < (left := (exam - last).days) <= memory.interval:
        return last + timedelta(left * 3 // 4)
    return last + timedelta(memory.interval)


def _midnight(day: str) -> datetime:
    return datetime.fromisoformat(day).replace(tzinfo=UTC)


def _card(memory: Memory | None) -> Card:
    if memory is None:
        return Card(card_id=0)
    last = _midnight(memory.day)
    return Card(0, State.Review, None, memory.stability, memory.difficulty, last, last)
