"""Working: a formula, then its numbers, then its result, all from the tree that was evaluated.

Every line is true as displayed. A rounded number carries enough decimals to give the printed
result on a calculator, and ≈ stands on both sides of it.
"""

from collections.abc import Callable
from functools import lru_cache, reduce
from typing import NamedTuple

from sympy import Rational, S

from drill.document.math_tree import Atom, MathRow, brackets
from drill.formula.parser import Formula, apply, constant
from drill.formula.values import Point, Value, Values
from drill.problems.family.display import EXACT_PLACES
from drill.problems.family.model import Variant
from drill.solver.number_style import NumberStyle
from drill.solver.numbers import Number, rounded
from drill.solver.rounding import PLACES, places_needed, show

EQUALS, ABOUT = Atom("relation", "="), Atom("relation", "≈")

_SIGNS = {"+": Atom("sign", "+"), "-": Atom("sign", "−"), "*": Atom("sign", "×")}
_MINUS = Atom("mark", "−")
# How tightly each binds. Whatever is not here never needs brackets.
_BINDING = {"+": 1, "-": 1, "neg": 1, "total": 1, "*": 2, "/": 3, "^": 3, "exp": 3}
_TIGHT = 4
_PRINTABLE = {*_SIGNS, "/", "^", "neg", "sqrt", "exp", "ln", "abs", "min", "max", "point"}


class Printed(NamedTuple):
    row: MathRow
    binding: int = _TIGHT


class _Ratio(NamedTuple):
    numerator: int
    denominator: int


Leaf = Callable[[Formula], Printed]


class _UnprintableError(Exception):
    """The formula calls something that has no notation."""


