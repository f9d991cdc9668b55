"""The functions that formulas may call on thresholds and on the points of a curve.

ROC curves and gains curves run from (0, 0) to (1, 1). A formula gives only the points between
those two corners, from left to right, so a curve with n points has n + 1 segments.
"""

from collections.abc import Callable
from functools import reduce
from itertools import accumulate, pairwise

from sympy import Rational

from drill.formula.values import (
    OPERATORS,
    Column,
    Value,
    add_cells,
    column,
    number,
    paired,
    size_order,
)
from drill.formula.work_limit import spend


def _segment_starts(rates: Value) -> Column:
    """The rate at the left end of each segment."""
    return (Rational(0), *column(rates))


def _segment_ends(rates: Value) -> Column:
    """The rate at the right end of each segment."""
    return (*column(rates), Rational(1))


def _segment_changes(rates: Value) -> Column:
    """How much the rate grows along each segment: the width for FPRs, or the rise for TPRs."""
    return column(OPERATORS["-"](_segment_ends(rates), _segment_starts(rates)))


def _segment_heights(tprs: Value) -> Column:
    """The average height of each segment, which is the height used in the trapezoid rule."""
    both_ends = OPERATORS["+"](_segment_starts(tprs), _segment_ends(tprs))
    return column(OPERATORS["/"](both_ends, Rational(2)))


def _segment_slopes(fprs: Value, tprs: Value) -> Column:
    """The rise divided by the width of each segment. A vertical segment's slope is undefined."""
    return column(OPERATORS["/"](_segment_changes(tprs), _segment_changes(fprs)))


def _trapezoid_area(fprs: Value, tprs: Value) -> Value:
    """The area under the curve: the sum of each segment's width times its average height."""
    areas = column(OPERATORS["*"](_segment_changes(fprs), _segment_heights(tprs)))
    return reduce(add_cells, areas)


def _curve_order(rows: Value, fprs: Value = None) -> Column:
    """The rows from left to right along the curve. With no FPRs, the rows are the rates."""
    pairs = paired(rows, rows if fprs is None else fprs)
    ordered = sorted(pairs, key=lambda pair: size_order(pair[1]))
    return tuple(row for row, _ in ordered)


def _interpolated_precisions(precisions: Value) -> Column:
    """For each point of a precision-recall curve, the best precision there or at a later point."""
    spend(len(column(precisions)))
    from_the_right = map(number, reversed(column(precisions)))
    return tuple(accumulate(from_the_right, max))[::-1]


def _thresholds_decrease(thresholds: Value) -> bool:
    """Whether each threshold is lower than the one before it."""
    spend(len(column(thresholds)))
    return all(number(above) > number(below) for above, below in pairwise(column(thresholds)))


def _inner_thresholds(thresholds: Value) -> Column:
    """The thresholds from lowest to highest, without the two extremes if there are any others."""
    rising = _curve_order(thresholds)
    return rising[1:-1] or rising


SUBJECT_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "curve_order": _curve_order,
    "segment_starts": _segment_starts,
    "segment_ends": _segment_ends,
    "segment_changes": _segment_changes,
    "segment_heights": _segment_heights,
    "segment_slopes": _segment_slopes,
    "slopes_before": lambda fprs, tprs: _segment_slopes(fprs, tprs)[:-1],
    "slopes_after": lambda fprs, tprs: _segment_slopes(fprs, tprs)[1:],
    "trapezoid_area": _trapezoid_area,
    "interpolated_precisions": _interpolated_precisions,
    "thresholds_decrease": _thresholds_decrease,
    "inner_thresholds": _inner_thresholds,
}
