"""Math as a small tree that every format can print."""

from typing import Literal, NamedTuple, TypeAlias

AtomKind: TypeAlias = Literal[
    # These have text.
    "number",
    "letter",  # in italics
    "word",  # upright
    "function",  # upright, and set apart from what it applies to, such as log
    "sign",  # between terms, such as + or ×
    "relation",  # between the sides of an equation, such as = or ≈
    "mark",  # has no space around it, such as a comma or a leading minus
    "space",  # THIN_SPACE, WIDE_SPACE or NEW_LINE
    "hole",  # a placeholder for a value that is filled in later
    # These have rows.
    "fraction",  # the top and the bottom
    "binomial",  # the top and the bottom
    "scripts",  # the base, the subscript and the superscript
    "over",  # a relation, and the label above it
    "root",
    "accent",  # its text is a key of math_symbols.ACCENTS
    "bold",  # one word or number; a bold letter is a character of its own
    "brackets",  # its text is the opening and the closing bracket, with "." for none
    "grid",  # the cells, line by line; its text has "l" or "c" to align each column
    "stack",  # the lines of a row that wraps; only MathML has it
]


class Atom(NamedTuple):
    """One piece of math."""

    kind: AtomKind
    text: str = ""
    rows: tuple[tuple["Atom", ...], ...] = ()


MathRow = tuple[Atom, ...]

THIN_SPACE = Atom("space", "\N{THIN SPACE}")
WIDE_SPACE = Atom("space", "\N{EM SPACE}")
# It starts a new equation in displayed math, and is a wide space anywhere else.
NEW_LINE = Atom("space", "\n")

MAX_DEPTH = 12
# Holes are marked by characters of Unicode's private use area, which family files may not hold.
FIRST_HOLE, LAST_HOLE = "\ue000", "\uf8ff"


def brackets(row: MathRow, pair: str = "()") -> Atom:
    return Atom("brackets", pair, (row,))


def scripts(base: MathRow, below: MathRow = (), above: MathRow = ()) -> Atom:
    return Atom("scripts", "", (base, below, above))


def unscripted(atom: Atom) -> Atom:
    """The atom without its subscript and superscript."""
    return atom.rows[0][-1] if atom.kind == "scripts" and atom.rows[0] else atom


def split(row: MathRow, *separators: Atom) -> list[MathRow]:
    """The pieces of the row between these atoms."""
    cuts = [at for at, atom in enumerate(row) if atom in separators]
    return [row[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(row)], strict=True)]
