"""Writing a math tree as TeX, MathML, Typst and plain text, and breaking it into lines."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import assert_never

from drill.document.math_tree import COMMANDS, Atom, MathRow
from drill.render.markup.escaping import printable, tex_text, typst_string

_TEX = {atom.text: f"\\{name} " for name, atom in COMMANDS.items() if atom.kind != "word"} | {
    "−": "-",
    "%": r"\%",
    ",": ", ",
    "'": "{'}",
}
# These are written as commands, because Markdown ends a table cell at | and reads [a](b) as a link.
_TEX_BRACKETS = {"()": ("(", ")"), "[]": (r"\lbrack ", r"\rbrack "), "||": (r"\lvert ", r"\rvert ")}
# How to write, in math mode, the characters that have a special meaning in TeX or Markdown.
_SIGNS = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{atom.text: f"{{\\{name}}}" for name, atom in COMMANDS.items() if not atom.text.isascii()},
    "\\": r"{\backslash}",
    "^": r"\hat{\text{ }}",
    "`": r"\grave{\text{ }}",
    "~": r"{\sim}",
    "*": r"{\ast}",
    "|": r"{\vert}",
    "[": r"{\lbrack}",
    "]": r"{\rbrack}",
    "<": "{ < }",
    ">": "{ > }",
    "−": "{-}",
    "√": r"{\surd}",
    "Σ": r"{\Sigma}",
}
# Two hyphens are kept apart too, or they would become a dash.
_SIGN_IN_WORDS = re.compile(f"([{re.escape(''.join(_SIGNS))}]|-(?=-))")
_TYPST = {"/": r"\/", ",": r"\,", ";": r"\;", "∑": "sum", "<": "lt", ">": "gt", "'": "prime"}
_SUPERSCRIPTS = {"+": "+", "−": "−", "2": "²"}


def tex(row: MathRow) -> str:
    """TeX that MathJax, KaTeX and pandoc all read alike."""
    return _tex_row(row, _portable_words)


def latex(row: MathRow) -> str:
    return _tex_row(row, _latex_words)


def _latex_words(words: str) -> str:
    return rf"\text{{{tex_text(words)}}}"


def _portable_words(words: str) -> str:
    """MathJax does not run commands inside \\text, so each special character goes outside it."""
    parts = filter(None, _SIGN_IN_WORDS.split(printable(words)))
    return "".join(_SIGNS.get(part) or rf"\text{{{part}}}" for part in parts) or r"\text{}"


def _tex_row(row: MathRow, words: Callable[[str], str]) -> str:
    return "".join(_tex(atom, words) for atom in row).strip()


@lru_cache(maxsize=8192)
def _tex(atom: Atom, words: Callable[[str], str]) -> str:
    rows = [_tex_row(row, words) for row in atom.rows]
    match atom.kind:
        case "number":
            return atom.text.replace(",", "{,}").replace("%", r"\%")
        case "word":
            return words(atom.text)
        case "sign" | "relation":
            return f" {_TEX.get(atom.text, atom.text).strip()} "
        case "fraction":
            return rf"\frac{{{rows[0]}}}{{{rows[1]}}}"
        case "root":
            return rf"\sqrt{{{rows[0]}}}"
        case "scripts":
            scripts = (f"{sign}{{{row}}}" for sign, row in zip("_^", rows[1:], strict=True) if row)
            base = f"{{{rows[0]}}}" if not rows[0] or _is_scripts(atom.rows[0]) else rows[0]
            return base + "".join(scripts)
        case "brackets":
            left, right = _TEX_BRACKETS[atom.text]
            if _is_tall(atom.rows[0]):
                return rf"\left{left}{rows[0]}\right{right}"
            return f"{left}{rows[0]}{right}"
        case "letter" | "mark" | "hole" | "stack":
            return _TEX.get(atom.text, atom.text)
        case _:
            assert_never(atom.kind)


def _is_scripts(row: MathRow) -> bool:
    return row[-1].kind == "scripts"


def _is_tall(row: MathRow) -> bool:
    return any(atom.kind == "fraction" or any(map(_is_tall, atom.rows)) for atom in row)


def mathml(row: MathRow) -> str:
    return "".join(map(_mathml, row))


def _mathml(atom: Atom) -> str:
    rows = [f"<mrow>{mathml(row)}</mrow>" for row in atom.rows]
    match atom.kind:
        case "number":
            return f"<mn>{atom.text.replace('-', '−')}</mn>"
        case "letter":
            return f"<mi>{atom.text}</mi>"
        case "word":
            # MathML treats <mtext> as a space, and would drop the spacing of an operator beside it.
            words = escape(atom.text).replace(" ", "&#160;")
            return f'<mi mathvariant="normal">{words}</mi>'
        case "sign" | "relation":
            return f'<mo form="infix">{escape(atom.text)}</mo>'
        case "fraction":
            return f"<mfrac>{rows[0]}{rows[1]}</mfrac>"
        case "stack":
            return f"<mtable>{''.join(f'<mtr><mtd>{row}</mtd></mtr>' for row in rows)}</mtable>"
        case "root":
            return f"<msqrt>{rows[0]}</msqrt>"
        case "scripts":
            tag = "msubsup" if all(atom.rows[1:]) else "msub" if atom.rows[1] else "msup"
            scripts = (text for text, row in zip(rows[1:], atom.rows[1:], strict=True) if row)
            return f"<{tag}>{rows[0]}{''.join(scripts)}</{tag}>"
        case "brackets":
            mo = "<mo>" if _is_tall(atom.rows[0]) else '<mo stretchy="false">'
            return f"<mrow>{mo}{atom.text[0]}</mo>{rows[0]}{mo}{atom.text[1]}</mo></mrow>"
        case "mark" if atom.text in ",∑":
            return f'<mo largeop="false">{atom.text}</mo>'
        case "mark" | "hole":
            return f'<mo lspace="0" rspace="0" stretchy="false">{escape(atom.text)}</mo>'
        case _:
            assert_never(atom.kind)


def typst(row: MathRow) -> str:
    # Typst would print a space that is next to quoted text, so leave that space out.
    source = ""
    for piece in map(_typst, row):
        source += piece if not source or '"' in (source[-1], piece[0]) else f" {piece}"
    return source or '""'


def _typst(atom: Atom) -> str:
    rows = [typst(row) for row in atom.rows]
    match atom.kind:
        case "number" if atom.text.replace(".", "").isdigit():
            return atom.text
        case "number":
            return typst_string(atom.text.replace("-", "−"))
        case "word":
            return typst_string(atom.text)
        case "fraction":
            return f"frac({rows[0]}, {rows[1]})"
        case "root":
            return f"sqrt({rows[0]})"
        case "scripts":
            pairs = zip(("br", "tr"), rows[1:], atom.rows[1:], strict=True)
            return (
                f"attach({rows[0]}, {', '.join(f'{at}: {text}' for at, text, row in pairs if row)})"
            )
        case "brackets":
            return f"lr({atom.text[0]}{rows[0]}{atom.text[1]})"
        case "letter" | "sign" | "relation" | "mark" | "hole" | "stack":
            return _TYPST.get(atom.text, atom.text)
        case _:
            assert_never(atom.kind)


def plain(row: MathRow) -> str:
    """Math as one line of plain text, with parentheses added where they are needed."""
    texts = []
    for at, atom in enumerate(row):
        text = _plain(atom)
        before, after = row[max(at - 1, 0) : at], row[at + 1 : at + 2]
        if atom.kind == "fraction" and any(map(_binds_tightly, (*before, *after))):
            text = f"({text})"
        texts.append(text)
    return "".join(texts).strip()


def _binds_tightly(atom: Atom) -> bool:
    return atom.kind not in ("sign", "relation") and atom.text not in (",", "−", "∑")


def _grouped(row: MathRow) -> str:
    return plain(row) if len(row) == 1 and row[0].kind != "fraction" else f"({plain(row)})"


def _plain(atom: Atom) -> str:
    match atom.kind:
        case "sign" | "relation":
            return f" {atom.text} "
        case "fraction":
            return f"{_grouped(atom.rows[0])} / {_grouped(atom.rows[1])}"
        case "root":
            return f"sqrt({plain(atom.rows[0])})"
        case "scripts":
            base, below, above = atom.rows
            low = plain(below)
            low = low if low.isdigit() or not low else f"_{_grouped(below)}"
            high = _SUPERSCRIPTS.get(plain(above)) or (f"^{_grouped(above)}" if above else "")
            return plain(base) + low + high
        case "brackets":
            return f"{atom.text[0]}{plain(atom.rows[0])}{atom.text[1]}"
        case "number" | "letter" | "word" | "mark" | "hole" | "stack":
            return {",": ", ", "∑": "sum of "}.get(atom.text, atom.text)
        case _:
            assert_never(atom.kind)


def typeset_width(row: MathRow) -> int:
    """About how many characters wide the math is on a page."""
    total = 0
    for atom in row:
        if atom.rows:
            widths = [typeset_width(inner) for inner in atom.rows]
            total += 1 + (max(widths) if atom.kind == "fraction" else sum(widths))
        else:
            total += len(atom.text) + (2 if atom.kind in ("sign", "relation") else 0)
    return total


def cut(row: MathRow, breaks_between: Callable[[Atom, Atom], bool]) -> list[MathRow]:
    starts = [at for at, atom in enumerate(row) if not at or breaks_between(row[at - 1], atom)]
    return [row[start:end] for start, end in zip(starts, [*starts[1:], len(row)], strict=False)]


def pieces(
    row: MathRow, limit: int, width: Callable[[MathRow], int] = typeset_width
) -> list[MathRow]:
    """The row cut before each relation, and between the terms of a side that is over the limit."""
    sides = cut(row, lambda _, atom: atom.kind == "relation")
    return [
        piece
        for side in sides
        for piece in (
            cut(side, lambda _, atom: atom.kind == "sign" and atom.text in "+−")
            if width(side) > limit
            else [side]
        )
    ]


def lines(
    row: MathRow, limit: int, width: Callable[[MathRow], int] = typeset_width
) -> list[MathRow]:
    """The row broken into lines of at most this width, as far as that is possible."""
    return [row] if width(row) <= limit else filled(pieces(row, limit, width), limit, width)


def filled(parts: list[MathRow], limit: float, width: Callable[[MathRow], float]) -> list[MathRow]:
    """The parts joined into lines, each with as many as fit."""
    joined: list[MathRow] = []
    for part in parts:
        if joined and width(joined[-1] + part) <= limit:
            joined[-1] += part
        else:
            joined.append(part)
    return joined
