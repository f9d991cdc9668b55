import csv

import pytest

import drill

NAMES = "Ann Lee", "Bo Chen", "Cy Diaz", "Di Evans"


@pytest.fixture
def folder(tmp_path):
    roster = [{"Name": name, "ID": 1001.0 + at} for at, name in enumerate(NAMES)]
    options = {"n": 1, "seed": 1, "format": "md", "answers": "none"}
    drill.class_set("confusion-rates", roster=roster, folder=tmp_path / "hw", **options)
    return tmp_path / "hw"


@pytest.fixture
def right(folder):
    with (folder / "answer-key.csv").open(encoding="utf-8-sig") as file:
        return [
            {k: v if k == "Name" else float(v) for k, v in r.items()} for r in csv.DictReader(file)
        ]


def lost(folder, *tables, **options):
    """The marks that each student lost, or None for one who is absent."""
    grades = drill.mark_class(folder, *tables, format="md", **options).grades
    return [grade.out_of - grade.score if grade.marks else None for grade in grades]


@pytest.mark.parametrize("heading", [[], ["name"]])
def test_a_roster_can_be_a_list_of_names(tmp_path, heading):
    roster = [*heading, "Lee, Ann", None, "Zoë"]
    made = drill.class_set("f-beta", n=1, roster=roster, folder=tmp_path / "hw", format="md")
    assert [student.name for student in made.students] == ["Lee, Ann", "Zoë"]


def test_another_table_adds_and_a_corrected_one_corrects(folder, right):
    assert lost(folder, [right[0] | {"Q1a": 0.0001}, right[1]]) == [1, 0, None, None]
    assert lost(folder, right[2:], force=True) == [1, 0, 0, 0]
    assert lost(folder, right[:2]) == [0, 0, 0, 0]
    assert len(drill.mark_class(folder).rows) == 4
    assert lost(folder, right[:1], force=True) == [0, None, 0, 0]
    assert lost(folder, forget="table-2") == [0, None, None, None]


def test_a_mistyped_id_is_corrected_in_a_table_of_one_row(folder, right):
    assert lost(folder, [right[0] | {"ID": 1002}]) == [None] * 4
    assert [row.outcome.value for row in drill.mark_class(folder, right[:1]).rows] == ["marked"]


def test_an_id_too_long_for_a_float_is_refused(tmp_path):
    with pytest.raises(drill.DrillError, match=r"line 2: .* rounded this id"):
        drill.class_set(roster=[{"Name": "Ann", "ID": 1e17 + 1}], folder=tmp_path / "hw", n=1)


def test_a_data_frame_is_read_with_its_index_and_missing_values(folder, right):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(right).convert_dtypes().astype({"Q1b": "float32"})
    frame.loc[1, "Q1a"] = pandas.NA
    frame["Timestamp"] = pandas.to_datetime(["2027-01-04 09:00", None, None, None])
    assert lost(folder, frame.drop(columns=["Name", "Version"]).set_index("ID")) == [0, 1, 0, 0]
