"""Turning an author's Markdown into blocks, with a problem's values filled in.

The text is parsed with a placeholder, called a hole, where each value goes. The values are filled
in afterward, so a value is never read as markup, and problems with the same wording share a parse.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from drill.document.blocks import (
    Block,
    Blocks,
    Bullets,
    Equation,
    Inline,
    InlineMath,
    Inlines,
    Listing,
    Paragraph,
    Styled,
    Table,
)
from drill.document.math_spans import BRACKET_MATH, is_math, with_math_unwrapped
from drill.document.math_tree import (
    FIRST_HOLE,
    LAST_HOLE,
    MAX_DEPTH,
    NEW_LINE,
    Atom,
    AtomKind,
    MathRow,
    split,
)
from drill.document.tex_reader import MathError, read_tex
from drill.errors import DrillError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.tree import SyntaxTreeNode


class Numeral(NamedTuple):
    """A number as printed. It is not `exact` if it was rounded."""

    text: str
    exact: bool = True


# What goes into a hole: words, a number, or blocks, which break the paragraph around them.
Filling: TypeAlias = str | Numeral | list[Block]

_HOLE = re.compile(f"([{FIRST_HOLE}-{LAST_HOLE}])")
_BRACKET_MATH = re.compile(BRACKET_MATH)
_MARKUP = re.compile(r"[*_`$\\|&#~]|\n|^\s*(?:[-+]|\d+[.)])\s")


def hole(index: int) -> str:
    if ord(FIRST_HOLE) + index > ord(LAST_HOLE):
        raise DrillError("this text prints too many values.")
    return chr(ord(FIRST_HOLE) + index)


def fill(markdown: str, fillings: Sequence[Filling], *, inline: bool = False) -> Blocks:
    """The text's blocks. With `inline`, displayed math stays inside its paragraph."""
    filler, blocks = _Filler(fillings), list[Block]()
    for block, has_holes in _prepared(markdown, inline):
        blocks += filler.block(block) if has_holes else (block,)
    return tuple(blocks)


@lru_cache(maxsize=4096)
def _prepared(markdown: str, inline: bool) -> list[tuple[Block, bool]]:
    """The text's blocks, and whether each has holes. One that has none is finished here, once."""
    prepared: list[tuple[Block, bool]] = []
    for block in _parse(markdown, inline):
        if _has_holes(block):
            prepared.append((block, True))
        else:
            prepared += [(finished, False) for finished in _Filler(()).block(block)]
    return prepared


def _has_holes(piece: object) -> bool:
    """Whether a block, or any piece of one, has a hole. Blocks are nested tuples around text."""
    if isinstance(piece, str):
        return bool(_HOLE.search(piece))
    return isinstance(piece, tuple) and any(map(_has_holes, piece))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    # HTML, links and images are not enabled, so they stay plain text. As in pandoc, a dollar sign
    # next to a space, or a closing one followed by a digit, does not mark math.
    rules = ["list", "fence", "table", "emphasis", "backticks", "escape", "newline", "heading"]
    parser = MarkdownIt("zero").enable(rules)
    parser.inline.ruler.before("escape", "bracket_math", _bracket_math)
    return parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )


def _bracket_math(state: "StateInline", silent: bool) -> bool:
    r"""The parser's rule for \( \) and \[ \].

    What cannot be read stays text here, as a stored family has to open. `unsupported` reports it.
    """
    found = _BRACKET_MATH.match(state.src, state.pos, state.posMax)
    if not found or not is_math(found[0]):
        return False
    try:
        read_tex(found[0][2:-2])
    except MathError:
        return False
    if not silent:
        token = state.push("math_inline_double" if found[0][1] == "[" else "math_inline", "math", 0)
        token.content = found[0][2:-2]
    state.pos = found.end()
    return True


def _parse(markdown: str, inline: bool) -> Blocks:
    if not _MARKUP.search(markdown):
        return (Paragraph(_text(markdown)),)
    from markdown_it.tree import SyntaxTreeNode

    tokens = _parser().parse(with_math_unwrapped(markdown))
    if any(child.level > MAX_DEPTH for token in tokens for child in token.children or ()):
        raise DrillError("its emphasis is too deeply nested.")
    tree = SyntaxTreeNode(tokens)
    return tuple(
        block
        for node in tree.children
        for block in (
            _paragraphs(node) if node.type == "paragraph" and not inline else [_block(node)]
        )
    )


def _paragraphs(node: "SyntaxTreeNode") -> Iterator[Block]:
    """The paragraph, cut around each piece of displayed math that has a line to itself."""
    children = node.children[0].children
    breaks = [True, *(child.type == "softbreak" for child in children), True]
    content: list[Inline] = []
    for before, child, after in zip(breaks, children, breaks[2:], strict=False):
        if before and after and child.type == "math_inline_double":
            yield Paragraph(tuple(content))
            yield Equation(read_tex(child.content))
            content = []
        else:
            content += _inline(child)
    yield Paragraph(tuple(content))


