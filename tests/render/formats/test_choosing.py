from pathlib import Path

import pytest
from support import run

import drill
from drill.render import formats
from drill.render.formats import FORMAT_NAMES, all_formats, choose_format


def test_every_format_module_is_listed_under_its_own_name():
    modules = {path.stem for path in Path(formats.__file__).parent.glob("*.py")}
    assert modules - {"__init__", "base"} == set(FORMAT_NAMES)
    assert tuple(format.name for format in all_formats()) == FORMAT_NAMES


def test_each_extension_belongs_to_one_format_in_either_case():
    for format in all_formats():
        for extension in format.extensions:
            assert choose_format(None, Path(f"a.{extension.upper()}")) is format
            assert choose_format(extension) is format


def test_only_a_txt_file_may_hold_another_format():
    assert choose_format("tex", Path("a.txt")).name == "tex"
    with pytest.raises(drill.DrillError, match="would hold tex"):
        choose_format("tex", Path("a.htm"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "pdf"}, "a PDF file is not text"),
        ({"format": "base"}, '"base" is not a format'),
        ({"math": "x"}, 'math must be dollar or paren, not "x"'),
        ({"answers": "x"}, 'answers must be key, inline, fold or none, not "x"'),
        ({"format": "json", "answers": "none"}, "always holds the answers"),
    ],
)
def test_a_bad_choice_is_refused_by_name(options, message):
    with pytest.raises(drill.DrillError, match=message):
        drill.sheet(n=1, seed=1).render(**options)


def test_a_problems_question_is_what_its_sheet_prints_under_the_heading():
    for problem in drill.sheet("curves", n=6, seed=1):
        sheet = problem.render("md", answers="none")
        assert sheet.endswith(f"## Problem 1\n\n{problem.question}\n")


def test_files_are_named_even_in_a_folder_that_is_named_like_a_folder_of_figures(tmp_path):
    done = run("sheet", "-n", 1, "-o", "my-figures/a.html", cwd=tmp_path)
    assert "a-key.html" in done.stderr
