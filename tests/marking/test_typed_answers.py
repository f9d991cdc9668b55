"""Python's reader and marker, against the table that also tests the web page."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational
from typed_answers import KEYS, TABLE, name_of, problem_for

from drill.marking.mark import mark


@pytest.mark.parametrize("row", TABLE, ids=name_of)
def test_a_typed_answer_gets_its_verdict(row):
    verdict = mark(*problem_for(row.key), row.typed)
    assert verdict.status == ("retry" if row.status == "unread" else row.status)
    assert bool(verdict.read_as) == (row.status != "unread")
    assert verdict.mistakes == row.mistakes
    assert row.says in verdict.feedback


def test_an_exam_changes_only_the_nearly_right_answers():
    in_exam = {"right": "right", "wrong": "wrong", "retry": "wrong", "unread": "retry"}
    got = {name_of(r): mark(*problem_for(r.key), r.typed, strict=True).status for r in TABLE}
    assert got == {name_of(row): in_exam[row.status] for row in TABLE}


@pytest.mark.parametrize(
    ("key", "typed", "read_as"),
    [
        ("5/21", "23.81 %", "0.2381"),
        ("5/21", "0,2400", "0.24"),
        ("5/21", "30/126", "0.2381"),
        ("5/21", "0.23809523809523808", "0.23809523809523808"),
        ("18905", "10⁴", "10000"),
        ("3/13", "9/9+30", "31"),
        ("18905", "18 905", "18905"),
        ("point", "(0,1; 0,75)", "(0.1, 0.75)"),
        ("undefined", "0/0", "undefined"),
        ("B", "(b)", "B"),
    ],
)
def test_the_verdict_echoes_how_the_answer_was_read(key, typed, read_as):
    assert mark(*problem_for(key), typed).read_as == read_as


@pytest.mark.parametrize("answer", [0.2381, 5 / 21, Rational(5, 21)])
def test_a_number_is_marked_as_its_text_is(answer):
    assert mark(*problem_for("5/21"), answer).status == "right"


def test_a_point_may_be_a_pair_of_numbers():
    assert mark(*problem_for("point"), (Rational(1, 10), 0.75)).status == "right"


PIECES = [*"0123456789.,/%-+*^()$ ;:=e", "0.", "00", "sqrt", "ln", "exp", "²", "½", "√", "×", "−"]
PIECES += ["undefined", "0/0", "1e99", "e-99", "999999999", "**", "//", "٣", "\x00", "_", "j", "x"]
PIECES += [*"·'{}", "\\frac", "tp", "fpr", " out of "]


@settings(max_examples=1500)
@given(
    st.sampled_from(sorted(KEYS)),
    st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=20),
    st.booleans(),
)
def test_whatever_is_typed_gets_a_verdict(key, typed, strict):
    verdict = mark(*problem_for(key), typed, strict=strict)
    assert verdict.status in ("right", "wrong", "retry")
    assert verdict.feedback
    assert verdict.read_as or verdict.status == "retry"
    assert not (strict and verdict.read_as and verdict.status == "retry")
