"""The options of a choice: an author's statements, a column's rows, or numbers for --choices."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from string import ascii_uppercase

from sympy import Rational

from drill.formula.random_stream import Stream
from drill.formula.values import Column, Point, Value, number
from drill.problems.family.display import as_answer, as_given
from drill.problems.family.model import OptionSpec, PartSpec, Step
from drill.problems.family.read_parts import MAX_OPTIONS
from drill.problems.instance.part import Option
from drill.problems.key.answer_key import (
    Key,
    Mistake,
    cells,
    could_be_confused,
    is_numeric,
    numbers_in,
)
from drill.problems.key.marking_rules import is_possible
from drill.problems.writing.context import Page
from drill.solver.number_style import NumberStyle
from drill.solver.numbers import Number
from drill.solver.rationals import as_fraction, is_small, is_whole, is_zero, ratio
from drill.solver.rounding import PLACES, places_needed

WRONG_OPTIONS = 4


def lettered(options: list[Option]) -> tuple[Option, ...]:
    return tuple(o._replace(letter=ascii_uppercase[at]) for at, o in enumerate(options))


def _pool(part: PartSpec, page: Page, stream: Stream) -> tuple[list[Option], list[Option]]:
    """As many of the author's right and wrong statements as one problem can use."""
    values = page.solved.values
    pool = stream.shuffled(o for o in part.options if not o.when or o.when.holds(values))
    right = [spec for spec in pool if spec.right and spec.right.holds(values)]
    wrong = [spec for spec in pool if spec not in right]

    def option(spec: OptionSpec, is_right: bool) -> Option:
        text = stream.pick(spec.wordings).inlines(page)
        mistakes = (spec.mistake,) if spec.mistake and not is_right else ()
        why = spec.why.inlines(page) if spec.why else ()
        return Option("", text, is_right, mistakes, why, condition=spec.right)

    return [option(s, True) for s in right[:1]], [option(s, False) for s in wrong[: part.show - 1]]


def statements(
    part: PartSpec, page: Page, stream: Stream, extra: Sequence[Option] = ()
) -> list[Option]:
    """One right statement and some wrong ones, in random order. `extra` joins the author's."""
    right, wrong = _pool(part, page, stream)
    right = [option for option in extra if option.right] or right
    wrong += stream.shuffled(option for option in extra if not option.right)
    if not right or not wrong:
        raise part.entry.error(f'with these values "{part.id}" lacks a right or a wrong option.')
    return stream.shuffled([*right, *wrong[: part.show - 1]])


def rows(among: Step, key: Key, style: NumberStyle, page: Page) -> list[Option]:
    """A column's rows in their own order, as the question's table has them."""
    values = cells(among.run(page.solved.values))
    if not 2 <= len(set(values)) == len(values) <= MAX_OPTIONS or key.value not in values:
        raise among.entry.error(
            f"options has to give 2 to {MAX_OPTIONS} different rows, one of them the answer."
        )
    texts = (as_given(v, style) if isinstance(v, Rational) else as_answer(v, style) for v in values)
    return [_option(value, text, key) for value, text in zip(values, texts, strict=True)]


def _option(value: Value, text: str, key: Key) -> Option:
    right = value == key.value
    mistakes = tuple(m.misconception for m in key.mistakes if m.value == value and not right)
    return Option("", (text,), right, mistakes, value=value)


def numbers(key: Key, style: NumberStyle, stream: Stream) -> list[Option]:
    """The answer among four wrong values: named mistakes first, then similar made-up ones."""
    if not is_numeric(key.value):
        return []
    known = [key.value]
    for mistake in key.mistakes:
        is_usable = is_plausible(mistake, style) and all(
            _apart(mistake.value, v, style) for v in known
        )
        if is_usable and is_numeric(mistake.value):
            known.append(mistake.value)
    chosen: Sequence[Value]
    if isinstance(key.value, tuple):
        chosen = _fill_cells([cells(value) for value in known[: WRONG_OPTIONS + 1]], style, stream)
    else:
        chosen = _fill_ranks([cells(value)[0] for value in known], style, stream)
    return stream.shuffled(_option(value, as_answer(value, style), key) for value in chosen)


