"""The random functions, which only a family's draws may call. Each takes the stream first.

If one has nothing to choose from, its result is undefined, and the numbers are drawn again.
"""

from collections.abc import Callable
from math import gcd, lcm

from sympy import Rational

from drill.errors import FormulaError
from drill.formula.functions import whole_number
from drill.formula.random_stream import Stream
from drill.formula.values import OPERATORS, Cell, Value, by_row, column, number
from drill.solver.numbers import Number
from drill.solver.rationals import (
    add_multiple,
    ceiling,
    floor,
    is_positive,
    lowest_terms,
    ratio,
)


def _multiples(low: Value, high: Value, step: Value) -> range:
    """The whole numbers k for which k * step lies from low to high."""
    low, high, step = number(low), number(high), number(step)
    if not is_positive(step):
        raise FormulaError("a step has to be greater than 0")
    top, bottom = lowest_terms(step)
    # low / step rounded up, and high / step rounded down.
    first, last = -(-ceiling(low, bottom) // top), floor(high, bottom) // top
    if last - first > 10**15:
        raise FormulaError("the range has too many steps")
    return range(first, last + 1)


def _times(multiple: int, step: Number) -> Number:
    top, bottom = lowest_terms(step)
    return ratio(multiple * top, bottom)


def _between(stream: Stream, low: Value, high: Value, step: Value = True) -> Value:
    def single(low: Value, high: Value, step: Value) -> Number | None:
        if low is None or high is None or step is None:
            return None
        multiples, step = _multiples(low, high, step), number(step)
        return _times(stream.pick(multiples), step) if multiples else None

    return by_row(single)(low, high, step)


def _from_to(stream: Stream, low: Value, high: Value, step: Value) -> Value:
    """low, low + step, ... up to high: what a draw's `from`, `to` and `step` mean."""
    if low is None or high is None:
        return None
    low, step = number(low), number(step)
    multiples = _multiples(False, OPERATORS["-"](number(high), low), step)
    if not multiples:
        return None
    return add_multiple(low, stream.pick(multiples), step)


def _sample(stream: Stream, size: Value, low: Value, high: Value, step: Value = True) -> Value:
    multiples, wanted, step = _multiples(low, high, step), whole_number(size), number(step)
    if len(multiples) < wanted:
        return None
    chosen: dict[int, None] = {}
    while len(chosen) < wanted:
        chosen[stream.pick(multiples)] = None
    return tuple(_times(multiple, step) for multiple in chosen)


def _share(stream: Stream, total: Value, low: Value, high: Value, step: Value) -> Value:
    """A rate that is a multiple of the step, and is also a whole number of cases of the total."""
    if total is None or not is_positive(number(total)):
        return None
    total, step = number(total), number(step)
    # Such rates are the multiples of the least common multiple of the step and 1 / total.
    top, bottom = lcm(step.numerator, total.denominator), gcd(step.denominator, total.numerator)
    return _between(stream, low, high, Rational(top, bottom))


def _chance(stream: Stream, probability: Value) -> Value:
    def happens(probability: Cell) -> bool:
        ways, out_of = lowest_terms(number(probability))
        return stream.below(out_of) < ways

    return by_row(happens)(probability)


RANDOM: dict[str, Callable[..., Value]] = {
    "between": _between,
    "from_to": _from_to,
    "sample": _sample,
    "share": _share,
    "chance": _chance,
    "pick": lambda stream, rows: stream.pick(rows) if column(rows) else None,
    "shuffle": lambda stream, rows: tuple(stream.shuffled(column(rows))),
}
