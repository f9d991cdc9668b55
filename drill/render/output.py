"""Papers as finished files: the choice of format, and the figure files that Markdown needs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from drill.document.blocks import Block, Figure, Listing
from drill.errors import DrillError, listed, quoted
from drill.render import terminal
from drill.render.escaping import check_for_tex
from drill.render.layout import Layout, svg
from drill.render.paper import Paper

FORMATS = ("md", "html", "tex", "pdf", "json", "text")
_BY_EXTENSION = {"markdown": "md", "htm": "html", "latex": "tex", "txt": "text"}


class Style(NamedTuple):
    """How to print: `math` matters to Markdown, `size` to PDF and LaTeX, `width` to text."""

    format: str = "md"
    math: str = "dollar"
    size: str = "letter"
    width: int = 80


def make_style(
    format: str | None, path: Path | None = None, math: str = "dollar", size: str = "letter"
) -> Style:
    """The style with this format, or else with the one that the path's extension names."""
    extension = path.suffix.lower().lstrip(".") if path else ""
    implied = _BY_EXTENSION.get(extension, extension)
    name = str(format or implied or ("" if path else "md")).lower()
    name = _BY_EXTENSION.get(name, name)
    if name not in FORMATS:
        what = f"{quoted(format)} is not a format" if format else f"{path} names no format"
        raise DrillError(f"{what}. Use md, html, tex, pdf, json or txt.")
    if implied in FORMATS and implied != name and extension != "txt":
        raise DrillError(
            f"{path} would hold {name}. Change its extension, or leave the format out."
        )
    for value, known in ((math, ("dollar", "paren")), (size, ("letter", "a4"))):
        if str(value).lower() not in known:
            raise DrillError(f"{quoted(value)} is not {listed(known, 'or')}.")
    return Style(name, math.lower(), size.lower())


def _blocks(papers: Sequence[Paper]) -> list[Block]:
    parts = ((paper.opening, *(i.stem + i.solution for i in paper.items)) for paper in papers)
    return [block for groups in parts for group in groups for block in group]


def render(papers: Sequence[Paper], style: Style) -> bytes:
    """The papers as one file that stands alone. In print, each starts on a new leaf."""
    if style.format == "pdf":
        from drill.render.pdf import compile_pdf

        return compile_pdf(Layout("typ").page("papers.typ", papers=papers, size=style.size))
    if style.format == "md":
        papers = [_with_text_plots(paper) for paper in papers]
    out = Layout(
        style.format, math=style.math if style.format == "md" else "dollar", width=style.width
    )
    figures = style.format == "tex" and any(isinstance(b, Figure) for b in _blocks(papers))
    text = out.page(
        f"papers.{style.format}",
        papers=papers,
        size=style.size,
        has_figures=figures,
        fragment=False,
    )
    if style.format == "tex":
        check_for_tex(text)
    return text.encode()


def _with_text_plots(paper: Paper) -> Paper:
    """GitHub drops an embedded image, so a plot that a question needs is also given in text."""

    def twice(block: Block) -> tuple[Block, ...]:
        if isinstance(block, Figure) and any(panel.lines for panel in block.panels):
            return block, Listing(terminal.plot(block, 80))
        return (block,)

    items = (
        i._replace(stem=tuple(b for block in i.stem for b in twice(block))) for i in paper.items
    )
    return paper._replace(items=tuple(items))


def files_for(papers: Sequence[Paper], path: Path, style: Style) -> dict[Path, bytes]:
    """The file at this path, and for Markdown its figures in a folder of their own beside it."""
    if style.format != "md":
        return {path: render(papers, style)}
    figures: dict[Path, bytes] = {}

    def address(figure: Figure) -> str:
        place = Path(f"{path.stem}-figures", f"figure-{len(figures) + 1}.svg")
        figures[path.parent / place] = svg(figure).encode()
        return quote(place.as_posix(), errors="surrogateescape")

    text = Layout("md", math=style.math, address=address).page("papers.md", papers=papers)
    return {path: text.encode(), **figures}


def notebook_html(paper: Paper) -> str:
    """A piece of a page, in which solutions are folded away."""
    return Layout("html").page("papers.html", papers=[paper], fragment=True)
