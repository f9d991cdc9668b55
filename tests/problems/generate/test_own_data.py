"""Sheets, classes, quizzes and exports on a user's own data."""

import json
import shlex
from fractions import Fraction

import numpy as np
import pytest
from study_support import play
from support import run

import drill
from drill.api.own_data import DataOptions

RATES = "confusion-rates"
POOR = [97, 91, 84, 72, 66, 58, 41, 35, 12]
GOOD = [88, 70, 61, 52, 47, 44, 38, 30, 27, 22, 19, 15, 9, 6, 3]
ROWS = [f"Poor,{score}" for score in POOR] + [f"Good,{score}" for score in GOOD]


def write(path, rows=ROWS):
    path.write_text("\n".join(["outcome,marker", *rows]), encoding="utf-8")
    return {"data": path, "score": "marker", "positive": "Poor"}


@pytest.fixture
def own(tmp_path):
    return write(tmp_path / "ward.csv")


def true_tp(threshold):
    return sum(score >= threshold for score in POOR)


def test_the_keys_command_makes_the_same_sheet_and_says_what_was_read(own):
    sheet = drill.sheet(RATES, n=2, **own)
    done = run(*shlex.split(sheet.command)[1:], "--answers", "inline")
    assert done.stdout == sheet.render(answers="inline")
    assert 'labels from "outcome", scores from "marker", "Poor" as positive (9 of 24' in done.stderr
    assert "Actual: Poor" in done.stdout


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_threshold_flags_exactly_the_cases_counted(dtype):
    texts = ["0.7", "0.69999", "0.30001", "0.3", "0.29999", "0", "-0.00001", "-0.3", "-12.34567"]
    scores = np.array(texts).astype(dtype)
    data = DataOptions(drill.curves(np.arange(9) % 2, scores)).read()
    for threshold, row in data.thresholds.items():
        assert (threshold * 10_000).denominator == 1
        assert row.flagged == sum(Fraction(text) >= threshold for text in texts)
    assert [row.flagged for row in data.thresholds.values()] == [1, 2, 4, 5, 6, 7, 8, 9]


def test_a_threshold_can_be_pinned_but_a_count_cannot(own, tmp_path):
    assert drill.problem(RATES, threshold=58, **own).givens["tp"] == 6
    path = tmp_path / "set.toml"
    path.write_text(f'[[problems]]\nfamily = "{RATES}"\npin.threshold = 72\n')
    assert drill.sheet(path, **own)[0].givens["tp"] == 4
    with pytest.raises(drill.DrillError, match="takes tp from the data"):
        drill.problem(RATES, tp=5, **own)
    with pytest.raises(drill.DrillError, match="takes labels from the data"):
        drill.problem("average-precision", labels="1,0,1,0,1,0,0", **own)
    with pytest.raises(drill.DrillError, match="at most 4 decimals"):
        drill.problem(RATES, threshold="58.00001", **own)
    with pytest.raises(drill.DrillError, match="thresholds == threshold"):
        drill.problem("bands-to-curves", thresholds="90,70,50,30,0", threshold=60, **own)
    with pytest.raises(drill.DrillError, match=r"to the lowest score \(3.0\)"):
        drill.problem("bands-to-curves", thresholds="90,70,50,30,10", **own)


def test_a_row_may_stand_for_several_cases(tmp_path):
    path = tmp_path / "counts.csv"
    path.write_text("label,score,count\n1,0.8,30\n0,0.8,7\n1,0.2,11\n0,0.2,90\n")
    done = run("show", RATES, "--data", path, "--weight", "count", "-f", "json")
    givens = json.loads(done.stdout)["problems"][0]["givens"]
    assert [givens[cell] for cell in ("tp", "fp", "fn", "tn")] == ["30", "7", "11", "90"]


