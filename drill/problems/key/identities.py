"""What a family's own formulas say about other steps, once one step is given another value."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from sympy import Rational

from drill.errors import DrillError
from drill.formula.parser import Formula
from drill.formula.values import OPERATORS, Value, Values, round_to
from drill.problems.family.model import Variant
from drill.problems.key.answer_key import could_be_confused, is_numeric
from drill.problems.key.marking_rules import is_possible
from drill.solver.number_style import NumberStyle

_ARITHMETIC = ("+", "-", "*", "/")
_OPPOSITES = {"+": "-", "-": "+", "*": "/", "/": "*"}
_LARGE_PRIME = 1_000_003


def twins(variant: Variant, name: str, value: Value) -> Values:
    """The steps that are always this one or 1 minus it, with the values that they then have."""
    samples = _sample_values(variant)
    found = {}
    for other in variant.steps:
        if other == name or name not in samples:
            continue
        if samples[other] == samples[name]:
            found[other] = value
        elif samples[other] + samples[name] == 1:
            found[other] = OPERATORS["-"](Rational(1), value)
    return found


@lru_cache(maxsize=1024)
def _sample_values(variant: Variant) -> Values:
    """Each name's value when all that is not plain arithmetic is an unrelated, awkward fraction.

    Two formulas that agree on these agree on any numbers. On one problem's tidy numbers they could
    agree by chance.
    """
    samples: Values = {}
    for place, (name, step) in enumerate({**variant.draws, **variant.steps}.items()):
        value = None
        is_plain = all(node.op in (*_ARITHMETIC, "name", "value") for node in step.formula.walk())
        if is_plain and step.uses <= samples.keys():
            with suppress(DrillError):
                value = step.formula.run(samples)
        awkward = Rational(pow(place + 2, 101, _LARGE_PRIME), _LARGE_PRIME)
        samples[name] = value if isinstance(value, Rational) else awkward
    return samples


def causes(variant: Variant, values: Values, name: str) -> Iterator[tuple[str, Value]]:
    """Each step in this step's formula, with the value that would lead to `values[name]`.

    With `fn = positives - tp`, an FN that is 3 too high comes from a TP that is 3 too low.
    """
    formula, result = variant.steps[name].formula, values[name]
    used = [node.value for node in formula.walk() if node.op == "name"]
    for cause in used:
        if used.count(cause) > 1 or cause not in variant.steps:
            continue
        style = variant.name_of(cause).style
        try:
            value = _solve_for(cause, formula, result, values)
            if (
                style is NumberStyle.COUNT
            ):  # a rate to four decimals points at the nearest whole count
                value = round_to(value, 0)
            again = variant.rerun(values, name, {cause: value})
        except DrillError:
            continue
        # The cause may feed the formula a second time, through another step.
        fits = is_numeric(value) and is_numeric(again) and could_be_confused(again, result)
        if fits and is_possible(value, style):
            yield cause, value


def _solve_for(name: str, formula: Formula, result: Value, values: Values) -> Value:
    """Undo the arithmetic around the one use of a name.

    None if there is more than arithmetic, or if the name is in a divisor: a slip in a rate is
    nearly always in what was counted, and not in the total.
    """
    if formula.op == "name":
        return result
    if formula.op not in _ARITHMETIC:
        return None
    left, right = formula.args
    undo = OPERATORS[_OPPOSITES[formula.op]]
    if name in left.names():
        return _solve_for(name, left, undo(result, right.run(values)), values)
    if formula.op == "/":
        return None
    other = left.run(values)
    rest = OPERATORS["-"](other, result) if formula.op == "-" else undo(result, other)
    return _solve_for(name, right, rest, values)
