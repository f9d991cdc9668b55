"""Math as a small tree that every format can print, and the part of TeX that authors write it in.

A TeX command that is not listed here is refused, so an author's text cannot run any other.
"""

import re
from typing import Literal, NamedTuple, TypeAlias

from drill.errors import DrillError, quoted, suggestion

AtomKind: TypeAlias = Literal[
    # These have text.
    "number",
    "letter",  # in italics
    "word",  # upright
    "sign",  # between terms, such as + or ×
    "relation",  # between the sides of an equation, such as = or ≈
    "mark",  # has no space around it, such as a comma or a leading minus
    "hole",  # a placeholder for a value that is filled in later
    # These have rows.
    "fraction",  # the top and the bottom
    "scripts",  # the base, the subscript and the superscript
    "root",
    "brackets",  # its text is the opening and the closing bracket
    "stack",  # the lines of a row that wraps; only MathML has it
]


class Atom(NamedTuple):
    """One piece of math."""

    kind: AtomKind
    text: str = ""
    rows: tuple[tuple["Atom", ...], ...] = ()


MathRow = tuple[Atom, ...]


class MathError(DrillError):
    """TeX that cannot be read. `token` is the piece at fault, if the fault is in one piece."""

    def __init__(self, message: str, token: str = "") -> None:
        super().__init__(message)
        self.token = token


MAX_DEPTH = 12
# Holes are marked by characters of Unicode's private use area, which family files may not hold.
FIRST_HOLE, LAST_HOLE = "\ue000", "\uf8ff"

COMMANDS = {
    **{
        name: Atom("letter", letter)
        for name, letter in zip(
            "alpha beta gamma delta eta theta kappa lambda mu pi rho sigma tau Delta".split(),  # noqa: SIM905
            "αβγδηθκλμπρστΔ",
            strict=True,
        )
    },
    "times": Atom("sign", "×"),
    "cdot": Atom("sign", "·"),
    "div": Atom("sign", "÷"),
    "pm": Atom("sign", "±"),
    "approx": Atom("relation", "≈"),
    "le": Atom("relation", "≤"),
    "ge": Atom("relation", "≥"),
    "ne": Atom("relation", "≠"),
    "to": Atom("relation", "→"),
    "mid": Atom("relation", "∣"),
    "sum": Atom("mark", "∑"),
    "ldots": Atom("mark", "…"),
    "%": Atom("mark", "%"),
    **{name: Atom("word", name) for name in ("ln", "log", "exp", "min", "max")},
}
_SPELLINGS = {"leq": "le", "geq": "ge", "neq": "ne", "dots": "ldots", "dfrac": "frac"}
_CHARACTERS = {
    **{atom.text: atom for atom in COMMANDS.values() if atom.kind != "word"},
    **{sign: Atom("relation", sign) for sign in "=<>"},
    **{mark: Atom("mark", mark) for mark in ",/!:;'."},
    "+": Atom("sign", "+"),
    "-": Atom("sign", "−"),
    "−": Atom("sign", "−"),
}
_TOKEN = re.compile(
    r"\\(?:text|mathrm|operatorname)\s*\{[^{}]*\}|\\[a-zA-Z]+|\\.|[0-9]+(?:\{,\}[0-9]{3})*(?:\.[0-9]+)?|\S"
)
_IGNORED = {r"\left", r"\right", r"\,", r"\;", "\\ ", r"\!", r"\quad"}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def brackets(row: MathRow, pair: str = "()") -> Atom:
    return Atom("brackets", pair, (row,))


def read_tex(tex: str) -> MathRow:
    tokens = [token for token in _TOKEN.findall(tex) if token not in _IGNORED]
    if not (row := _row(tokens[::-1], "", 0)):
        raise MathError("this math is empty. Write a dollar sign as \\$.")
    return row


def _row(tokens: list[str], closer: str, depth: int) -> MathRow:
    row: list[Atom] = []
    while tokens and tokens[-1] != closer:
        if tokens[-1] in ("_", "^"):
            place = 1 if tokens.pop() == "_" else 2
            base = row.pop() if row else Atom("word")
            rows = list(base.rows) if base.kind == "scripts" else [(base,), (), ()]
            rows[place] += _argument(tokens, depth)
            row.append(Atom("scripts", "", tuple(rows)))
            continue
        for atom in _atoms(tokens, depth):
            leading = not row or row[-1].kind in ("sign", "relation") or row[-1].text == ","
            row.append(Atom("mark", atom.text) if atom.kind == "sign" and leading else atom)
    if closer and not tokens:
        raise MathError(f'the math lacks a closing "{closer}".')
    del tokens[-1:]
    return tuple(row)


def _argument(tokens: list[str], depth: int) -> MathRow:
    if not tokens:
        raise MathError(r"the math ends too soon. Write \frac{top}{bottom}, x_{1} or x^{2}.")
    if len(tokens[-1]) > 1 and tokens[-1].isdigit():  # as in TeX, \frac12 takes a digit each
        tokens[-1:] = [tokens[-1][1:], tokens[-1][0]]
    row = _atoms(tokens, depth + 1)
    return (Atom("mark", row[0].text),) if row and row[0].kind == "sign" else row


def _atoms(tokens: list[str], depth: int) -> MathRow:
    if depth > MAX_DEPTH:
        raise MathError(f"the math is nested more than {MAX_DEPTH} deep.")
    token = tokens.pop()
    if token in _CLOSERS:
        inner = _row(tokens, _CLOSERS[token], depth + 1)
        return inner if token == "{" else (brackets(inner, token + _CLOSERS[token]),)
    if token[0] == "\\":
        return (_command(token, tokens, depth),)
    if token[0] in "0123456789":
        return (Atom("number", token.replace("{,}", ",")),)
    if FIRST_HOLE <= token <= LAST_HOLE:
        return (Atom("hole", token),)
    if token.isascii() and token.isalpha():
        return (Atom("letter", token),)
    if token not in _CHARACTERS:
        raise MathError(f"{quoted(token)} cannot stand here in math.", token)
    return (_CHARACTERS[token],)


def _command(token: str, tokens: list[str], depth: int) -> Atom:
    if token.endswith("}") and "{" in token:
        words = token[token.index("{") + 1 : -1]
        if re.search(r"[\\$]", words):
            raise MathError(r"\text{...} may hold only plain words.", token)
        return Atom("word", words)
    name = _SPELLINGS.get(token[1:], token[1:])
    if name == "frac":
        return Atom("fraction", "", (_argument(tokens, depth), _argument(tokens, depth)))
    if name == "sqrt" and tokens[-1:] != ["["]:
        return Atom("root", "", (_argument(tokens, depth),))
    if name not in COMMANDS:
        known = ["frac", "sqrt", "text", *COMMANDS]
        hint = suggestion(name, set(known) - {name}, "It knows \\" + " \\".join(known) + ".")
        raise MathError(f"{quoted(token)} is not part of drill's math.{hint}", token)
    return COMMANDS[name]
