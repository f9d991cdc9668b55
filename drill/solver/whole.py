"""Finding a confusion matrix of whole counts that meets linear conditions.

This is Lenstra's method. The matrices that meet the conditions form a solid with flat faces. Along
its thinnest direction, either few slices can hold whole counts, or the solid is so thick that a
slice near the middle does. So the work grows with the number of digits, not with the counts.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product, zip_longest
from math import ceil, floor, gcd
from operator import mul
from typing import NamedTuple

from drill.solver.quantities import UNIT_CELLS, Cells

# A linear expression, as its coefficients of (TP, FP, FN, TN, 1).
Form = tuple[int, ...]


class _Corner(NamedTuple):
    cells: Cells  # If `one` is 0, this is a direction in which the region has no end.
    faces: frozenset[int]  # The numbers of the conditions whose form is exactly zero here.


@dataclass(frozen=True)
class Region:
    """The matrices, whole or not, that meet some conditions. At first no cell is negative."""

    corners: tuple[_Corner, ...] = tuple(
        _Corner(cells, frozenset(range(5)) - {place}) for place, cells in enumerate(UNIT_CELLS)
    )
    conditions: int = 5

    def where(self, *forms: Form) -> "Region":
        """The part in which each of these forms is zero or more."""
        region = self
        for form in forms:
            region = Region(tuple(region._cut(form)), region.conditions + 1)
        return region

    def where_zero(self, form: Form) -> "Region":
        return self.where(form, minus(form))

    def whole_matrix(self) -> Cells | None:
        """One of its matrices of whole counts; None if it has none."""
        sizes = [Fraction(cells.n, cells.one) for cells, _ in self.corners if cells.one]
        if not sizes:
            return None
        # A matrix with more cases than this can be made smaller by whole counts and still fit.
        most = ceil(max(sizes)) + sum(cells.n for cells, _ in self.corners if not cells.one)
        return self.where((-1, -1, -1, -1, most))._search([cells[:4] for cells in UNIT_CELLS[:4]])

    def is_bounded(self, form: Form) -> bool:
        return not any(_dot(form, cells) for cells, _ in self.corners if not cells.one)

    def least(self, form: Form, example: Cells) -> int:
        """A bounded form's least value among the whole matrices, of which `example` is one."""
        low = ceil(min(self._values(form)))
        high, reach = _dot(form, example), 0
        while low < high:
            # The answer is usually close to `low`, so look there first.
            limit = min(low + reach, (low + high) // 2)
            found = self.where((*minus(form[:4]), limit - form[4])).whole_matrix()
            if found is None:
                low, reach = limit + 1, 8 * reach + 1
            else:
                high = _dot(form, found)
        return high

    def _values(self, form: Form) -> list[Fraction]:
        return [Fraction(_dot(form, cells), cells.one) for cells, _ in self.corners if cells.one]

    def _cut(self, form: Form) -> Iterator[_Corner]:
        """The corners that meet the condition, and a new one wherever it cuts an edge."""
        face = {self.conditions}
        sides = [(corner, _dot(form, corner.cells)) for corner in self.corners]
        for corner, side in sides:
            if side >= 0:
                yield corner if side else _Corner(corner.cells, corner.faces | face)
        inside = [pair for pair in sides if pair[1] > 0]
        outside = [pair for pair in sides if pair[1] < 0]
        for (a, side_a), (b, side_b) in product(inside, outside):
            shared = a.faces & b.faces
            # Two corners share an edge when no third lies on all the faces that they share.
            if len(shared) >= 3 and sum(shared <= other.faces for other in self.corners) == 2:
                mixed = [side_a * y - side_b * x for x, y in zip(a.cells, b.cells, strict=True)]
                common = gcd(*mixed)
                yield _Corner(Cells(*(cell // common for cell in mixed)), shared | face)

    def _search(self, directions: Sequence[Form]) -> Cells | None:
        """A whole matrix of a bounded region: one that is whole along each of these directions."""
        for cells, _ in self.corners:
            if cells.one == 1:
                return cells
        if len(self.corners) < 2:
            return None
        thinnest, *others = self._thinnest_first(directions)
        for level in _from_the_middle(self._values((*thinnest, 0))):
            if found := self.where_zero((*thinnest, -level))._search(others):
                return found
        return None

    def _thinnest_first(self, directions: Sequence[Form]) -> list[Form]:
        # Rounding the corners to whole numbers affects only the speed of the search.
        bits = 32 + 3 * max(max(cells).bit_length() for cells, _ in self.corners)
        rows = []
        for direction in directions:
            first, *rest = (
                (_dot((*direction, 0), cells) << bits) // cells.one for cells, _ in self.corners
            )
            rows.append([*direction, *(other - first for other in rest)])
        return [tuple(row[:4]) for row in _shortened(rows, short_enough=1 << bits)]


def minus(form: Form) -> Form:
    return tuple(-factor for factor in form)


def _dot(a: Iterable[int], b: Iterable[int]) -> int:
    return sum(map(mul, a, b))


def _from_the_middle(values: Sequence[Fraction]) -> Iterator[int]:
    """The whole numbers between the least and greatest value, starting at their mean."""
    middle = floor(sum(values) / Fraction(len(values)))
    down = range(middle, ceil(min(values)) - 1, -1)
    up = range(middle + 1, floor(max(values)) + 1)
    return (level for pair in zip_longest(down, up) for level in pair if level is not None)


def _shortened(rows: list[list[int]], short_enough: int) -> list[list[int]]:
    """A basis of the same lattice as the rows, with a short row first (the LLL algorithm)."""
    k = 1
    while k < len(rows) and max(map(abs, rows[0])) > short_enough:
        # Gram-Schmidt in whole numbers: row i's projection on row j is gram[i][j] / gram[j][j].
        gram = [[_dot(rows[i], rows[j]) for j in range(i + 1)] for i in range(k + 1)]
        pivot = 1
        for step in range(k):
            for i in range(step + 1, k + 1):
                for j in range(step + 1, i + 1):
                    cross = gram[step][step] * gram[i][j] - gram[i][step] * gram[j][step]
                    gram[i][j] = cross // pivot
            pivot = gram[step][step]
        for j in reversed(range(k)):
            times = (2 * gram[k][j] + gram[j][j]) // (2 * gram[j][j])
            rows[k] = [a - times * b for a, b in zip(rows[k], rows[j], strict=True)]
            for i in range(j + 1):
                gram[k][i] -= times * gram[j][i]
        before = gram[k - 2][k - 2] if k > 1 else 1
        if 4 * (gram[k][k] * before + gram[k][k - 1] ** 2) < 3 * gram[k - 1][k - 1] ** 2:
            rows[k - 1], rows[k] = rows[k], rows[k - 1]
            k = max(k - 1, 1)
        else:
            k += 1
    return rows
