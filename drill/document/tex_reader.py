"""Reading the part of TeX that authors write math in.

A command that is not listed is refused, so an author's text cannot run any other.
"""

import re
from collections.abc import Collection
from itertools import pairwise

from drill.document import math_symbols
from drill.document.math_symbols import ACCENTS, ALPHABETS, CLOSING, OPENING, alphabet
from drill.document.math_tree import (
    FIRST_HOLE,
    LAST_HOLE,
    MAX_DEPTH,
    NEW_LINE,
    THIN_SPACE,
    WIDE_SPACE,
    Atom,
    MathRow,
    brackets,
    scripts,
    unscripted,
)
from drill.document.tex_tokens import SPELLINGS, TEXT_COMMANDS, tokens_of
from drill.errors import DrillError, listed, quoted, suggestion


class MathError(DrillError):
    """TeX that cannot be read. `token` is the piece at fault, if the fault is in one piece."""

    def __init__(self, message: str, token: str = "") -> None:
        super().__init__(message)
        self.token = token


_ATOMS = {
    **{f"\\{name}": atom for name, atom in math_symbols.SYMBOLS.items()},
    **{f"\\{name}": Atom("function", name) for name in math_symbols.FUNCTIONS},
    **{f"\\{sign}": Atom("word", sign) for sign in "$#&_"},
    **{sign: Atom("relation", sign) for sign in "=<>"},
    **{sign: Atom("sign", sign) for sign in "+−"},
    **{mark: Atom("mark", mark) for mark in ",/!?:;'."},
    r"\,": THIN_SPACE,
    r"\quad": WIDE_SPACE,
}
STRUCTURES = ("frac", "sqrt", "binom", "overset", "underset", "xrightarrow")
# The brackets around each environment that is a grid.
GRIDS = {"cases": "{.", "matrix": "", "pmatrix": "()", "bmatrix": "[]", "vmatrix": "||"}
# These hold lines of equations, which drill aligns in its own way.
LINE_ENVIRONMENTS = ("aligned", "align", "gathered", "gather", "split", "equation")

_OPENERS = {command: sign for sign, command in OPENING.items()} | {r"\left.": "."}
_CLOSERS = {command: sign for sign, command in CLOSING.items()} | {r"\right.": "."}
_PARTNERS = dict(zip(OPENING, CLOSING, strict=True))
# A bar opens and closes a pair of brackets, or else stands alone as a relation.
_BARS = {"|": ("||", _ATOMS[r"\mid"]), r"\|": ("‖‖", _ATOMS[r"\parallel"])}
_CELL_ENDS = ("&", r"\\", r"\end")
_ENDS = {"}", *_CLOSERS, *_CELL_ENDS}

COMMANDS = frozenset(
    {token for token in (*_ATOMS, *_OPENERS, *_CLOSERS, *_BARS, *SPELLINGS) if token[0] == "\\"}
    | {f"\\{name}" for name in (*STRUCTURES, *ACCENTS, *ALPHABETS, *TEXT_COMMANDS, "\\")}
)


def read_tex(tex: str) -> MathRow:
    tokens = tokens_of(tex)
    _refuse_unknown_commands(tokens)
    if not (row := _Reader(tokens[::-1]).lines(0)):
        raise MathError("this math is empty. Write a dollar sign as \\$.")
    return row


