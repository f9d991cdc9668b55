"""Marking again: nothing vanishes, and nothing lingers."""

import shutil

import pytest

import drill
from drill import DrillError

HEADER = "Version,Name,Q1a,Q1b\n"


@pytest.fixture
def sat(room):
    room.write(None, versions=2)
    return room


def scores(result):
    return {grade.name: grade.score for grade in result.grades if grade.marks}


def feedback(room):
    return sorted(name.split("/")[-1] for name in room.files() if name.startswith("marks/feedback"))


def enter(room, **entry):
    """Fill in the first row of the review table that is about this part."""
    rows = room.table("marks/review.csv")
    next(row for row in rows if row["Part"] == entry["Part"]).update(entry)
    room.save("marks/review.csv", rows)


@pytest.mark.parametrize("second", ["b.csv", "a.csv"])
def test_another_table_adds_whatever_its_name(sat, second):
    sat.give("a.csv", f"{HEADER}1,Ann Lee,120,0.25\n")
    result = sat.give(second, f"{HEADER}1,Bo Lee,120,0.25\n", output=sat.place / "grades.csv")
    assert scores(result) == {"Ann Lee": 2, "Bo Lee": 2}
    assert len(feedback(sat)) == 2
    assert (sat.place / "grades.csv").read_bytes() == sat.files()["marks/gradebook.csv"]


def test_the_marks_can_be_made_again_from_the_folder_alone(sat):
    sat.give("a.csv", "Version,Name,Q1a\n1,Ann,120\n")
    assert scores(sat.give("b.csv", "Version,Name,Q1b\n1,Ann,0.25\n")) == {"Ann": 2}
    before = sat.files()
    shutil.rmtree(sat.folder / "marks")
    drill.mark_class(sat.folder)
    assert sat.files() == before


def test_a_later_row_changes_only_its_own_cells_and_stays_the_later_one(sat):
    first = f"{HEADER}1,Ann,120,0.6\n2,Bo,120,0.6\n"
    sat.give("a.csv", first)
    assert scores(sat.give("fix.csv", f"{HEADER}1,Ann,,0.25\n")) == {"Ann": 2, "Bo": 1}
    assert scores(sat.give("a.csv", first.replace("Bo,120", "Bo,12"))) == {"Ann": 2, "Bo": 0}
    assert scores(sat.give("undo.csv", f"{HEADER}1,Ann,120,0.6\n")) == {"Ann": 1, "Bo": 0}


def test_only_force_drops_what_a_table_no_longer_has(sat):
    sat.give("other.csv", f"{HEADER}2,Cy,120,0.25\n")
    sat.mark(f"{HEADER}1,Ann,120,0.25\n2,Bo,120,0.6\n")
    result = sat.mark(f"{HEADER}1,Ann,120,\n")
    assert scores(result) == {"Ann": 2, "Bo": 1, "Cy": 2}
    assert sum("--force" in note for note in result.notes) == 2
    assert scores(sat.mark(f"{HEADER}1,Ann,120,\n", force=True)) == {"Ann": 1, "Cy": 2}
    assert scores(drill.mark_class(sat.folder, forget="other.csv")) == {"Ann": 1}
    with pytest.raises(DrillError, match=r'no rows from "other.*rows from "answers'):
        drill.mark_class(sat.folder, forget="other.csv")


