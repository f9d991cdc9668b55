from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from drill.solver.rounding import show
from drill.solver.scores import sweep


def curves_of(labels, scores, dtype=float):
    return sweep(np.array(labels, bool), np.array(scores, dtype))


cases = st.lists(
    st.tuples(st.booleans(), st.integers(-3, 3).map(float) | st.floats(-1e9, 1e9)), min_size=2
).filter(lambda pairs: len({label for label, _ in pairs}) == 2)
seeded = settings(derandomize=True, deadline=None, max_examples=80)


@pytest.mark.parametrize("labels", [[1, 0, 1, 0], [1, 1, 0, 0]])
def test_tied_scores_are_one_step_in_either_order(labels):
    curves = curves_of(labels, [0.9, 0.6, 0.6, 0.2])
    assert (curves.auc, curves.average_precision) == (Fraction(7, 8), Fraction(5, 6))


def test_the_first_row_flags_nothing_even_when_the_top_score_is_one():
    curves = curves_of([1, 0, 1, 0, 0], [1, 1, 0.6, 0.4, 0.2])
    first = curves.row(0)
    assert (first.threshold, first.flagged, first.precision) == (None, 0, None)
    assert (curves.auc, curves.prevalence) == (Fraction(3, 4), Fraction(2, 5))


@seeded
@given(cases)
def test_curves_and_areas_agree_with_scikit_learn(pairs):
    labels, scores = zip(*pairs, strict=True)
    curves = curves_of(labels, scores)
    fpr, tpr, thresholds = metrics.roc_curve(labels, scores, drop_intermediate=False)
    rows = curves.rows()
    assert [row.threshold for row in rows[1:]] == list(thresholds[1:])
    assert [float(row.tpr) for row in rows] == pytest.approx(tpr)
    assert [float(row.fpr) for row in rows] == pytest.approx(fpr)
    assert float(curves.auc) == pytest.approx(metrics.roc_auc_score(labels, scores), abs=1e-12)
    assert float(curves.average_precision) == pytest.approx(
        metrics.average_precision_score(labels, scores), abs=1e-12
    )


@seeded
@given(cases, st.integers(-4, 4))
def test_a_threshold_flags_the_scores_that_are_at_least_as_high(pairs, threshold):
    row = curves_of(*zip(*pairs, strict=True)).at(threshold)
    flagged = [label for label, score in pairs if score >= threshold]
    assert (row.tp, row.fp) == (flagged.count(True), flagged.count(False))


@seeded
@given(cases)
def test_a_printed_threshold_flags_what_its_row_says(pairs):
    curves = curves_of(*zip(*pairs, strict=True))
    for row in curves.rows()[1:]:
        printed = float(curves.threshold_text(row))
        assert sum(score >= printed for _, score in pairs) == row.flagged


def test_printed_thresholds_are_short():
    curves = curves_of([1, 0, 1, 0, 1], [1200, 0.987654321, 0.61259999, 0.61251234, -0.0])
    texts = [curves.threshold_text(row) for row in curves.rows()]
    assert texts == [None, "1200", "0.9876", "0.61259", "0.6125", "0"]


def test_a_32_bit_score_counts_as_its_shortest_decimal():
    row = curves_of([1, 0], [0.7, 0.1], np.float32).at(0.7)
    assert (row.threshold, row.tp) == (0.7, 1)


def test_a_long_average_precision_is_right_to_twenty_decimals():
    labels = [place * place % 7 < 2 for place in range(6000)]
    curves = curves_of(labels, range(6000, 0, -1))
    ranks = [rank for rank, label in enumerate(labels, 1) if label]
    exact = sum(Fraction(hits, rank) for hits, rank in enumerate(ranks, 1)) / len(ranks)
    assert not curves.average_precision_is_exact
    assert 0 < exact - curves.average_precision < Fraction(1, 10**27)
    assert show(curves.average_precision, 20) == show(exact, 20)
    assert curves.exact_average_precision == exact


def test_a_long_average_precision_that_is_an_exact_half_rounds_up():
    # Each of 900 scores has 3 positives in 160 cases, so precision is always 0.01875.
    curves = curves_of(([1] * 3 + [0] * 157) * 900, np.repeat(np.arange(900), 160))
    assert not curves.average_precision_is_exact
    assert show(curves.average_precision) == "0.0188"
