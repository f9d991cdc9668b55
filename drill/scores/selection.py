"""Choosing a few of a curve's many rows to print or plot."""

from collections.abc import Iterable
from itertools import pairwise

from drill.solver.scores import ScoreCurves, ThresholdRow


def table_rows(
    curves: ScoreCurves, most: int = 21, include: Iterable[ThresholdRow] = ()
) -> list[ThresholdRow]:
    """Every row if there are at most `most`; otherwise rows spread evenly along the ROC curve.

    The first and last rows are always there, and those of `include` are added.
    """
    if len(curves) <= most:
        return curves.rows()
    places = {*curves.spread(max(most - 1, 1)), *(row.place for row in include)}
    return [curves.row(place) for place in sorted(places)]


def plot_rows(curves: ScoreCurves, most: int = 400) -> list[ThresholdRow]:
    """At most `most` rows that draw nearly the same two curves as all the rows do.

    The ROC curve is cut into short stretches. The ends of each are kept, so that a jump over tied
    scores stays in place. Its highest and lowest precision are kept too, so that the
    precision-recall curve keeps its zigzag shape.
    """
    if len(curves) <= most:
        return curves.rows()
    places = {0, len(curves) - 1}
    for start, stop in pairwise(curves.spread(max((most - 2) // 4, 1))):
        start = max(start, 1)
        if start < stop:
            tp = curves.tp[start:stop]
            precision = tp / (tp + curves.fp[start:stop])
            places |= {start, stop - 1}
            places |= {start + int(precision.argmin()), start + int(precision.argmax())}
    return [curves.row(place) for place in sorted(places)]
