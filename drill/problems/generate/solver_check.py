"""The solver's own values for a problem's steps, worked out from the printed givens alone."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sympy import Rational

from drill.formula.values import Point, Value, round_to
from drill.problems.family.display import as_answer
from drill.problems.generate.pins import solver_for
from drill.problems.writing.context import Solved
from drill.solver.matrix import Matrices
from drill.solver.number_style import NumberStyle
from drill.solver.numbers import approximately
from drill.solver.quantities import QUANTITIES
from drill.subject import POINTS


class Opinion(NamedTuple):
    name: str
    value: Value  # the family's
    expected: Value  # the solver's, or the [check] formula's
    is_from_check: bool = False

    @property
    def agrees(self) -> bool:
        """Compare to 40 places, because the last of an irrational value's 50 digits may differ."""
        return bool(round_to(self.value, 40) == round_to(self.expected, 40))

    @property
    def disagreement(self) -> str:
        source = "its [check]" if self.is_from_check else "the solver"
        return f'"{self.name}" disagrees with {source}'

    @property
    def difference(self) -> str:
        return f"{plainly(self.value)}, not {plainly(self.expected)}"


def plainly(value: Value) -> str:
    return str(value) if isinstance(value, bool) else as_answer(value, NumberStyle.NUMBER)


def opinions(solved: Solved, givens: Mapping[str, Value]) -> Iterator[Opinion]:
    """A second calculation of each value that the solver can derive, or that has a [check]."""
    yield from solver_opinions(solved, givens)
    for name, check in solved.variant.checks.items():
        yield Opinion(name, solved.values[name], check.run(solved.values), is_from_check=True)


def solver_opinions(solved: Solved, givens: Mapping[str, Value]) -> Iterator[Opinion]:
    variant, values = solved.variant, solved.values
    solver = solver_for(variant, givens)
    for name in dict.fromkeys((*variant.steps, *solved.asked)):
        is_single = isinstance(values.get(name), Rational | Point) and name not in givens
        if is_single and (expected := _derived(solver, name)) is not None:
            yield Opinion(name, values[name], expected)


def _derived(solver: Matrices, name: str) -> Value:
    """The solver's value for a quantity or a point, or None if the givens do not fix it."""
    names = POINTS.get(name, (name,))
    if not all(each in QUANTITIES and solver.determines(each) for each in names):
        return None
    values = [approximately(value) for value in map(solver.value, names) if value is not None]
    if len(values) < len(names):
        return None
    return Point(*values) if name in POINTS else values[0]
