from fractions import Fraction

import numpy as np
import pytest

from drill.errors import DrillError
from drill.scores import read_arrays

SCORES = [0.9, 0.7, 0.6, 0.2]


@pytest.mark.parametrize("container", [list, tuple, np.array, lambda x: np.array(x, object)])
@pytest.mark.parametrize(
    ("pair", "positive"),
    [
        ([1, 0], None),
        ([1.0, -1.0], None),
        ([True, False], None),
        (["Yes", "No"], None),
        ([b"yes", b"no"], None),
        (["Poor", "Good"], "Poor"),
        ([0, 1], 0),
        ([0, 1], False),
        ([True, False], 1),
    ],
)
def test_labels_of_any_kind_give_the_same_area(container, pair, positive):
    scored = read_arrays(container(pair * 2), container(SCORES), positive)
    assert scored.curves.auc == Fraction(3, 4)


def test_the_callers_scores_are_left_in_their_order():
    scores = np.array(SCORES)
    read_arrays([1, 0, 1, 0], scores)
    assert scores.tolist() == SCORES


@pytest.mark.parametrize(
    ("labels", "scores", "cause"),
    [
        ([1, 0], [0.5, np.nan], r"scores\[1\].*not a finite"),
        ([1, 0], [np.inf, 0.5], r"scores\[0\].*not a finite"),
        ([1, 0], [0.5, None], r"scores\[1\]"),
        ([1, 0], [0.5, "high"], r"scores\[1\]"),
        ([1, 0], [1j, 2j], r"scores\[0\]"),
        ([1, 0], [2**53 + 1, 2**53], "cannot be sorted exactly"),
        ([1, 0], np.ma.array([1, 2], mask=[0, 1]), "masked"),
        ([1, 0, 1], [0.5, 0.2], "3 labels and 2 scores"),
        ([1, 0], [[0.1, 0.9], [0.8, 0.2]], r"scores\[:, 1\]"),
        ([1, 0], [[0.1, 0.9], [0.8]], "flat list"),
        ("10", [0.5, 0.2], "not a str"),
        ([], [], "no cases"),
        ([1, 1], [0.5, 0.2], "both classes"),
        ([1, 0, 2], [3, 2, 1], r"labels\[2\].*third label"),
        ([1, 0, np.nan], [3, 2, 1], r"labels\[2\].*missing"),
        (["yes", None, "no"], [3, 2, 1], r"labels\[1\].*missing"),
        (["Good", "Poor"], [2, 1], "positive="),
    ],
)
def test_bad_input_is_refused_with_its_place(labels, scores, cause):
    with pytest.raises(DrillError, match=cause):
        read_arrays(labels, scores)
