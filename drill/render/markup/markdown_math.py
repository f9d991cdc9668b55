"""Math between dollar signs that GitHub and pandoc both read as it was written.

GitHub parses Markdown first and looks for math in what is left, while pandoc takes the math first.
No spelling of `\\%` suits both, so math that needs such an escape is written as plain text.
"""

import re
from collections.abc import Iterator

from drill.document.blocks import Inline, InlineMath, Inlines, Styled
from drill.document.math_tree import MathRow
from drill.render.markup import math_notation
from drill.render.markup.escaping import markdown_text

# Escapes, and what GitHub turns into a link or an emoji.
_ALTERED = re.compile(r"\\[^a-zA-Z]|@|www\.|://|:[\w+-]+:")
# The start of a line that Markdown reads as part of a paragraph, and not as a list or a rule.
_PLAIN_START = re.compile(r"(?!\d+\.(?: |$))-?[\w\\({]")


def tex(row: MathRow) -> str:
    """TeX with a space after each underscore, so that Markdown cannot read it as italics."""
    return math_notation.tex(row).replace("_{", "_ {")


def displayed(row: MathRow) -> str:
    """TeX for a line of its own."""
    source = tex(row)
    return source if _PLAIN_START.match(source) and row[0].kind != "sign" else f"{{}} {source}"


def survives(row: MathRow) -> bool:
    """Whether GitHub's Markdown parser leaves this math unchanged."""
    return not _ALTERED.search(tex(row))


def text_beside_math(text: str) -> str:
    """Escape text for a line that has math, where GitHub could read even $5 as starting math."""
    return re.sub(r"\\\$(?=\d)", r"<span>\g<0></span>", markdown_text(text))


def for_github(content: Inlines) -> Inlines:
    """The content, with plain text in place of any math that GitHub would change or not find."""
    content = tuple(piece for inline in content for piece in _math_outside_italics(inline))
    padded = (" ", *content, " ")
    return tuple(map(_for_github, padded, content, padded[2:]))


def _math_outside_italics(inline: Inline) -> Iterator[Inline]:
    """GitHub does not find math inside italics, so only the words around the math are italic."""
    inside = inline.content if isinstance(inline, Styled) and inline.style == "em" else ()
    if not any(isinstance(piece, InlineMath) for piece in inside):
        yield inline
        return
    for piece in inside:
        if isinstance(piece, str) and (words := re.search(r"\w(?:.*\w)?", piece)):
            italic = Styled("em", (words[0],))
            yield from filter(None, (piece[: words.start()], italic, piece[words.end() :]))
        else:
            yield piece


def _for_github(before: Inline, inline: Inline, after: Inline) -> Inline:
    if isinstance(inline, InlineMath) and not (
        survives(inline.row) and _stands_apart(before, after)
    ):
        return math_notation.plain(inline.row)
    return inline


def _stands_apart(before: Inline, after: Inline) -> bool:
    opens = before.endswith((" ", "(")) if isinstance(before, str) else isinstance(before, Styled)
    return opens and not (isinstance(after, str) and re.match(r"\w", after))