def _block(node: "SyntaxTreeNode") -> Block:
    match node.type:
        case "paragraph":
            return Paragraph(_inlines(node))
        case "heading":
            return Paragraph((Styled("strong", _inlines(node)),))
        case "fence":
            return Listing(node.content.rstrip("\n").expandtabs())
        case "math_block":
            return Equation(read_tex(node.content))
        case "table":
            rows = [row for section in node.children for row in section.children]
            styles = (cell.attrs.get("style") for cell in rows[0].children)
            aligns = "".join("r" if style == "text-align:right" else "l" for style in styles)
            return Table(tuple(tuple(map(_inlines, row.children)) for row in rows), aligns)
    items = node.children
    if any(child.type != "paragraph" for item in items for child in item.children):
        raise DrillError("a list item holds one paragraph, and no other list.")
    return Bullets(tuple(map(_inlines, items)), numbered=node.type == "ordered_list")


def _inlines(node: "SyntaxTreeNode") -> Inlines:
    return tuple(inline for child in node.children for inline in _inline(child))


def _inline(node: "SyntaxTreeNode") -> Inlines:
    match node.type:
        case "text":
            return _text(node.content)
        case "softbreak" | "hardbreak":
            return (" ",)
        case "strong" | "em":
            return (Styled(node.type, _inlines(node)),)
        case "code_inline":
            return (Styled("code", _text(node.content)),)
        case "math_inline" | "math_inline_double":
            return (InlineMath(read_tex(node.content)),)
    return _inlines(node)


def _text(text: str) -> Inlines:
    """Split the text so that each hole is a piece of its own."""
    return tuple(filter(None, _HOLE.split(text)))


class _Filler(NamedTuple):
    fillings: Sequence[Filling]

    def filling(self, text: str) -> Filling:
        is_hole = len(text) == 1 and FIRST_HOLE <= text <= LAST_HOLE
        return self.fillings[ord(text) - ord(FIRST_HOLE)] if is_hole else text

    def words(self, text: str) -> str:
        filling = self.filling(text)
        if isinstance(filling, list):
            raise DrillError("working, a table or a figure needs a paragraph of its own.")
        return filling if isinstance(filling, str) else filling.text

    def block(self, block: Block) -> Iterator[Block]:
        match block:
            case Paragraph(content):
                yield from self.paragraph(content)
            case Equation(row):
                yield from (Equation(self.math(line)) for line in split(row, NEW_LINE))
            case Listing(text):
                yield Listing(_HOLE.sub(lambda found: self.words(found[0]), text))
            case Bullets(items, numbered):
                yield Bullets(tuple(map(self.inlines, items)), numbered)
            case Table(rows, aligns):
                yield Table(tuple(tuple(map(self.inlines, row)) for row in rows), aligns)

    def paragraph(self, content: Inlines) -> Iterator[Block]:
        start = 0
        for at, inline in enumerate(content):
            if isinstance(inline, str) and isinstance(blocks := self.filling(inline), list):
                if blocks and (before := self.inlines(content[start:at])):
                    yield Paragraph(before)
                elif not blocks:  # there is nothing to show, so the paragraph is not split
                    yield from self.paragraph(content[start:at] + content[at + 1 :])
                    return
                yield from blocks
                start = at + 1
        if rest := self.inlines(content[start:]):
            yield Paragraph(rest)

    def inlines(self, content: Inlines) -> Inlines:
        filled: list[Inline] = []
        for inline in content:
            if isinstance(inline, InlineMath):
                filled.append(InlineMath(self.math(inline.row)))
            elif isinstance(inline, Styled):
                filled.append(Styled(inline.style, self.inlines(inline.content)))
            elif filled and isinstance(filled[-1], str):
                filled[-1] += self.words(inline)
            else:
                filled.append(self.words(inline))
        for at, inline in enumerate(filled):
            if isinstance(inline, str):
                # An empty value leaves spaces behind.
                text = re.sub("  +", " ", inline) if "  " in inline else inline
                text = text if at else text.lstrip()
                filled[at] = text if at < len(filled) - 1 else text.rstrip()
        return tuple(filter(None, filled))

    def math(self, row: MathRow) -> MathRow:
        filled = [self.atom(atom) for atom in row]
        # An equals sign beside a rounded value becomes ≈, so that the line stays true.
        relations = [at for at, atom in enumerate(row) if atom.kind == "relation"]
        edges = [-1, *relations, len(row)]
        for before, at, after in zip(edges, relations, edges[2:], strict=False):
            if row[at].text == "=" and self.rounds(row[before + 1 : after]):
                filled[at] = Atom("relation", "≈")
        return tuple(filled)

    def rounds(self, row: MathRow) -> bool:
        holes = (self.filling(atom.text) for atom in row if atom.kind == "hole")
        return any(isinstance(filling, Numeral) and not filling.exact for filling in holes) or any(
            self.rounds(inner) for atom in row for inner in atom.rows
        )

    def atom(self, atom: Atom) -> Atom:
        if atom.rows:
            return atom._replace(rows=tuple(map(self.math, atom.rows)))
        if atom.kind == "hole":
            kind: AtomKind = "number" if isinstance(self.filling(atom.text), Numeral) else "word"
            return Atom(kind, self.words(atom.text).replace("$", ""))
        if atom.kind in ("word", "function"):
            return Atom(atom.kind, _HOLE.sub(lambda found: self.words(found[0]), atom.text))
        return atom
