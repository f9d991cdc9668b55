"""The random functions, which only a family's draws may call. Each takes the stream first.

One that has nothing to choose from is undefined, so that the draw is repeated.
"""

from collections.abc import Callable
from math import gcd, lcm

from sympy import Rational

from drill.errors import FormulaError
from drill.formula.functions import whole_number
from drill.formula.random_stream import Stream
from drill.formula.values import OPERATORS, Value, by_row, column, number
from drill.solver.numbers import Number, ratio


def _multiples(low: Value, high: Value, step: Value) -> range:
    """The whole numbers k for which k * step lies from low to high."""
    low, high, step = number(low), number(high), number(step)
    if step.p <= 0:
        raise FormulaError("a step has to be greater than 0")
    first, last = -(-low.p * step.q // (low.q * step.p)), high.p * step.q // (high.q * step.p)
    if last - first > 10**15:
        raise FormulaError("the range has too many steps")
    return range(first, last + 1)


def _between(stream: Stream, low: Value, high: Value, step: Value = True) -> Value:
    def single(low: Value, high: Value, step: Value) -> Number | None:
        if low is None or high is None or step is None:
            return None
        multiples, step = _multiples(low, high, step), number(step)
        return ratio(stream.pick(multiples) * step.p, step.q) if multiples else None

    return by_row(single)(low, high, step)


def _from_to(stream: Stream, low: Value, high: Value, step: Value) -> Value:
    """low, low + step, ... up to high: what a draw's `from`, `to` and `step` mean."""
    if low is None or high is None:
        return None
    low, step = number(low), number(step)
    multiples = _multiples(False, OPERATORS["-"](number(high), low), step)
    if not multiples:
        return None
    return ratio(low.p * step.q + stream.pick(multiples) * step.p * low.q, low.q * step.q)


def _sample(stream: Stream, size: Value, low: Value, high: Value, step: Value = True) -> Value:
    multiples, wanted, step = _multiples(low, high, step), whole_number(size), number(step)
    if len(multiples) < wanted:
        return None
    chosen: dict[int, None] = {}
    while len(chosen) < wanted:
        chosen[stream.pick(multiples)] = None
    return tuple(ratio(multiple * step.p, step.q) for multiple in chosen)


def _share(stream: Stream, total: Value, low: Value, high: Value, step: Value) -> Value:
    """A multiple of the step that is a whole number of cases out of the total."""
    if total is None or number(total).p <= 0:
        return None
    total, step = number(total), number(step)
    # The least common multiple of the step and 1 / total.
    return _between(stream, low, high, Rational(lcm(step.p, total.q), gcd(step.q, total.p)))


def _chance(stream: Stream, probability: Value) -> Value:
    return by_row(lambda p: stream.below(number(p).q) < number(p).p)(probability)


RANDOM: dict[str, Callable[..., Value]] = {
    "between": _between,
    "from_to": _from_to,
    "sample": _sample,
    "share": _share,
    "chance": _chance,
    "pick": lambda stream, rows: stream.pick(rows) if column(rows) else None,
    "shuffle": lambda stream, rows: tuple(stream.shuffled(column(rows))),
}
