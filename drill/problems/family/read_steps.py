"""Reading the formulas and draws of a family or set file."""

from collections.abc import Callable, Collection, Mapping, Set
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from drill.errors import DrillError, FileError, quoted, suggestion
from drill.formula.data_functions import DATA
from drill.formula.functions import FUNCTIONS
from drill.formula.parser import parse, words_in
from drill.formula.random_functions import RANDOM
from drill.formula.tree import Formula, call, constant
from drill.formula.values import MAX_ROWS, Cell, Value
from drill.problems.bank.error_list import ErrorList
from drill.problems.bank.toml_entry import Entry
from drill.problems.family.model import Step
from drill.solver.numbers import exact

_IN_DRAWS = {**FUNCTIONS, **RANDOM, **DATA}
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
    errors, unread = ErrorList(entry.file), constant(exact(1))
    entry = entry.corrected(errors, "from", "to", "step")

    def limit(key: str) -> Formula:
        return errors.attempt(unread, lambda: _formula(entry[key], _IN_DRAWS))

    low, high = limit("from"), limit("to")
    step = limit("step") if "step" in entry else constant(exact(1))
    if "step" not in entry and any(isinstance(end, Decimal) for end in entry.data.values()):
        errors.add(entry.error(f"{quoted(entry.name)} needs a step, such as step = 0.01."))
    errors.raise_any()
    return _step(call("from_to", (low, high, step)), entry)


def check_names(step: Step, known: Collection[str]) -> Step:
    """The step, after checking that every name in it is defined."""
    if undefined := [name for name in step.uses if name not in known]:
        errors = ErrorList(step.entry.file)
        for name in sorted(undefined):
            hint = suggestion(name, known, "Add it to [draw] or [steps], or put a word in quotes.")
            errors.add(_undefined(step, name, hint))
        errors.raise_any()
    return step


def _undefined(step: Step, name: str, hint: str) -> FileError:
    path = step.entry.path
    kind = _SECTIONS.get(str(path[-2])) if len(path) > 1 else None
    who = f'{kind} "{step.entry.name}"' if kind else quoted(step.entry.name)
    return step.entry.error(f"{who} uses {quoted(name)}, which is not defined.{hint}")


class StepReader:
    """Reads each formula of a family once. A broken one is recorded, and still defines its name."""

    def __init__(self, errors: ErrorList, every_name: Collection[str]) -> None:
        self.errors, self.every_name = errors, every_name
        self._read: dict[tuple[str | int, ...], Step] = {}

    def read(self, entry: Entry, read: Callable[[Entry], Step] = read_step) -> Step:
        """The step, whose names some variant has to define."""
        if entry.path not in self._read:
            step = self.errors.attempt(None, read, entry) or self._broken(entry, read)
            with self.errors:
                check_names(step, self.every_name)
            self._read[entry.path] = step
        return self._read[entry.path]

    def _broken(self, entry: Entry, read: Callable[[Entry], Step]) -> Step:
        """Reading a formula stops at its first error, so look at its other words separately."""
        functions, names = words_in(entry.data) if isinstance(entry.data, str) else ([], [])
        for function in functions:
            self.errors.attempt(None, read, replace(entry, data=f"{function}()"))
        return stand_in(entry)._replace(uses=frozenset(names))

    def within(self, step: Step, known: Set[str]) -> Step:
        """The step, all of whose names this variant has to define."""
        if not step.uses <= known:
            # `read` has recorded the names that no variant defines.
            lacking = frozenset(name for name in step.uses - known if name in self.every_name)
            for name in sorted(lacking):
                self.errors.add(_undefined(step, name, " Only some variants define it."))
        return step

    def optional(self, table: Entry, key: str) -> Step | None:
        return self.read(table[key]) if key in table else None

    def check_defined(self, entry: Entry) -> None:
        if entry.name not in self.every_name:
            hint = suggestion(entry.name, self.every_name)
            self.errors.add(entry.error(f"{quoted(entry.name)} is not a draw or a step.{hint}"))


def stand_in(entry: Entry) -> Step:
    """What takes the place of a broken formula while the rest of its file is read."""
    return _step(constant(None), entry)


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
