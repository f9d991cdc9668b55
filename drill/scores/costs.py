"""Finding the threshold with the lowest total cost of false positives and false negatives."""

import re
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from drill.errors import DrillError, quoted
from drill.solver.scores import ScoreCurves, ThresholdRow

MOST_TIES_LISTED = 10

_COST = re.compile(r"(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][+-]?\d\d?)?|\d{1,30}/[1-9]\d{0,29}")


class Costs(NamedTuple):
    """The cost of one false positive and of one false negative."""

    fp: Fraction
    fn: Fraction

    def total(self, row: ThresholdRow) -> Fraction:
        return self.fp * row.fp + self.fn * row.fn


class Cheapest(NamedTuple):
    row: ThresholdRow  # Of the cheapest rows, the one that flags the fewest cases.
    cost: Fraction
    tie_count: int  # How many other rows cost the same.
    ties: tuple[ThresholdRow, ...]  # The first MOST_TIES_LISTED of those.


def read_costs(fp: object, fn: object) -> Costs:
    """Exact costs from numbers or text. A float means the decimal that Python prints for it."""
    costs = Costs(_cost(fp, "false positive"), _cost(fn, "false negative"))
    if not any(costs):
        raise DrillError("Both costs are 0, so every threshold is free. Make at least one above 0.")
    return costs


def _cost(value: object, error: str) -> Fraction:
    if value is None:
        raise DrillError(f"The cost of a {error} is missing. Give the costs of both errors.")
    text = str(value).strip().lstrip("$€£")
    if not _COST.fullmatch(text):
        raise DrillError(
            f"The cost of a {error} is {quoted(value)}. "
            "Give a number that is not negative and has no commas, such as 1250 or 2.5."
        )
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise DrillError(
            f"A {error}'s cost of {text} is ambiguous. Write {text.replace('.', '')} or {text}0."
        )
    return Fraction(text)


def cheapest(curves: ScoreCurves, costs: Costs) -> Cheapest:
    """The row with the least total cost, "flag nothing" included."""
    # Use floats only to find the candidates. Their relative error is a few parts in 1e16.
    totals = (curves.tp[-1] - curves.tp) * float(costs.fn)
    totals += curves.fp * float(costs.fp)
    places = np.flatnonzero(totals <= totals.min() * (1 + 1e-12))
    # Compare the candidates exactly, as integers, with both costs over one denominator.
    fp_cost = costs.fp.numerator * costs.fn.denominator
    fn_cost = costs.fn.numerator * costs.fp.denominator
    exact = curves.fp[places].astype(object) * fp_cost - curves.tp[places].astype(object) * fn_cost
    least = places[exact == exact.min()]
    row, *ties = map(curves.row, least[: MOST_TIES_LISTED + 1].tolist())
    return Cheapest(row, costs.total(row), len(least) - 1, tuple(ties))