def _refuse_unknown_commands(tokens: list[str]) -> None:
    for token in tokens:
        if token not in COMMANDS and re.fullmatch(r"\\(?:[a-zA-Z]+|.)", token):
            names = (command[1:] for command in COMMANDS)
            hint = suggestion(token[1:], names, 'See "Math" in docs/file-format.md.')
            raise MathError(f"{quoted(token)} is not part of drill's math.{hint}", token)


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens  # those still to read, with the next one last

    @property
    def next(self) -> str:
        """The next token, without an environment's name; empty at the end."""
        token = self.tokens[-1] if self.tokens else ""
        return r"\end" if token.startswith(r"\end") else token

    def lines(self, depth: int, environment: str = "") -> MathRow:
        """Lines of equations in one row. One that starts with = or + continues the one before."""
        joined: list[Atom] = []
        for cells in self.cells(depth, environment):
            line = [atom for cell in cells for atom in cell]
            if joined and line and line[0].kind not in ("sign", "relation"):
                joined.append(NEW_LINE)
            joined += line
        return _finished(joined)

    def cells(self, depth: int, environment: str) -> list[list[list[Atom]]]:
        """The cells of each line, up to the end of this environment or of the math."""
        lines = [[self.row(depth)]]
        while self.next in ("&", r"\\"):
            if self.tokens.pop() != "&":
                lines.append([])
            elif not environment:
                raise MathError(r'"&" belongs in an environment. For the sign, write \&.', "&")
            lines[-1].append(self.row(depth))
        if not environment and self.tokens:
            raise _misplaced(self.tokens[-1])
        if environment and (self.next != r"\end" or _braced(self.tokens.pop()) != environment):
            raise MathError(rf"the math lacks \end{{{environment}}}.")
        return [line for line in lines if any(line)]

    def row(self, depth: int, bar: str = "") -> list[Atom]:
        """The atoms up to a closing bracket, or up to this bar."""
        row: list[Atom] = []
        while self.tokens and self.next not in _ENDS:
            if self.next == bar and not _awaits_operand(row):
                break
            if self.next in ("_", "^"):
                place = 1 if self.tokens.pop() == "_" else 2
                base = row.pop() if row else Atom("word")
                rows = list(base.rows) if base.kind == "scripts" else [(base,), (), ()]
                rows[place] += self.argument(depth)
                row.append(scripts(*rows))
            elif self.next in _BARS and not self.bar_opens(row):
                row.append(_BARS[self.tokens.pop()][1])
            else:
                row += self.atoms(depth)
        return row

    def bar_opens(self, row: list[Atom]) -> bool:
        """Whether the next bar starts a pair, as in 2|x|, and is not the "given" of P(A|B)."""
        ahead, level = reversed(self.tokens), 0
        bar = before = next(ahead)
        for token in ahead:
            if token == bar and level == 0:
                return _awaits_operand(row) or before not in (bar, "+", "−")
            level += 1 if token == "{" or token in _OPENERS else -1 if token in _ENDS else 0
            is_relation = token in _ATOMS and _ATOMS[token].kind == "relation"
            if level < 0 or (level == 0 and is_relation):
                break
            before = token
        return False

    def argument(self, depth: int) -> MathRow:
        if not self.tokens:
            raise MathError(r"the math ends too soon. Write \frac{top}{bottom}, x_{1} or x^{2}.")
        if len(self.next) > 1 and self.next.isdigit():  # as in TeX, \frac12 takes a digit each
            self.tokens[-1:] = [self.next[1:], self.next[0]]
        return _finished(self.atoms(depth + 1))

    def atoms(self, depth: int) -> MathRow:
        if depth > MAX_DEPTH:
            raise MathError(f"the math is nested more than {MAX_DEPTH} deep.")
        token = self.tokens.pop()
        if token in _ATOMS:
            return (_ATOMS[token],)
        if token == "{":
            return self.closed(self.row(depth + 1), ["}"], "}")[0]
        if token in _BARS:
            pair = _BARS[token][0]
            return (brackets(self.closed(self.row(depth + 1, token), [token], pair[1])[0], pair),)
        if token in _OPENERS:
            return (self.bracketed(_OPENERS[token], depth + 1),)
        if token.startswith(r"\begin"):
            return self.environment(token, depth + 1)
        if token in _ENDS or token.startswith(r"\end"):
            raise _misplaced(token)
        if token[0] == "\\":
            return (_words(token),) if token.endswith("}") else self.command(token[1:], depth)
        if token[0] in "0123456789":
            return (Atom("number", token.replace("{,}", ",")),)
        if FIRST_HOLE <= token <= LAST_HOLE:
            return (Atom("hole", token),)
        if token.isalpha() if token.isascii() else token in math_symbols.styled_letters():
            return (Atom("letter", token),)
        raise _misplaced(token)

    def closed(self, row: list[Atom], closers: Collection[str], usual: str) -> tuple[MathRow, str]:
        """The finished row and the token that closes it, which has to be one of these."""
        if self.next not in closers:
            raise MathError(f'the math lacks a closing "{usual}".')
        return _finished(row), self.tokens.pop()

    def bracketed(self, opening: str, depth: int) -> Atom:
        row = self.row(depth)
        partner = _PARTNERS.get(opening, ".")
        closers = list(_CLOSERS) if opening == "." else [CLOSING[partner], r"\right."]
        if opening in "([" and _ATOMS[","] in row:  # an interval may be half open
            closers += [CLOSING[")"], CLOSING["]"]]
        inner, closer = self.closed(row, closers, partner)
        return brackets(inner, opening + _CLOSERS[closer])

    def environment(self, token: str, depth: int) -> MathRow:
        name = _braced(token)
        if name.removesuffix("*") in LINE_ENVIRONMENTS:
            return self.lines(depth, name)
        if name not in GRIDS:
            known = listed([*GRIDS, *LINE_ENVIRONMENTS])
            raise MathError(f"{quoted(token)} is not part of drill's math. It has {known}.", token)
        lines = self.cells(depth, name)
        if not 1 <= (width := max(map(len, lines), default=0)) <= 10:
            raise MathError(f"{quoted(token)} needs 1 to 10 columns.", token)
        cells = (_finished(cell) for line in lines for cell in line + [[]] * (width - len(line)))
        grid = Atom("grid", ("l" if name == "cases" else "c") * width, tuple(cells))
        return (brackets((grid,), GRIDS[name]) if GRIDS[name] else grid,)

    def command(self, name: str, depth: int) -> MathRow:
        if name in TEXT_COMMANDS:
            raise _only_words(f"\\{name}")
        if name not in (*STRUCTURES, *ACCENTS, *ALPHABETS):
            raise _misplaced(f"\\{name}")
        if name == "sqrt" and self.next == OPENING["["]:
            index, base = self.argument(depth)[0].rows[0], self.argument(depth)
            power = Atom("fraction", "", ((Atom("number", "1"),), index))
            return (scripts((brackets(base),), above=(power,)),)
        first = self.argument(depth)
        match name:
            case "frac":
                return (Atom("fraction", "", (first, self.argument(depth))),)
            case "binom":
                return (Atom("binomial", "", (first, self.argument(depth))),)
            case "sqrt":
                return (Atom("root", "", (first,)),)
            case "overset":
                return (Atom("over", "", (self.argument(depth), first)),)
            case "xrightarrow":
                return (Atom("over", "", ((_ATOMS[r"\to"],), first)),)
            case "underset":
                return (scripts(self.argument(depth), below=first),)
        return (Atom("accent", name, (first,)),) if name in ACCENTS else _in_alphabet(first, name)


