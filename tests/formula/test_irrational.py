"""Logarithms and the normal distribution, in formulas, working and typed answers."""

import json

import pytest
from sympy import Rational

import drill
from drill.errors import UnreadableError
from drill.formula.parser import parse
from drill.marking.expression import value_of
from drill.marking.spelling import tidy


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("log2(8)", 3),
        ("log2(1/1024)", -10),
        ("log10(0.001)", -3),
        ("log10(1)", 0),
        ("normal_cdf(0)", Rational(1, 2)),
        ("normal_cdf(1.3) + normal_cdf(-1.3)", 1),
        ("normal_quantile(0.5)", 0),
        ("log2(0)", None),
        ("normal_quantile(1)", None),
    ],
)
def test_a_value_is_exact_where_it_can_be(formula, value):
    assert parse(formula).run({}) == value


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("log2(3)", "1.584962500721156181453738943947"),
        (r"\log_{10}(2)", "0.301029995663981195213738894724"),
        ("-0.5log₂(0.25)", "1"),
        ("1/log2(4)", "0.5"),
        ("Φ(1)", "0.841344746068542948585232545632"),
        ("1 - pnorm(-1)", "0.841344746068542948585232545632"),
        ("Φ⁻¹(0.975)", "1.959963984540054235524594430520"),
        (r"\Phi^{-1}(0.025)", "-1.959963984540054235524594430520"),
    ],
)
def test_a_typed_function_has_its_published_value(typed, value):
    assert abs(value_of(tidy(typed)) - Rational(value)) < Rational(1, 10**29)


@pytest.mark.parametrize("typed", ["log(8)", "log28", "log 2(8)", "normal_cdf(1e9)"])
def test_a_logarithm_without_a_clear_base_or_a_huge_deviation_is_refused(typed):
    with pytest.raises(UnreadableError):
        value_of(tidy(typed))


def test_working_prints_the_functions_and_json_gives_decimals(tmp_path):
    path = tmp_path / "mine.md"
    path.write_text(
        '+++\nformat = 1\ntitle = "Area"\n[draw]\nd = [8]\n[steps]\n'
        'area = "normal_cdf(log2(d) - 2)"\n[parts.area]\nask = "Find it."\n+++\n'
        '# Question\nd is {{ d }}.\n# Solution\n{{ work("area") }}\n'
    )
    problem = drill.problem(path, seed=1)
    assert "area = Φ(log2(d) − 2) = Φ(log2(8) − 2) ≈ 0.8413" in problem.render("text")
    (part,) = json.loads(problem.sheet.render("json"))["problems"][0]["parts"]
    assert part["exact"] == "0.841344746068542948585232545632"
