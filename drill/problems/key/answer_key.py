"""A part's right and wrong values in one draw, and the reasons to draw again."""

from typing import NamedTuple, TypeAlias, TypeGuard, overload

from sympy import Rational

from drill.formula.values import Cell, Column, Value, Values, round_to
from drill.problems.bank.misconceptions import Misconception
from drill.problems.family.model import MistakeSpec, PartSpec, Variant
from drill.problems.key.flaws import Flaw, FlawKind
from drill.solver.number_style import NumberStyle
from drill.solver.numbers import Number
from drill.solver.rationals import (
    compare_gap,
    fits_in_places,
    is_small,
    lowest_terms,
    size_in_units,
)
from drill.solver.rounding import PLACES

# A number, or a point or column in which every cell is a number.
Numeric: TypeAlias = Number | tuple[Number, ...]


class Mistake(NamedTuple):
    """A misconception, and the answer that it gives here."""

    misconception: Misconception
    value: Value
    spec: MistakeSpec

    @property
    def id(self) -> str:
        return self.misconception.id


class Key(NamedTuple):
    value: Value = None
    mistakes: tuple[Mistake, ...] = ()
    rounded: Value = None  # the answer when each step is rounded to four decimals, if it is close
    flaw: Flaw | None = None  # why this draw makes a poor problem


@overload
def cells(value: Numeric) -> tuple[Number, ...]: ...
@overload
def cells(value: Value) -> Column: ...
def cells(value: Value) -> Column:
    """An answer as a column: one cell for a number, two for a point, or more for a table."""
    return value if isinstance(value, tuple) else (value,)


def numbers_in(value: Value) -> tuple[Number | None, ...]:
    """The cells of a numeric answer, with None for any that is undefined."""
    return tuple(cell if isinstance(cell, Rational) else None for cell in cells(value))


def is_numeric(value: Value) -> TypeGuard[Numeric]:
    return isinstance(value, Rational) or all(isinstance(cell, Rational) for cell in cells(value))


def find_key(variant: Variant, part: PartSpec, values: Values, *, thorough: bool) -> Key:
    """The part's key. Unless `thorough`, it stops looking for mistakes once it finds a flaw."""
    if not part.has_value:
        return Key()
    value, style = values[part.id], variant.name_of(part.id).style
    exact = style.is_exact or part.among is not None
    flaws = [] if part.among else [_flaw_in_answer(part, value, style)]
    rounded = None
    if not exact and is_numeric(value):
        rounded = variant.rerun(values, part.id, {}, PLACES)
        if not _same_shape(rounded, value) or not all(
            map(_is_within_one_percent, cells(rounded), cells(value))
        ):
            flaws.append(Flaw(FlawKind.ROUNDING_MATTERS, part.id))
            rounded = None
    mistakes = []
    for spec in part.mistakes:
        if any(flaws) and not thorough:
            break
        if (spec.when and not spec.when.holds(values)) or not variant.reaches(
            spec.replace, part.id
        ):
            continue
        # A mistake's formulas all use the correct values. That lets a mistake swap two values.
        replaced = {name: step.run(values) for name, step in spec.replace.items()}
        wrong = variant.rerun(values, part.id, replaced)
        if wrong is None or not (part.among or _same_shape(wrong, value)):
            continue
        if style is NumberStyle.MONEY:
            wrong = round_to(wrong, 2)
            wrong = value if wrong == round_to(value, 2) else wrong  # the same to the cent
        rights = [value] if rounded is None or rounded is value else [value, rounded]
        if any(wrong == right if exact else could_be_confused(wrong, right) for right in rights):
            flaws.append(Flaw(FlawKind.MISTAKE_LOOKS_RIGHT, part.id, spec.misconception.id))
            if wrong == value:
                continue
        mistakes.append(Mistake(spec.misconception, wrong, spec))
    return Key(value, tuple(mistakes), rounded, next(filter(None, flaws), None))


def could_be_confused(a: Value, b: Value) -> bool:
    """Whether one typed answer might be accepted for both values."""
    return all(map(_are_too_close, cells(a), cells(b)))


def _are_too_close(a: Cell, b: Cell) -> bool:
    """Whether two numbers differ by less than the precision that an answer may be given to.

    The extra half of 0.0001 allows for an answer whose digits were cut off and not rounded.
    """
    if not (isinstance(a, Rational) and isinstance(b, Rational)):
        return a == b
    step = _last_required_digit(max(size_in_units(a, PLACES), size_in_units(b, PLACES)))
    return compare_gap(a, b, 2 * step + 1, 2 * 10**PLACES) < 0


def _last_required_digit(size: int) -> int:
    """The place value of the last digit that an answer must have. Both are in units of 0.0001.

    That is the fourth decimal or the third significant digit, whichever comes first. So it is 1
    for 0.0123, 10 for 0.123, and 1,000 for 12.3.
    """
    # A value just under a power of ten is counted with it: 0.995 is close to 1.00.
    digits = len(str(size * 200 // 199 + 1))
    step: int = 10 ** max(digits - 3, 0)
    return step


def _same_shape(other: Value, value: Value) -> TypeGuard[Numeric]:
    return is_numeric(other) and len(cells(other)) == len(cells(value))


def _is_within_one_percent(rounded: Number, value: Number) -> bool:
    top, bottom = lowest_terms(value)
    return compare_gap(rounded, value, abs(top), 100 * bottom) <= 0


def _flaw_in_answer(part: PartSpec, value: Value, style: NumberStyle) -> Flaw | None:
    if not cells(value) or any(isinstance(cell, str | bool) for cell in cells(value)):
        raise part.entry.error(
            f'the answer to "{part.id}" is not a number, a point or a column of numbers. For a '
            'choice, add options = "a column".'
        )
    if not is_numeric(value):
        return Flaw(FlawKind.UNDEFINED, part.id)
    if any(is_small(cell, one_in=1000) for cell in cells(value)):
        return Flaw(FlawKind.TOO_SMALL, part.id)
    if style is NumberStyle.MONEY and not all(fits_in_places(cell, 2) for cell in cells(value)):
        return Flaw(FlawKind.FRACTION_OF_A_CENT, part.id)
    return None