class Working(NamedTuple):
    variant: Variant
    values: Values

    def line(
        self,
        name: str,
        formula: Formula,
        *,
        answer: bool,
        row: int | None = None,
        symbols: bool = True,
    ) -> MathRow:
        """name = formula = numbers = result. An answer's result has the key's four decimals."""
        known = self.variant.name_of(name)
        stages = [(EQUALS, known.symbol), *(self.opening(formula) if symbols else ())]
        return _chain(stages + self.closing(formula, known.style, answer=answer, row=row))

    def set_up(self, name: str, formula: Formula, *, numbers: bool) -> MathRow:
        """The line without its result, as a hint gives it; empty if it has no sum to do."""
        arithmetic = self.numbers(formula, None)
        stages = self.opening(formula) + [_substituted(arithmetic, PLACES)[0]] * numbers
        if not stages or not _has_arithmetic(arithmetic):
            return ()
        return _chain([(EQUALS, self.variant.name_of(name).symbol), *stages])

    def opening(self, formula: Formula) -> list[tuple[Atom, MathRow]]:
        """The formula in symbols, if it has any and they can be printed."""
        if (known := self.variant.openings.get(formula.run)) is not None:
            return [(EQUALS, known)] if known else []
        try:
            row = _print(formula, self.symbol).row if formula.names() else ()
        except _UnprintableError:
            row = ()
        is_step = any(formula is step.formula for step in self.variant.steps.values())
        if is_step and all(node.op != "if" for node in formula.walk()):
            self.variant.openings[formula.run] = row
        return [(EQUALS, row)] if row else []

    def closing(
        self, formula: Formula, style: NumberStyle, *, answer: bool, row: int | None = None
    ) -> list[tuple[Atom, MathRow]]:
        """The numbers and the result."""
        numbers = self.numbers(formula, row)
        value = numbers.run({})
        results = _result(value, PLACES if answer and not style.is_exact else 0)
        if not _has_arithmetic(numbers):
            return results
        if value is None:
            return [_substituted(numbers, None)[0]]
        # An exact half may be out of reach of any decimals. Then fractions are printed.
        for places in (PLACES, 5, 6, 7, 8, None):
            stage, shown = _substituted(numbers, places)
            if stage[0] is EQUALS or _rounds_alike(shown.run({}), value):
                break
        if stage[0] is ABOUT:
            return [stage, (ABOUT, results[-1][1])]
        return [stage, *_simplified(numbers), *results]

    def symbol(self, formula: Formula) -> Printed:
        match formula.op:
            case "name":
                symbol = self.variant.name_of(formula.value).symbol
                loose = any(atom.kind in ("sign", "fraction") for atom in symbol)
                return Printed(symbol, 1 if loose else _TIGHT)
            case "value" if isinstance(formula.value, Rational):
                return _numeral(formula.value, None)
            case "if" if not isinstance(condition := formula.args[0].run(self.values), tuple):
                return _print(formula.args[1 if condition else 2], self.symbol)
            case "total":
                inner = _print(formula.args[0], self.symbol)
                return Printed((Atom("mark", "∑"), *_within(inner, 2)), 1)
            case "mean" | "previous" if len(formula.args) == 1:
                inner = _print(formula.args[0], self.symbol)
                return Printed((Atom("word", f"{formula.op} "), *_within(inner, _TIGHT)))
        raise _UnprintableError

    def shown_names(self, formula: Formula) -> list[str]:
        """The names whose values stand in the formula's line of working."""
        if formula.op == "name":
            return [formula.value]
        args = formula.args if formula.op in _PRINTABLE or formula.op == "total" else ()
        if formula.op == "if" and not isinstance(test := formula.args[0].run(self.values), tuple):
            args = (formula.args[1 if test else 2],)
        return [name for arg in args for name in self.shown_names(arg)]

    def numbers(self, formula: Formula, row: int | None) -> Formula:
        """The formula as plain arithmetic on numbers, with columns read at one row."""
        op, args = formula.op, formula.args
        if op == "value" and isinstance(formula.value, Rational):
            return formula
        if op == "if":
            return self.numbers(args[1 if _at(args[0].run(self.values), row) else 2], row)
        if op in ("total", "mean", "min", "max"):
            terms = [term for arg in args for term in self.rows(arg)]
            if op in ("min", "max"):
                return apply(op, tuple(terms)) if terms else constant(None)
            size = constant(Rational(len(terms)))
            if op == "total" and len(terms) > 5:
                terms = [term for term in terms if term.run({}) is not S.Zero]
            total = reduce(lambda a, b: apply("+", (a, b)), terms or [constant(Rational(0))])
            return total if op == "total" else apply("/", (total, size))
        if op in _PRINTABLE:
            return apply(op, tuple(self.numbers(arg, row) for arg in args))
        value = formula.run(self.values)
        if isinstance(value, Point):
            return apply("point", tuple(map(constant, value)))
        value = _at(value, row)
        return constant(Rational(int(value)) if isinstance(value, bool) else value)

    def rows(self, formula: Formula) -> list[Formula]:
        value = formula.run(self.values)
        rows = range(len(value)) if isinstance(value, tuple) else [None]
        return [self.numbers(formula, row) for row in rows]


def _has_arithmetic(numbers: Formula) -> bool:
    return any(map(_has_arithmetic, numbers.args)) if numbers.op == "point" else bool(numbers.args)


def _at(value: Value, row: int | None) -> Value:
    return value[row] if isinstance(value, tuple) and row is not None else value


def _chain(stages: list[tuple[Atom, MathRow]]) -> MathRow:
    """The stages in one row, without any that only repeats the one before."""
    row, last = stages[0][1], stages[0][1]
    for relation, side in stages[1:]:
        if side != last:
            row, last = (*row, relation, *side), side
    return row


def _is_short(value: Value) -> bool:
    return not isinstance(value, Rational) or 10**EXACT_PLACES % value.q == 0


def _places_for(value: Number) -> int:
    """Four decimals, or more where a small value would show fewer than three digits."""
    places = PLACES
    while value.p and abs(value.p) * 10**places < 100 * value.q and places < 10:
        places += 1
    return places


def _numeral(value: Value, places: int | None) -> Printed:
    """A number to these decimals; with None, all of it."""
    if not isinstance(value, Rational):
        return Printed((Atom("word", value if isinstance(value, str) else "undefined"),))
    return _ratio_numeral(value.p, value.q, places)


@lru_cache(maxsize=4096)
def _ratio_numeral(top: int, bottom: int, places: int | None) -> Printed:
    value = _Ratio(top, bottom)
    places = places_needed(value, 12) if places is None else places
    if places is None:
        sides = tuple((Atom("number", str(side)),) for side in (abs(top), bottom))
        size = Printed((Atom("fraction", "", sides),), _BINDING["/"])
    else:
        size = Printed((Atom("number", show(value, places, commas=True).lstrip("-")),))
    return Printed((_MINUS, *size.row), 1) if top < 0 else size