def test_a_family_that_the_data_does_not_suit_is_left_out_or_refused():
    grades = drill.curves([1, 0] * 3, [3, 3, 2, 2, 1, 1], weights=[9, 4, 6, 13, 2, 30])
    sheet = drill.sheet("curves", n=1, data=grades)
    assert "bands-to-curves (it needs at least 5 different scores)" in sheet.notes[1]
    with pytest.raises(drill.DrillError, match=r"3 different scores: it needs at least 5"):
        drill.sheet("bands-to-curves", data=grades)
    with pytest.raises(drill.DrillError, match=r"clinical cannot be set on your own data.*f-beta"):
        drill.sheet("clinical", data=grades)
    assert len(drill.sheet("f-beta", "single-point-auc", n=7, data=grades, seed=1)) == 7
    assert len(drill.sheet("single-point-auc", data=grades)) == 2
    with pytest.raises(drill.DrillError, match="only 2 different problems turned up"):
        drill.sheet("single-point-auc", n=3, data=grades)


@pytest.mark.parametrize(
    ("scores", "weights", "cause"),
    [
        ([2, 2], None, "is the same"),
        ([2e-6, 1e-6], None, "differ only after 4 decimals"),
        ([1e30, 1], None, "too long to print"),
        ([2, 1], [0.5, 1], "fractional weights"),
    ],
)
def test_data_that_no_problem_can_print_is_refused(scores, weights, cause):
    with pytest.raises(drill.DrillError, match=cause):
        drill.sheet(data=drill.curves([1, 0], scores, weights=weights))


def test_a_users_story_keeps_the_datas_labels_and_cannot_swap_them(own):
    question = drill.problem(RATES, story={"case": "patient"}, **own).question
    assert "A patient is flagged" in question
    assert "Actual: Good" in question
    with pytest.raises(drill.DrillError, match='the story has "Good" as its positive class'):
        drill.problem(RATES, story={"labels": ["Good", "Poor"]}, **own)


def test_a_class_marks_without_the_file_and_grows_only_on_the_same_data(own, tmp_path):
    folder = tmp_path / "hw"
    options = {"n": 2, "seed": 1, "format": "md"}
    drill.class_set(RATES, "lift-and-gain", folder=folder, versions=2, **options, **own)
    drill.class_set(RATES, "lift-and-gain", folder=tmp_path / "all", versions=3, **options, **own)
    own["data"].unlink()
    assert "100%" in drill.mark_class(folder, folder / "answer-key.csv").summary(80)
    drill.class_set(folder=folder, versions=2)
    with pytest.raises(drill.DrillError, match="needs the same data"):
        drill.class_set(folder=folder, versions=3)
    with pytest.raises(drill.DrillError, match="scores or classes are different"):
        drill.class_set(folder=folder, versions=3, **write(tmp_path / "ward.csv", ROWS[1:]))
    moved = write(tmp_path / "moved.csv", ROWS[::-1])["data"]
    (late,) = drill.class_set(folder=folder, versions=3, data=moved).added
    assert late.read_text() == (tmp_path / "all" / "students" / late.name).read_text()


def test_a_missed_problem_comes_back_on_the_data_and_replays_without_it(own):
    data, skips = DataOptions(**own).read(), ["skip"] * 8
    text, _ = play(*skips, what=["lift-and-gain"], n=1, data=data)
    assert "Read ward.csv" in text
    assert '"marker"' in text.split("Second look at 1")[1]
    assert '"marker"' in play("quit", missed=True, fresh=True, data=data)[0].split("Problem 1")[1]
    own["data"].unlink()
    first, second = play(*skips, missed=True, n=1)[0].split("Second look at 1")
    assert '"marker"' in first
    assert '"marker"' not in second


def test_an_export_has_a_pool_of_different_thresholds(own, tmp_path):
    done = drill.export_pools("moodle", RATES, path=tmp_path / "bank.xml", variants=3, **own)
    assert done.pools == {RATES: 3}
    assert done.path.read_text(encoding="utf-8").count("ward.csv") >= 3
    problems = json.loads(drill.sheet(RATES, n=3, **own).render("json"))["problems"]
    givens = [problem["givens"] for problem in problems]
    assert len({given["threshold"] for given in givens}) == 3
    assert all(int(g["tp"]) == true_tp(Fraction(g["threshold"])) for g in givens)
