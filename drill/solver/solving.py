"""Solving a user's givens, which have to fit a matrix of whole counts.

Decimals are first treated as exact. If no matrix fits that, and a count is among the givens, they
are treated as rounded. A quantity is then determined if it has the same value in every matrix of
whole counts whose rates round to the givens.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sympy import Expr

from drill.errors import ImpossibleError, UndeterminedError
from drill.solver.givens import (
    Given,
    above_zero,
    as_exact,
    as_typed,
    excess,
    fit,
    read_givens,
    region_of,
    top_and_bottom,
    values_of,
)
from drill.solver.matrix import (
    Matrices,
    contradiction,
    culprits,
    fractional_count,
    ratio_at,
    ratios_at,
)
from drill.solver.number_style import NumberStyle
from drill.solver.numbers import Number
from drill.solver.quantities import LINEAR, QUANTITIES, Cells, quantity_name
from drill.solver.whole import Form, Region, minus

_CELLS = ("tp", "fp", "fn", "tn")


@dataclass(frozen=True)
class Solution:
    """What follows from some givens."""

    givens: list[Given]
    known: Matrices
    example: Cells  # One whole matrix that fits.

    @property
    def rounded(self) -> list[Given]:
        return [given for given in self.givens if given.margin is not None]

    def value(self, name: str) -> Expr | None:
        """The quantity's exact value; None when it is undefined."""
        if self.known.determines(name) or not self.rounded:
            return self.known.value(name)
        rates = ratios_at((given.name for given in self.rounded), self.example)
        if_exact = Matrices.having({**self.known.givens, **rates})
        advice = " ".join(self.notes()) if if_exact.determines(name) else if_exact.remedy(name)
        raise UndeterminedError(
            f"{name} cannot be determined from {as_typed(self.givens)}. {advice}"
        )

    def notes(self) -> list[str]:
        """A sentence on each rate that was read as rounded."""
        region = region_of(self.givens)
        notes = [self._note(given, region) for given in self.rounded]
        if not all(self.known.determines(given.name) for given in self.rounded):
            notes.append("Give more decimals, a fraction or another count.")
        return notes

    def _note(self, given: Given, region: Region) -> str:
        top, bottom = top_and_bottom(given.name)
        # The cells of the numerator come first.
        cells = [cell for form in (top, bottom) for i, cell in enumerate(_CELLS) if form[i]]
        unknown = [cell for cell in cells if not self.known.determines(cell)]
        if not self.known.determines(given.name):
            count = top_and_bottom(unknown[0])[0]
            if not region.is_bounded(count):
                return f"Several counts round to {given.typed}."
            low, high = self._range(count, region)
            return f"Several counts round to {given.typed}: {unknown[0]} is from {low} to {high}."
        share = "/".join(map(str, QUANTITIES[given.name].ratio(self.example)))
        if not region.is_bounded(bottom) or len(set(self._range(bottom, region))) > 1:
            return (
                f"Only the ratio {self.known.value(given.name)} fits and rounds to {given.typed}."
            )
        typed = {other.name for other in self.givens}
        found = [f" ({c} = {self.known.value(c)})" for c in cells if c not in {*typed, *unknown}]
        cell = found[0] if found else ""
        return f"{given.typed} is read as {share}: only this count{cell} rounds to the rate."

    def _range(self, count: Form, region: Region) -> tuple[int, int]:
        return region.least(count, self.example), -region.least(minus(count), self.example)


def solve(name: str, /, **givens: object) -> Expr | None:
    """One quantity, exactly; None when it is undefined."""
    wanted = quantity_name(name)
    return solution(givens).value(wanted)


def solution(typed: Mapping[str, object]) -> Solution:
    """What follows from these givens. If no matrix has them, the error names those at fault."""
    givens = read_givens(typed)
    exact = as_exact(givens, givens)
    if example := region_of(exact).whole_matrix():
        return Solution(exact, Matrices.having(values_of(exact)), example)
    if not any(QUANTITIES[given.name].style is NumberStyle.COUNT for given in givens):
        raise _refusal(exact)
    if not fit(givens):
        raise _refusal(givens)
    givens = _fewest_rounded(givens)
    region = region_of(givens)
    example = region.whole_matrix()
    assert example is not None
    return Solution(givens, Matrices.having(dict(_agreed(region, example))), example)


def _fewest_rounded(givens: list[Given]) -> list[Given]:
    """The givens, with as few decimals as possible treated as rounded.

    A decimal stays exact if it gives whole counts, as 0.9 of 100 does, or if no count limits its
    total. Treating any other as exact would pick one of several matrices by coincidence.
    """
    while True:
        exact = values_of(given for given in givens if given.margin is None)
        decimals = [given for given in givens if given.margin is not None]
        region = region_of(givens)
        whole = [given for given in decimals if _gives_whole_counts(given, exact)]
        free = [given for given in decimals if not region.is_bounded(top_and_bottom(given.name)[1])]
        kept = next((some for some in (whole, free) if some and fit(as_exact(givens, some))), None)
        if kept is None:
            return givens
        givens = as_exact(givens, kept)


def _gives_whole_counts(given: Given, exact: Mapping[str, Number]) -> bool:
    values = {**exact, given.name: given.value}
    edges = Matrices.having(values).edges
    if contradiction(edges, values):
        return False
    ratios = [(QUANTITIES[given.name].ratio(edge), edge.one) for edge in edges]
    (top, bottom), one = max(ratios, key=lambda ratio: ratio[1])
    is_fixed = all(other * one == bottom * other_one for (_, other), other_one in ratios)
    return is_fixed and top % one == bottom % one == 0


def _agreed(region: Region, example: Cells) -> Iterator[tuple[str, Number]]:
    """The counts and rates that are the same in all of a region's whole matrices."""
    examples = [example]
    for name in LINEAR:
        values = {value for cells in examples if (value := ratio_at(name, cells)) is not None}
        if len(values) == 1:
            (value,) = values
            higher = excess(name, value)
            sides = (region.where(above_zero(form)) for form in (higher, minus(higher)))
            if other := next(filter(None, map(Region.whole_matrix, sides)), None):
                examples.append(other)
            else:
                yield name, value


def _refusal(givens: list[Given]) -> ImpossibleError:
    givens = culprits(givens, lambda some: not fit(some))
    values = values_of(givens)
    edges = Matrices.having(values).edges
    if fault := contradiction(edges, values):
        return ImpossibleError(f"{as_typed(givens)} {fault}")
    fault = fractional_count(edges) or "would need a fraction of a case"
    message = f"{as_typed(givens)} {fault}, so no matrix fits."
    if rounded := [given for given in givens if given.margin is not None]:
        message += f" No counts round to {as_typed(rounded)} either."
    return ImpossibleError(message)
