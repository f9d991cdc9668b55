"""Reading the rarer ways to type an answer. The common ones are in typed_answers.py."""

from functools import cache

import pytest
from small_families import asking, problem_with


@cache
def asked(formula, style="number", more=""):
    return problem_with(asking("x", style=style, x=formula, more=more), a=1)


NUMBER, POINT, TABLE = "a", "point(a / 10, a / 4)", "[a, 2 * a, 3 * a]"


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [
        ("1/e", "0.3679"),
        ("e^2", "7.3891"),
        ("0.5 x 0.3", "0.15"),
        ("0.5(0.3)", "0.15"),
        ("0.5⋅0.3", "0.15"),
        ("0.5∙0.3", "0.15"),
        ("3∕4", "0.75"),
        ("–3", "-3"),
        ("—3", "-3"),
        ("03/04", "0.75"),
        ("(6/2)(3)", "9"),
        ("6/(2(3))", "1"),
        ("1 200+1 200 000", "1201200"),
        ("0.0199 = 0.01", "0.0199"),
        (r"3 \div 4", "0.75"),
        (r"75\,\%", "0.75"),
        (r"0{,}75", "0.75"),
        (r"0.75 \text{ percent}", "0.0075"),
        ("0.75".ljust(300), "0.75"),
    ],
    ids=lambda text: ascii(text.strip()),
)
def test_a_number_is_read_as_it_was_meant(typed, read_as):
    assert asked(NUMBER).mark("x", typed).read_as == read_as


@pytest.mark.parametrize(
    ("formula", "typed", "read_as"),
    [
        (POINT, "=(0.3, 0.4)", "(0.3, 0.4)"),
        (POINT, "$(0.3, 0.4)$", "(0.3, 0.4)"),
        (POINT, "3 / 10 2 / 5", "(0.3, 0.4)"),
        (POINT, "the ROC point: 0.3, 0.4", "(0.3, 0.4)"),
        (POINT, "0.3, 0.4".ljust(600), "(0.3, 0.4)"),
        (TABLE, "1 200, 30, 1 170", "1200, 30, 1170"),
    ],
    ids=str.strip,
)
def test_a_point_or_a_table_is_read_as_it_was_meant(formula, typed, read_as):
    assert asked(formula).mark("x", typed).read_as == read_as


def test_a_label_of_two_words_sets_the_order():
    settings = asking("x", first_try="a", last_try="2 * a", x="[first_try, last_try]")
    assert problem_with(settings, a=3).mark("x", "last try = 6, first try = 3").status == "right"


@pytest.mark.parametrize(
    ("formula", "typed", "says"),
    [
        (NUMBER, "6/(1+1)(3)", "parentheses"),
        (NUMBER, "1+(2*(6/(1+1)(3)))", "parentheses"),
        (NUMBER, "1:5", "ratio is ambiguous"),
        (NUMBER, "1 3/3", "cannot be read"),
        (NUMBER, "٣", "cannot be read"),
        (NUMBER, "0.001 = 0", "not equal"),
        (NUMBER, "0.75".ljust(301), "300 characters"),
        (POINT, "0.3, 0.4".ljust(601), "600 characters"),
        (POINT, "0,3,4", "commas are ambiguous"),
        (POINT, "0.1, 0.2 0.3 0.4; 5; 6", "2 numbers. Write them like (0.123, 0.456)"),
        (POINT, "second then first: 0.4, 0.3", "labels"),
        (TABLE, "1, 2, 3, 4", "3 numbers. Write them on one line"),
    ],
    ids=lambda text: ascii(text.strip()),
)
def test_an_unreadable_answer_is_told_why(formula, typed, says):
    verdict = asked(formula).mark("x", typed)
    assert (verdict.status, verdict.reason) == ("retry", "unreadable")
    assert says in verdict.feedback


@pytest.mark.parametrize(
    ("key", "typed", "read_as"),
    [("44.99 * a", "1.500", "1.5"), ("45 * a", "1.500", ""), ("-1.5 * a", "-1.500", "-1.5")],
)
def test_a_dot_is_a_decimal_point_when_the_key_is_under_30_times_as_large(key, typed, read_as):
    assert asked(key, "money").mark("x", typed).read_as == read_as


@pytest.mark.parametrize(("typed", "read_as"), [("12.37", "A"), ("12.4", "")])
def test_an_option_that_is_money_has_to_be_typed_exactly(typed, read_as):
    problem = asked("12.37 * a", "money", 'options = "[12.37, 50]"')
    assert problem.mark("x", typed).read_as == read_as


def test_a_wrong_option_is_given_its_mistake_or_else_no_diagnosis():
    more = 'options = "[1, 2, 3]"\nmistakes.costs-swapped = { x = "2" }'
    named, plain = (asked(NUMBER, more=more).mark("x", letter) for letter in "BC")
    assert (named.status, named.mistakes, named.reason) == ("wrong", ("costs-swapped",), None)
    assert "cost" in named.feedback
    assert (plain.status, plain.mistakes, plain.reason) == ("wrong", (), "no diagnosis")
    assert "not the answer" in plain.feedback


def test_a_number_is_no_answer_to_a_choice_among_statements():
    options = 'options = [{ text = "Yes", right = true }, { text = "No" }]'
    problem = problem_with(asking("x", more=options), a=2)
    assert problem.mark("x", "undefined").reason == "unreadable"
