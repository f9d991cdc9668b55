"""Choosing, of a curve's many rows, the few to print or to plot."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from drill.solver.scores import Counts, ScoreCurves, ThresholdRow


def table_rows(
    curves: ScoreCurves, most: int = 21, include: Iterable[ThresholdRow] = ()
) -> list[ThresholdRow]:
    """Every row if there are at most `most`; otherwise rows spread evenly along the ROC curve.

    The first and last rows are always there, and those of `include` are added.
    """
    if len(curves) <= most:
        return curves.rows()
    places = {*_even_places(curves, max(most - 1, 1)), *(row.place for row in include)}
    return [curves.row(place) for place in sorted(places)]


def plot_rows(curves: ScoreCurves, most: int = 400) -> list[ThresholdRow]:
    """At most `most` rows that draw nearly the same two curves as all rows do.

    Each short stretch of the ROC curve keeps its ends, so that a jump over tied scores stays
    where it is, and its highest and lowest precision, so that the PR curve keeps its teeth.
    """
    if len(curves) <= most:
        return curves.rows()
    places = {0, len(curves) - 1}
    for start, stop in pairwise(_even_places(curves, max((most - 2) // 4, 1))):
        start = max(start, 1)
        if start < stop:
            tp = curves.tp[start:stop]
            precision = tp / (tp + curves.fp[start:stop])
            places |= {start, stop - 1}
            places |= {start + int(precision.argmin()), start + int(precision.argmax())}
    return [curves.row(place) for place in sorted(places)]


def _even_places(curves: ScoreCurves, stretches: int) -> list[int]:
    """The first rows at which TPR + FPR reaches each of equal steps from 0 to 2."""
    traveled: Counts = curves.tp * curves.fp[-1]
    traveled += curves.fp * curves.tp[-1]
    marks = [int(traveled[-1]) * step // stretches for step in range(stretches + 1)]
    return sorted(set(np.searchsorted(traveled, np.array(marks, traveled.dtype)).tolist()))
