from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drill.errors import DrillError
from drill.scores import cheapest, read_arrays, read_costs


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.booleans(), st.integers(0, 8))),
    st.fractions(0, 5, max_denominator=3),
    st.fractions(1, 5, max_denominator=3),
)
def test_the_cheapest_threshold_is_the_best_of_all_tried_one_by_one(pairs, fp, fn):
    pairs = [*pairs, (True, 4), (False, 5)]
    totals = {
        cut: sum(fn if label else fp for label, score in pairs if label != (score >= cut))
        for cut in sorted({99, *(score for _, score in pairs)}, reverse=True)
    }
    least = [None if cut == 99 else cut for cut in totals if totals[cut] == min(totals.values())]
    best = cheapest(read_arrays(*zip(*pairs, strict=True)).curves, read_costs(fp, fn))
    assert [row.threshold for row in (best.row, *best.ties)] == least
    assert (best.cost, best.tie_count) == (min(totals.values()), len(least) - 1)


def test_costs_are_compared_exactly():
    curves = read_arrays([0, 0, 0, 1], [4, 3, 2, 1]).curves
    tied = cheapest(curves, read_costs(0.1, 0.3))
    assert (tied.row.threshold, tied.cost, tied.tie_count) == (None, Fraction(3, 10), 1)
    apart = cheapest(curves, read_costs("0.1", "0.30000000000000000001"))
    assert (apart.row.threshold, apart.tie_count) == (1, 0)


@pytest.mark.parametrize("cost", [-1, "abc", "1,250", float("nan"), "1/0", "1e999999", None, 0])
def test_an_unusable_cost_is_refused(cost):
    with pytest.raises(DrillError, match="cost"):
        read_costs(cost, 0)
