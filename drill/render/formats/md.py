"""Markdown that both GitHub and pandoc read correctly."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from drill.document.blocks import Block, Figure, InlineMath, Inlines, Listing
from drill.document.math_tree import MathRow
from drill.render.formats.base import TemplateFormat
from drill.render.layout import Escape, Layout
from drill.render.markup import escaping, markdown_math, terminal
from drill.render.markup.fitting import Room
from drill.render.options import MathDelimiters, PrintOptions
from drill.render.paper import Item, Paper
from drill.render.svg import svg
from drill.render.templates import macros


class Markdown(TemplateFormat):
    extensions: tuple[str, ...] = ("md", "markdown")
    page_template = "md/papers.md"
    block_template = "md/blocks.md"
    bold = "**%s**"
    italic = "*%s*"
    can_fold = can_be_fragment = has_heading_levels = True

    def escape(self, text: str) -> str:
        return escaping.markdown_text(text)

    def code(self, text: str) -> str:
        fence = "`" * (text.count("`") + 1)
        return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"

    def listing(self, text: str) -> str:
        fence = "`" * (3 + text.count("`"))
        return f"{fence}text\n{text}\n{fence}"

    def header(self, title: str, options: PrintOptions) -> str:
        """What starts a whole document in place of the title's heading, if anything does."""
        return ""

    def page(
        self, out: Layout, papers: Sequence[Paper], options: PrintOptions, **values: object
    ) -> str:
        header = "" if options.fragment else self.header(papers[0].title, options)
        return super().page(out, papers, options, header=header, **values).lstrip("\n")

    def math(self, row: MathRow, delimiters: MathDelimiters, room: Room) -> str:
        tex = markdown_math.tex(row)
        return rf"\({tex}\)" if delimiters is MathDelimiters.PAREN else f"${tex}$"

    def prepare_line(self, content: Inlines, delimiters: MathDelimiters) -> tuple[Inlines, Escape]:
        if delimiters is MathDelimiters.DOLLAR:
            content = markdown_math.for_github(content)
            if any(isinstance(inline, InlineMath) for inline in content):
                return content, markdown_math.text_beside_math
        return content, self.escape

    def source(self, papers: Sequence[Paper], options: PrintOptions) -> str:
        papers = [p._replace(items=tuple(map(_with_text_plots, p.items))) for p in papers]
        return self.page(Layout(self, math=options.math), papers, options)

    def files(
        self, papers: Sequence[Paper], path: Path, options: PrintOptions
    ) -> dict[Path, bytes]:
        """The Markdown file, and its figures as SVG files in a folder next to it."""
        figures: dict[Path, bytes] = {}

        def address(figure: Figure) -> str:
            place = Path(f"{path.stem}-figures", f"figure-{len(figures) + 1}.svg")
            figures[path.parent / place] = svg(figure).encode()
            return quote(place.as_posix(), errors="surrogateescape")

        out = Layout(self, math=options.math, address=address)
        source = self.page(out, papers, options)
        return {path: self.finish(source), **figures}

    def question(self, item: Item, delimiters: MathDelimiters) -> str:
        """One problem's text and parts, with no heading."""
        out = Layout(self, math=delimiters)
        return str(macros("md/question.md").question(out, _with_text_plots(item))).strip()


def _with_text_plots(item: Item) -> Item:
    """GitHub hides embedded images, so a plot that the question needs is also drawn in text."""
    stem: list[Block] = []
    for block in item.stem:
        stem.append(block)
        if isinstance(block, Figure) and any(panel.lines for panel in block.panels):
            stem.append(Listing(terminal.plot(block, 80)))
    return item._replace(stem=tuple(stem))


FORMAT = MARKDOWN = Markdown()
