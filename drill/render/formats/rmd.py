"""R Markdown, which differs from Quarto only in its header."""

from drill.render.formats.qmd import Quarto
from drill.render.options import PrintOptions


class RMarkdown(Quarto):
    extensions = ("Rmd",)

    def settings(self, options: PrintOptions) -> list[str]:
        return ["output: html_document"]  # it reads both kinds of math delimiter


FORMAT = RMarkdown()
