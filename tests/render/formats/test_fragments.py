import html
import re
import subprocess

import pytest
from support import needs

import drill
from drill.document.blocks import Listing, Paragraph, Styled
from drill.render.formats import choose_format
from drill.render.options import PrintOptions
from drill.render.paper import Paper

# knitr's own patterns, from knitr::all_patterns$md, and the start of a Quarto shortcode.
RUNS = re.compile(r"`r[ #][^`]+`|^[\t >]*```+\s*\{|\{\{<", re.MULTILINE)


def pandoc(text, *options):
    command = ["pandoc", "--wrap=none", "--mathjax", *options]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8").stdout


@pytest.mark.parametrize(
    ("format", "heading"),
    [
        ("md", "\n### Problem 1"),
        ("qmd", "\n### Problem 1"),
        ("Rmd", "\n### Problem 1"),
        ("html", "<h3>Problem 1"),
        ("tex", r"\drillheading}[1]{\subsubsection*"),
    ],
)
def test_a_fragment_has_no_title_seed_or_page(format, heading):
    sheet = drill.sheet("f-beta", n=1, seed="secret", title="Topmost")
    text = sheet.render(format, answers="key", fragment=True, heading_level=3)
    assert heading in text
    assert not re.search(r"Topmost|secret|<body|documentclass|\{document\}|title:", text)


@needs("pandoc")
@pytest.mark.parametrize("reader", ["markdown", "gfm"])
def test_folded_answers_stay_inside_one_list(reader):
    page = pandoc(drill.cyu().render(answers="fold", math="dollar"), "-f", reader)
    assert page.count("<ol") == 1
    folded = re.findall(r"<details>.*?</details>\s*</li>", page, re.DOTALL)
    assert len(folded) == 5
    assert "0.2381" in folded[0]
    assert page.count("0.2381") == 1


@needs("pandoc")
@pytest.mark.parametrize("format", ["qmd", "Rmd"])
def test_text_that_looks_like_code_stays_text(format):
    texts = ["`r 1+1`", "```{r}", "{{< meta title >}}", "r 2+2"]
    code = [Paragraph((Styled("code", (text,)), text, Styled("code", ("x",)))) for text in texts]
    after_code = Paragraph((Styled("code", ("x",)), "r 3+3 ", Styled("code", ("y",))))
    paper = Paper(" ".join(texts), (*code, after_code, Listing("\n".join(texts))))
    source = choose_format(format).render([paper], PrintOptions()).decode()
    assert source.startswith("---\ntitle: ")
    assert not RUNS.search(source)
    shown = html.unescape(pandoc(source, "-s").partition("<body>")[2]).replace("\u00a0", " ")
    assert [shown.count(text) for text in texts] == [4, 4, 3, 4]
    assert "{\N{WORD JOINER}{< meta title >}\N{WORD JOINER}}" in shown


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.pdf", {"answers": "fold"}, "cannot hide an answer"),
        ("a.json", {"answers": "fold"}, "cannot hide an answer"),
        ("a.pdf", {"fragment": True}, "cannot be a fragment"),
        ("a.txt", {"heading_level": 2}, "no heading levels"),
        ("a.md", {"heading_level": 7}, "from 1 to 6"),
    ],
)
def test_what_a_format_cannot_do_is_refused(tmp_path, name, options, message):
    with pytest.raises(drill.DrillError, match=message):
        drill.cyu().write(tmp_path / name, **options)


def test_a_class_never_gets_folded_answers(tmp_path):
    with pytest.raises(drill.DrillError, match="each student's own paper"):
        drill.class_set("f-beta", folder=tmp_path / "a", versions=2, format="html", answers="fold")
