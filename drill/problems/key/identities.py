"""What a family's own formulas say about other steps, once one step is given another value."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from sympy import Rational

from drill.errors import DrillError
from drill.formula.tree import Constant, Formula, Operation, Variable
from drill.formula.values import OPERATORS, Operator, Value, Values, round_to
from drill.problems.family.model import Variant
from drill.problems.key.answer_key import could_be_confused, is_numeric
from drill.problems.key.marking_rules import is_possible
from drill.solver.number_style import NumberStyle
from drill.solver.numbers import Number
from drill.solver.rationals import compare, subtract

_OPPOSITES: dict[Operator, Operator] = {"+": "-", "-": "+", "*": "/", "/": "*"}
_LARGE_PRIME = 1_000_003


def equivalents(variant: Variant, name: str, value: Value) -> Values:
    """The steps that always equal this one or 1 minus it, with the values that they then have."""
    samples = _sample_values(variant)
    if name not in samples:
        return {}
    found: Values = {}
    complement = subtract(Rational(1), samples[name])
    for other in variant.steps:
        if other == name:
            continue
        if compare(samples[other], samples[name]) == 0:
            found[other] = value
        elif compare(samples[other], complement) == 0:
            found[other] = OPERATORS["-"](Rational(1), value)
    return found


@lru_cache(maxsize=1024)
def _sample_values(variant: Variant) -> dict[str, Number]:
    """A test value for each name, to find the steps that are always equal.

    Steps that are plain arithmetic are computed. Every other name gets an arbitrary fraction with a
    large denominator. Two formulas that agree on such values agree on any, while on one problem's
    round numbers they could agree by chance.
    """
    samples: dict[str, Number] = {}
    for place, (name, step) in enumerate({**variant.draws, **variant.steps}.items()):
        value = None
        is_plain = all(
            isinstance(node, Constant | Variable) or node.is_operation(*_OPPOSITES)
            for node in step.formula.walk()
        )
        if is_plain and step.uses <= samples.keys():
            with suppress(DrillError):
                value = step.formula.run({used: samples[used] for used in step.uses})
        arbitrary = Rational(pow(place + 2, 101, _LARGE_PRIME), _LARGE_PRIME)
        samples[name] = value if isinstance(value, Rational) else arbitrary
    return samples


def causes(variant: Variant, values: Values, name: str) -> Iterator[tuple[str, Value]]:
    """Each step in this step's formula, with the value that would lead to `values[name]`.

    With `fn = positives - tp`, an FN that is 3 too high comes from a TP that is 3 too low.
    """
    formula, result = variant.steps[name].formula, values[name]
    used = [node.name for node in formula.walk() if isinstance(node, Variable)]
    for cause in used:
        if used.count(cause) > 1 or cause not in variant.steps:
            continue
        style = variant.name_of(cause).style
        try:
            value = _solve_for(cause, formula, result, values)
            if style is NumberStyle.COUNT:  # a rounded rate gives a count that is nearly whole
                value = round_to(value, 0)
            again = variant.rerun(values, name, {cause: value})
        except DrillError:
            continue
        # Check the result, since the formula may also use the cause through another step.
        fits = is_numeric(value) and is_numeric(again) and could_be_confused(again, result)
        if fits and is_possible(value, style):
            yield cause, value


def _solve_for(name: str, formula: Formula, result: Value, values: Values) -> Value:
    """Undo the arithmetic around the one use of a name.

    None if there is more than arithmetic, or if the name is in a divisor: an error in a rate is
    nearly always in what was counted, and not in the total.
    """
    if isinstance(formula, Variable):
        return result
    if not isinstance(formula, Operation) or formula.operator not in _OPPOSITES:
        return None
    left, right = formula.args
    undo = OPERATORS[_OPPOSITES[formula.operator]]
    if name in left.names():
        return _solve_for(name, left, undo(result, right.run(values)), values)
    if formula.operator == "/":
        return None
    other = left.run(values)
    rest = OPERATORS["-"](other, result) if formula.operator == "-" else undo(result, other)
    return _solve_for(name, right, rest, values)
