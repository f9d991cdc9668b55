"""A family's problems as JSON gives them, in plain fractions."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

import drill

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


def problems(family):
    for seed in range(30):
        problem = drill.problem(family, seed=seed).sheet.data()["problems"][0]
        yield problem, SimpleNamespace(**{k: read(v) for k, v in problem["givens"].items()})


def assert_keys_follow(check):
    """Compare every part of the family that `check` is named for with what it works out."""
    for problem, givens in problems(check.__name__.replace("_", "-")):
        expected = check(problem, givens)
        for part in problem["parts"]:
            value = expected[part["id"]]
            if value is WORDS:
                assert part["kind"] in ("choice", "written")
            elif isinstance(value, float):
                assert float(answer(part)) == pytest.approx(value, abs=1e-12)
            else:
                assert answer(part) == value, problem["question"]
