"""The functions with which a family's [data] draws read a user's cases.

Each takes the stream and the data first. If the data has too little to choose from, the result is
undefined. A threshold has at most four decimals, and is counted exactly as it is printed.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from sympy import Rational

from drill.errors import FormulaError
from drill.formula.functions import whole_number
from drill.formula.random_stream import Stream
from drill.formula.values import Cell, Column, Value, by_row, column, number
from drill.formula.work_limit import spend
from drill.solver.data_set import DataSet
from drill.solver.numbers import Number, rounded
from drill.solver.rationals import as_fraction, fits_in_places, ratio
from drill.solver.rounding import PLACES
from drill.solver.scores import Amount, ThresholdRow

_Cell = Callable[[ThresholdRow], Amount]


def _number(value: Amount) -> Number:
    return ratio(value.numerator, value.denominator)


def _row(data: DataSet, threshold: Cell) -> ThresholdRow:
    if not fits_in_places(number(threshold), PLACES):  # a solution would print it rounded
        raise FormulaError(f"a threshold on your own data has at most {PLACES} decimals")
    exact = as_fraction(number(threshold))
    return data.thresholds.get(exact) or data.at(exact)


def _threshold(stream: Stream, data: DataSet) -> Value:
    """One threshold, which leaves no cell of the confusion matrix empty if that is possible."""
    return _number(stream.pick(data.full_thresholds or data.inner_thresholds))


def _thresholds(stream: Stream, data: DataSet, rows: Value) -> Column | None:
    """Thresholds from the highest down, one from each equal run of the data's thresholds."""
    choices, wanted = data.inner_thresholds, whole_number(rows)
    if not 0 < wanted <= len(choices):
        return None
    ends = (len(choices) * run // wanted for run in range(wanted + 1))
    return tuple(_number(choices[stream.pick(range(*run))]) for run in pairwise(ends))


def _bands(stream: Stream, data: DataSet, rows: Value) -> Value:
    """The lowest score of each band. The last band holds all the cases that are left."""
    upper = _thresholds(stream, data, number(rows) - 1)
    return upper and (*upper, _number(next(reversed(data.thresholds))))


def _at_threshold(cell: _Cell) -> Callable[[Stream, DataSet, Value], Value]:
    def count(stream: Stream, data: DataSet, thresholds: Value) -> Value:
        return by_row(lambda threshold: _number(cell(_row(data, threshold))))(thresholds)

    return count


def _in_bands(cell: _Cell) -> Callable[[Stream, DataSet, Value], Value]:
    def count(stream: Stream, data: DataSet, thresholds: Value) -> Value:
        spend(len(column(thresholds)))
        rows = [data.curves.row(0), *(_row(data, threshold) for threshold in column(thresholds))]
        if rows[-1].flagged < data.curves.n or rows != sorted(rows):
            lowest = data.curves.row(-1).threshold
            raise FormulaError(
                f"the thresholds have to fall, to the lowest score ({lowest}) or less"
            )
        return tuple(_number(cell(row) - cell(above)) for above, row in pairwise(rows))

    return count


def _sample(stream: Stream, data: DataSet, labels: Value) -> Value:
    """For each label (1 or 0), the score of a different random case of that class."""
    classes = [label == 1 for label in column(labels)]
    sizes = {True: int(data.curves.positives), False: int(data.curves.negatives)}
    if any(classes.count(positive) > size for positive, size in sizes.items()):
        return None
    spend(10 * len(classes))
    scores: dict[tuple[bool, int], Fraction] = {}
    for positive in classes:
        while (positive, rank := stream.below(sizes[positive])) in scores:
            pass
        scores[positive, rank] = data.score_of(rank, positive=positive)
    exact = tuple(map(_number, scores.values()))
    return _shortened(exact) if data.origin.is_rounded else exact


def _shortened(scores: tuple[Number, ...]) -> Column:
    """The scores rounded to two decimals, or to three or four if that avoids making a tie."""
    for places in range(2, PLACES + 1):
        short = tuple(rounded(score, places) for score in scores)
        if len(set(short)) == len(set(scores)):
            break
    return short


# These choose what to ask about, so a user may pin their values.
CHOOSING: dict[str, Callable[..., Value]] = {
    "data_threshold": _threshold,
    "data_thresholds": _thresholds,
    "data_bands": _bands,
}
# These state facts about the data, which a pin would make false.
READING: dict[str, Callable[..., Value]] = {
    "data_positives": lambda stream, data: _number(data.curves.positives),
    "data_negatives": lambda stream, data: _number(data.curves.negatives),
    "data_tp": _at_threshold(lambda row: row.tp),
    "data_fp": _at_threshold(lambda row: row.fp),
    "data_fn": _at_threshold(lambda row: row.fn),
    "data_tn": _at_threshold(lambda row: row.tn),
    "data_band_positives": _in_bands(lambda row: row.tp),
    "data_band_negatives": _in_bands(lambda row: row.fp),
    "data_sample": _sample,
}
DATA: dict[str, Callable[..., Value]] = {
    **CHOOSING,
    **READING,
    "data_levels": lambda stream, data: Rational(len(data.thresholds)),
}
DATA_RANDOM = frozenset((*CHOOSING, "data_sample"))
