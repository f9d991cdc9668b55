"""A user's scored cases as a source of problems: thresholds to ask about, and cases to sample.

Everything is read from the sorted curves, so no request takes longer for a larger file.
"""

from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from math import floor
from typing import NamedTuple

import numpy as np

from drill.errors import DrillError, counted, quoted
from drill.solver.rounding import PLACES
from drill.solver.scores import ScoreCurves, ThresholdRow

# Problems choose among at most about this many thresholds, spread along the ROC curve.
_MOST_THRESHOLDS = 1000
# Below this, a float tells apart any two numbers with PLACES decimals.
_LARGEST_SCORE = 10**11


class DataOrigin(NamedTuple):
    """What a problem remembers of its data. Recipes store this, so it is a stored format."""

    file: str  # without its folder; empty for arrays, as the columns are
    label: str
    score: str
    weight: str  # empty if each row is one case
    positive: str
    negative: str
    digest: str  # the same for the same scores and classes, in any order
    is_rounded: bool  # some scores have more decimals than a question prints

    @property
    def name(self) -> str:
        return self.file or "the data"


@dataclass(frozen=True, eq=False)
class DataSet:
    curves: ScoreCurves
    origin: DataOrigin

    @property
    def size(self) -> str:
        """The data's size in words, for a message about why it is too small or too tied."""
        curves, usable = self.curves, len(self.thresholds)
        scores = counted(len(curves) - 1, "different score")
        if usable < min(len(curves) - 1, 20):
            scores += f" (only {usable} in the {PLACES} decimals that are printed)"
        positives, negatives = int(curves.positives), int(curves.negatives)
        return f"{counted(positives, 'positive')}, {counted(negatives, 'negative')} and {scores}"

    @property
    def summary(self) -> str:
        """Which columns and which positive class were taken."""
        origin, curves = self.origin, self.curves
        columns = f"labels from {quoted(origin.label)}, scores from {quoted(origin.score)}, "
        columns += f"counts from {quoted(origin.weight)}, " if origin.weight else ""
        return (
            f"Read {origin.name}: {columns if origin.file else ''}{quoted(origin.positive)} as "
            f"positive ({int(curves.positives):,} of {counted(int(curves.n), 'case')})."
        )

    def at(self, threshold: Fraction) -> ThresholdRow:
        return self.curves.at(float(threshold))

    def score(self, place: int) -> Fraction:
        """The score in this row of the curves, as its shortest decimal."""
        return Fraction(str(self.curves.thresholds[place]))

    @cached_property
    def thresholds(self) -> dict[Fraction, ThresholdRow]:
        """Short thresholds from the highest down, each flagging more cases. The last flags all."""
        rows = len(self.curves)
        places = range(rows) if rows <= _MOST_THRESHOLDS else self.curves.spread(_MOST_THRESHOLDS)
        scores = [self.score(place) for place in places[1:]]
        found: dict[ThresholdRow, Fraction] = {}
        for score, below in zip(scores, [*scores[1:], scores[-1] - 1], strict=True):
            for decimals in range(PLACES + 1):
                threshold = Fraction(floor(score * 10**decimals), 10**decimals)
                if threshold > below:
                    break
            found.setdefault(self.at(threshold), threshold)
        return {threshold: row for row, threshold in found.items()}

    @cached_property
    def inner_thresholds(self) -> list[Fraction]:
        """The thresholds that leave some cases unflagged."""
        return list(self.thresholds)[:-1]

    @cached_property
    def full_thresholds(self) -> list[Fraction]:
        """The thresholds whose confusion matrix has no empty cell."""
        rows = self.thresholds.items()
        return [threshold for threshold, row in rows if min(row.tp, row.fp, row.fn, row.tn)]

    def score_of(self, rank: int, *, positive: bool) -> Fraction:
        """The score of one case of a class, whose cases are counted from 0 at the highest score."""
        return self.score(bisect_right(self.curves.tp if positive else self.curves.fp, rank))


def data_set(
    curves: ScoreCurves,
    file: str,
    label: str,
    score: str,
    weight: str,
    positive: str,
    negative: str,
) -> DataSet:
    scores = curves.thresholds[1:]
    if curves.scale != 1:
        raise DrillError(
            "problems count whole cases, so their data cannot have fractional weights."
        )
    if max(abs(float(scores[0])), abs(float(scores[-1]))) >= _LARGEST_SCORE:
        raise DrillError(
            f"a score of {_LARGEST_SCORE:,} or more is too long to print in a problem. Divide the "
            "scores by a power of ten."
        )
    digest = sha256()
    for column in (scores + 0.0, curves.tp, curves.fp):  # adding 0.0 turns -0.0 into 0.0
        digest.update(column.astype("<f8").tobytes())
    is_rounded = bool((np.round(scores, PLACES) != scores).any())
    names = file, label, score, weight, positive, negative
    data = DataSet(curves, DataOrigin(*names, digest.hexdigest()[:16], is_rounded))
    if len(scores) == 1:
        raise DrillError(
            f"every score in {data.origin.name} is the same, so no threshold splits them."
        )
    if not data.inner_thresholds:
        raise DrillError(
            f"the scores in {data.origin.name} differ only after {PLACES} decimals, which is as "
            "many as a problem prints. Multiply them by a power of ten."
        )
    return data
