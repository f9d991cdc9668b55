"""HTML that another program shows: its math is TeX, and its figures are files beside it."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from drill.document.blocks import Block, Figure, Paragraph, Table
from drill.problems.bank.misconceptions import as_alternatives
from drill.problems.instance.part import Option, Part
from drill.problems.instance.problem import Problem
from drill.render.formats.html import HTML
from drill.render.layout import Layout
from drill.render.markup.fitting import phone_tables
from drill.render.options import MathDelimiters
from drill.render.svg import svg
from drill.render.templates import macros

_CONTINUED = Paragraph(("The same table, continued:",))


class Image(NamedTuple):
    figure: Figure
    svg: bytes


class Hosted(Layout):
    """A layout that collects the figures it has referred to, by file name.

    The other program drops style sheets, so tables have inline styles. `tables` is the template
    that has the macro for them.
    """

    def __init__(self, folder: str, extension: str, tables: str = "lms/blocks.html") -> None:
        super().__init__(HTML, math=MathDelimiters.PAREN)
        self.folder, self.extension, self.tables = folder, extension, tables
        self.figures: dict[str, Image] = {}

    def block(self, block: Block) -> str:
        if isinstance(block, Table):
            # Without a style sheet a table cannot adapt to the screen, so it is made for a phone.
            table = macros(self.tables).table
            pieces = (str(table(self, piece)) for piece in phone_tables(block))
            return f"\n{self.block(_CONTINUED)}\n".join(pieces)
        if isinstance(block, Figure):
            # The name is a hash of the image, so it gives no hint and cannot clash with another.
            image = Image(block, svg(block).encode())
            name = f"drill-{digest(image.svg)}.{self.extension}"
            self.figures[name] = image
            return str(macros("lms/blocks.html").figure(self.folder + name, block))
        return super().block(block)

    def posed(self, problem: Problem, answered: Sequence[Part]) -> str:
        """The problem, asking for these parts only. It leaves out their options and boxes."""
        return str(macros("lms/blocks.html").posed(self, problem, answered))

    def feedback(self, option: Option) -> str:
        """What to tell a student who chose this option."""
        mistakes = as_alternatives(known.explained for known in option.mistakes)
        return self.inline(option.why) or self.text(mistakes)

    def take_figures(self) -> dict[str, Image]:
        """The figures since the last call."""
        figures, self.figures = self.figures, {}
        return figures


def digest(*things: object) -> str:
    """A hash of these things. Their repr() must be the same in every run."""
    return sha256(ascii(things).encode()).hexdigest()[:24]