def is_plausible(mistake: Mistake, style: NumberStyle) -> bool:
    tiny = any(
        cell is not None and is_small(cell, one_in=2000) for cell in numbers_in(mistake.value)
    )
    return is_possible(mistake.value, style) and not tiny


def _apart(a: Value, b: Value, style: NumberStyle) -> bool:
    """Whether two options can be told apart at a glance."""
    if style.is_exact:
        return a != b
    return not could_be_confused(a, b) and as_answer(a, style) != as_answer(b, style)


def _fill_ranks(values: list[Number], style: NumberStyle, stream: Stream) -> list[Number]:
    """Add wrong numbers to the right one, which is first, until there are enough.

    The mistakes are often all too high or all too low, which would give the answer away. So the
    answer's rank among the options is drawn first, and numbers are added on each side to fit.
    """
    right, mistakes = values[0], values[1:]
    sides = [m for m in mistakes if m < right], [m for m in mistakes if m > right]
    ranks = stream.shuffled(range(WRONG_OPTIONS + 1))
    # A rank that leaves room for no mistake at all comes last.
    ranks.sort(key=lambda r: bool(mistakes) and not sides[0][:r] + sides[1][: WRONG_OPTIONS - r])
    for fine in (False, True):
        for rank in ranks:
            wanted = rank, WRONG_OPTIONS - rank
            chosen = [right, *sides[0][: wanted[0]], *sides[1][: wanted[1]]]
            for side, direction in enumerate((-1, 1)):
                missing = wanted[side] - len(sides[side])
                for _ in range(12 * missing):
                    other = _filler(right, direction, style, stream, fine=fine)
                    if other is not None and all(_apart(other, v, style) for v in chosen):
                        chosen.append(other)
                        if not (missing := missing - 1):
                            break
            if len(chosen) > WRONG_OPTIONS:
                return chosen
    return chosen


def _fill_cells(known: Sequence[Column], style: NumberStyle, stream: Stream) -> list[Column]:
    """Add wrong points or tables until there are enough.

    Each is a variation on a random option so far. If all were variations on the right answer, a
    student could spot it as the one that has most in common with the others.
    """
    chosen = list(known)
    for attempt in range(200):
        if len(chosen) > WRONG_OPTIONS:
            break
        row = list(stream.pick(chosen))
        places = stream.pick(list(combinations(range(len(row)), min(2, (len(row) + 1) // 2))))
        for at in places:
            other = _filler(number(row[at]), stream.pick((-1, 1)), style, stream, fine=attempt > 50)
            row[at] = row[at] if other is None else other
        value = Point(*row) if isinstance(chosen[0], Point) else tuple(row)
        if all(_apart(value, other, style) for other in chosen):
            chosen.append(value)
    return chosen


def _filler(
    value: Number, direction: int, style: NumberStyle, stream: Stream, *, fine: bool
) -> Number | None:
    """A wrong value on one side of the right one, with as many decimals or trailing zeros."""
    needed = places_needed(value, PLACES)
    if style.is_exact and is_whole(value):
        digits = str(abs(value.numerator))
        zeros = 0 if fine else len(digits) - len(digits.rstrip("0"))
        unit = Fraction(10 ** min(zeros, max(len(digits) - 2, 0)))
    elif style is NumberStyle.MONEY:
        unit = Fraction(1, 100)
    else:
        unit = Fraction(1, 10 ** (PLACES if fine or needed is None else max(needed, 2)))
    # From here on, sizes are in whole units.
    size = int(as_fraction(value) / unit)
    room = max(abs(size) * 3 // 4, 9)
    if direction > 0 and (
        style is NumberStyle.RATE
        or (style is not NumberStyle.MONEY and (is_zero(value) or is_small(value)))
    ):
        room = min(room, unit.denominator - size)
    other = size + direction * (max(room // 8, 1) + stream.below(max(room - room // 8, 1)))
    filler = ratio(other * unit.numerator, unit.denominator)
    same_sign = other * value.numerator > 0 or is_zero(value) or style is NumberStyle.COUNT
    return filler if same_sign and is_possible(filler, style) else None