@pytest.mark.parametrize(
    ("older", "newer", "mark"),
    [
        ("2026/12/02 9:49:31 AM GMT+8", "2026/12/02 1:05:00 PM GMT+8", 1),
        ("2026-03-09 03:28:49 UTC", "2026-04-01 03:28:49 UTC", 1),
        ("30 November 2026  12:51 PM", "1 December 2026  1:39 PM", 1),
        ("12/31/26 19:06", "1/2/27 8:00", 1),
        ("13/1/2027 9:00", "2/2/2027 9:00", 1),
        ("02.01.2027 09:00", "01.02.2027 09:00", 1),
        ("46390.4", "46391.2", 1),
        ("2026-11-13 17:00:00 UTC", "2026/11/13 2:00:00 PM GMT-5", 1),
        ("2026/11/13 8:00:00 PM GMT+5:30", "2026/11/13 10:00:00 AM EST", 1),
        ("2026-11-13 17:00:00 UTC", "11/15/26 14:00", 1),
        ("2026-11-13 17:00:00 UTC", "11/13/26 14:00", None),
        ("1/2/2027 9:00", "2/1/2027 9:00", None),
        ("30 noviembre 2026", "1 diciembre 2026", None),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_time_decides_between_two_attempts_or_the_instructor_does(
    sat, older, newer, mark, order
):
    rows = [f"{older},1,Ann,120,0.6\n", f"{newer},1,Ann,120,0.25\n"][::order]
    (grade, _) = sat.mark(f"Timestamp,{HEADER}{''.join(rows)}").grades
    assert (grade.marks["Q1a"], grade.marks["Q1b"]) == (1, mark)


@pytest.mark.parametrize("name", ["answers.csv", "answers-fixed.csv"])
@pytest.mark.parametrize("wrong", ["2,Ann Lee,120", "1,Anne Lee,120", "1,Al,120", "1,Anne Lee,12"])
def test_a_corrected_row_leaves_nothing_of_the_wrong_one(sat, name, wrong):
    sat.mark(f"{HEADER}{wrong},0.25\n2,Bo,120,0.6\n")
    result = sat.give(name, f"{HEADER}1,Ann Lee,120,0.25\n2,Bo,120,0.6\n")
    assert scores(result) == {"Ann Lee": 2, "Bo": 1}
    assert feedback(sat) == ["001-ann-lee-feedback.html", "002-bo-feedback.html"]


def test_a_form_that_is_downloaded_again_does_not_undo_a_correction(sat):
    export = f"Timestamp,{HEADER}1/4/2027 9:00:45,9,Ann,120,0.25\n"
    sat.mark(export)
    sat.mark(export.replace(":45,9,", ",1,"))  # a spreadsheet has dropped the seconds too
    result = sat.give("answers (1).csv", f"{export}1/5/2027 9:00:00,2,Bo,120,0.6\n")
    assert scores(result) == {"Ann": 2, "Bo": 1}
    assert [row.outcome for row in result.rows] == ["marked", "marked"]


def test_feedback_in_every_format_is_kept_up_to_date(sat):
    sat.mark(f"{HEADER}1,Ann,120,0.6\n", format="md")
    sat.mark(f"{HEADER}1,Ann,120,0.25\n", format="text")
    assert feedback(sat) == ["001-ann-feedback.md", "001-ann-feedback.txt"]
    assert b"2 out of 2" in sat.files()["marks/feedback/001-ann-feedback.md"]


@pytest.mark.parametrize("run_between", [True, False])
@pytest.mark.parametrize("first", ["Version,Name,Q1a\n1,Ann,120\n", f"{HEADER}1,Ann,120,\n"])
def test_a_mark_for_a_missing_answer_gives_way_to_the_answer(sat, first, run_between):
    sat.mark(first)
    entry = {"Version": "1", "Name": "Ann", "Part": "Q1b", "Mark": "0", "Answer": ""}
    sat.save("marks/review.csv", [entry])
    if run_between:
        assert drill.mark_class(sat.folder).grades[0].marks["Q1b"] == 0
    result = sat.give("late.csv", f"{HEADER}1,Ann,,0.25\n")
    assert (result.grades[0].marks["Q1b"], result.unused) == (1, 1)


def test_a_mark_follows_a_corrected_name_and_an_answer_that_lost_its_zeros(sat):
    sat.mark("Version,Name,Q1c\n1,Anne Lee,0.250\n")
    enter(sat, Part="Q1c", Mark="1")
    sat.mark("Version,Name,Q1c\n1,Ann Lee,0.250\n")
    assert scores(sat.mark("Version,Name,Q1c\n1,Ann Lee,0.25\n")) == {"Ann Lee": 1}


def test_a_mark_does_not_pass_to_another_answer_in_the_same_script(sat):
    sat.mark("Version,Name,Q1c\n1,Ann,Да\n")
    enter(sat, Part="Q1c", Mark="1")
    assert sat.mark("Version,Name,Q1c\n1,Ann,Нет\n").grades[0].marks["Q1c"] is None


def test_a_comment_on_a_row_outlasts_any_change_to_the_table(sat):
    sat.mark(f"{HEADER}9,Ann,120,0.25\n")
    enter(sat, Part="", Comment="Asked her.")
    moved = sat.mark(f"{HEADER}1,Bo,120,0.6\n9,Ann,120,0.25\n").review[0]
    assert (moved.comment, moved.why[:33]) == ("Asked her.", "answers.csv, line 3 is not marked")
    assert sat.mark(f"{HEADER}1,Bo,120,0.6\n1,Ann,120,0.25\n").review[0].comment == "Asked her."


def test_a_partial_mark_by_hand_keeps_the_diagnosis(sat):
    sat.mark(f"{HEADER}1,Ann,120,0.6\n")
    sat.save("marks/review.csv", [{"Version": "1", "Name": "Ann", "Part": "Q1b", "Mark": "0.5"}])
    (mistake,) = drill.mark_class(sat.folder).mistakes
    assert mistake.name.encode() in sat.files()["marks/feedback/001-ann-feedback.html"]


def test_another_student_with_the_same_answers_is_not_a_correction(sat):
    table = "Version,Name,ID,Q1a\n1,Ann Lee,1001,120\n2,Cy Fox,1003,120\n"
    sat.mark(table)
    assert len(scores(sat.mark(table.replace("Ann Lee,1001", "Bo Wu,1002")))) == 3


def test_force_leaves_alone_a_table_of_the_same_name_from_another_folder(sat):
    (sat.place / "b").mkdir()
    sat.give("a.csv", f"{HEADER}1,Ann,120,0.25\n")
    sat.give("b/a.csv", f"{HEADER}2,Bo,120,0.25\n2,Cy,12,0.25\n")
    assert scores(sat.give("b/a.csv", f"{HEADER}2,Bo,120,0.25\n", force=True)).keys() == {
        "Ann",
        "Bo",
    }


def test_a_timed_row_can_be_corrected_in_a_file_of_any_name(sat):
    export = f"Timestamp,{HEADER}2026/11/03 9:00:05 AM EST,9,Ann,120,0.25\n"
    sat.mark(export)
    assert [row.outcome for row in sat.give("fixed.csv", export.replace(",9,", ",1,")).rows] == [
        "marked"
    ]


def test_marks_by_hand_outlast_a_deleted_review_table_and_a_poor_encoding(sat):
    sat.mark("Version,Name,Q1c\n1,Łukasz Nguyễn,One in four.\n")
    enter(sat, Part="Q1c", Mark="1", Name="?ukasz Nguy?n")
    drill.mark_class(sat.folder)
    shutil.rmtree(sat.folder / "marks")
    assert scores(drill.mark_class(sat.folder)) == {"Łukasz Nguyễn": 1}


def test_an_attempt_that_was_never_handed_in_replaces_nothing(sat):
    result = sat.mark(f"State,{HEADER}Finished,1,Ann,120,0.25\nNever submitted,1,Ann,7,-\n")
    assert (scores(result), result.rows[1].outcome) == ({"Ann": 2}, "listed")
