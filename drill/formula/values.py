"""The values that a formula can have, and the operators on them.

A value is a single cell or a column of cells. A cell is an exact number, a word, true or false, or
None for "undefined". Operators work down a column row by row, as in a spreadsheet. Arithmetic on
an undefined value gives an undefined result.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import repeat
from typing import Literal, NamedTuple, TypeAlias

from sympy import Rational

from drill.errors import FormulaError, TooLargeError, quoted
from drill.formula.work_limit import spend
from drill.solver.numbers import Number, approximately, rounded
from drill.solver.rationals import (
    add,
    as_fraction,
    bit_size,
    compare,
    divide,
    lowest_terms,
    multiply,
    subtract,
)

Cell: TypeAlias = Number | str | bool | None
Column: TypeAlias = tuple[Cell, ...]
Value: TypeAlias = Cell | Column
Values: TypeAlias = dict[str, Value]

Operator: TypeAlias = Literal[
    "+", "-", "*", "/", "^", "neg", "==", "!=", "<", "<=", ">", ">=", "and", "or", "not", "if"
]

MAX_ROWS = 200
MAX_BITS = 1500
MAX_POWER = 100


class Point(NamedTuple):
    """A column of two rows that is printed and typed as a pair of coordinates."""

    x: Cell
    y: Cell


def by_row(function: Callable[..., Cell]) -> Callable[..., Value]:
    """Extend a function on cells to columns. A single cell beside a column is used in every row."""

    def apply(*values: Value) -> Value:
        size = None
        for value in values:
            if isinstance(value, tuple):
                if size is not None and size != len(value):
                    raise _unequal_columns(size, len(value))
                size = len(value)
        if size is None:
            return function(*values)
        spend(size)
        return tuple(map(function, *[v if isinstance(v, tuple) else repeat(v) for v in values]))

    return apply


def paired(a: Value, b: Value) -> list[tuple[Cell, Cell]]:
    """The rows of two columns of the same length, side by side."""
    a, b = column(a), column(b)
    if len(a) != len(b):
        raise _unequal_columns(len(a), len(b))
    spend(len(a))
    return list(zip(a, b, strict=True))


def _unequal_columns(size: int, other: int) -> FormulaError:
    return FormulaError(f"it combines columns of {size} and {other} rows")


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


def bounded(value: Number | None) -> Number | None:
    """The value, unless it has so many digits that further arithmetic would be slow."""
    if value is not None and bit_size(value) > MAX_BITS:
        raise TooLargeError
    return value


def _arithmetic(
    function: Callable[[Number, Number], Number | None],
) -> Callable[[Cell, Cell], Number | None]:
    def apply(a: Cell, b: Cell) -> Number | None:
        if isinstance(a, Rational) and isinstance(b, Rational):
            return bounded(function(a, b))
        return None if a is None or b is None else apply(number(a), number(b))

    return apply


def _comparison(holds: Callable[..., bool]) -> Callable[[Cell, Cell], bool]:
    def apply(a: Cell, b: Cell) -> bool:
        if isinstance(a, Rational) and isinstance(b, Rational):
            return holds(compare(a, b), 0)
        if isinstance(a, str) and isinstance(b, str):
            return holds(a, b)
        return a is not None and b is not None and apply(number(a), number(b))

    return apply


def _binary(function: Callable[[Cell, Cell], Cell]) -> Callable[[Value, Value], Value]:
    """As `by_row`, but faster in the common case of two single cells."""
    rows = by_row(function)

    def apply(a: Value, b: Value) -> Value:
        return rows(a, b) if isinstance(a, tuple) or isinstance(b, tuple) else function(a, b)

    return apply


def _power(base: Number, power: Number) -> Number | None:
    (top, bottom), (times, root) = lowest_terms(base), lowest_terms(power)
    bits = max(top.bit_length(), bottom.bit_length())
    if abs(times) > MAX_POWER * root or bits * abs(times) > MAX_BITS * root:
        raise TooLargeError
    if (top == 0 and times < 0) or (top < 0 and root != 1):
        return None
    if root == 1:
        return base**times
    # A root is found numerically, because sympy would first try to factor the base. If a simple
    # fraction is close to the result, and turns out to be the exact root, it is used instead.
    estimate = approximately(base.evalf(60) ** power.evalf(60))
    simple = as_fraction(estimate).limit_denominator(10**15)
    is_exact = root <= 4 and simple**root == as_fraction(base) ** times
    return Rational(simple.numerator, simple.denominator) if is_exact else estimate


def is_true(value: Value) -> bool:
    if isinstance(value, tuple):
        raise FormulaError("a condition has one value, not a column. Use all(...) or any(...)")
    return bool(value)


def size_order(value: Value) -> Fraction | int | str:
    """A key that sorts values quickly and exactly."""
    if isinstance(value, str):
        return value
    top, bottom = lowest_terms(number(value))
    return top if bottom == 1 else Fraction(top, bottom)


def round_to(value: Value, places: int) -> Value:
    """Round a number, or each number in a column or point.

    If that changes nothing, the result is the very same object, so callers can test it with `is`.
    """
    if isinstance(value, Rational):
        return rounded(value, places)
    if isinstance(value, tuple):
        rows = [rounded(row, places) if isinstance(row, Rational) else row for row in value]
        if any(new is not old for new, old in zip(rows, value, strict=True)):
            return Point(*rows) if isinstance(value, Point) else tuple(rows)
    return value


add_cells = _arithmetic(add)

OPERATORS: dict[Operator, Callable[..., Value]] = {
    "+": _binary(add_cells),
    "-": _binary(_arithmetic(subtract)),
    "*": _binary(_arithmetic(multiply)),
    "/": _binary(_arithmetic(divide)),
    "^": _binary(_arithmetic(_power)),
    "neg": by_row(lambda a: None if a is None else -number(a)),
    "==": _binary(_comparison(operator.eq)),
    "!=": _binary(_comparison(operator.ne)),
    "<": _binary(_comparison(operator.lt)),
    "<=": _binary(_comparison(operator.le)),
    ">": _binary(_comparison(operator.gt)),
    ">=": _binary(_comparison(operator.ge)),
    "and": by_row(lambda *values: all(values)),
    "or": by_row(lambda *values: any(values)),
    "not": by_row(operator.not_),
    "if": by_row(lambda condition, yes, no: yes if condition else no),
}
