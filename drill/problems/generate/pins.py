"""Values that a user pins in place of a family's draws."""

import re
from collections.abc import Iterable, Mapping

from sympy import Rational

from drill.errors import DrillError, listed, quoted, suggestion
from drill.formula.random_stream import Stream
from drill.formula.tree import ValuesWithStream
from drill.formula.values import MAX_ROWS, Cell, Value, Values
from drill.problems.family.model import Family, Variant
from drill.problems.key.answer_key import cells
from drill.solver.data_set import DataSet
from drill.solver.matrix import Matrices, check_range, matrices
from drill.solver.numbers import exact
from drill.solver.quantities import own_name
from drill.subject import SOLVER_GIVENS


def drawn_name(name: str, variant: Variant) -> str:
    return name if name in variant.draws else own_name(name)


def variant_for(family: Family, pins: Iterable[str], ask: Iterable[str] = ()) -> Variant:
    """The first variant that draws all these names and can ask these parts."""
    variants = [v for v in family.variants.values() if set(ask) <= v.parts.keys()]
    for variant in variants:
        if all(drawn_name(name, variant) in variant.draws for name in pins):
            return variant
    known = {name: None for variant in variants for name in variant.draws}
    for name in pins:
        if name not in known and own_name(name) not in known:
            hint = suggestion(name, known, f"It draws {listed(known) or 'nothing'}.")
            raise DrillError(f"{family.id} draws no value called {quoted(name)}.{hint}")
    raise DrillError(f"no variant of {family.id} draws all of {listed(pins)}. Leave one out.")


def read_pins(family: Family, variant: Variant, pins: Mapping[str, object]) -> Values:
    """Read each pin as the kind of value that its draw gives, and refuse impossible values."""
    example = _example(variant, family.data)
    values: Values = {}
    for typed, given in pins.items():
        name = drawn_name(typed, variant)
        if name not in variant.draws:
            raise DrillError(
                f'variant "{variant.name}" of {family.id} does not draw {quoted(typed)}.'
            )
        if name in values:
            raise DrillError(f"{name} is pinned twice. Leave one out.")
        try:
            values[name] = _read_like(example.get(name), given, word_choices(variant, name))
        except DrillError as error:
            raise DrillError(f"{typed}: {error}") from None
        for cell in cells(values[name]):
            if isinstance(cell, Rational):
                check_range(typed, cell, variant.name_of(name).style)
    solver_for(variant, values)  # refuses values that contradict each other
    return values


def solver_for(variant: Variant, values: Mapping[str, Value]) -> Matrices:
    """The confusion matrices that fit these values. Names the solver does not know are ignored."""
    givens = {n: v for n, v in values.items() if n in SOLVER_GIVENS and isinstance(v, Rational)}
    return matrices(givens, whole=variant.counts_cells)


def _example(variant: Variant, data: DataSet | None) -> Values:
    """A sample value of each draw, which shows whether it is a number, a word or a column."""
    example: Values = {}
    values = ValuesWithStream({}, Stream("example"), data)
    for _ in range(20):
        for name, step in variant.draws.items():
            values[name] = step.run(values) if step.uses <= values.keys() else None
            example[name] = values[name] if example.get(name) is None else example[name]
        if all(value is not None for value in example.values()):
            break
    return example


def word_choices(variant: Variant, name: str) -> list[str]:
    """The words that a draw picks from, if it is a list of words."""
    choices = variant.draws[name].entry.data
    return [word for word in choices if isinstance(word, str)] if isinstance(choices, list) else []


def _read_like(example: Value, given: object, words: list[str]) -> Value:
    """Read what the user gave as a value of the same kind as the example."""
    if isinstance(example, tuple):
        rows = re.split(r"[\s,;]+", given.strip("[]() ")) if isinstance(given, str) else given
        if not isinstance(rows, Iterable) or not 1 <= len(rows := list(rows)) <= MAX_ROWS:
            raise DrillError(f"this is a column of 1 to {MAX_ROWS} values. Write it like 8,6,4.")
        return tuple(_read_cell(example[0] if example else None, row, []) for row in rows)
    return _read_cell(example, given, words)


def _read_cell(example: Cell, given: object, words: list[str]) -> Cell:
    if isinstance(example, bool):
        if str(given).lower() not in ("true", "false", "1", "0"):
            raise DrillError(f"{quoted(given)} is not true or false.")
        return str(given).lower() in ("true", "1")
    if not isinstance(example, str):
        return exact(given)
    if (words and given not in words) or not str(given).isprintable() or len(str(given)) > 60:
        choices = listed(words, "or") or "a short word"
        raise DrillError(f"{quoted(given)} is not allowed. Use {choices}.")
    return str(given)
