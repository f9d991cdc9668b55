from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational

from drill.errors import DrillError
from drill.formula.functions import FUNCTIONS
from drill.formula.parser import parse
from drill.formula.random_functions import RANDOM
from drill.formula.random_stream import Stream
from drill.formula.tree import ValuesWithStream
from drill.problems.family.display import as_data

VALUES = {
    "x": Rational(3, 4),
    "c": tuple(map(Rational, (3, 1, 2, 3))),
    "nothing": None,
    "word": "up",
    "none": (),
}
EVERY_FUNCTION = FUNCTIONS | RANDOM


def value(text, seed=0):
    return as_data(parse(text, EVERY_FUNCTION).run(ValuesWithStream(VALUES, Stream(seed))))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 + 0.2", "3/10"),
        ("-2^2 * x", "-3"),
        ("1 / (x - 0.75) + 1", None),
        ("sqrt(9/16)", "3/4"),
        ("round(sqrt(2), 10)", "1767766953/1250000000"),
        ("round(ln(exp(2)), 12)", "2"),
        ("round(5/32, 4)", "1563/10000"),
        ("0 < x <= 0.75 and word != 'down'", True),
        ("c / total(c)", ["1/3", "1/9", "2/9", "1/3"]),
        ("c if c > 2 else 0", ["3", "0", "0", "3"]),
        ("running_total(c) - previous(c)", ["3", "1", "5", "7"]),
        ("sort(['a', 'b', 'c', 'd'], c)", ["a", "d", "c", "b"]),
        ("count_at_least(c, distinct(c))", ["2", "3", "4"]),
        ("best(c, -c)", "1"),
        ("best(c, c)", None),
        ("at(c, c < 3)", "1"),
        ("hull([0.2, 0.5], [0.6, 0.6], [0.1, 0.6])", ["3/10", "4/5"]),
        ("solve_scores('fp', [1, 0, 0], [0.9, 0.5, 0.1], 0.5)", "1"),
    ],
)
def test_a_formula_has_its_exact_value(text, expected):
    assert value(text) == expected


def test_random_functions_cover_their_range_and_no_more():
    def seen(text):
        return {value(text, seed) for seed in range(200)}

    assert seen("between(0.11, 0.4, 0.1)") == {"1/5", "3/10", "2/5"}
    assert seen("from_to(1, 6, 2)") == {"1", "3", "5"}
    assert seen("share(20, 0.5, 0.7, 0.02) * 20") == {"10", "12", "14"}
    assert seen("gap(sample(3, 1, 3, 1))") == {"1"}


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "x.p",
        "c[0]",
        "[k for k in c]",
        "lambda: 1",
        "9**9**9",
        "exp(1000)",
        "'a' * 9",
        "1" + "+1" * 300,
        "-" * 100 + "1",
        "repeat(repeat(1, 200), 200)",
        "c + [1, 2]",
    ],
)
def test_code_and_runaway_sums_are_refused(text):
    with pytest.raises(DrillError):
        value(text)


LEAVES = st.sampled_from(
    [*VALUES, "0", "1", "2", "0.5", "-3", "200", "1e99", "true", "'tpr'", "[1, 0]"]
)
FORMULAS = st.recursive(
    LEAVES,
    lambda inner: st.one_of(
        st.builds(
            "({} {} {})".format,
            inner,
            st.sampled_from([*"+-*/^<", "==", "and", "if x else"]),
            inner,
        ),
        st.builds(
            lambda name, args: f"{name}({', '.join(args)})",
            st.sampled_from(sorted(EVERY_FUNCTION)),
            st.lists(inner, max_size=4),
        ),
    ),
    max_leaves=8,
)


@given(st.one_of(FORMULAS, st.text("0123456789.+-*/^()[],xc' e<=", max_size=20)))
@settings(max_examples=1500)
def test_any_formula_gives_a_plain_value_or_a_drill_error(text):
    with suppress(DrillError):
        formula = parse(text, EVERY_FUNCTION)
        if set(formula.names()) <= VALUES.keys():
            result = formula.run(ValuesWithStream(VALUES, Stream(0)))
            for cell in result if isinstance(result, tuple) else [result]:
                assert cell is None or isinstance(cell, Rational | str | bool)
