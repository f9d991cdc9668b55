"""A part's right and wrong values in one draw, and the reasons to draw again."""

from typing import NamedTuple

from sympy import Rational

from drill.formula.values import Value, Values, round_to
from drill.problems.bank.misconceptions import Misconception
from drill.problems.family.model import MistakeSpec, PartSpec, Variant
from drill.problems.key.flaws import Flaw, FlawKind
from drill.solver.number_style import NumberStyle
from drill.solver.numbers import Number
from drill.solver.rounding import PLACES


class Mistake(NamedTuple):
    """A misconception, and the answer that it gives here."""

    misconception: Misconception
    value: Value
    spec: MistakeSpec

    @property
    def id(self) -> str:
        return self.misconception.id


class Key(NamedTuple):
    value: Value = None
    mistakes: tuple[Mistake, ...] = ()
    rounded: Value = None  # the answer when each step is rounded to four decimals, if it is close
    flaw: Flaw | None = None  # why this draw makes a poor problem


def cells(value: Value) -> tuple[Value, ...]:
    """The one number of an answer, a point's two, or a table's many."""
    return value if isinstance(value, tuple) else (value,)


def is_numeric(value: Value) -> bool:
    return isinstance(value, Rational) or all(isinstance(cell, Rational) for cell in cells(value))


def find_key(variant: Variant, part: PartSpec, values: Values, *, thorough: bool) -> Key:
    """The part's key. Unless `thorough`, it stops at the first flaw."""
    if not part.has_value:
        return Key()
    value, style = values[part.id], variant.name_of(part.id).style
    exact = style.is_exact or part.among is not None
    flaws = [] if part.among else [_flaw_in_answer(part, value, style)]
    rounded = None
    if not exact and is_numeric(value):
        rounded = variant.rerun(values, part.id, {}, PLACES)
        if not _same_shape(rounded, value) or any(map(_strays, cells(rounded), cells(value))):
            flaws.append(Flaw(FlawKind.ROUNDING_MATTERS, part.id))
            rounded = None
    mistakes = []
    for spec in part.mistakes:
        if any(flaws) and not thorough:
            break
        if (spec.when and not spec.when.holds(values)) or not variant.reaches(
            spec.replace, part.id
        ):
            continue
        # A mistake's formulas read the right values, so it can swap two of them.
        replaced = {name: step.run(values) for name, step in spec.replace.items()}
        wrong = variant.rerun(values, part.id, replaced)
        if wrong is None or not (part.among or _same_shape(wrong, value)):
            continue
        if style is NumberStyle.MONEY:
            wrong = round_to(wrong, 2)
            wrong = value if wrong == round_to(value, 2) else wrong  # it prints as the key does
        rights = [value] if rounded is None or rounded is value else [value, rounded]
        if any(wrong == right if exact else could_be_confused(wrong, right) for right in rights):
            flaws.append(Flaw(FlawKind.MISTAKE_LOOKS_RIGHT, part.id, spec.misconception.id))
            if wrong == value:
                continue
        mistakes.append(Mistake(spec.misconception, wrong, spec))
    return Key(value, tuple(mistakes), rounded, next(filter(None, flaws), None))


def could_be_confused(a: Value, b: Value) -> bool:
    """Whether one typed answer might fit both, cell by cell."""
    return all(map(_close, cells(a), cells(b)))


def _close(a: Number | None, b: Number | None) -> bool:
    if a is None or b is None:
        return a is b
    # Answers are told apart by their fourth decimal or their third digit, whichever is coarser.
    # A further half unit of the fourth decimal covers an answer that was cut off, not rounded.
    size = max(abs(a.p) * 10**PLACES // a.q, abs(b.p) * 10**PLACES // b.q)
    unit = 10 ** max(len(str(size * 200 // 199 + 1)) - 3, 0)  # 0.995 has the three digits 1.00
    return bool(2 * abs(a.p * b.q - b.p * a.q) * 10**PLACES < (2 * unit + 1) * a.q * b.q)


def _same_shape(wrong: Value, value: Value) -> bool:
    return is_numeric(wrong) and len(cells(wrong)) == len(cells(value))


def _strays(rounded: Number, value: Number) -> bool:
    gap = abs(rounded.p * value.q - value.p * rounded.q)
    return bool(100 * gap > abs(value.p) * rounded.q)


def _flaw_in_answer(part: PartSpec, value: Value, style: NumberStyle) -> Flaw | None:
    if not cells(value) or any(isinstance(cell, str | bool | tuple) for cell in cells(value)):
        raise part.entry.error(
            f'the answer to "{part.id}" is not a number, a point or a column of numbers. For a '
            'choice, add options = "a column".'
        )
    if not is_numeric(value):
        return Flaw(FlawKind.UNDEFINED, part.id)
    if any(0 < abs(cell.p) * 1000 < cell.q for cell in cells(value)):
        return Flaw(FlawKind.TOO_SMALL, part.id)
    if style is NumberStyle.MONEY and any(100 % cell.q for cell in cells(value)):
        return Flaw(FlawKind.FRACTION_OF_A_CENT, part.id)
    return None
