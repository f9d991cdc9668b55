"""Which roundings of the steps are right, nearly right or wrong. Every value is worked by hand."""

import pytest
from small_families import asking, problem_with


def outcome(problem, typed):
    verdict = problem.mark("x", typed)
    return verdict.status, verdict.reason


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("0.8571", ("right", None)),  # 6/7
        ("0.8574", ("right", None)),  # 6 * 0.1429
        ("0.858", ("retry", "rounded early")),  # 6 * 0.143
        ("0.84", ("retry", "rounded early")),  # 6 * 0.14
        ("0.6", ("wrong", "no diagnosis")),  # 6 * 0.1
    ],
)
def test_steps_rounded_to_two_or_three_decimals_are_nearly_right(typed, expected):
    assert outcome(problem_with(asking("x", s="1 / a", x="6 * s"), a=7), typed) == expected


def test_pinned_steps_rounded_to_four_decimals_are_right_only_within_one_percent():
    settings = asking("x", s="a", x="73 * s")
    assert outcome(problem_with(settings, a="0.00505"), "0.3723")[0] == "right"  # 0.99% too high
    assert outcome(problem_with(settings, a="0.00344"), "0.2482")[0] == "wrong"  # 1.16% too low


def test_a_step_that_rounds_early_to_a_divisor_of_zero_makes_no_rule():
    problem = problem_with(asking("x", s="a", x="1 / s"), a="0.004")
    assert outcome(problem, "undefined") == ("wrong", "no diagnosis")


@pytest.mark.parametrize(
    ("typed", "reason"), [("25", "percent sign missing"), ("2500%", "impossible value")]
)
def test_a_percent_sign_is_asked_for_only_when_there_is_none(typed, reason):
    problem = problem_with(asking("x", style="rate", x="1 / a"), a=4)
    assert outcome(problem, typed) == ("retry", reason)


def test_the_key_cut_off_at_four_decimals_comes_before_a_mistake():
    settings = asking("x", x="a", more='mistakes.costs-swapped = { x = "0.2187" }')
    assert outcome(problem_with(settings, a="0.21879"), "0.2187") == ("right", None)


@pytest.mark.parametrize("typed", ["12.4", "24.7"])
def test_money_to_three_digits_is_neither_the_key_nor_a_mistake(typed):
    settings = asking("x", style="money", x="a", more='mistakes.costs-swapped = { x = "2 * a" }')
    assert outcome(problem_with(settings, a="12.37"), typed) == ("wrong", "no diagnosis")


def test_the_rules_that_exports_read_have_the_statuses_of_the_manuals_table():
    settings = asking("x", style="rate", x="1 / a", more='mistakes.costs-swapped = { x = "0.9" }')
    statuses = [rule.status for rule in problem_with(settings, a=3).parts[0].rules]
    assert statuses == ["right", "wrong", "right", "retry", "retry", "retry", "retry"]
