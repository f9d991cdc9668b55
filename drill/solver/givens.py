"""A user's givens as conditions on whole counts. A rate typed as a decimal may be rounded."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from sympy import Rational

from drill.errors import listed
from drill.solver.matrix import excesses, read_values
from drill.solver.number_style import NumberStyle
from drill.solver.numbers import Number, without_commas
from drill.solver.quantities import QUANTITIES, UNIT_CELLS, quantity_name
from drill.solver.whole import Form, Region, minus

# A float that came from a division, such as 36 / 42, is only accurate to about this much.
_LEAST_MARGIN = Rational(1, 10**15)


class Given(NamedTuple):
    name: str
    value: Number
    typed: str  # Such as "sensitivity=85.7%".
    margin: Number | None  # How far rounding may have moved the value; None if it is exact.


def read_givens(givens: Mapping[str, object]) -> list[Given]:
    values = read_values(givens)
    read = {}
    for typed, given in givens.items():
        name, text = quantity_name(typed), str(given).strip()
        margin = _margin(text) if QUANTITIES[name].style is NumberStyle.RATE else None
        read[name] = Given(name, values[name], f"{typed}={text}", margin)
    return list(read.values())


def _margin(text: str) -> Number | None:
    """Half of the last decimal place. A fraction is exact, and so are 0 and 1."""
    if "/" in text:
        return None
    last_place = int(Decimal(without_commas(text).strip("+-$% \t")).as_tuple().exponent)
    if text.endswith("%"):
        last_place -= 2
    return max(Rational(10) ** last_place / 2, _LEAST_MARGIN) if last_place < 0 else None


def as_exact(givens: Iterable[Given], which: Iterable[Given]) -> list[Given]:
    """The givens, with some of them treated as exact and not as rounded."""
    chosen = set(which)
    return [given._replace(margin=None) if given in chosen else given for given in givens]


def values_of(givens: Iterable[Given]) -> dict[str, Number]:
    return {given.name: given.value for given in givens}


def as_typed(givens: Iterable[Given]) -> str:
    return listed(given.typed for given in givens)


def top_and_bottom(name: str) -> tuple[Form, Form]:
    tops, bottoms = zip(*map(QUANTITIES[name].ratio, UNIT_CELLS), strict=True)
    return tops, bottoms


def excess(name: str, value: Number) -> Form:
    """A form that has the sign of the quantity minus the value."""
    return tuple(excesses(name, value, UNIT_CELLS))


def above_zero(form: Form) -> Form:
    """The condition that a form of whole counts is above zero, which means at least 1."""
    return (*form[:4], form[4] - 1)


def region_of(givens: Iterable[Given]) -> Region:
    """The matrices that have these givens. An exact half rounds up, as everywhere in drill."""
    region = Region().where(above_zero(top_and_bottom("n")[0]))
    for name, value, _, margin in givens:
        if margin is None:
            region = region.where_zero(excess(name, value))
        else:
            too_high = excess(name, value + margin)
            region = region.where(excess(name, value - margin), above_zero(minus(too_high)))
        region = region.where(above_zero(top_and_bottom(name)[1]))
    return region


def fit(givens: Iterable[Given]) -> bool:
    """Whether some matrix of whole counts has these givens."""
    return region_of(givens).whole_matrix() is not None