def _misplaced(token: str) -> MathError:
    written = _CLOSERS.get(token, token)
    return MathError(f"{quoted(written)} cannot stand here in math.", written)


def _only_words(token: str) -> MathError:
    return MathError(r"\text{...} may hold only plain words.", token)


def _braced(token: str) -> str:
    return token[token.index("{") + 1 : -1]


def _words(token: str) -> Atom:
    if re.search(r"[\\$]", re.sub(r"\\[%$#&_ ,]", "", _braced(token))):
        raise _only_words(token)
    words = _braced(token).replace(r"\,", " ").replace("\\", "")
    if token.startswith(r"\textbf"):
        return Atom("bold", "", ((Atom("word", words),),))
    return Atom("function" if token.startswith(r"\operatorname") else "word", words)


def _in_alphabet(row: MathRow, command: str) -> MathRow:
    """The row in bold, double-struck or script letters."""
    is_bold = command in ("mathbf", "boldsymbol")
    letters = alphabet("boldsymbol") | alphabet(command) if is_bold else alphabet(command)

    def changed(atom: Atom) -> Atom:
        if atom.rows:
            return atom._replace(rows=tuple(tuple(map(changed, inner)) for inner in atom.rows))
        if atom.kind in ("letter", "number") and atom.text in letters:
            return Atom("letter", letters[atom.text])
        if not is_bold:
            raise MathError(rf"\{command} takes only capital letters.", f"\\{command}")
        return Atom("bold", "", ((atom,),)) if atom.kind in ("number", "word", "hole") else atom

    return tuple(map(changed, row))


def _awaits_operand(row: list[Atom]) -> bool:
    last = next((atom for atom in reversed(row) if atom != THIN_SPACE), WIDE_SPACE)
    return last.kind in ("sign", "relation", "over", "space") or last.text == ","


def _finished(atoms: Collection[Atom]) -> MathRow:
    """The row with each leading sign close to its term, and each function's name set apart."""
    row: list[Atom] = []
    for before, atom in pairwise([WIDE_SPACE, *atoms]):
        if _needs_space(unscripted(before), unscripted(atom)):
            row.append(THIN_SPACE)
        row.append(
            Atom("mark", atom.text) if atom.kind == "sign" and _awaits_operand(row) else atom
        )
    return tuple(row)


def _needs_space(before: Atom, after: Atom) -> bool:
    if {before.kind, after.kind} & {"sign", "relation", "mark", "space", "over"}:
        return before.kind == "function" and after in math_symbols.LARGE_OPERATORS.values()
    if before.kind == "function":
        return after.kind not in ("brackets", "fraction")
    return after.kind == "function" and not before.text.endswith(" ")
