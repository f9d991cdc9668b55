"""The correct methods for solving a part from a student's own answers to earlier parts."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice, product

from drill.errors import DrillError
from drill.formula.tree import Formula, variable
from drill.formula.values import Value, Values
from drill.problems.family.model import Step
from drill.problems.generate.solver_check import Opinion
from drill.problems.instance.part import Part
from drill.problems.key.answer_key import cells, is_numeric
from drill.problems.key.identities import causes, equivalents
from drill.problems.writing.context import Solved

# Each wrong number can be read in a few ways, and a long problem has too many combinations to try.
_MOST_READINGS = 64

Answers = Mapping[Part, Value]


def worked_from(
    part: Part, goal: Formula, answers: Answers, answered: Iterable[Part]
) -> Iterator[Value]:
    """The values of the goal, which is the part's answer or a statement's condition, by each route.

    The routes are the family's steps, its second formulas in [check], and the part's `follows`.
    Nothing is inferred about a step that is printed, or that one of the `answered` parts states.
    """
    solved, variant = part.solved, part.solved.variant
    own = {n: v for before, answer in answers.items() for n, v in named(before, answer).items()}
    stated = {*part.givens, *own, *(n for p in answered for n in (p.id, *p.components))}

    def useful_readings(name: str) -> Iterator[Values]:
        yield {}
        for reading in _readings(solved, own, name):
            unstated = {n: value for n, value in reading.items() if n not in stated}
            if _depends_on(solved, goal, unstated):
                yield unstated

    for chosen in islice(product(*map(useful_readings, own)), _MOST_READINGS):
        implied = {name: value for reading in chosen for name, value in reading.items()}
        yield _run(solved, goal, own | implied)
    for name, check in variant.checks.items():
        is_used = name not in stated and _depends_on(solved, goal, [name])
        if is_used and _depends_on(solved, check.formula, own):
            yield from _by_route(solved, goal, {name: check}, own, own)
    for before, answer in answers.items():
        if route := part.spec.follows.get(before.id):
            yield from _by_route(solved, goal, route, own, own | {before.id: answer})


def named(part: Part, answer: Value) -> Values:
    """The steps that an answer gives values for: the part's own, and those of its boxes.

    What the question prints stays as printed, whatever the student answered.
    """
    values: Values = dict(zip(part.components, cells(answer), strict=True))
    values[part.id] = answer
    steps = part.solved.variant.steps
    return {n: value for n, value in values.items() if n in steps and n not in part.givens}


def route_value(part: Part, source: str, answer: Value) -> Value:
    """The part's answer by its `follows` route, from this answer to the earlier part."""
    solved, route = part.solved, part.spec.follows[source]
    replaced = {name: _run(solved, step.formula, {source: answer}) for name, step in route.items()}
    return _run(solved, variable(part.id), replaced)


def _readings(solved: Solved, own: Values, name: str) -> Iterator[Values]:
    """What a wrong number implies about equivalent steps, or about a step that led to it."""
    if is_numeric(own[name]):
        yield equivalents(solved.variant, name, own[name])
        yield from ({cause: v} for cause, v in causes(solved.variant, solved.values | own, name))


def _by_route(
    solved: Solved, goal: Formula, route: Mapping[str, Step], own: Values, read: Values
) -> Iterator[Value]:
    """The goal with other formulas for some steps, if those give the key from the right values."""

    def replaced(values: Values) -> Values:
        return {name: _run(solved, step.formula, values) for name, step in route.items()}

    if Opinion("", _run(solved, goal, replaced({})), _run(solved, goal, {})).agrees:
        yield _run(solved, goal, own | replaced(read))


def _depends_on(solved: Solved, formula: Formula, names: Collection[str]) -> bool:
    return any(solved.variant.reaches(names, used) for used in formula.names())


def _run(solved: Solved, formula: Formula, replaced: Values) -> Value:
    """The formula's value when the steps are run again with some values replaced."""
    values = {n: solved.variant.rerun(solved.values, n, replaced) for n in formula.names()}
    try:
        return formula.run(values)
    except DrillError:  # a wrong value may be one that the solver refuses
        return None
