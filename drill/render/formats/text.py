"""Plain text for a terminal, with tables and plots drawn in characters."""

from drill.document.math_tree import MathRow
from drill.render.formats.base import TemplateFormat
from drill.render.markup import escaping, math_notation
from drill.render.markup.fitting import Room
from drill.render.options import MathDelimiters


class PlainText(TemplateFormat):
    extensions = ("txt",)
    is_for_terminal = can_be_fragment = True
    page_template = "text/papers.text"
    block_template = "text/blocks.text"
    bold = "%s"
    italic = "%s"

    def escape(self, text: str) -> str:
        return escaping.printable(text).replace("\N{EM SPACE}", "  ")

    def code(self, text: str) -> str:
        return self.escape(text)

    def math(self, row: MathRow, delimiters: MathDelimiters, room: Room) -> str:
        return escaping.printable(math_notation.plain(row))


FORMAT = TEXT = PlainText()
