"""In PDF and LaTeX, a table's rows are never on a page without its heading."""

import subprocess
from io import BytesIO

import pypdf
import pytest
from render_support import (
    assert_rows_are_under_their_headings,
    numbered_table,
    render,
    tables_at_every_height,
)
from support import needs

from drill.problems.instance.part_kind import PartKind
from drill.render.paper import Asked, Item


def tables_in_a_report_and_in_questions():
    part = Asked("a", ("How many?",), PartKind.NUMBER, (), ())
    items = (Item(n, stem=(numbered_table(100 + n, n),), parts=(part,)) for n in (4, 25, 30, 90))
    return [tables_at_every_height()._replace(items=tuple(items), to_write_on=True)]


def from_typst(papers, folder):
    return render(papers, "pdf")


def from_latex(papers, folder):
    (folder / "a.tex").write_bytes(render(papers, "tex"))
    command = ["pdflatex", "-interaction=nonstopmode", "a.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return (folder / "a.pdf").read_bytes()


@pytest.mark.parametrize(
    "make_pdf", [from_typst, pytest.param(from_latex, marks=needs("pdflatex"))]
)
def test_rows_are_under_their_headings(tmp_path, make_pdf):
    pdf = make_pdf(tables_in_a_report_and_in_questions(), tmp_path)
    pages = [page.extract_text() for page in pypdf.PdfReader(BytesIO(pdf)).pages]
    assert_rows_are_under_their_headings(pages)
    assert "".join("".join(pages).split()).count("row190x") == 90
