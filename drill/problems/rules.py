"""A part's marking rules, as data that the quiz, class marking and every export share.

The first rule that applies decides. A rule applies when each cell of the answer passes one of that
cell's tests. The tests, for a typed number and a value:

    equals    it is the value (None stands for "undefined")
    fits      it equals the value, or is its rounding to 4 or more decimals or 3 or more digits
    rounds    it is the value's rounding to however many decimals it has, and is not zero
    near      it is within 0.0001 of the value
    percent   it has no % sign, and would fit if it had
    below, above, fractional     it is less than the value, more than it, or not whole

Follow-through depends on the student, so it is no rule: marking tries it before the first rule that
is `late`.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from sympy import Rational

from drill.problems.keys import EXACT_STYLES, Key, cells, is_numeric
from drill.problems.values import Value
from drill.solver.numbers import Number
from drill.solver.rounding import PLACES

RIGHT, FOLLOWS, WRONG, RETRY = "right", "follows", "wrong", "retry"

# What sheets tell the student. It has to describe the rules below.
INSTRUCTIONS = (
    "Give each answer to four decimal places or as an exact fraction, and keep at least four "
    "decimal places in your working. Give counts and amounts of money exactly."
)


class Test(NamedTuple):
    name: str
    value: Number | None


class Rule(NamedTuple):
    status: str
    cells: tuple[tuple[Test, ...], ...]
    feedback: str
    mistake: str = ""  # the id of the misconception that it names
    late: bool = False
    any_cell: bool = False  # one cell that passes is enough


def tests_for(value: Value, style: str) -> tuple[tuple[Test, ...], ...]:
    """What counts as having this value for an answer."""
    return tuple(
        (Test("equals" if cell is None or _is_exact(cell, style) else "fits", cell),)
        for cell in cells(value)
    )


def _is_exact(value: Number, style: str) -> bool:
    return (style == "count" and value.q == 1) or (style == "money" and 100 % value.q == 0)


def make_rules(key: Key, style: str, rounded_to: Callable[[int], Value]) -> tuple[Rule, ...]:
    """The rules for a numeric key. `rounded_to` gives the answer with its steps rounded."""
    right = tests_for(key.value, style)
    mistakes = [
        Rule(WRONG, tests_for(m.value, style), m.misconception.explained, m.id)
        for m in key.mistakes
    ]
    if style in EXACT_STYLES or not is_numeric(key.value):
        return (Rule(RIGHT, right, "Right."), *mistakes, *_impossible(len(right), style))

    def also(
        tests: tuple[tuple[Test, ...], ...], name: str, values: Iterable[Value]
    ) -> tuple[tuple[Test, ...], ...]:
        more = (Test(name, value) for value in values)
        return tuple(
            tuple(dict.fromkeys((*old, new))) for old, new in zip(tests, more, strict=True)
        )

    exact = cells(key.value)
    if key.rounded is not None:
        right = also(right, "fits", cells(key.rounded))
    right = also(right, "equals", (Rational(int(v * 10**PLACES), 10**PLACES) for v in exact))
    near = early = also(right, "near", exact)
    for places in (3, 2):
        if is_numeric(value := rounded_to(places)) and len(cells(value)) == len(exact):
            early = also(early, "fits", cells(value))
    rules = [
        Rule(RIGHT, right, "Right."),
        Rule(RETRY, also(right, "rounds", exact), "That needs more digits: give four decimals."),
        *mistakes,
        Rule(RIGHT, near, "Right."),
        Rule(RETRY, early, "Right method, but rounded too early: keep four decimals.", late=True),
    ]
    if style == "rate":
        percent = also(right, "percent", exact)
        rules.append(Rule(RETRY, percent, "Is that a percentage? If so, add %.", late=True))
    return (*rules, *_impossible(len(right), style))


def _impossible(size: int, style: str) -> list[Rule]:
    if style == "rate":
        tests, feedback = (Test("above", Rational(1)),), "A rate lies between 0 and 1."
    elif style == "count":
        tests, feedback = (Test("fractional", None),), "A count is a whole number, zero or more."
    else:
        return []
    tests_of_cell = (Test("below", Rational(0)), *tests)
    return [Rule(RETRY, (tests_of_cell,) * size, feedback, late=True, any_cell=True)]


def is_possible(value: Value, style: str) -> bool:
    """Whether a count or a rate could have this value, or each of these values."""
    if style not in ("count", "rate"):
        return True
    if isinstance(value, tuple):
        return all(is_possible(cell, style) for cell in value)
    if not isinstance(value, Rational):
        return True
    return bool(value.p >= 0 and (value.q == 1 if style == "count" else value.p <= value.q))
