"""LaTeX source for pdflatex, with figures in TikZ."""

import re
from collections.abc import Sequence

from drill.document.blocks import Figure
from drill.document.math_tree import MathRow
from drill.errors import DrillError
from drill.render.formats.base import TemplateFormat
from drill.render.layout import Layout
from drill.render.markup import escaping, math_notation
from drill.render.markup.fitting import Room
from drill.render.options import MathDelimiters, PrintOptions
from drill.render.paper import Paper

# pdflatex's T1 fonts have only Latin-1, most of Latin Extended-A, and common punctuation.
_NOT_IN_FONTS = re.compile("[^\n -~¡-ſȘ-ț–—‘’‚“”„†‡•‰‹›€™№]|[ĦħĸĿŀŉŦŧſ]")


class Latex(TemplateFormat):
    extensions = ("tex", "latex")
    has_pages = can_be_fragment = has_heading_levels = True
    page_template = "tex/papers.tex"
    block_template = "tex/blocks.tex"
    bold = r"\textbf{%s}"
    italic = r"\emph{%s}"

    def escape(self, text: str) -> str:
        return escaping.tex_text(escaping.curled(text))

    def code(self, text: str) -> str:
        # The pieces let a line break inside a long path or seed.
        pieces = map(escaping.tex_text, re.findall(r" ?\S{1,24}| ", text))
        return r"\texttt{" + r"\hspace{0pt}".join(pieces) + "}"

    def math(self, row: MathRow, delimiters: MathDelimiters, room: Room) -> str:
        return f"${math_notation.latex(row)}$"

    def source(self, papers: Sequence[Paper], options: PrintOptions) -> str:
        has_figures = any(isinstance(block, Figure) for paper in papers for block in paper.blocks)
        return self.page(Layout(self), papers, options, has_figures=has_figures)

    def finish(self, source: str) -> bytes:
        _check_source(source)
        return source.encode()

    def check_characters(self, text: str) -> None:
        _check_source(escaping.tex_text(text))


def _check_source(source: str) -> None:
    if found := _NOT_IN_FONTS.search(source):
        raise DrillError(
            f'pdflatex cannot print "{found[0]}" (U+{ord(found[0]):04X}). Write a .pdf or an .html '
            "file instead."
        )


FORMAT = Latex()
