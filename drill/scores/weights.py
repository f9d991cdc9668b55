"""Turning the cases' weights into whole numbers of one small unit, so that totals are exact."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import lcm

import numpy as np
from numpy.typing import NDArray

from drill.errors import DrillError
from drill.solver.scores import MOST_CASES, Weights

# Up to this size, a float can hold every whole number, and every decimal of 15 digits.
MOST_WEIGHT = 10**15
LEAST_WEIGHT = 1e-50
_MOST_SCALE = 10**100
_QUICK_PLACES = 9


def first_bad_weight(weights: NDArray[np.float64]) -> tuple[int, str] | None:
    """The index of the first unusable weight, and the end of a sentence that says why."""
    tiny = (weights < LEAST_WEIGHT) & (weights != 0)
    bad = tiny | (weights > MOST_WEIGHT)
    if not bad.any():
        return None
    place = int(bad.argmax())
    if weights[place] < 0:
        return place, "is negative. A weight is zero or more."
    if tiny[place]:
        return place, f"is under {LEAST_WEIGHT:.0e}. Make it 0, or scale all the weights up."
    return place, f"is over {MOST_WEIGHT:.0e}. Correct it, or scale all the weights down."


def from_floats(weights: NDArray[np.float64]) -> Weights:
    """Treat each float as the decimal that Python prints for it, so 0.1 + 0.2 is exactly 0.3."""
    for places in range(_QUICK_PLACES + 1):
        scale = 10**places
        units = np.rint(weights * scale)
        if units.max() > MOST_WEIGHT:
            break
        if np.array_equal(units / scale, weights):
            return _packed(units.astype(np.int64), scale)
    return from_exact([Decimal(repr(weight)) for weight in weights.tolist()])


def from_exact(weights: Sequence[Decimal | Fraction]) -> Weights:
    ratios = [weight.as_integer_ratio() for weight in weights]
    scale = 1
    for bottom in {bottom for _, bottom in ratios}:
        scale = lcm(scale, bottom)
        if scale > _MOST_SCALE:
            raise DrillError("weights: their common denominator is too long. Give them as floats.")
    return _packed(np.array([top * (scale // bottom) for top, bottom in ratios], object), scale)


def _packed(units: NDArray[np.generic], scale: int) -> Weights:
    fits = units.sum(dtype=np.float64) <= MOST_CASES
    return Weights(units.astype(np.int64 if fits else object, copy=False), scale)
