"""Whether a [check] only repeats a step's formula.

A sound check has the same value as its step, so values cannot tell. Two formulas are the same here
if they read alike once steps are written out, terms and factors sorted, and constants combined.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import islice

from sympy import Rational

from drill.formula.tree import Call, Constant, Formula, Operation, Variable, substitute
from drill.problems.family.model import Variant

# A step with more pieces than this stays a name, since writing steps out can double their size.
_MAX_PIECES = 200

# A product of named factors, each with its power, in sorted order.
_Product = tuple[tuple[str, int], ...]


def is_same_formula(a: Formula, b: Formula, variant: Variant) -> bool:
    written_out: dict[str, Formula] = {}
    for name, step in variant.steps.items():
        formula = substitute(step.formula, written_out.get)
        if not any(islice(formula.walk(), _MAX_PIECES, None)):
            written_out[name] = formula
    return _form(substitute(a, written_out.get)) == _form(substitute(b, written_out.get))


def _terms(formula: Formula) -> list[tuple[_Product, Fraction]]:
    terms = defaultdict[_Product, Fraction](Fraction)
    _add_terms(formula, 1, terms)
    return sorted((product, size) for product, size in terms.items() if size)


def _form(formula: Formula, sign: int = 1) -> str:
    """The formula, times this sign, as a sum of products in one standard spelling."""
    match kept := [(product, sign * size) for product, size in _terms(formula)]:
        case [(((factor, 1),), 1)]:
            return factor
    spelled = (
        f"{size}" + "".join(f"*{factor}^{power}" for factor, power in product)
        for product, size in kept
    )
    return f"({'+'.join(spelled)})"


def _add_terms(formula: Formula, sign: int, terms: defaultdict[_Product, Fraction]) -> None:
    if formula.is_operation("+", "-"):
        _add_terms(formula.args[0], sign, terms)
        _add_terms(formula.args[1], -sign if formula.is_operation("-") else sign, terms)
        return
    factors = Counter[str]()
    size = _add_factors(formula, 1, factors)
    terms[tuple(sorted(pair for pair in factors.items() if pair[1]))] += sign * size


def _add_factors(formula: Formula, power: int, factors: Counter[str]) -> Fraction:
    """Count the product's factors, and return its constant."""
    match formula:
        case Constant(value=Rational() as value) if value != 0 or power > 0:
            return Fraction(str(value)) ** power
        case Operation(operator="neg", args=(inner,)):
            return -_add_factors(inner, power, factors)
        case Operation(operator="*" | "/" as operator, args=(left, right)):
            right_power = power if operator == "*" else -power
            return _add_factors(left, power, factors) * _add_factors(right, right_power, factors)
        case Operation(operator="^", args=(base, Constant(value=2))) if abs(power) == 1:
            return _add_factors(base, 2 * power, factors)
        case Operation(operator="+" | "-"):
            # b - a is -1 times a - b, so that their squares read alike.
            sign = -1 if any(size < 0 for _, size in _terms(formula)[:1]) else 1
            factors[_form(formula, sign)] += power
            return Fraction(sign) ** power
    factors[_factor(formula)] += power
    return Fraction(1)


def _factor(formula: Formula) -> str:
    inner = formula.args
    if formula.is_call(("total", "mean")) and inner and inner[0].is_call(("reverse", "sort")):
        inner = inner[0].args[:1]  # the order of the rows does not matter
    args = ",".join(map(_form, inner))
    if isinstance(formula, Call):
        return f"{formula.function}{formula.keywords}({args})"
    if isinstance(formula, Operation):
        return f"{formula.operator}({args})"
    if isinstance(formula, Constant):
        return repr(formula.value)
    assert isinstance(formula, Variable)
    return formula.name
