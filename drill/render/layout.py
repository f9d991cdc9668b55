"""Setting papers, blocks and inline text in one format, through its Jinja2 layouts."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from html import escape
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from drill.document.blocks import Block, Figure, Inlines, Maths, Paragraph, Styled, Table, length
from drill.document.math_tree import MathRow
from drill.folders import TEMPLATES
from drill.render import drawing, escaping, fitting, html_math, markdown_math, maths, terminal

# For each format: how text is escaped, and what goes around each style.
_ESCAPES: dict[str, Callable[[str], str]] = {
    "md": escaping.markdown_text,
    "html": lambda text: escape(escaping.printable(text)),
    "tex": lambda text: escaping.tex_text(escaping.curled(text)),
    "typ": lambda text: f"#{escaping.typst_string(escaping.curled(text))};",
    "text": lambda text: escaping.printable(text).replace("\u2003", "  "),
}
_STYLES = {
    "md": {"strong": "**{}**", "em": "*{}*", "code": "{}"},
    "html": {"strong": "<strong>{}</strong>", "em": "<em>{}</em>", "code": "<code>{}</code>"},
    "tex": {"strong": r"\textbf{{{}}}", "em": r"\emph{{{}}}", "code": r"\texttt{{{}}}"},
    "typ": {"strong": "#strong[{}];", "em": "#emph[{}];", "code": "#raw({});"},
    "text": {"strong": "{}", "em": "{}", "code": "{}"},
}
_BRACKETED = {"typ": r"\[{}\]", "tex": "{{[}}{}{{]}}"}


@cache
def _escaper(format: str) -> Callable[[str], str]:
    return lru_cache(maxsize=4096)(_ESCAPES[format])


@cache
def environment() -> Environment:
    """The layouts. Nothing is escaped by itself: each value passes through a filter or `Layout`."""
    jinja = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,
    )
    jinja.filters.update(
        xml=_escaper("html"),
        tex=escaping.tex_text,
        typ=escaping.typst_string,
        line=escaping.markdown_line,
        wrap=terminal.wrap,
    )
    jinja.globals.update(
        maths=maths,
        markdown_math=markdown_math,
        fitting=fitting,
        html_math=html_math,
        terminal=terminal,
        drawing=drawing,
    )
    return jinja


@cache
def macros(template: str) -> Any:
    return environment().get_template(template).module


def svg(figure: Figure, panel: int | None = None) -> str:
    """The figure, or one of its panels, as a whole SVG file."""
    shown = slice(None) if panel is None else slice(panel, panel + 1)
    description = drawing.description(Figure(figure.panels[shown]))
    return _svg(_drawings(figure)[shown], description, "Helvetica, Arial, sans-serif")


def svg_overlay(figure: Figure) -> list[str]:
    """For Typst, the frame and the data apart. It sets SVG text slowly, but a same frame once."""
    frames = [one._replace(data=drawing.Layer()) for one in _drawings(figure)]
    data = [one._replace(shades=(), frame=drawing.Layer()) for one in _drawings(figure)]
    return [_svg(part, "", "Libertinus Serif").replace("\n", "") for part in (frames, data)]


def _svg(drawings: list[drawing.Drawing], description: str, font: str) -> str:
    return str(macros("svg/figure.svg").figure(drawings, description, font, _svg_frame))


_drawings = lru_cache(maxsize=8)(drawing.draw_figure)


@cache
def _svg_frame(frame: drawing.Layer) -> str:
    return str(macros("svg/figure.svg").layer(frame))


def data_address(figure: Figure) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg(figure).encode()).decode()}"


def picture(figure: Figure, ppi: int = 192) -> bytes:
    """The figure as a PNG file."""
    from drill.render.pdf import compile_png

    return compile_png(Layout("typ").page("picture.typ", figure=figure), ppi)


class Layout:
    """One format's way of printing: "md", "html", "tex", "typ" or "text".

    `math` is "dollar" or "paren" for Markdown, and "paren" makes HTML use TeX in place of MathML.
    `address` gives the place of a figure's image file; without it, figures are embedded.
    `width` is the terminal's.
    """

    def __init__(
        self,
        format: str,
        *,
        math: str = "dollar",
        address: Callable[[Figure], str] | None = None,
        width: int = 80,
    ) -> None:
        self.format, self.math, self.address, self.width = format, math, address, width
        self.text = _escaper(format)
        self.svg, self.svg_overlay, self.data_address = svg, svg_overlay, data_address

    def page(self, template: str, **values: object) -> str:
        """A layout from this format's folder, in which `out` is this object."""
        return environment().get_template(f"{self.format}/{template}").render(out=self, **values)

    def blocks(self, blocks: Iterable[Block]) -> str:
        texts = (
            _paragraph(self.format, self.math, self.width, block)
            if isinstance(block, Paragraph)
            else self.block(block)
            for block in blocks
        )
        return ("\n" if self.format == "html" else "\n\n").join(texts)

    def block(self, block: Block) -> str:
        macro = getattr(macros(f"{self.format}/blocks.{self.format}"), type(block).__name__)
        return str(macro(self, block)).strip("\n")

    def cells(self, rows: Iterable[Iterable[Inlines]]) -> list[list[str]]:
        return [[self._cell(cell) for cell in row] for row in rows]

    def _cell(self, cell: Inlines) -> str:
        text = self.inline(cell, fitting.CELL_ROOM)
        may_break = self.format == "html" and fitting.has_long_word(cell)
        return (
            f'<div style="min-width:8em;overflow-wrap:anywhere">{text}</div>' if may_break else text
        )

    @staticmethod
    def long_columns(table: Table) -> list[int]:
        """The columns that hold sentences, which a page has to wrap."""
        columns = enumerate(zip(*table.rows[1:], strict=True))
        return [at for at, cells in columns if any(length(cell) > 32 for cell in cells)]

    @classmethod
    def flows(cls, block: Block) -> bool:
        """Whether this is a table that may run over several pages."""
        return isinstance(block, Table) and (len(block.rows) > 25 or bool(cls.long_columns(block)))

    @classmethod
    def any_flows(cls, blocks: Iterable[Block]) -> bool:
        return any(map(cls.flows, blocks))

    def inline(self, content: Inlines, room: fitting.Room = fitting.FORMULA_ROOM) -> str:
        if len(content) == 1 and isinstance(content[0], str):
            return self.text(content[0])
        text = self.text
        if self.format == "md" and self.math == "dollar":
            content = markdown_math.for_github(content)
            if any(isinstance(inline, Maths) for inline in content):
                text = markdown_math.text_beside_math
        return "".join(
            text(inline)
            if isinstance(inline, str)
            else self.maths(inline.row, room)
            if isinstance(inline, Maths)
            else self._styled(inline)
            for inline in content
        )

    def maths(self, row: MathRow, room: fitting.Room = fitting.FORMULA_ROOM) -> str:
        if self.format == "text":
            return escaping.printable(maths.plain(row))
        if self.format == "typ":
            return f"${maths.typst(row)}$"
        if self.format == "tex":
            return f"${maths.latex(row)}$"
        if self.format == "html" and self.math != "paren":
            return html_math.formula(row, room)
        tex = escape(maths.tex(row)) if self.format == "html" else markdown_math.tex(row)
        return rf"\({tex}\)" if self.math == "paren" else f"${tex}$"

    def _styled(self, styled: Styled) -> str:
        if styled.style == "bracketed":
            return _BRACKETED.get(self.format, "[{}]").format(self.inline(styled.content))
        content = self._code(styled) if styled.style == "code" else self.inline(styled.content)
        return _STYLES[self.format][styled.style].format(content) if content else ""

    def _code(self, styled: Styled) -> str:
        code = escaping.printable("".join(map(str, styled.content)))
        if self.format == "md":
            fence = "`" * (code.count("`") + 1)
            return f"{fence} {code} {fence}" if "`" in code else f"`{code}`"
        if self.format == "tex":  # a long path or seed has to break somewhere
            return r"\hspace{0pt}".join(map(escaping.tex_text, re.findall(r" ?\S{1,24}| ", code)))
        return escaping.typst_string(code) if self.format == "typ" else self.text(code)


@lru_cache(maxsize=4096)
def _paragraph(format: str, math: str, width: int, paragraph: Paragraph) -> str:
    """Most sentences recur from one version of a problem to the next."""
    return Layout(format, math=math, width=width).block(paragraph)
