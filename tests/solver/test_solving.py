import json
import random
import subprocess
import sys
from fractions import Fraction
from itertools import product
from math import floor

import pytest
from sympy import Rational
from textbook_matrix import NAMES, textbook

import drill
from drill.errors import ImpossibleError, UndeterminedError
from drill.solver.givens import read_givens, region_of
from drill.solver.matrix import matrices
from drill.solver.solving import solution

RATES = NAMES[8:]
BY_SIZE = {
    n: [
        textbook(*cells, n - sum(cells))
        for cells in product(range(n + 1), repeat=3)
        if sum(cells) <= n
    ]
    for n in (5, 7, 10, 13)
}


def decimal(rate, places):
    return (
        None
        if rate is None
        else f"{floor(rate * 10**places + Fraction(1, 2)) / 10**places:.{places}f}"
    )


def test_fractions_are_refused_exactly_when_no_whole_matrix_has_them():
    draw = random.Random(1)
    outcomes = []
    for _ in range(400):
        n = draw.choice(list(BY_SIZE))
        givens = {"n": n}
        for name in draw.sample(NAMES, draw.randint(1, 3)):
            value = draw.choice(BY_SIZE[draw.choice([n, 7])])[name]
            if value is not None:
                givens.setdefault(name, value)
        fits = any(all(m[name] == givens[name] for name in givens) for m in BY_SIZE[n])
        outcomes.append(fits)
        if fits:
            solution(givens)
        else:
            with pytest.raises(ImpossibleError):
                solution(givens)
    assert 100 < sum(outcomes) < 300


def test_rounded_rates_settle_what_all_matrices_that_round_to_them_share():
    draw = random.Random(2)
    rounded = refused = 0
    for _ in range(150):
        n, places = draw.choice([7, 13]), draw.choice([1, 2])
        truth, other = draw.sample(BY_SIZE[n], 2)
        rates = {
            r: decimal(draw.choice([truth] * 4 + [other])[r], places) for r in draw.sample(RATES, 3)
        }
        rates = {name: text for name, text in rates.items() if text}
        alike = [m for m in BY_SIZE[n] if all(decimal(m[r], places) == rates[r] for r in rates)]
        if not alike:
            refused += 1
            with pytest.raises(ImpossibleError):
                solution({"n": n, **rates})
        elif (solved := solution({"n": n, **rates})).rounded:
            rounded += 1
            exact = rates.keys() - {given.name for given in solved.rounded}
            alike = [m for m in alike if all(m[r] == Fraction(rates[r]) for r in exact)]
            for name in NAMES[:8]:
                counts = {m[name] for m in alike}
                assert solved.known.determines(name) == (len(counts) == 1)
            for name in filter(solved.known.determines, NAMES):
                assert all(m[name] in (None, solved.value(name)) for m in alike)
            assert solved.notes()
    assert rounded > 50 and refused > 10


def test_a_billion_cases_are_searched_without_counting_through_them():
    draw = random.Random(3)
    for _ in range(20):
        truth = textbook(*(draw.randrange(10**8, 4 * 10**8) for _ in range(4)))
        givens = {name: truth[name] for name in ["n", *draw.sample(RATES, 2)]}
        found = textbook(*region_of(read_givens(givens)).whole_matrix()[:4])
        assert {name: found[name] for name in givens} == givens
    # 600,000,001 positives and 400,000,001 negatives are the fewest that have these rates.
    with pytest.raises(ImpossibleError):
        solution({"n": 10**9, "tpr": "1/600000001", "fpr": "1/400000001"})
    # Both classes would have a multiple of 3 cases.
    with pytest.raises(ImpossibleError):
        solution({"n": 10**9, "tpr": "1/3", "fpr": "2/3"})


@pytest.mark.parametrize(
    ("name", "givens", "value"),
    [
        ("tp", {"sensitivity": "0.857", "positives": 42}, 36),
        ("tp", {"sensitivity": "85,7 %", "positives": 42}, 36),
        ("tp", {"sensitivity": 36 / 42, "positives": 42}, 36),
        ("tpr", {"sensitivity": 0.857, "positives": 42}, Rational(6, 7)),
        ("positives", {"sensitivity": 0.857, "tp": 36}, 42),
        ("tp", {"tpr": "0.13", "positives": 8}, 1),
        ("tp", {"tpr": "0.86", "positives": 1000}, 860),
        ("tpr", {"tpr": 0.333, "n": 10}, Rational(1, 3)),
        ("fp", {"tpr": 0.857, "positives": 42, "tnr": 0.9, "negatives": 100}, 10),
        ("lr_pos", {"tpr": 0.857, "positives": 42, "fpr": 0.1}, Rational(60, 7)),
        ("fp", {"n": 200, "prevalence": "21%", "tpr": "85.7%", "tnr": "91.1%"}, 14),
        ("fp", {"positives": 42, "tpr": 0.857, "tnr": 0.911, "ppv": 0.735}, 13),
    ],
)
def test_a_rounded_rate_gives_the_only_count_that_rounds_to_it(name, givens, value):
    assert drill.solve(name, **givens) == value


def test_several_counts_that_round_to_a_rate_are_named():
    # 0.8565 and 0.8575 of 4,200 are 3,597.3 and 3,601.5.
    with pytest.raises(UndeterminedError, match=r"Several counts.*tp is from 3598 to 3601"):
        drill.solve("tp", tpr=0.857, positives=4200)


@pytest.mark.parametrize(
    ("givens", "message"),
    [
        (
            {"n": 10, "accuracy": "5/7", "tp": 1},
            "^n=10 and accuracy=5/7 .*no matrix fits",
        ),
        ({"tpr": "0.850", "positives": 42}, "tp 35.7.*No counts round to tpr=0.850"),
        ({"tpr": "857/1000", "positives": 42}, "tp 35.994, so no matrix fits.$"),
        ({"tpr": 0.857, "fnr": 0.14}, "contradict"),
    ],
)
def test_givens_that_no_whole_matrix_has_are_refused(givens, message):
    with pytest.raises(ImpossibleError, match=message):
        solution(givens)


def test_a_problems_values_are_never_read_as_rounded():
    with pytest.raises(ImpossibleError, match=r"tp 35\.994"):
        matrices({"tpr": "0.857", "positives": 42})


def test_json_stays_valid_beside_a_note():
    command = [sys.executable, "-m", "drill", "solve", "recall=0.857", "positives=42", "-f", "json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert json.loads(done.stdout)["tp"] == "36"
    assert "only this count" in done.stderr
