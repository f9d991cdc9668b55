"""Math written as TeX, as GitHub's parser, pandoc and MathJax read it."""

import html
import re
import subprocess

import pytest
from render_support import render, sheet_and_key
from support import needs

from drill.document.blocks import Equation, InlineMath, Paragraph, Table
from drill.document.markdown import fill
from drill.document.math_tree import Atom
from drill.document.tex_reader import read_tex
from drill.render.formats.md import MARKDOWN
from drill.render.layout import Layout
from drill.render.markup import math_notation
from drill.render.paper import Paper

MATH = re.compile(
    r"\$\$\n[^$]+\n *\$\$|(?<![^\s(*>])(?<!<span>)\$[^\s$][^$\n]*(?<![\s\\>])\$(?!\w)"
)
WORDS = [f"a {sign}b{sign} c" for sign in "%&#_${}\\^`~*|[]<>π≥"] + ["www.a.org", "a@b.org", ":x:"]
FORMULAS = ["x_1 + {y^2}_2 + (z)_3", "[a](b)", "a<b>c", "> 1", "=", "-", "+ 1", "1. + 2", "a:b:c"]


def awkward_paper():
    rows = [*map(read_tex, [*FORMULAS, r"5\%"]), *((Atom("word", words),) for words in WORDS)]
    twice = [(InlineMath(row), " and ", InlineMath(row)) for row in rows]
    table = Table(tuple((cell,) for cell in twice), "l")
    return Paper("Awkward", (*map(Equation, rows), *map(Paragraph, twice), table))


def through(command, markdown):
    done = subprocess.run(command, input=markdown, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def on_github(markdown):
    extensions = ("table", "strikethrough", "autolink", "tagfilter", "footnotes")
    command = ["cmark-gfm", "--unsafe", *(word for name in extensions for word in ("-e", name))]
    return through(command, markdown)


@needs("cmark-gfm")
@pytest.mark.parametrize("papers", [sheet_and_key, lambda: [awkward_paper()]])
def test_githubs_parser_changes_no_math(papers):
    markdown = render(papers(), "md").decode()
    page = html.unescape(on_github(markdown))
    written = MATH.findall(markdown)
    assert len(written) > 50
    assert MATH.findall(page) == written
    assert page.count("$$") == markdown.count("$$")


@needs("pandoc")
@pytest.mark.parametrize(
    ("math", "reader"), [("dollar", "markdown"), ("paren", "markdown+tex_math_single_backslash")]
)
def test_pandoc_reads_awkward_math(math, reader):
    markdown = render([awkward_paper()], "md", math).decode()
    page = through(["pandoc", "-f", reader, "--mathml"], markdown)
    formulas = MATH.findall(markdown) if math == "dollar" else re.findall(r"\\[(\[]", markdown)
    assert page.count("<math") == len(formulas)


@pytest.mark.parametrize(
    ("source", "written"),
    [
        (r"In the $\text{top 10%}$.", "In the top 10%."),
        (r"$$\frac{5\%}{a + b} = x$$", "(5%) / (a + b) = x"),
        (r"The top-$k$ and the $n$th.", "The top-k and the nth."),
        (r"*Use $a + b$*", "*Use* $a + b$"),
        (r"A \$x\$ or \$5.", r"A <span>\$</span>x<span>\$</span> or \$5."),
        (r"It costs \$5, so ($c_1$).", r"It costs <span>\$</span>5, so ($c_ {1}$)."),
    ],
)
def test_markdown_avoids_what_github_would_break_or_miss(source, written):
    assert Layout(MARKDOWN).blocks(fill(source, [])) == written


@pytest.mark.parametrize(
    ("words", "for_mathjax", "for_latex"),
    [
        ("top 10%", r"\text{top 10}\%", r"\text{top 10\%}"),
        ("R&D #1", r"\text{R}\&\text{D }\#\text{1}", r"\text{R\&D \#1}"),
        ("π rule", r"{\pi}\text{ rule}", r"\text{$\pi$ rule}"),
    ],
)
def test_signs_in_words_are_spelled_for_each_reader(words, for_mathjax, for_latex):
    row = (Atom("word", words),)
    assert (math_notation.tex(row), math_notation.latex(row)) == (for_mathjax, for_latex)


@pytest.mark.parametrize("words", WORDS)
def test_words_hold_nothing_that_mathjax_and_katex_read_differently(words):
    inside = re.findall(r"\\text\{([^}]*)\}", math_notation.tex((Atom("word", words),)))
    assert re.fullmatch(r"[a-z .@:]+", "".join(inside))
