"""Finding each row's student, in the layouts that course sites and forms export."""

import pytest

from drill import DrillError

ROSTER = "Name,ID\nAnn Lee,1001\nRobert Smith,1002\nCara Diaz,1003\nJane Smith,1004\n"
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (101),Current Score\n"
    ",,,,,Manual Posting,\n    Points Possible,,,,,10.00,(read only)\n"
    '"Lee, Ann",4021,1001,alee@example.edu,A,8.00,80\n"Smith, Robert",4022,1002,rsmith,A,,\n'
)


def scores(result):
    return {(grade.version, grade.name): grade.score for grade in result.grades if grade.marks}


@pytest.mark.parametrize(
    ("who", "answers_of", "marked_for"),
    [
        ("Bob Smith,1002,", 2, 2),
        ("Bob Smith,1003,", 2, None),
        ("Bob Smith,1003,", 3, None),
        ("Bob Smith,1004,", 2, None),  # Jane Smith's id
        ("Bob Smith,1003,3", 3, None),
        ("Bob Smith,,2", 2, 2),
        ("Bob Smith,,", 2, None),
        ("Bobby,1002,", 2, None),
        ("Bobby,1002,2", 2, 2),
        ("Cara M. Diaz,,", 3, 3),
        ("CaraDiaz,,", 3, 3),
        ("1003,,", 3, 3),
        (",1003,", 2, None),  # only the answers show the typo
        (",,3", 2, None),
        ("Cara Diaz,1003,3", 2, 3),  # her own row, with another student's answers
        ("Cara Diaz,1030,", 3, 3),  # her answers confirm her name
        ("Cara Diaz,1030,", 1, None),
        ("Cara Diaz,1.003E+3,", 3, 3),
        (",private@example.org,3", 3, 3),
    ],
)
def test_every_clue_has_to_agree(varied, who, answers_of, marked_for):
    varied.write(ROSTER)
    result = varied.mark(f"Name,ID,Version,Q1a,Q1b\n{who},{varied.right(answers_of)}\n")
    assert [version for version, _ in scores(result)] == ([marked_for] if marked_for else [])
    assert [row.outcome for row in result.rows] == ["marked" if marked_for else "listed"]


LAYOUTS = {
    "canvas quiz": "name,id,sis_id,section,section_id,section_sis_id,submitted,attempt,"
    "101: Version,0.0,102: Q1a,1.0,103: Q1b,1.0,n correct,n incorrect,score\n"
    "Bob Smith,4022,1002,A,77,,2026-04-09 03:28:49 UTC,1,2.0000,0.0,120.0000,0.0,0.25,0.0,0,0,0\n",
    "canvas quiz with no labels": "name,id,section,submitted,7: 120 or so?,1,"
    "8: Precision?,1,9: Why?,1\nRobert Smith,4022,A,2026-04-09 03:28:49 UTC,120,0,0.25,0,,0\n",
    "google quiz": '"Timestamp","Username","Total score","What is your student ID?","What is your '
    'student ID? [Score]","What is your student ID? [Feedback]","Version number (top of page 1)",'
    '"Version number (top of page 1) [Score]","Q1a","Q1a [Score]","Q1a [Commentaires]","Q1b"\n'
    '"2026/12/22 11:49:31 AM GMT+8","bob@example.org","0.00 / 0","1002","-- / 0","","2","-- / 0",'
    '"120","-- / 0","","0.25"\n',
    "google sheet": "Timestamp,Email Address,Version,Q1a,Q1b\n"
    "2/16/2026 7:37:57,RSmith@example.edu,2,120,0.25\n",
    "microsoft": "ID,Start time,Completion time,Email,Name,Last modified time,Name2,Points - Name2,"
    "Q1a,Points - Q1a,Feedback - Q1a,Q1b\n"
    "4021,7/27/26 19:06:23,7/27/26 19:17:10,anonymous,,,Robert Smith,,120,,,0.25\n",
    "microsoft in german": "Id,Startzeit,Fertigstellungszeit,E-Mail,Name,Q1a,Q1b\n"
    "1001,27.07.26 19:06:23,27.07.26 19:17:10,anonymous,Robert Smith,120,0.25\n",
    "moodle": 'Surname,"First name","Email address",State,"Started on",Completed,"Time taken",'
    'Grade/3.00,"Response 1","Response 2","Response 3"\nLee,Ann,,-,-,-,-,-,-,-,-\n'
    'Smith,Robert,,Finished,"1 November 2026  12:51 PM","1 November 2026  1:39 PM",'
    "47 mins,0,120,0.25,-\n",
    "moodle with questions": "Last name,First name,Status,Question 1,Response 1,Right answer 1,"
    "Question 2,Response 2,Question 3,Response 3\n"
    "Smith,Bob,Finished,Your version,2,*,Q1b: precision,0.25,1(a) flagged,120\n",
    "moodle in german": "Nachname,Vorname,Antwort 1,Antwort 2,Antwort 3\nSmith,Robert,120,0.25,-\n",
    "numbered form": "1. Your ID,2. Q1a,3. Q1b\n1002,120,0.25\n",
    "moodle cloze": "Last name,First name,Question 1,Response 1\n"
    'Smith,Robert,"1,200 cases",part 1: 120; part 2: 0.25; part 3: \n',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_export_is_marked_as_it_comes(room, layout):
    room.write(CANVAS)
    assert scores(room.mark(LAYOUTS[layout])) == {(2, "Smith, Robert"): 2}


def test_a_run_says_which_columns_it_took_and_options_name_others(room):
    room.write(ROSTER)
    table = "Name,Who,Code,Sheet,Q1a\nDr. Gray,Cara Diaz,1003,3,120\n"
    assert 'Took the name from "Name".' in room.mark(table).notes[0]
    result = room.mark(table, name_column="who", id_column="Code", version_column="Sheet")
    assert 'name from "Who"; the id from "Code"; the version from "Sheet"' in result.notes[0]
    assert [row.outcome for row in result.rows] == ["marked"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Name,Response 1,Response 2\nAnn Lee,120,0.25\n", "2 columns of answers.*3 parts"),
        ("Name,Response 1\nAnn Lee,120\n", "does not hold an answer to each part"),
        ("Name,Q. 1 /1.00\nAnn Lee,1.00\n", "no column holds answers"),
        ("Version,Name,Score,Out of,Status,Q1a\n1,Ann Lee,1,1,marked,1\n", "gradebook"),
    ],
)
def test_columns_that_may_not_be_the_answers_are_refused(room, table, message):
    room.write(ROSTER)
    with pytest.raises(DrillError, match=message):
        room.mark(table)


