"""Reading the formulas and draws of a family or set file."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import lru_cache

from drill.errors import DrillError, quoted, suggestion
from drill.formula.functions import FUNCTIONS
from drill.formula.parser import parse
from drill.formula.random_functions import RANDOM
from drill.formula.tree import Formula, call, constant
from drill.formula.values import MAX_ROWS, Cell, Value
from drill.problems.bank.toml_entry import Entry
from drill.problems.family.model import Step
from drill.solver.numbers import exact

_IN_DRAWS = {**FUNCTIONS, **RANDOM}
_SECTIONS = {"draw": "draw", "steps": "step", "check": "check"}


def read_value(entry: Entry) -> Value:
    """A number, word, true or false, or a list of those, read as data and not as a formula."""
    if isinstance(entry.data, list):
        items = entry.items()
        if not 1 <= len(items) <= MAX_ROWS or any(isinstance(i.data, list) for i in items):
            raise entry.error(f"{quoted(entry.name)} has to list 1 to {MAX_ROWS} numbers or words.")
        return tuple(map(_read_cell, items))
    return _read_cell(entry)


def _read_cell(entry: Entry) -> Cell:
    if isinstance(entry.data, bool):
        return entry.data
    if not isinstance(entry.data, int | Decimal):
        return entry.of(str)
    try:
        return exact(entry.data)
    except DrillError as error:
        raise entry.error(str(error)) from None


def read_step(entry: Entry) -> Step:
    return _step(_formula(entry, FUNCTIONS), entry)


def read_draw(entry: Entry) -> Step:
    """A range { from, to, step }, a list to pick from, or a formula that may be random."""
    if isinstance(entry.data, list):
        return _step(call("pick", (constant(read_value(entry)),)), entry)
    if not isinstance(entry.data, dict):
        return _step(_formula(entry, _IN_DRAWS), entry)
    entry.only("from", "to", "step")
    low, high = (_formula(entry[end], _IN_DRAWS) for end in ("from", "to"))
    step = _formula(entry["step"], _IN_DRAWS) if "step" in entry else constant(exact(1))
    if "step" not in entry and any(isinstance(end, Decimal) for end in entry.data.values()):
        raise entry.error(f"{quoted(entry.name)} needs a step, such as step = 0.01.")
    return _step(call("from_to", (low, high, step)), entry)


def check_names(step: Step, known: Collection[str]) -> Step:
    """The step, after checking that every name in it is defined."""
    for name in sorted(step.uses):
        if name not in known:
            path = step.entry.path
            kind = _SECTIONS.get(str(path[-2])) if len(path) > 1 else None
            who = f'{kind} "{step.entry.name}"' if kind else quoted(step.entry.name)
            hint = suggestion(name, known, "Add it to [draw] or [steps], or put a word in quotes.")
            raise step.entry.error(f"{who} uses {quoted(name)}, which is not defined.{hint}")
    return step


def _step(formula: Formula, entry: Entry) -> Step:
    return Step(formula, entry, frozenset(formula.names()))


def _formula(entry: Entry, functions: Mapping[str, object]) -> Formula:
    if not isinstance(entry.data, str):
        return constant(read_value(entry))
    try:
        return _parse(entry.data, functions is _IN_DRAWS)
    except DrillError as error:
        raise entry.error(f"in {quoted(entry.name)}, {error}") from None


@lru_cache(maxsize=4096)
def _parse(text: str, in_draw: bool) -> Formula:
    """Variants share most of their formulas, so each is parsed once."""
    return parse(text, _IN_DRAWS if in_draw else FUNCTIONS)
