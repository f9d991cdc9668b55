import csv
import json
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

import drill
from drill.solver.rounding import show

LABELS, SCORES = [1, 0, 1, 0], [0.9, 0.7, 0.6, 0.2]
kinds = st.sampled_from(
    [
        st.integers(0, 9),
        st.integers(0, 10**12),
        st.integers(0, 999).map(lambda cents: cents / 100),
        st.floats(1e-6, 1e6) | st.just(0.0),
    ]
)
cases = kinds.flatmap(
    lambda weight: st.lists(st.tuples(st.booleans(), st.integers(0, 9), weight), max_size=25)
).map(lambda rows: [*rows, (True, 4, 1), (False, 5, 2)])


@pytest.fixture
def read(tmp_path):
    def read(*weights, separator=",", scores=SCORES):
        rows = [("label", "score", "w"), *zip(LABELS, scores, weights, strict=True)]
        with (tmp_path / "s.csv").open("w", newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
        return drill.read_curves(tmp_path / "s.csv", weight="w")

    return read


@given(cases)
@settings(max_examples=80)
def test_weighted_curves_agree_with_scikit_learn(rows):
    labels, scores, weights = zip(*rows, strict=True)
    curves = drill.curves(labels, scores, weights=weights)
    fpr, tpr, cuts = metrics.roc_curve(
        labels, scores, sample_weight=weights, drop_intermediate=False
    )
    assert [row.threshold for row in curves.points[1:]] == list(cuts[1:])
    assert [float(row.tpr) for row in curves.points] == pytest.approx(tpr)
    assert [float(row.fpr) for row in curves.points] == pytest.approx(fpr)
    for own, theirs in (
        (curves.auc, metrics.roc_auc_score),
        (curves.average_precision, metrics.average_precision_score),
    ):
        assert float(own) == pytest.approx(theirs(labels, scores, sample_weight=weights))


@given(cases)
@settings(max_examples=60)
def test_weighted_areas_and_costs_are_exact(rows):
    curves = drill.curves(*list(zip(*rows, strict=True))[:2], weights=[w for _, _, w in rows])
    yes, no = ([(s, Fraction(str(w))) for y, s, w in rows if y == c] for c in (True, False))
    wins = sum(v * w * Fraction((s > t) + (s >= t), 2) for s, v in yes for t, w in no)
    assert curves.positives == sum(w for _, w in yes)
    assert curves.auc == wins / curves.positives / sum(w for _, w in no)
    costs = [
        3 * sum(w for s, w in yes if s < cut) + 2 * sum(w for s, w in no if s >= cut)
        for cut in range(11)
    ]
    assert curves.cheapest(fp_cost=2, fn_cost=3).cost == min(costs)


def test_many_long_weights_give_twenty_right_decimals_and_a_report():
    random = np.random.default_rng(1)
    labels, weights = random.random(900) < 0.4, random.random(900)
    curves = drill.curves(labels, random.normal(labels), weights=weights)
    exact = curves.scored.curves.exact_average_precision
    assert exact != curves.average_precision
    assert show(curves.average_precision, 20) == show(exact, 20)
    assert show(exact) in curves.with_costs(1, 2).render("html")


@pytest.mark.parametrize(
    ("weights", "positives"),
    [
        (np.array([0.1, 1, 0.2, 1], np.float32), Fraction(3, 10)),
        ([Fraction(1, 3), 1, Fraction(1, 7), 0.5], Fraction(10, 21)),
        (np.array([200, 1, 200, 1], np.uint8), 400),
    ],
)
def test_weights_of_any_type_count_as_written(weights, positives):
    assert drill.curves(LABELS, SCORES, weights=weights).positives == positives


def test_the_scores_show_what_a_mark_in_a_count_means(read):
    assert read("1,200", 1, 3, 1).positives == 1203
    assert read("1.200", 1, 3, 1, separator="\t", scores=["0,9", "0,7", "0,6", 0]).positives == 1203


@pytest.mark.parametrize(
    ("weight", "cause"),
    [(-1, "negative"), (None, "missing|not a finite"), (1e16, "over"), (1e-60, "under")],
)
def test_a_bad_weight_is_refused_by_its_place(read, weight, cause):
    with pytest.raises(drill.DrillError, match=f"line 4: the weight .*({cause})"):
        read(1, 2, weight, 4)
    with pytest.raises(drill.DrillError, match=rf"weights\[2\]: .*({cause})"):
        drill.curves(LABELS, SCORES, weights=[1, 2, weight, 4])


def test_a_class_that_weighs_nothing_is_refused(read):
    with pytest.raises(drill.DrillError, match='every case of "0" has a weight of 0'):
        read(1, 0, 2, 0)


def test_fractional_counts_reach_every_output(read, tmp_path):
    curves = read(0.1, 1.5, 0.2, 2).with_costs(1, 30)
    assert re.search(r"0\.6 +0\.3 +1\.5 +0\.0 +2\.0 +1\.0000 +0\.4286 +0\.1667", curves.render())
    data = json.loads(curves.render("json"))
    assert (data["weight"], data["positives"], data["cheapest"]["cost"]) == ("w", 0.3, 1.5)
    curves.write(tmp_path / "out.csv")
    assert "0.6,0.3,1.5,0.0,2.0,1.0," in (tmp_path / "out.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "weights", [[1e-7 / 3, 0.7, 1 / 7, 2], [Fraction(1, 3), 1, Fraction(31, 3), 1]]
)
def test_the_working_is_true_as_printed(weights):
    text = drill.curves(LABELS, SCORES, weights=weights).render("md")
    found = re.findall(r"\\frac\{([\d.]+)\}\{([\d.]+)\}[^\d$]*([\d.]+)", text)
    assert len(found) == 4
    assert all(show(Fraction(top) / Fraction(bottom)) == value for top, bottom, value in found)