@pytest.mark.parametrize("id", ["anonymous", "2.02701E+11", "12345", "family@example.org", ""])
def test_without_a_roster_a_shared_id_merges_nobody(room, id):
    room.write(None, versions=2)
    names = ["Ann Lee", "Bo Lee", "Cy Ray", "Di Ray", "Ed Fox"]
    rows = (f"{n},9:00,9:30,{id},,{name},{n % 2 + 1},120\n" for n, name in enumerate(names))
    result = room.mark(
        "ID,Start time,Completion time,Email,Name,Your name,Version,Q1a\n" + "".join(rows)
    )
    assert sorted((grade.name, grade.id) for grade in result.grades) == [(n, "") for n in names]


def test_without_a_roster_rows_join_by_id_or_name(room):
    room.write(None, versions=2)
    room.give("a.csv", "Version,Name,ID,Q1a\n1,Ann Lee,7,120\n1,Bo Ray,8,120\n1,Bo Ray,9,0\n")
    result = room.give("b.csv", "Name,ID,Q1b\nlee ann,,0.25\n,008,0.25\nBo Ray,,0.25\n")
    assert [(g.id, g.score) for g in result.grades] == [("7", 2), ("8", 2), ("9", 0), ("", None)]
    notes = [row.note for row in result.rows if row.note]
    assert "separate students" in notes[0]
    assert "b.csv, line 4 is not marked" in notes[1]


def test_rows_with_nothing_but_a_version_do_not_replace_each_other(room):
    room.write(None, versions=2)
    result = room.mark("Version,Q1a\n1,120\n1,100\n1,120\n")
    assert [row.outcome for row in result.rows] == ["marked", "listed", "listed"]


def test_without_a_roster_answers_to_another_version_are_pointed_out(varied):
    varied.write(None, versions=2)
    result = varied.mark(f"Version,Name,Q1a,Q1b\n1,Ann,{varied.right(2)}\n")
    assert "fit version 2" in result.review[0].why


@pytest.mark.parametrize("who", ["Ann Lee,1002,", "Ann Lee,,2"])
@pytest.mark.parametrize(("answers_of", "outcome"), [(1, "listed"), (2, "marked")])
def test_a_name_that_two_students_have_confirms_neither(varied, who, answers_of, outcome):
    varied.write("Name,ID\nAnn Lee,1001\nAnn Lee,1002\n")
    result = varied.mark(f"Name,ID,Version,Q1a,Q1b\n{who},{varied.right(answers_of)}\n")
    assert [row.outcome for row in result.rows] == [outcome]


@pytest.mark.parametrize(
    ("name", "students"),
    [("Robret Smith", 1), ("R. Smith", 1), ("smith, robert", 1), ("Bob Smith", 2)],
)
def test_without_a_roster_an_id_joins_two_spellings_or_they_are_pointed_out(room, name, students):
    room.write(None, versions=1)
    result = room.mark(f'Version,Name,ID,Q1a\n1,Robert Smith,1002,120\n1,"{name}",1002,120\n')
    assert len(result.grades) == students
    assert any("separate students" in line.why for line in result.review) == (students == 2)


def test_an_option_takes_a_response_out_of_the_answers(room):
    room.write(ROSTER)
    table = "Response 1,Response 2,Response 3,Response 4\n3,120,0.25,-\n"
    assert scores(room.mark(table, version_column="Response 1")) == {(3, "Cara Diaz"): 2}
