"""What one wrong answer implies about other steps, as follow-through shows it."""

import pytest
from small_families import asking, problem_with


def status(x, y, *, a, style="number", **steps):
    """The verdict on the answer `y` after the wrong answer `x`. Each is (formula, typed)."""
    problem = problem_with(asking("x", "y", style=style, **steps, x=x[0], y=y[0]), a=a)
    return problem.mark("y", y[1], earlier={"x": x[1]}).status


@pytest.mark.parametrize(
    ("other", "typed", "expected"),
    [
        ("a * 3 / 10", "0.91", "follows"),  # the same as x, so 0.7 + 0.21
        ("1 - a * 3 / 10", "0.51", "follows"),  # 1 - x, so 0.3 + 0.21
        ("0.6", "0.91", "wrong"),  # equal to x only because a is 2
    ],
)
def test_a_step_that_always_equals_an_answer_or_its_complement_follows_it(other, typed, expected):
    assert status(("0.3 * a", "0.7"), ("other + 0.21", typed), a=2, other=other) == expected


@pytest.mark.parametrize(
    ("formula", "typed"),
    [
        ("s + 4", "7.25"),
        ("4 + s", "7.25"),
        ("s - 4", "-0.75"),
        ("10 - s", "6.75"),
        ("s * 4", "13"),
        ("4 * s", "13"),
        ("s / 4", "0.8125"),
        ("(s + 1) * 2", "8.5"),
        ("2 * (s + 1)", "8.5"),
    ],
)
def test_a_wrong_answer_is_traced_back_to_the_step_that_would_cause_it(formula, typed):
    # Each answer comes from an s of 3.25 in place of 6.
    assert status((formula, typed), ("7 * s", "22.75"), a=2, s="3 * a") == "follows"


@pytest.mark.parametrize(("x", "y"), [("1", "84"), ("4", "21")])  # from an s of 12, or of 3
def test_a_wrong_answer_is_not_traced_back_to_a_divisor(x, y):
    assert status(("12 / s", x), ("7 * s", y), a=2, s="3 * a") == "wrong"


@pytest.mark.parametrize(("x", "expected"), [("0.8", "follows"), ("0.2", "wrong")])
def test_a_wrong_answer_is_not_traced_back_to_an_impossible_rate(x, expected):
    # The cause would be an s of 0.3, or of -0.3.
    assert status(("s + 0.5", x), ("s * s", "0.09"), a=4, style="rate", s="a / 10") == expected


@pytest.mark.parametrize(("y", "expected"), [("7/11", "follows"), ("6.9/11", "wrong")])
def test_a_rate_is_traced_back_to_the_nearest_whole_count(y, expected):
    settings = asking("x", "y", hits="3 * a", x="hits / 3000", y="hits / 11")
    problem = problem_with(settings.replace('hits.style = "number"', 'hits.style = "count"'), a=3)
    assert problem.mark("y", y, earlier={"x": "0.0023"}).status == expected  # 6.9 of 3,000
