import pytest
from support import family_file, run

import drill
from drill.audit.unchecked import Gap

BRIER = """+++
title = "Brier score"
[draw]
forecasts = "sample(5, 0.1, 0.9, 0.1)"
outcomes = "shuffle([1, 1, 0, 0, 0])"
[steps]
squares = "(forecasts - outcomes)^2"
brier = "total(squares) / 4"
skill = "1 - brier"
[parts.brier]
ask = "Calculate the Brier score."
%s
+++
# Question
{{ table(forecasts, outcomes) }}
# Solution
{{ work("brier") }}
"""


def brier(folder, settings="", divisor="4"):
    (path := folder / "brier.md").write_text(BRIER.replace("/ 4", f"/ {divisor}") % settings)
    return path


def report_on(path):
    return drill.check(path, seeds=2)[0]


def test_an_answer_with_one_formula_is_named_and_is_not_ok(tmp_path):
    done = run("check", brier(tmp_path), "--seeds", 2)
    assert done.returncode == 0
    assert done.stdout.startswith("WARN brier")
    assert 'nothing has checked the answer to "brier"' in done.stdout
    assert 'brier = "another formula, from forecasts and outcomes"' in done.stdout
    assert run("check", brier(tmp_path), "--seeds", 2, "--strict").returncode == 1


@pytest.mark.parametrize(
    ("check", "reason"),
    [
        ("brier", Gap.USES_ANSWER),
        ("1 - skill", Gap.USES_ANSWER),
        ("total(squares) / 4", Gap.REPEATS),
        ("total((outcomes - forecasts)^2) / 4", Gap.REPEATS),
        ("total(reverse(squares)) / 4", Gap.REPEATS),
        ("0.25 * (total((forecasts - outcomes)^2)) + 0", Gap.REPEATS),
        ("total((-outcomes + forecasts) * (forecasts - outcomes)) / 2 / 2", Gap.REPEATS),
    ],
)
def test_a_check_that_cannot_fail_is_no_check(tmp_path, check, reason):
    report = report_on(brier(tmp_path, f'[check]\nbrier = "{check}"'))
    assert report.passed
    assert [(answer.part, answer.reason) for answer in report.unchecked] == [("brier", reason)]


def test_a_real_check_catches_the_wrong_divisor_and_confirms_the_right_one(tmp_path):
    check = '[check]\nbrier = "mean((forecasts - outcomes)^2)"'
    (fault,) = report_on(brier(tmp_path, check)).faults
    assert '"brier" disagrees with its [check]' in fault
    report = report_on(brier(tmp_path, check, divisor="5"))
    assert (report.passed, report.unchecked) == (True, [])


def test_an_answer_that_the_solver_derives_needs_no_check(tmp_path):
    assert report_on(family_file(tmp_path)).unchecked == []


def test_the_line_goes_in_the_variant_that_lacks_a_check(tmp_path):
    variants = '[variants.a]\ncheck.brier = "mean(squares)"\n[variants.b]\n'
    (answer,) = report_on(brier(tmp_path, variants, "5")).unchecked
    assert (answer.variant, answer.table) == ("b", "[variants.b]")
    line = answer.line.split('"')[0] + '"mean(squares)"'
    assert report_on(brier(tmp_path, variants + line, "5")).unchecked == []
