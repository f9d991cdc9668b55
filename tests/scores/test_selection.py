from itertools import pairwise

import numpy as np
import pytest
from sklearn import metrics

from drill.scores import plot_rows, read_arrays, table_rows


@pytest.fixture(params=[0.01, 0.5])
def cases(request):
    random = np.random.default_rng(1)
    labels = random.random(20_000) < request.param
    scores = random.normal(1.5 * labels)
    scores[abs(scores) < 0.5] = 0  # One long jump over tied scores.
    return labels, scores


def test_a_short_curve_is_shown_whole():
    curves = read_arrays([1, 0, 1], [3, 2, 1]).curves
    for rows in (table_rows(curves), plot_rows(curves)):
        assert [row.threshold for row in rows] == [None, 3, 2, 1]


def test_a_long_table_keeps_both_ends_and_the_rows_asked_for(cases):
    curves = read_arrays(*cases).curves
    rows = table_rows(curves, include=[curves.at(0.5)])
    assert 12 < len(rows) <= 22
    assert (rows[0].flagged, rows[-1].flagged) == (0, 20_000)
    assert (cases[1] >= 0.5).sum() in [row.flagged for row in rows]
    assert all(above.flagged < below.flagged for above, below in pairwise(rows))


def test_thinned_points_keep_both_areas_and_the_jump_over_ties(cases):
    rows = plot_rows(read_arrays(*cases).curves)
    assert len(rows) <= 400
    auc = sum((b.fpr - a.fpr) * (a.tpr + b.tpr) / 2 for a, b in pairwise(rows))
    steps = sum((b.tpr - a.tpr) * b.precision for a, b in pairwise(rows))
    assert float(auc) == pytest.approx(metrics.roc_auc_score(*cases), abs=0.001)
    assert float(steps) == pytest.approx(metrics.average_precision_score(*cases), abs=0.005)
    assert (cases[1] == 0).sum() in [b.flagged - a.flagged for a, b in pairwise(rows)]
