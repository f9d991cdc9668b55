"""Any quantity of a confusion matrix from any sufficient givens.

Each given is one linear equation in (TP, FP, FN, TN, 1). As no cell is negative, the matrices that
satisfy the givens form a cone, which is held as its edges. A quantity is determined exactly when
its ratio is the same all over the cone.
"""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from math import gcd
from typing import TypeVar

from sympy import Rational, sqrt

from drill.errors import DrillError, ImpossibleError, UndeterminedError, listed
from drill.solver.number_style import NumberStyle
from drill.solver.numbers import Number, approximately, exact
from drill.solver.quantities import LINEAR, QUANTITIES, UNIT_CELLS, Cells, quantity_name
from drill.solver.rounding import PLACES, exactly, places_needed, show

Edges = tuple[Cells, ...]
T = TypeVar("T")

_COUNTS = tuple(name for name in LINEAR if QUANTITIES[name].style is NumberStyle.COUNT)
# What to suggest when the givens fall short, most familiar first.
_USUAL = ("prevalence", "tpr", "fpr", "precision", "accuracy", "n", "positives", "negatives")


@dataclass(frozen=True)
class Matrices:
    """All the confusion matrices that have some givens."""

    givens: Mapping[str, Number]
    edges: Edges

    @classmethod
    def having(cls, givens: Mapping[str, Number]) -> "Matrices":
        """As `matrices`, with no check that any matrix has these givens."""
        return cls(givens, _cone(givens))

    def determines(self, name: str) -> bool:
        return _is_constant(name, self.edges)

    def value(self, name: str) -> Number | None:
        """The quantity's exact value; None when it is undefined, as precision is with no flags."""
        if not self.determines(name):
            source = f"from {listed(self.givens)}" if self.givens else "with no givens"
            raise UndeterminedError(f"{name} cannot be determined {source}. {self.remedy(name)}")
        return value_at(name, _inside(self.edges))

    def determined(self) -> dict[str, Number | None]:
        return {name: self.value(name) for name in QUANTITIES if self.determines(name)}

    def remedy(self, name: str) -> str:
        """A sentence that names further givens which would settle the quantity."""
        example = _inside(self.edges)
        extras = {other: value_at(other, example) for other in _USUAL if other != name}
        extras = {other: value for other, value in extras.items() if value is not None}
        for size in range(1, 5):
            enough = [
                names
                for names in combinations(extras, size)
                if _is_constant(name, _cone({other: extras[other] for other in names}, self.edges))
            ]
            if enough and size == 1:
                return f"It would be settled by {listed((names[0] for names in enough), 'or')}."
            if enough:
                return f"It would be settled by {listed(enough[0])} together."
        return "It would be settled by tp, fp, fn and tn together."


def matrices(givens: Mapping[str, object], *, whole: bool = True) -> Matrices:
    """The matrices that have these givens. Givens that none can have are refused by name.

    Unless `whole`, the cells may be expected counts, as a random ranking's are.
    """
    values = read_values(givens)
    if _fault(values, whole):
        values = dict(culprits(list(values.items()), lambda some: bool(_fault(dict(some), whole))))
        named = listed(f"{name}={exactly(value)}" for name, value in values.items())
        raise ImpossibleError(f"{named} {_fault(values, whole)}")
    return Matrices.having(values)


def culprits(givens: list[T], is_impossible: Callable[[list[T]], bool]) -> list[T]:
    """Impossible givens, without those that have no part in the fault."""
    for given in list(givens):
        others = [other for other in givens if other is not given]
        if is_impossible(others):
            givens = others
    return givens


def check_range(name: str, value: Number, style: NumberStyle) -> None:
    """Refuse a value that no count or rate can have."""
    if style is NumberStyle.COUNT and (value.p < 0 or value.q != 1):
        reason = "a count is a whole number, zero or more"
    elif style is NumberStyle.RATE and not 0 <= value.p <= value.q:
        reason = "a rate lies between 0 and 1"
        if 2 <= value <= 100:
            reason += f" (for a percentage, write {exactly(value)}%)"
    else:
        return
    raise ImpossibleError(f"{name}={exactly(value)} is impossible: {reason}.")


def read_values(givens: Mapping[str, object]) -> dict[str, Number]:
    values: dict[str, Number] = {}
    for typed, given in givens.items():
        name = quantity_name(typed)
        if name not in LINEAR:
            raise DrillError(f"{name} can be asked for but not given. Give counts or plain rates.")
        try:
            value = exact(given)
        except DrillError as error:
            raise DrillError(f"{typed}: {error}") from None
        if QUANTITIES[name].style is NumberStyle.COUNT and re.fullmatch(
            r"[1-9]\d{0,2}\.000", str(given)
        ):
            raise DrillError(f"{typed}={given} is ambiguous. Write a count with no point in it.")
        check_range(typed, value, QUANTITIES[name].style)
        if values.setdefault(name, value) != value:
            both = f"{exactly(values[name])} and {typed}={exactly(value)}"
            raise ImpossibleError(f"{name}={both} contradict each other: they are one quantity.")
    return values


