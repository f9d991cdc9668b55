"""What a formula can be worth, and arithmetic on it.

A value is an exact number, a word, true or false, a column of those, or None for "undefined".
Arithmetic works down a column row by row, as in a spreadsheet, and undefined spreads.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import repeat
from typing import Any, NamedTuple, TypeAlias

from sympy import Rational

from drill.errors import FormulaError, TooLargeError, quoted
from drill.formula.work_limit import spend
from drill.solver.numbers import Number, approximately, ratio, rounded

Value: TypeAlias = Any
Column: TypeAlias = tuple[Value, ...]
Values: TypeAlias = dict[str, Value]

MAX_ROWS = 200
MAX_BITS = 1500
MAX_POWER = 100


class Point(NamedTuple):
    x: Value
    y: Value


def by_row(function: Callable[..., Value]) -> Callable[..., Value]:
    """The function, applied to each row when it is given columns."""

    def apply(*values: Value) -> Value:
        size = None
        for value in values:
            if isinstance(value, tuple):
                if size is not None and size != len(value):
                    raise FormulaError(f"it combines columns of {size} and {len(value)} rows")
                size = len(value)
        if size is None:
            return function(*values)
        spend(size)
        return tuple(map(function, *[v if isinstance(v, tuple) else repeat(v) for v in values]))

    return apply


def number(value: Value) -> Number:
    """The value, which has to be a number. True counts as 1."""
    if isinstance(value, Rational):
        return value
    if isinstance(value, bool):
        return Rational(int(value))
    what = "a column" if isinstance(value, tuple) else quoted(value)
    raise FormulaError(f"it needs a number, not {'an undefined value' if value is None else what}")


def column(value: Value) -> Column:
    """The value, which has to be a column."""
    if not isinstance(value, tuple):
        raise FormulaError("it needs a column, not a single value")
    return value


def bounded(value: Value) -> Value:
    if value is not None and value.p.bit_length() + value.q.bit_length() > MAX_BITS:
        raise TooLargeError
    return value


def _arithmetic(function: Callable[[Number, Number], Value]) -> Callable[[Value, Value], Value]:
    def apply(a: Value, b: Value) -> Value:
        if isinstance(a, Rational) and isinstance(b, Rational):
            return bounded(function(a, b))
        if isinstance(a, tuple) or isinstance(b, tuple):
            return rows(a, b)
        return None if a is None or b is None else apply(number(a), number(b))

    rows = by_row(apply)
    return apply


def _power(base: Number, power: Number) -> Number | None:
    size = max(base.p.bit_length(), base.q.bit_length())
    if abs(power.p) > MAX_POWER * power.q or size * abs(power.p) > MAX_BITS * power.q:
        raise TooLargeError
    if (base.p == 0 and power.p < 0) or (base.p < 0 and power.q != 1):
        return None
    if power.q == 1:
        return base**power
    # Evaluated numerically, as sympy would first try to factor the base.
    root = approximately(base.evalf(60) ** power.evalf(60))
    whole = Fraction(root.p, root.q).limit_denominator(10**15)
    exact = power.q <= 4 and whole**power.q == Fraction(base.p, base.q) ** power.p
    return Rational(whole.numerator, whole.denominator) if exact else root


def _comparison(function: Callable[[Any, Any], bool]) -> Callable[..., Value]:
    def apply(a: Value, b: Value) -> Value:
        if isinstance(a, Rational) and isinstance(b, Rational):
            return function(a.p * b.q, b.p * a.q)
        if isinstance(a, tuple) or isinstance(b, tuple):
            return rows(a, b)
        if isinstance(a, str) and isinstance(b, str):
            return function(a, b)
        return a is not None and b is not None and apply(number(a), number(b))

    rows = by_row(apply)
    return apply


def is_true(value: Value) -> bool:
    if isinstance(value, tuple):
        raise FormulaError("a condition has one value, not a column. Use all(...) or any(...)")
    return bool(value)


def size_order(value: Value) -> Fraction | int | str:
    """A key that sorts values quickly and exactly."""
    if isinstance(value, str):
        return value
    value = number(value)
    return int(value.p) if value.q == 1 else Fraction(value.p, value.q)


def round_to(value: Value, places: int) -> Value:
    """A number, or each number in a column or point, rounded. Other values pass through."""
    if isinstance(value, Rational):
        return rounded(value, places)
    if isinstance(value, tuple):
        rows = [round_to(row, places) for row in value]
        if any(new is not old for new, old in zip(rows, value, strict=True)):
            return Point(*rows) if isinstance(value, Point) else tuple(rows)
    return value


# Cross-multiplying is several times quicker than sympy's operators, which first inspect types.
OPERATORS: dict[str, Callable[..., Value]] = {
    "+": _arithmetic(lambda a, b: ratio(a.p * b.q + b.p * a.q, a.q * b.q)),
    "-": _arithmetic(lambda a, b: ratio(a.p * b.q - b.p * a.q, a.q * b.q)),
    "*": _arithmetic(lambda a, b: ratio(a.p * b.p, a.q * b.q)),
    "/": _arithmetic(lambda a, b: ratio(a.p * b.q, a.q * b.p) if b.p else None),
    "^": _arithmetic(_power),
    "neg": by_row(lambda a: None if a is None else -number(a)),
    "==": _comparison(operator.eq),
    "!=": _comparison(operator.ne),
    "<": _comparison(operator.lt),
    "<=": _comparison(operator.le),
    ">": _comparison(operator.gt),
    ">=": _comparison(operator.ge),
    "and": by_row(lambda *values: all(values)),
    "or": by_row(lambda *values: any(values)),
    "not": by_row(operator.not_),
    "if": by_row(lambda condition, yes, no: yes if condition else no),
}
