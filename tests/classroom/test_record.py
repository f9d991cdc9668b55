"""Format 1 of the record. The files in format-1/ are never to be made again or edited."""

import json
import shutil
from pathlib import Path

import pytest

import drill
from drill import DrillError
from drill.problems import bank, build, options, part_reader

STORED = Path(__file__).parent / "format-1"
ANSWERS = STORED / "answers.csv"
# Worked out from the printed papers. Problem 1 has a written part.
MARKS = [[0, 1, None, 0, 0, 1, 1, 1, 1, 0], [1, 1, None, 1, 0, 0, 0, 1, 1, 1]]
MISTAKES = {"axes-swapped", "base-rate-neglect", "recall-as-precision", "blames-rounding"}


@pytest.fixture
def folder(tmp_path):
    shutil.copy(STORED / "record.json", tmp_path)
    return tmp_path


def check_marks(folder):
    marked = drill.mark_class(folder, ANSWERS)
    assert [list(grade.marks.values()) for grade in marked.grades[:2]] == MARKS
    assert {mistake.id for mistake in marked.mistakes} == MISTAKES


def edit(folder, change):
    data = json.loads((folder / "record.json").read_text())
    change(data)
    (folder / "record.json").write_text(json.dumps(data, indent=3))


def test_format_1_is_marked_as_it_always_was(folder):
    check_marks(folder)


def test_marking_needs_nothing_of_todays_bank_or_shuffle(folder, monkeypatch):
    lettered = options.lettered
    monkeypatch.setattr(bank, "family_paths", dict)
    monkeypatch.setattr(part_reader, "misconception", lambda id: None)
    monkeypatch.setattr(build, "stories", dict)
    monkeypatch.setattr(options, "lettered", lambda chosen: lettered(chosen[::-1]))
    monkeypatch.setattr(options, "_filler", lambda *args, **named: None)
    check_marks(folder)
    (folder / "late.csv").write_text("Name\nCy Late\n")
    assert len(drill.class_set(folder=folder, roster=folder / "late.csv").added) == 1
    check_marks(folder)


def test_a_key_that_differs_from_the_printed_one_stops_the_marking(folder):
    def reword(data):
        family = data["plan"]["families"][0]
        family["text"] = family["text"].replace('"tp + fp"', '"tp + fp + 1"')

    edit(folder, reword)
    with pytest.raises(DrillError, match="version 1 now works out to 121, and its key has 120"):
        drill.mark_class(folder, ANSWERS)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(format=2), "Upgrade drill"),
        (lambda data: data.pop("plan"), "damaged"),
        (lambda data: data["papers"].pop(0), "damaged"),
        (lambda data: data["papers"][1]["problems"].pop(), "damaged"),
        (lambda data: data["papers"][0].update(file="../../elsewhere"), "damaged"),
    ],
)
def test_a_record_that_cannot_be_trusted_is_refused(folder, change, message):
    edit(folder, change)
    with pytest.raises(DrillError, match=message):
        drill.mark_class(folder, ANSWERS)
    assert not (folder / "marks").exists()


def test_a_folder_without_a_record_is_refused(tmp_path):
    with pytest.raises(DrillError, match="not a class set"):
        drill.mark_class(tmp_path, ANSWERS)
