import pytest

from drill import DrillError
from drill.classroom.roster import enrol, read_roster
from drill.classroom.students import Student


@pytest.mark.parametrize(
    ("text", "students"),
    [
        (
            "Student,ID,SIS User ID,Section,HW (7)\n,,,,Manual Posting\n    Points Possible,,,,10\n"
            '"Lee, Ann",11,S1,A,\n"Ray, Bo",12,S2,A,\n"Student, Test",99,,A,\n',
            [("Lee, Ann", "S1", ""), ("Ray, Bo", "S2", "")],
        ),
        (
            "First name,Last name,ID number,Email address\nAnn,Lee,,a@x.org\nBo,Ray,,b@x.org\n",
            [("Ann Lee", "", "a@x.org"), ("Bo Ray", "", "b@x.org")],
        ),
        ("Surname;Name\nLee;Ann\nRay;Bo\n", [("Ann Lee", "", ""), ("Bo Ray", "", "")]),
        ("Name,Surname\nAnn Lee,Lee\n", [("Ann Lee", "", "")]),
        ("Ann Lee\nBo Ray\n", [("Ann Lee", "", ""), ("Bo Ray", "", "")]),
        ("Ann Lee,\n---,\nBo Ray,\n", [("Ann Lee", "", ""), ("Bo Ray", "", "")]),
        ("Ann Lee\n", [("Ann Lee", "", "")]),
        ("Lee, Ann\nRay, Bo\n", [("Lee, Ann", "", ""), ("Ray, Bo", "", "")]),
        ("Cher\nLee, Ann\nRay, Bo\n", [(n, "", "") for n in ("Cher", "Lee, Ann", "Ray, Bo")]),
        ("STAT 101\n\nname\nLee, Ann\n\nBo Ray\n", [("Lee, Ann", "", ""), ("Bo Ray", "", "")]),
        ("student_id\n007\n008\n", [("", "007", ""), ("", "008", "")]),
        ("Name,ID,Section\nAnn Lee,1,A\nAnn Lee,1,B\n", [("Ann Lee", "1", "")]),
    ],
)
def test_a_roster_is_read_as_it_is_saved(room, text, students):
    assert read_roster(room.file("r.csv", text)).students == students


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,ID\nAnn,7\nBo,007\n", "line 3.*same id.*line 2"),
        ("Name,ID\n", "no students"),
        ("Ann Lee,101\nBo Ray,102\n", 'no column is called "Name"'),
        ("Nom,Prénom\nLee,Ann\n", 'no column is called "Name"'),
        ("Name,ID\nAnn,1.23457E+11\n", "rounded"),
        (f"Name\n{'a' * 201}\n", "at most 200"),
        ("Name\n" + "Ann\n" * 10_001, "at most 10,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_doubtful_roster_is_refused(room, text, message):
    with pytest.raises(DrillError, match=message):
        read_roster(room.file("r.csv", text))


def test_namesakes_without_ids_are_matched_in_order():
    ann, bo = Student("Ann Lee"), Student("Bo Ray")
    assert enrol([ann, bo], [Student("ray, bo"), ann, ann]) == ([ann, bo, ann], [])


def test_an_id_outweighs_a_name():
    before = [Student("Ann Lee", "007"), Student("Bo Ray", "8")]
    students, left = enrol(before, [Student("Bo Ray", "9"), Student("Ann Kim", "7")])
    assert students == [*before, ("Bo Ray", "9", "")]
    assert left == [before[1]]


def test_a_roster_may_gain_or_lose_its_ids():
    assert enrol([Student("Ann")], [Student("Ann", "7")]).students == [("Ann", "7", "")]
    assert enrol([Student("Ann", "7")], [Student("Ann")]).students == [("Ann", "7", "")]


def test_another_kind_of_id_does_not_double_the_class():
    with pytest.raises(DrillError, match="other ids"):
        enrol([Student("Ann", "1"), Student("Bo", "2")], [Student("Ann", "a"), Student("Bo", "b")])
