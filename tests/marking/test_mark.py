"""The order of the marking rules, follow-through and exam marking.

Unless a test says otherwise, prevalence is 0.04, TPR 0.75 and FPR 0.10. So 0.03 of the cases are
hits, 0.126 are flagged, the precision is 5/21 and F1 is 30/83.
"""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typed_answers import WRITTEN, one_value, pinned, rates

from drill.errors import DrillError
from drill.marking.mark import mark
from drill.problems.key.marking_rules import Reason


def sit(problem, strict=False, **answers):
    """The verdict on the last of these answers, each marked in the light of those before it."""
    verdicts = {}
    for part_id, typed in answers.items():
        verdicts[part_id] = mark(problem, part_id, typed, verdicts, strict=strict)
    return verdicts[part_id]


def test_an_unreadable_answer_is_never_wrong_and_carries_nothing():
    verdict = sit(rates(), strict=True, precision="about a quarter")
    assert (verdict.status, verdict.read_as, verdict.value) == ("retry", "", None)


def test_the_key_comes_before_a_mistake_that_rounds_alike():
    # Precision is 0.5 * 0.8 / (0.4 + 0.5 * 0.2001) = 0.79992, and 0.800 is also the recall.
    assert sit(rates("0.5", "0.8", "0.2001"), precision="0.800").status == "right"


def test_a_mistake_comes_before_being_within_a_ten_thousandth():
    # The key is 0.025 / 0.50075 = 0.049925, so the recall, 0.05, is 0.000075 from it.
    verdict = sit(rates("0.5", "0.05", "0.9515"), precision="0.05")
    assert (verdict.status, verdict.mistakes) == ("wrong", ("recall-as-precision",))


def test_rounded_steps_that_stray_over_one_percent_are_not_accepted():
    # 0.00255 / 0.0035475 = 0.7188, but 0.0026 / 0.0036 = 0.7222 is within 1%.
    assert sit(rates("0.005", "0.51", "0.001"), precision="0.7222").status == "right"
    # 0.00015 / 0.0101485 = 0.0148, and 0.0002 / 0.0102 = 0.0196 is not.
    assert sit(rates("0.0003", "0.5", "0.01"), precision="0.0196").status == "wrong"


@pytest.mark.parametrize("typed", ["0.2308", "0.23077", "3/13"])
def test_a_mistake_comes_before_follow_through(typed):
    verdict = sit(rates(), flag_rate="0.13", precision=typed)  # 0.03 / 0.13
    assert (verdict.status, verdict.mistakes) == ("wrong", ("fpr-over-all-cases",))


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("typed", ["0.2143", "0.214", "0.2142", "3/14", "21.43%"])
def test_an_answer_that_follows_from_a_wrong_one_earns_the_mark(typed, strict):
    verdict = sit(rates(), strict, flag_rate="0.14", precision=typed)  # 0.03 / 0.14 = 0.214285...
    assert (verdict.status, verdict.earns_credit) == ("follows", True)


def test_the_right_answer_is_right_after_a_wrong_one():
    assert sit(rates(), flag_rate="0.14", precision="0.2381").status == "right"


@pytest.mark.parametrize("earlier", ["0.126", "0.15", "abc", "undefined"])
def test_nothing_follows_from_another_earlier_answer(earlier):
    assert sit(rates(), flag_rate=earlier, precision="0.2143").status == "wrong"


def test_a_followed_answer_needs_as_many_digits_as_the_key():
    assert not sit(rates(), flag_rate="0.14", precision="0.21").earns_credit


def test_follow_through_runs_down_a_chain():
    # F1 = 2 * 0.2 * 0.75 / 0.95
    assert sit(rates(), flag_rate="0.15", precision="0.2", f1="0.3158").status == "follows"


def test_follow_through_passes_over_a_part_left_blank():
    assert sit(rates(), flag_rate="0.15", precision="", f1="0.3158").status == "follows"


def test_follow_through_comes_before_early_rounding():
    problem = rates("0.02", "0.8", "0.04")  # 0.016 / 0.055 = 0.2909
    assert sit(problem, precision="0.2909").status == "retry"
    assert sit(problem, strict=True, flag_rate="0.055", precision="0.2909").status == "follows"


def test_nothing_follows_from_an_impossible_rate():
    assert sit(rates(), strict=True, flag_rate="3", precision="0.01").status == "wrong"


def test_nothing_follows_from_a_later_part():
    assert sit(rates(), precision="0.2", flag_rate="0.15").status == "wrong"


def test_a_misread_given_is_not_followed():
    # With the point's FPR of 0.2, the precision would be 0.03 / 0.222.
    assert sit(rates(), roc_point="(0.2, 0.75)", precision="0.1351").status == "wrong"


@pytest.mark.parametrize(
    ("typed", "reason", "why"),
    [
        ("0.3", Reason.TOO_FEW_DIGITS, "too few digits"),
        ("0.2909", Reason.ROUNDED_EARLY, "rounded too early"),
        ("28.99", Reason.NO_PERCENT_SIGN, "without its % sign"),
        ("7", Reason.IMPOSSIBLE, "between"),
        ("0.5", Reason.NO_DIAGNOSIS, "not the answer"),
    ],
)
def test_an_exam_says_why_an_answer_failed_and_asks_for_no_other(typed, reason, why):
    problem = rates("0.02", "0.8", "0.04")  # 0.289855...
    verdict = sit(problem, strict=True, precision=typed)
    assert (verdict.status, verdict.mistakes, verdict.reason) == ("wrong", (), reason)
    assert why in verdict.feedback
    assert not re.search(r"\b(add|give|keep|round|type)\b", verdict.feedback.lower())
    assert sit(problem, precision=typed).reason == reason


def test_a_written_part_is_left_to_its_rubric():
    with pytest.raises(DrillError, match="rubric"):
        mark(pinned(WRITTEN, a=1), "advice", "Use recall.")


@given(st.integers(1, 400), st.integers(1, 400))
def test_a_calculator_display_is_right_and_three_units_off_is_not(hits, misses):
    problem, value = one_value("rate", hits, hits + misses), hits / (hits + misses)
    for typed in (f"{value:.4f}", f"{value:.9f}", f"{100 * value:.2f}%", f"{hits}/{hits + misses}"):
        assert mark(problem, "x", typed).status == "right"
    for typed in (f"{value + 0.0003:.4f}", f"{value - 0.0003:.4f}"):
        if not typed.endswith("0"):  # which may be the value to three digits
            assert mark(problem, "x", typed, strict=True).status == "wrong"
