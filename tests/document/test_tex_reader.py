"""The notation of a statistics course, from an author's TeX to each format."""

import html
import re
import subprocess
from pathlib import Path

import pytest
from render_support import render
from support import needs

from drill.audit.arithmetic import false_lines
from drill.document import math_symbols
from drill.document.blocks import Equation, Paragraph
from drill.document.markdown import fill
from drill.document.tex_reader import COMMANDS, MathError, read_tex
from drill.render.markup.math_notation import plain, tex
from drill.render.paper import Paper

NOTATION = {
    r"\hat p_i - \bar{y} + \widehat{\mathrm{AUC}}": "p̂_i − ȳ + hat(AUC)",
    r"y \in \{0, 1\}, p \notin [0, 1)": "y ∈ {0, 1}, p ∉ [0, 1)",
    r"P(A|B) + P(C|D)": "P(A ∣ B) + P(C ∣ D)",
    r"P(2|X| > 1 | Y)": "P(2|X| > 1 ∣ Y)",
    r"P(A | |X| > 1)": "P(A ∣ |X| > 1)",
    r"Y|X \sim F, Z|W \sim G": "Y ∣ X ∼ F, Z ∣ W ∼ G",
    r"|a - |b|| + \left|\frac{c}{d}\right| + ||w||^2": "|a − |b|| + |c / d| + ‖w‖²",
    r"\prod_{i=1}^n p_i y_i": "product from i = 1 to n of p_i y_i",
    r"\frac1n \sum_i x_i": "(1 / n) sum over i of x_i",
    r"\int_{-\infty}^z \varphi(t)\,dt": "integral from −∞ to z of φ(t) dt",
    r"y \log_2 p + \ln(q)": "y log2 p + ln(q)",
    r"\binom{n}{k} t^*": "(n choose k)t*",
    r"\mathbf{x}^\top \bm\beta + \textbf{AUC} \in \mathbb R": "x^⊤ β + AUC ∈ ℝ",
    r"X \overset{iid}{\sim} \mathcal{N}(µ, σ²)": "X ∼(iid) N(μ, σ²)",
    r"\begin{cases} 1 & \text{if } y > 0 \\ 0 & \text{else} \end{cases}": "{1, if y > 0; 0, else}",
    r"\begin{aligned} a &= b \\ &\le -c \end{aligned}": "a = b ≤ −c",
    r"\lceil \sqrt[3]{n} \rceil + \left. F \right|_0": "⌈(n)^(1 / 3)⌉ + F|0",
}
LISTED = [*math_symbols.SYMBOLS, *math_symbols.FUNCTIONS]


@pytest.mark.parametrize(("source", "text"), NOTATION.items())
def test_notation_reads_as_its_author_meant(source, text):
    assert plain(read_tex(source)) == text.replace("ȳ", "y\u0304")


@pytest.mark.parametrize(
    ("typed", "source"),
    [
        ("ŷ₁ ≤ p̂²", r"\hat y_1 \leq \hat{p}^2"),
        ("𝔼 ∈ Ω", r"\mathbb{E} \in \Omega"),
        ("X ~ Α", r"X \sim \Alpha"),
    ],
)
def test_a_typed_symbol_is_the_same_as_its_command(typed, source):
    assert read_tex(typed) == read_tex(source)


@pytest.mark.parametrize(
    "source",
    [
        "[a)",
        r"\{a",
        r"\mathbb{x}",
        r"\begin{cases} a",
        r"\begin{tikz}\end{tikz}",
        "a & b",
        "x^|",
        r"\end",
    ],
)
def test_broken_math_is_refused(source):
    with pytest.raises(MathError):
        read_tex(source)


def test_the_manual_lists_every_symbol_and_no_unknown_one():
    manual = (Path(__file__).parents[2] / "docs/file-format.md").read_text("utf-8")
    table = manual.partition("| Kind | Commands |")[2].partition("\n\n")[0]
    named = set(re.findall(r"\\([a-zA-Z]+|%)", table))
    assert {*LISTED, *math_symbols.ACCENTS, *math_symbols.ALPHABETS} <= named
    assert {f"\\{name}" for name in named - {"left", "right"}} <= COMMANDS


def every_symbol():
    styled = "".join(math_symbols.styled_letters())
    sources = [*NOTATION, *(f"a \\{name} b" for name in LISTED), *re.findall(".{1,20}", styled)]
    sources += [rf"\{name}{{x}}" for name in math_symbols.ACCENTS]
    typed = " ".join(atom.text for atom in math_symbols.SYMBOLS.values())
    return Paper("p̂ and β₁", (*(Equation(read_tex(s)) for s in sources), Paragraph((typed,))))


def test_typst_sets_every_symbol():
    assert render([every_symbol()], "pdf").startswith(b"%PDF")


@needs("pdflatex")
def test_pdflatex_sets_every_symbol(tmp_path):
    (tmp_path / "a.tex").write_bytes(render([every_symbol()], "tex"))
    command = ["pdflatex", "-halt-on-error", "a.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    assert "Missing character" not in (tmp_path / "a.log").read_text(errors="replace")


@needs("pandoc")
@needs("cmark-gfm")
def test_every_symbol_survives_githubs_parser_and_pandoc():
    markdown = render([every_symbol()], "md").decode()
    formulas = re.findall(r"\$\$\n(.*)\n\$\$", markdown)
    page = subprocess.run(
        ["cmark-gfm"], input=markdown, capture_output=True, encoding="utf-8"
    ).stdout
    assert len(formulas) > len(LISTED)
    assert all(formula in html.unescape(page) for formula in formulas)
    paren = render([every_symbol()], "md", "paren").decode()
    command = ["pandoc", "-f", "markdown+tex_math_single_backslash", "--mathml"]
    assert subprocess.run(command, input=paren, capture_output=True, encoding="utf-8").stderr == ""


def test_bold_and_braces_are_spelled_for_mathjax():
    row = read_tex(r"\{\mathbf{x}, \bm{\beta}, \mathbf{12}\}")
    assert tex(row) == r"\lbrace \mathbf{x} , \boldsymbol{\beta} , \mathbf{12}\rbrace"


def test_displayed_math_on_its_own_line_breaks_the_paragraph():
    blocks = fill("So\n\\[\na\n- b\n\\]\nand \\(c\\).", [])
    assert blocks == fill("So\n\n$$a - b$$\n\nand $c$.", [])
    assert len(fill("So\n\\[ a = b \\]\nholds.", [], inline=True)) == 1


@pytest.mark.parametrize(
    ("line", "is_true"),
    [
        (r"\log_2 8 = 3", True),
        (r"\log_2(8) = 4", False),
        (r"\log_{10}(2) \approx 0.3011", False),
        (r"\Phi(1.96) \approx 0.9750", True),
        (r"\Phi(-1) \approx 0.8413", False),
        (r"\Phi^{-1}(0.95) \approx 1.6448", False),
        (r"\binom{5}{2} * 2 = 21", False),
        (r"\lceil 2.1 \rceil = 3", True),
        (r"0.5 \in (0, 1)", True),
        (r"a = 2 \quad 3 = 1 + 2", True),
    ],
)
def test_the_audit_calculates_with_the_notation(line, is_true):
    assert (not list(false_lines([Equation(read_tex(line))]))) == is_true
