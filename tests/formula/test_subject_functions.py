import pytest
from sympy import Rational

from drill.errors import FormulaError
from drill.formula.parser import parse
from drill.problems.family.display import as_data

# The curve (0, 0), (0.2, 0.6), (0.5, 0.9), (1, 1).
VALUES = {
    "fprs": (Rational(1, 5), Rational(1, 2)),
    "tprs": (Rational(3, 5), Rational(9, 10)),
    "undefined": None,
}


def value(text):
    return as_data(parse(text).run(VALUES))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("segment_starts(tprs)", ["0", "3/5", "9/10"]),
        ("segment_ends(tprs)", ["3/5", "9/10", "1"]),
        ("segment_changes(fprs)", ["1/5", "3/10", "1/2"]),
        ("segment_heights(tprs)", ["3/10", "3/4", "19/20"]),
        ("segment_slopes(fprs, tprs)", ["3", "1", "1/5"]),
        ("segment_slopes([0], [0.5])", [None, "1/2"]),
        ("slopes_before(fprs, tprs)", ["3", "1"]),
        ("slopes_after(fprs, tprs)", ["1", "1/5"]),
        ("trapezoid_area(fprs, tprs)", "19/25"),  # 0.06 + 0.225 + 0.475
        ("trapezoid_area([], [])", "1/2"),
        ("trapezoid_area([0], [1])", "1"),
        ("trapezoid_area(undefined, tprs)", None),
        ("curve_order([0.5, 0.1, 0.2])", ["1/10", "1/5", "1/2"]),
        ("curve_order(['A', 'B', 'C'], [0.5, 0.1, 0.5])", ["B", "A", "C"]),
        ("interpolated_precisions([1, 1/2, 2/3, 1/2])", ["1", "2/3", "2/3", "1/2"]),
        ("thresholds_decrease([0.9, 0.5, 0])", True),
        ("thresholds_decrease([0.9, 0.5, 0.5])", False),
        ("thresholds_decrease([0.5, 0.9])", False),
        ("inner_thresholds([0.9, 0.5, 0.2, 0])", ["1/5", "1/2"]),
        ("inner_thresholds([0.5, 0])", ["0", "1/2"]),
    ],
)
def test_a_function_gives_the_value_worked_by_hand(text, expected):
    assert value(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("segment_changes(0.5)", "needs a column"),
        ("trapezoid_area(fprs, [0.5])", "combines columns"),
        ("curve_order(fprs, [0.5])", "combines columns"),
        ("interpolated_precisions(['A'])", "needs a number"),
    ],
)
def test_the_wrong_kind_of_argument_is_refused(text, cause):
    with pytest.raises(FormulaError, match=cause):
        value(text)