def contradiction(edges: Edges, givens: Collection[str]) -> str:
    """Why not even fractional counts have these givens, as the end of a sentence; else empty."""
    inside = _inside(edges)
    if inside.one and inside.n and all(QUANTITIES[name].ratio(inside)[1] for name in givens):
        return ""
    if len(givens) == 1:
        return "is impossible: a confusion matrix has at least one case."
    return "contradict each other: no confusion matrix has them all."


def fractional_count(edges: Edges) -> str:
    """Words such as "would make tp 7.5", if a count is fixed and is not whole; else empty."""
    inside = _inside(edges)
    for name in _COUNTS:
        count = value_at(name, inside)
        if count is not None and count.q != 1 and _is_constant(name, edges):
            size = exactly(count) if places_needed(count, 6) else f"about {show(count)}"
            return f"would make {name} {size}"
    return ""


def _fault(givens: Mapping[str, Number], whole: bool) -> str:
    """Why no matrix has these givens, as the end of a sentence; else empty.

    Every draw of a problem comes through here, so only the quick tests of whole counts are made.
    """
    edges = _cone(givens)
    if (fault := contradiction(edges, givens)) or not whole:
        return fault
    if fault := fractional_count(edges):
        return (
            f"{fault}, but a count is a whole number. If a rate was rounded, give it as a fraction."
        )
    for name, value in givens.items():
        # A rate of p/q in lowest terms is a share of at least q cases.
        bottoms = [(QUANTITIES[name].ratio(edge)[1], edge.one) for edge in edges]
        if all(bottom < value.q * one or not bottom for bottom, one in bottoms):
            return f"leave too few cases for {name} to be a ratio of whole counts."
    return ""


def _cone(givens: Mapping[str, Number], edges: Edges = UNIT_CELLS) -> Edges:
    """Cut a cone with each given's equation: edges on the plane stay, opposite pairs meet on it."""
    for name, value in givens.items():
        ratios = [QUANTITIES[name].ratio(edge) for edge in edges]
        sides = [top * value.q - bottom * value.p for top, bottom in ratios]
        cut = [edge for edge, side in zip(edges, sides, strict=True) if not side]
        for (a, side_a), (b, side_b) in combinations(zip(edges, sides, strict=True), 2):
            if side_a * side_b < 0:
                mixed = [abs(side_b) * x + abs(side_a) * y for x, y in zip(a, b, strict=True)]
                common = gcd(*mixed)
                cut.append(Cells(*(cell // common for cell in mixed)))
        # A true edge is one whose non-zero cells include no other edge's.
        by_cells = {frozenset(i for i in range(5) if edge[i]): edge for edge in cut}
        edges = tuple(edge for at, edge in by_cells.items() if not any(o < at for o in by_cells))
    return edges


def _inside(edges: Edges) -> Cells:
    """A point within the cone, where all that can be non-zero is. Uneven, to avoid coincidences."""
    return Cells(*(sum((7**k + k) * edge[i] for k, edge in enumerate(edges)) for i in range(5)))


def _is_constant(name: str, edges: Edges) -> bool:
    # A form of degree d that is zero at every sum of d edges is zero all over the cone.
    quantity = QUANTITIES[name]
    top, bottom = quantity.ratio(_inside(edges))
    if not bottom:
        return True
    sums = combinations_with_replacement(edges, quantity.degree)
    ratios = (quantity.ratio(Cells(*map(sum, zip(*some, strict=True)))) for some in sums)
    return all(other_top * bottom == top * other_bottom for other_top, other_bottom in ratios)


def value_at(name: str, cells: Cells) -> Number | None:
    top, bottom = QUANTITIES[name].ratio(cells)
    if not bottom:
        return None
    if name == "mcc":
        return sqrt(Rational(top, bottom)) * (1 if cells.determinant > 0 else -1)
    return Rational(top, bottom)


def described(name: str, value: Number | None) -> str:
    """What follows a quantity's name: "= 5/21 ≈ 0.2381"."""
    if value is None:
        return "is undefined: it would divide by zero"
    if QUANTITIES[name].style is NumberStyle.COUNT:
        return f"= {value}"
    size = approximately(value)
    return f"= {value} {'≈' if places_needed(size, PLACES) is None else '='} {show(size)}"
