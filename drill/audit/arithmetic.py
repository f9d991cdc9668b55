"""Whether printed maths is true, judged from the page alone, as a reader with a calculator would.

It shares nothing with the code that wrote the working, and uses fractions in place of sympy.
"""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise

from drill.document.blocks import Block, Bullets, Equation, Inlines, Maths, Paragraph, Styled
from drill.document.math_tree import Atom, MathRow
from drill.render.markup.math_notation import plain

Size = Fraction | float


class _NotNumericError(Exception):
    """The side has a symbol in it."""


def false_lines(blocks: Iterable[Block]) -> Iterator[str]:
    for row in _rows(blocks):
        cuts = [at for at, atom in enumerate(row) if atom.kind == "relation"]
        sides = [row[start + 1 : end] for start, end in pairwise([-1, *cuts, len(row)])]
        values = [_values(side) for side in sides]
        for at, cut in enumerate(cuts):
            left, right = values[at], values[at + 1]
            if left and right and not _holds(left, row[cut].text, right, sides[at + 1]):
                yield plain(row)


def _rows(blocks: Iterable[Block]) -> Iterator[MathRow]:
    for block in blocks:
        if isinstance(block, Equation):
            yield block.row
        elif isinstance(block, Paragraph):
            yield from _inline_rows(block.content)
        elif isinstance(block, Bullets):
            yield from (row for item in block.items for row in _inline_rows(item))


def _inline_rows(content: Inlines) -> Iterator[MathRow]:
    for inline in content:
        if isinstance(inline, Maths):
            yield inline.row
        elif isinstance(inline, Styled):
            yield from _inline_rows(inline.content)


def _holds(left: list[Size], relation: str, right: list[Size], printed: MathRow) -> bool:
    if len(left) != len(right):
        return False
    inner = printed[0].rows[0] if len(right) == 2 else printed
    numerals = [atom.text for atom in inner if atom.kind == "number"]
    for at, (a, b) in enumerate(zip(left, right, strict=True)):
        is_float = isinstance(a, float) or isinstance(b, float)
        if relation == "=":
            holds = math.isclose(a, b, rel_tol=1e-12, abs_tol=1e-15) if is_float else a == b
        elif relation == "≈" and len(numerals) == len(right) and not any(x.rows for x in inner):
            # The left side has to round to the number printed, an exact half going up in size.
            places = len(numerals[at].rstrip("%").partition(".")[2]) + 2 * ("%" in numerals[at])
            units = math.floor(abs(Fraction(a)) * 10**places + Fraction(1, 2))
            holds = Fraction(units, 10**places) == abs(b) and a * b >= 0
        elif relation == "≈":
            holds = math.isclose(a, b, rel_tol=0.01, abs_tol=1e-4)
        else:
            holds = {"<": a < b, ">": a > b, "≤": a <= b, "≥": a >= b}.get(relation, True)
        if not holds:
            return False
    return True


def _values(side: MathRow) -> list[Size]:
    """The side's one value, or a point's two; none if it is not all numbers."""
    try:
        if len(side) == 1 and side[0].kind == "brackets" and side[0].text == "()":
            return _list(side[0].rows[0])
        return [_sum(side)]
    except (_NotNumericError, ArithmeticError, ValueError, TypeError):
        return []


def _list(row: MathRow) -> list[Size]:
    commas = [at for at, atom in enumerate(row) if atom.text == "," and atom.kind == "mark"]
    return [_sum(row[start + 1 : end]) for start, end in pairwise([-1, *commas, len(row)])]


def _sum(row: MathRow) -> Size:
    signs = [at for at, atom in enumerate(row) if atom.kind == "sign" and atom.text in "+−"]
    total: Size = Fraction(0)
    for start, end in pairwise([-1, *signs, len(row)]):
        term = _product(list(row[start + 1 : end]))
        total += -term if start >= 0 and row[start].text == "−" else term
    return total


def _product(atoms: list[Atom]) -> Size:
    if not atoms:
        raise _NotNumericError
    product: Size = Fraction(1)
    divide = False
    while atoms:
        atom = atoms.pop(0)
        if atom.kind in ("sign", "mark") and atom.text in ("×", "·", "÷", "/", "−", "%"):
            product *= Fraction({"−": "-1", "%": "0.01"}.get(atom.text, "1"))
            divide = divide or atom.text in "÷/"
            continue
        if atom.text in ("ln", "min", "max") and atoms and atoms[0].kind == "brackets":
            args = _list(atoms.pop(0).rows[0])
            factor = (
                math.log(args[0])
                if atom.text == "ln"
                else (min if atom.text == "min" else max)(args)
            )
        else:
            factor = _factor(atom)
        product, divide = product / factor if divide else product * factor, False
    return product


def _factor(atom: Atom) -> Size:
    match atom.kind:
        case "number":
            return Fraction(atom.text.replace(",", "").rstrip("%")) / (
                100 if "%" in atom.text else 1
            )
        case "letter" if atom.text == "e":
            return math.e
        case "fraction":
            return _sum(atom.rows[0]) / _sum(atom.rows[1])
        case "root":
            return math.sqrt(_sum(atom.rows[0]))
        case "brackets":
            inner = _sum(atom.rows[0])
            return -inner if atom.text == "||" and inner < 0 else inner
        case "scripts" if not atom.rows[1] and -200 <= (power := _sum(atom.rows[2])) <= 200:
            value: Size = _sum(atom.rows[0]) ** power
            if isinstance(value, Fraction | float):
                return value
    raise _NotNumericError
