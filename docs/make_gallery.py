"""Write docs/gallery.md from the bank: `python docs/make_gallery.py`. A test keeps it current."""

from pathlib import Path

import drill
from drill.document.blocks import Figure
from drill.files import write_files
from drill.problems.bank import lookup
from drill.problems.bank.misconceptions import catalog
from drill.render.formats.md import MARKDOWN
from drill.render.layout import Layout
from drill.render.paper import short_answers
from drill.render.svg import svg
from drill.render.templates import environment

DOCS = Path(__file__).parent


def gallery() -> dict[Path, bytes]:
    files: dict[Path, bytes] = {}

    def layout(family: str) -> Layout:
        def address(figure: Figure) -> str:
            files[DOCS / "images" / "gallery" / f"{family}.svg"] = svg(figure).encode()
            return f"images/gallery/{family}.svg"

        return Layout(MARKDOWN, address=address)

    page = environment().from_string((DOCS / "gallery.jinja").read_text(encoding="utf-8"))
    text = page.render(
        families=lookup.families(),
        sets=lookup.sets(),
        mistakes=catalog().values(),
        example=lambda family: drill.problem(family, seed="gallery").sheet.drawn[0],
        short_answers=short_answers,
        layout=layout,
    )
    return {DOCS / "gallery.md": text.encode(), **files}


if __name__ == "__main__":
    for old in (DOCS / "images" / "gallery").glob("*.svg"):
        old.unlink()
    write_files(gallery(), force=True)