def _substituted(numbers: Formula, places: int | None) -> tuple[tuple[Atom, MathRow], Formula]:
    """The numbers as displayed, and the formula that a reader would then key in."""
    keyed_in: dict[object, Formula] = {}

    def leaf(node: Formula) -> Printed:
        if places is None or _is_short(node.value):
            return _numeral(node.value, None)
        enough = max(places, _places_for(node.value))
        keyed_in[node.run] = constant(rounded(node.value, enough))
        return _numeral(node.value, enough)

    def shown(node: Formula) -> Formula:
        return (
            apply(node.op, tuple(map(shown, node.args)))
            if node.args
            else keyed_in.get(node.run, node)
        )

    row = _print(numbers, leaf).row
    return ((ABOUT, row), shown(numbers)) if keyed_in else ((EQUALS, row), numbers)


def _simplified(numbers: Formula) -> list[tuple[Atom, MathRow]]:
    """A fraction with its top and its bottom each worked out, where both are short decimals."""
    if numbers.op != "/" or any(node.op == "/" for arg in numbers.args for node in arg.walk()):
        return []
    sides = [arg.run({}) for arg in numbers.args]
    if not all(map(_is_short, sides)) or sides[1] is S.One:
        return []
    return [(EQUALS, (Atom("fraction", "", tuple(_numeral(side, None).row for side in sides)),))]


def _rounds_alike(shown: Value, value: Value) -> bool:
    if isinstance(value, Point):
        return all(map(_rounds_alike, shown, value))
    if shown is None or value is None:
        return shown is value
    needed = places_needed(value, EXACT_PLACES) or 0
    return all(
        rounded(shown, places) == rounded(value, places)
        for places in {PLACES, _places_for(value), max(needed, PLACES)}
    )


def _result(value: Value, answer_places: int) -> list[tuple[Atom, MathRow]]:
    if isinstance(value, Point):
        x, y = (_result(side, answer_places)[-1] for side in value)
        exact = x[0] is EQUALS and y[0] is EQUALS
        return [(EQUALS if exact else ABOUT, (brackets((*x[1], Atom("mark", ","), *y[1])),))]
    if not isinstance(value, Rational):
        return [(EQUALS, _numeral(value, None).row)]
    needed = places_needed(value, EXACT_PLACES)
    if needed is None:
        return [(ABOUT, _numeral(value, answer_places or _places_for(value)).row)]
    stages = [(EQUALS, _numeral(value, max(needed, answer_places)).row)]
    if 0 < answer_places < needed:
        stages.append((ABOUT, _numeral(value, answer_places).row))
    return stages


def _within(printed: Printed, binding: int) -> MathRow:
    return printed.row if printed.binding >= binding else (brackets(printed.row),)


def _print(formula: Formula, leaf: Leaf) -> Printed:
    op = formula.op
    if op not in _PRINTABLE:
        return leaf(formula)
    args = [_print(arg, leaf) for arg in formula.args]
    binding = _BINDING.get(op, _TIGHT)
    row: MathRow
    if op in _SIGNS:
        left, right = args
        loose = right.row[:1] == (_MINUS,) or op != "+"
        row = (*_within(left, binding), _SIGNS[op], *_within(right, 2 if loose else 1))
    elif op == "/":
        row = (Atom("fraction", "", (args[0].row, args[1].row)),)
    elif op == "^":
        row = (Atom("scripts", "", (_within(args[0], _TIGHT), (), args[1].row)),)
    elif op == "exp":
        row = (Atom("scripts", "", ((Atom("letter", "e"),), (), args[0].row)),)
    elif op == "neg":
        row = (_MINUS, *_within(args[0], 2))
    elif op == "sqrt":
        row = (Atom("root", "", (args[0].row,)),)
    elif op == "abs":
        row = (brackets(args[0].row, "||"),)
    else:
        inside = tuple(atom for arg in args for atom in (Atom("mark", ","), *arg.row))[1:]
        row = (brackets(inside),) if op == "point" else (Atom("word", op), brackets(inside))
    return Printed(row, binding)
