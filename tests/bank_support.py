"""A family's problems as JSON gives them, in plain fractions."""

from fractions import Fraction
from functools import cache
from types import SimpleNamespace

import pytest

import drill
from drill.folders import BANK

# A part that is answered in words or by a statement, and so has no value to work out.
WORDS = object()


def read(value):
    if isinstance(value, list):
        return [read(cell) for cell in value]
    try:
        return Fraction(value)
    except (TypeError, ValueError):
        return value


def answer(part):
    """The key, with a choice among statements given as its text."""
    texts = {option["letter"]: option["text"] for option in part.get("options", ())}
    return texts[part["exact"]] if str(part["exact"]) in texts else read(part["exact"])


@cache
def drawn(family, seed, **pins):
    return drill.problem(family, seed=seed, **pins).sheet.data()["problems"][0]


def givens_of(problem):
    return {name: read(value) for name, value in problem["givens"].items()}


def problems(family):
    for seed in range(30):
        problem = drawn(family, seed)
        yield problem, SimpleNamespace(**givens_of(problem))


def families_of(topic):
    return {path.stem for path in (BANK / topic).glob("*.md")}


def assert_keys_are(problem, expected):
    """Compare each part with its expected value.

    A float is compared to 12 decimals. A tuple holds phrases, and the right option has to be the
    only one that uses any of them.
    """
    for part in problem["parts"]:
        value, where = expected[part["id"]], (part["id"], problem["question"])
        if value is WORDS:
            assert part["kind"] in ("choice", "written"), where
        elif isinstance(value, tuple):
            right = [o["letter"] for o in part["options"] if any(w in o["text"] for w in value)]
            assert right == [part["exact"]], where
        elif isinstance(value, float):
            assert float(answer(part)) == pytest.approx(value, abs=1e-12), where
        else:
            assert answer(part) == value, where


def assert_variants_follow(family, checks, *, with_problem=False):
    """Compare every variant's keys with what its function in `checks` makes of the givens."""
    for problem, givens in problems(family):
        first = [problem] if with_problem else []
        assert_keys_are(problem, checks[problem["variant"]](*first, **vars(givens)))
    assert {problem["variant"] for problem, _ in problems(family)} == checks.keys()


def assert_keys_follow(check):
    """Compare every part of the family that `check` is named for with what it works out."""
    for problem, givens in problems(check.__name__.replace("_", "-")):
        assert_keys_are(problem, check(problem, givens))
