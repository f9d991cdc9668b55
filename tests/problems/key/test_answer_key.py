"""When numbers are drawn again, and which mistakes a key holds. Every value is worked by hand."""

import pytest
from small_families import asking, problem_with, small_family
from sympy import Rational

import drill


def is_ever_drawn(settings, a, otherwise):
    """Whether a family that draws one of two values ever keeps the first."""
    with small_family(settings, a=f"{otherwise}, {a}, {a}") as path:
        return Rational(a) in (drill.problem(path, seed=seed).givens["a"] for seed in range(4))


def mistake(formula, id="costs-swapped", when="true"):
    return f'mistakes.{id} = {{ x = "{formula}", when = "{when}" }}\n'


@pytest.mark.parametrize(
    ("step", "a", "kept"),
    [
        ("a", "0.00505", True),  # 0.0051 is 0.99% more
        ("a / 1.01", "0.002", True),  # 0.0020 is exactly 1% more
        ("a", "0.00495", False),  # 0.0050 is 1.01% more
        ("a", "0.00344", False),  # 0.0034 is 1.16% less
        ("a", "-0.00495", False),
    ],
)
def test_rounding_the_steps_may_move_an_answer_by_at_most_one_percent(step, a, kept):
    assert is_ever_drawn(asking("x", s=step, x="73 * s"), a, otherwise=101) == kept


def test_one_row_that_rounding_moves_is_enough_to_draw_again():
    assert not is_ever_drawn(asking("x", s="a", x="[a + 1, 73 * s]"), "0.00495", otherwise=1)


def test_a_step_that_rounds_to_a_divisor_of_zero_is_drawn_again():
    assert not is_ever_drawn(asking("x", s="a", x="1 / s"), "0.00004", otherwise=1)


def test_rounding_the_steps_does_not_matter_to_an_amount_that_has_to_be_exact():
    settings = asking("x", style="money", s="a / 30000", x="30000 * s")  # s rounds to 0
    assert is_ever_drawn(settings, "1", otherwise=3)


@pytest.mark.parametrize(
    ("formula", "a", "kept"),
    [
        ("1 / a", "1000", True),
        ("1 / a", "-1000", True),
        ("1 / a", "1001", False),
        ("1 / a", "-1001", False),
        ("a", "0.0009", False),
        ("a", "0", True),
        ("[2 * a + 1, a]", "0.0009", False),
    ],
)
def test_an_answer_under_a_thousandth_is_drawn_again_unless_it_is_zero(formula, a, kept):
    assert is_ever_drawn(asking("x", x=formula), a, otherwise=2) == kept


@pytest.mark.parametrize(
    ("style", "a", "kept"),
    [("money", "12.37", True), ("money", "12.375", False), ("number", "12.375", True)],
)
def test_money_is_drawn_again_until_it_is_in_whole_cents(style, a, kept):
    assert is_ever_drawn(asking("x", style=style, x="a"), a, otherwise=2) == kept


@pytest.mark.parametrize(
    ("key", "too_close", "far_enough"),
    [
        # Under 0.1, they have to differ by one and a half units of the fourth decimal.
        ("0.005", "0.00514", "0.00515"),
        ("0.05", "0.04986", "0.04985"),
        # From there on, by one unit of the third digit and half a unit of the fourth decimal.
        ("0.5", "0.50104", "0.50105"),
        ("5", "5.01004", "5.01005"),
        ("-5", "-5.01004", "-5.01005"),
        # The larger number sets the unit, and 0.995 counts as 1.00.
        ("0.99", "0.995", "0.9949"),
        ("0.995", "0.99", "0.98"),
    ],
)
def test_a_mistake_that_could_pass_for_the_key_is_drawn_again(key, too_close, far_enough):
    kept = [
        is_ever_drawn(asking("x", x="a", more=mistake(wrong)), key, otherwise=70)
        for wrong in (too_close, far_enough)
    ]
    assert kept == [False, True]


