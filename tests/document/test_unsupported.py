"""Markup that drill cannot print is refused with its line, and ordinary text is not."""

import json
import shutil
from pathlib import Path

import pytest

import drill
from drill import DrillError

FAMILY = """+++
format = 1
title = 'TITLE'
[draw]
n = [4]
[steps]
twice = "2 * n"
[parts.twice]
ask = 'Double it.'
hint = '''HINT'''
+++
# Question
Take {{ n }}.

BODY

# Solution
Done.
"""
REFUSED = {
    "![ROC](roc.png)": "an image",
    "See [the notes](https://example.org/a).": "a link",
    "See <https://example.org>.": "a link",
    "[notes]: https://example.org": "a link",
    "A <b>bold</b> claim": "HTML",
    'A <img src="a.png">': "HTML",
    "<!-- to do -->": "HTML comment",
    "a &le; b": "entity",
    "> Note the base rate.": "block quote",
    "It is ~~wrong~~.": "strikethrough",
    "A claim.[^1]": "footnote",
    "---": "a rule",
    "- [ ] check": "task list",
    "- a\n  - b": "no other list",
    r"Take \alpha here.": "TeX outside math",
    r"\begin{itemize}": "TeX outside math",
    "Take $x here.": "not closed",
    "Take $ x + y = 1 $ here.": "not closed",
    "$$x = 1": "not closed",
    r"Take \(x here.": "not closed",
    r"Take \(\foo\).": "not part of drill's math",
    "```math\nx\n```": "between",
}
KEPT = [
    "a < b, a<b and c>d, <NA>",
    "[0, 1] and [a][b] and E[X](1 - p)",
    *("$5, $5-$10", "5$ or US$", "Cost ($)", "Cost ($k)", "df$score", "$.50"),
    "cost = $5 x 3 = $15",
    "> 0.5",
    "R&D; about ~5 or ~6",
    r"C:\data\scores.csv",
    r"`<b>` and `\alpha` and `![a](b)`",
    "https://example.org/a_b",
]


def family(tmp_path, title="Twice", hint="Add.", body="Go."):
    path = tmp_path / "mine.md"
    text = FAMILY.replace("TITLE", title).replace("HINT", hint).replace("BODY", body)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(("markup", "cause"), REFUSED.items())
def test_markup_is_refused_with_its_line(tmp_path, markup, cause):
    with pytest.raises(DrillError, match=f"mine.md, line 15: .*{cause}"):
        drill.problem(family(tmp_path, body=markup))
    with pytest.raises(DrillError, match=f"mine.md, line 1[01]: .*{cause}"):
        drill.problem(family(tmp_path, hint=markup))


@pytest.mark.parametrize("text", KEPT)
def test_ordinary_text_is_printed_as_it_was_typed(tmp_path, text):
    problem = drill.problem(family(tmp_path, body=text, hint=text), seed=1)
    assert text.replace("`", "") in problem.render("text", width=200)


def test_escaped_brackets_are_not_math(tmp_path):
    problem = drill.problem(family(tmp_path, body=r"\[0, 1\] \(see above\) \<b\>"), seed=1)
    assert "[0, 1] (see above) <b>" in problem.render("text")


def test_a_heading_may_hold_math(tmp_path):
    problem = drill.problem(family(tmp_path, body=r"### The $\beta$ rule"), seed=1)
    assert "<strong>The <math><mi>β</mi></math> rule</strong>" in problem.render("html")


def test_a_bar_in_a_tables_math_is_refused(tmp_path):
    with pytest.raises(DrillError, match=r"line 17: .*\\vert"):
        drill.problem(family(tmp_path, body="| a | b |\n|---|---|\n| $P(A|B)$ | 1 |"))


@pytest.mark.parametrize("title", [r"The $\hat p$ rule", r"\(p\)", "A **bold** title", "{{ n }}"])
def test_a_title_holds_no_markup(tmp_path, title):
    with pytest.raises(DrillError, match='line 3: "title" is plain text'):
        drill.problem(family(tmp_path, title=title))


def test_an_old_record_is_marked_whatever_markup_its_families_hold(tmp_path):
    stored = Path(__file__).parents[1] / "classroom/format-1"
    shutil.copytree(stored, tmp_path / "clean", ignore=shutil.ignore_patterns("marks"))
    data = json.loads((stored / "record.json").read_text("utf-8"))
    markup = "\n\n".join(text for text in REFUSED if "\n  - " not in text)
    for entry in data["plan"]["families"]:
        text = entry["text"].replace('title = "', 'title = "$x$ ', 1)
        entry["text"] = text.replace("# Solution\n", f"# Solution\n{markup}\n\n")
        assert markup in entry["text"]
    (tmp_path / "record.json").write_text(json.dumps(data))
    old, clean = (
        drill.mark_class(f, stored / "answers.csv") for f in (tmp_path, tmp_path / "clean")
    )
    assert [grade.marks for grade in old.grades] == [grade.marks for grade in clean.grades]
