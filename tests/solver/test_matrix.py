from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics
from sympy import Rational, sqrt
from textbook_matrix import NAMES, textbook

import drill
from drill.errors import ImpossibleError, UndeterminedError
from drill.solver.matrix import matrices
from drill.solver.numbers import exact
from drill.solver.rounding import show

SMALL = [textbook(*cells) for cells in product(range(7), repeat=4) if any(cells)]


@given(st.tuples(*[st.integers(1, 60)] * 4))
@settings(max_examples=40)
def test_every_quantity_matches_scikit_learn(cells):
    tp, fp, fn, tn = cells
    truth = [1] * tp + [0] * fp + [1] * fn + [0] * tn
    flags = [1] * (tp + fp) + [0] * (fn + tn)
    positive, negative = metrics.class_likelihood_ratios(truth, flags)
    expected = {
        "tpr": metrics.recall_score(truth, flags),
        "precision": metrics.precision_score(truth, flags),
        "npv": metrics.precision_score(truth, flags, pos_label=0),
        "f1": metrics.f1_score(truth, flags),
        "accuracy": metrics.accuracy_score(truth, flags),
        "balanced_accuracy": metrics.balanced_accuracy_score(truth, flags),
        "youden": metrics.balanced_accuracy_score(truth, flags, adjusted=True),
        "kappa": metrics.cohen_kappa_score(truth, flags),
        "mcc": metrics.matthews_corrcoef(truth, flags),
        "lift": metrics.precision_score(truth, flags) * len(truth) / sum(truth),
        "lr_pos": positive,
        "lr_neg": negative,
    }
    solved = matrices({"tp": tp, "fp": fp, "fn": fn, "tn": tn}).determined()
    assert {name: float(solved[name]) for name in expected} == pytest.approx(expected, abs=1e-12)


@given(st.sampled_from(SMALL), st.lists(st.sampled_from(NAMES), max_size=4, unique=True))
@settings(max_examples=300)
def test_what_is_called_determined_holds_in_every_small_matrix_with_those_givens(matrix, names):
    givens = {name: matrix[name] for name in names if matrix[name] is not None}
    alike = [other for other in SMALL if all(other[name] == givens[name] for name in givens)]
    solved = matrices(givens)
    for name in filter(solved.determines, NAMES):
        assert all(other[name] in (None, solved.value(name)) for other in alike)


@given(
    st.tuples(*[st.integers(1, 9)] * 4), st.lists(st.sampled_from(NAMES), max_size=4, unique=True)
)
@settings(max_examples=60)
def test_what_is_called_undetermined_moves_along_the_null_space(cells, names):
    from sympy import Matrix, symbols

    x = symbols("tp fp fn tn")
    tp, fp, fn, tn = x
    n, p, q, flagged = sum(x), tp + fn, fp + tn, tp + fp
    forms = [tp, fp, fn, tn, n, p, q, flagged, p / n, tp / p, fp / q, tn / q, fn / p, tp / flagged]
    forms += [tn / (tn + fn), fp / flagged, (tp + tn) / n, (fp + fn) / n, 2 * tp / (p + flagged)]
    slopes = Matrix([*forms, flagged / n]).jacobian(x).subs(zip(x, cells, strict=True))
    rows = [NAMES.index(name) for name in names]
    solved = matrices({name: textbook(*cells)[name] for name in names})
    for row, name in enumerate(NAMES):
        assert solved.determines(name) == (slopes[[*rows, row], :].rank() == slopes[rows, :].rank())


@pytest.mark.parametrize(
    ("name", "givens", "value"),
    [
        ("precision", {"prevalence": "0.04", "tpr": "0.75", "fpr": "10%"}, Rational(5, 21)),
        ("PPV", {"pr_baseline": 0.04, "recall": 0.75, "specificity": 0.9}, Rational(5, 21)),
        ("tn", {"n": "20,000", "positives": 100, "fpr": "0,05"}, 18905),
        ("youden", {"tpr": 0.8, "fpr": 0.04}, Rational(19, 25)),
        ("lr_pos", {"precision": "1/2", "prevalence": "1/10"}, 9),
        ("kappa", {"tpr": 0.3, "fpr": 0.3}, 0),
        ("mcc", {"tp": 1, "fp": 2, "fn": 3, "tn": 1}, -5 / sqrt(144)),
        ("mcc", {"tp": 2, "fp": 1, "fn": 0, "tn": 1}, sqrt(3) / 3),
        ("fn", {"n": 10, "tp": 4, "tn": 6}, 0),  # only because no cell is negative
        ("precision", {"tp": 0, "fp": 0}, None),
    ],
)
def test_a_quantity_follows_from_any_sufficient_givens(name, givens, value):
    assert drill.solve(name, **givens) == value


def test_an_roc_point_alone_does_not_fix_precision():
    with pytest.raises(UndeterminedError, match=r"cannot be determined.*settled by prevalence"):
        drill.solve("precision", tpr=0.8, fpr=0.04)


@pytest.mark.parametrize(
    ("givens", "message"),
    [
        ({"tpr": 1.2}, "tpr=1.2 is impossible"),
        ({"tp": -1}, "tp=-1 is impossible"),
        ({"tp": 2.5}, "tp=2.5 is impossible"),
        ({"n": 0}, "at least one case"),
        ({"fpr": 0.1, "tp": 30, "positives": 12}, "^tp=30 and positives=12 contradict"),
        ({"tpr": 0.8, "fnr": 0.3}, "tpr=0.8 and fnr=0.3 contradict"),
        ({"tpr": 0.8, "recall": 0.7}, "one quantity"),
        ({"precision": 0.5, "flagged": 0}, "contradict"),
        ({"prevalence": 0.5, "tpr": 0.9, "precision": 0.1}, "contradict"),
        ({"n": 100, "prevalence": 0.015}, "would make positives 1.5"),
        ({"n": 10, "tpr": "333/1000"}, "no matrix fits"),
    ],
)
def test_impossible_givens_are_refused_by_name(givens, message):
    with pytest.raises(ImpossibleError, match=message):
        drill.solve("accuracy", **givens)


@pytest.mark.parametrize(
    "bad", ["abc", "", "1/0", "nan", float("inf"), None, True, "1e999", 10**5000], ids=range(9)
)
def test_what_is_not_a_number_is_refused(bad):
    with pytest.raises(drill.DrillError):
        exact(bad)


@pytest.mark.parametrize(
    ("top", "bottom", "text"),
    [
        (5, 32, "0.1563"),
        (3, 160, "0.0188"),
        (14, 64, "0.2188"),
        (-5, 32, "-0.1563"),
        (1, 1, "1.0000"),
    ],
)
def test_an_exact_half_rounds_up(top, bottom, text):
    assert show(Rational(top, bottom)) == text