@pytest.mark.parametrize(("wrong", "kept"), [("0.3723", False), ("0.3686", False), ("0.38", True)])
def test_a_mistake_may_not_pass_for_the_answer_from_rounded_steps_either(wrong, kept):
    settings = asking("x", s="a", x="73 * s", more=mistake(wrong))
    # 73 * 0.00505 = 0.36865, and 73 * 0.0051 = 0.3723.
    assert is_ever_drawn(settings, "0.00505", otherwise=1) == kept


@pytest.mark.parametrize(
    ("style", "wrong", "kept"),
    [
        ("count", "1001", True),
        ("count", "1000", False),
        ("money", "1000.005", True),  # it prints as $1,000.01
        ("money", "1000.004", False),
    ],
)
def test_an_exact_answer_and_a_mistake_only_have_to_print_differently(style, wrong, kept):
    assert is_ever_drawn(asking("x", style=style, x="a", more=mistake(wrong)), "1000", 2) == kept


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        (asking("x", x="a / 2000"), '"x" is under 0.001'),
        (asking("x", s="a / 700", x="100 * s"), 'rounding the steps moves "x" by over 1%'),
        (asking("x", style="money", x="a / 8"), '"x" is not a whole number of cents'),
        (asking("x", x="[a, a / 0]"), '"x" is undefined'),
        (asking("x", x="a", more=mistake("a")), 'the mistake "costs-swapped" looks right in "x"'),
        (asking("x", x="a", more='[variants.only]\nrequire = "a > 1"'), 'condition "a > 1" fails'),
    ],
    ids=["small", "rounding", "cents", "undefined", "mistake", "condition"],
)
def test_an_author_is_told_why_no_draw_was_kept(settings, reason):
    with small_family(settings, a=1) as path, pytest.raises(drill.DrillError, match=reason):
        drill.problem(path, seed=1)


@pytest.mark.parametrize("formula", ["'high'", "a > 0", "[a, 'high']", "where([a], [a] > 5)"])
def test_an_answer_that_is_not_made_of_numbers_is_refused(formula):
    with pytest.raises(drill.DrillError, match='the answer to "x" is not a number'):
        problem_with(asking("x", x=formula), a=1)


def mistakes_in(problem):
    return {known.id: known.value for known in problem.parts[0].key.mistakes}


@pytest.mark.parametrize(
    "useless",
    [
        mistake("7", when="a > 5"),
        mistake("a / 0"),
        mistake("[7, 8]"),
        mistake("a"),
        'mistakes.costs-swapped = { unused = "7" }\n',
    ],
    ids=["not now", "undefined", "another shape", "the key", "unused step"],
)
def test_a_mistake_that_gives_no_wrong_answer_is_left_out_and_the_next_is_kept(useless):
    settings = asking("x", x="a", unused="a", more=useless + mistake("9", "axes-swapped"))
    assert mistakes_in(problem_with(settings, a=2)) == {"axes-swapped": 9}


def test_a_mistake_in_money_is_rounded_to_the_cent():
    problem = problem_with(asking("x", style="money", x="a", more=mistake("a / 3")), a="12.5")
    assert problem.mark("x", "$4.17").mistakes == ("costs-swapped",)
    assert problem.mark("x", "4.167").mistakes == ()


def test_a_mistake_that_prints_as_a_pinned_key_does_is_left_out():
    more = mistake("0.384") + mistake("0.374", "axes-swapped")  # the key prints as $0.38
    problem = problem_with(asking("x", style="money", x="a", more=more), a="0.375")
    assert mistakes_in(problem) == {"axes-swapped": Rational("0.37")}


def test_a_pinned_answer_that_is_partly_undefined_keeps_its_mistakes():
    problem = problem_with(asking("x", x="point(a, a / 0)", more=mistake("point(a, 0)")), a=2)
    assert problem.mark("x", "(2, 0)").mistakes == ("costs-swapped",)


def test_the_solution_works_out_the_first_mistake():
    assert "13" in problem_with(asking("x", x="a", more=mistake("a + 11")), a=2).solution
