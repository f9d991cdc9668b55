"""Quarto: Markdown with a YAML header, in which nothing that a user wrote can run.

knitr and Quarto look for code before the Markdown is read, even inside code spans and fences, so
a backslash does not stop them. Text that they could take for code is written with entities.
"""

import json
import re

from drill.document.blocks import Inlines
from drill.render.formats.md import Markdown
from drill.render.layout import Escape
from drill.render.markup import escaping
from drill.render.options import MathDelimiters, PrintOptions

# Inline code, chunks, shortcodes, and the line that starts a YAML block or a div.
_MAY_RUN = re.compile(r"[`{]|^r[ #]|^\s*(?:---\s*$|:::)", re.MULTILINE)


def _inert(markdown: str) -> str:
    """Escaped text with no backtick, and no "r" that a code span before it could make a command."""
    return re.sub(r"^r\b", "&#114;", markdown.replace("\\`", "&#96;").replace("\\@", "&#64;"))


class Quarto(Markdown):
    extensions: tuple[str, ...] = ("qmd",)
    own_math: MathDelimiters | None = MathDelimiters.DOLLAR
    title_is_heading = False

    def escape(self, text: str) -> str:
        return _inert(super().escape(text))

    def prepare_line(self, content: Inlines, delimiters: MathDelimiters) -> tuple[Inlines, Escape]:
        return super().prepare_line(content, delimiters)[0], self.escape

    def code(self, text: str) -> str:
        if not _MAY_RUN.search(text):
            return super().code(text)
        entities = re.sub(r"[^A-Za-z0-9 ]", lambda sign: f"&#{ord(sign[0])};", text)
        return f"<code>{entities}</code>"

    def listing(self, text: str) -> str:
        if not _MAY_RUN.search(text):
            return super().listing(text)
        lines = (escaping.printable(line).replace(" ", "\u00a0") for line in text.split("\n"))
        return "\n".join(f"| {self.code(line)}" if line else "|" for line in lines)

    def header(self, title: str, options: PrintOptions) -> str:
        # Quarto runs a title's shortcodes even when they are escaped, so split them invisibly.
        # It also fails on a closing >}} that is left whole.
        title = re.sub(r"(?<=[{}])(?=[{}])", "\N{WORD JOINER}", title)
        # A JSON string is also a YAML string. The title is read as Markdown after that.
        name = json.dumps(escaping.markdown_line(self.escape(title)), ensure_ascii=False)
        return "\n".join(("---", f"title: {name}", *self.settings(options), "---"))

    def settings(self, options: PrintOptions) -> list[str]:
        """The header's lines after the title."""
        if options.math is MathDelimiters.PAREN:
            return ["format: html", "from: markdown+tex_math_single_backslash"]
        return ["format: html"]


FORMAT = Quarto()
