"""However a class's answers are shuffled, split, repeated or mistyped, each row is marked for its
own student or listed, and nothing is lost."""

import csv
import random
import shutil
from datetime import datetime, timedelta

import pytest

import drill

FIRST, LAST = ["Ann", "Robert", "Cara", "José"], ["Lee", "Smith", "Díaz"]
NAMES = [f"{first} {last}" for first in FIRST for last in LAST]
PARTS = ["Q1a", "Q1b", "Q2a", "Q2b"]


def google(row):
    time = row["time"].strftime("%Y/%m/%d %I:%M:%S %p EST")
    who = {"Timestamp": time, "What is your name?": row["name"], "Student ID": row["id"]}
    answers = {h: c for p in PARTS for h, c in ((p, row[p]), (f"{p} [Score]", "-- / 0"))}
    return who | {"Version number (top of page 1)": row["version"]} | answers


def microsoft(row):
    time = row["time"].strftime("%m/%d/%y %H:%M:%S")
    own = {
        "ID": 1001,
        "Start time": time,
        "Completion time": time,
        "Email": "anonymous",
        "Name": "",
    }
    who = {"Name2": row["name"], "Your student number": row["id"], "Version": row["version"]}
    return own | who | {part: row[part] for part in PARTS}


def canvas(row):
    who = {"name": row["name"], "sis_id": row["id"], "section_id": 1002}
    who |= {"submitted": f"{row['time']} UTC", "100: Version": row["version"], "0.0": 0}
    cells = (((f"10{n}: {p}", row[p]), (f"{n}.0", 0)) for n, p in enumerate(PARTS, 1))
    return who | {heading: cell for pair in cells for heading, cell in pair}


def moodle(row):
    first, _, last = row["name"].partition(" ")
    who = {"Last name": last, "First name": first, "ID number": row["id"]}
    who |= {"Completed": row["time"].strftime("%d %B %Y  %I:%M %p")}
    for n, (question, cell) in enumerate(
        [("Version", row["version"]), *((p, row[p]) for p in PARTS)]
    ):
        who |= {f"Question {n + 1}": question, f"Response {n + 1}": cell or "-"}
    return who


def mistyped(row, rng, has_roster):
    """The row with one clue wrong or missing."""
    if not has_roster:
        slips = [
            {"id": "2.02701E+11"},
            {"id": ""},
            {"version": "99"},
            {"name": row["name"].upper()},
        ]
        return row | rng.choice(slips)
    other = rng.randrange(len(NAMES))
    nickname = f"Nick {row['name'].split()[1]}"
    slips = [{"id": 1001 + other}, {"id": 9999}, {"version": 1 + other}, {"name": NAMES[other]}]
    slips += [{"name": nickname}, {"name": nickname, "version": "", "id": 1001 + other}]
    slips += [{"name": "Nick", "version": ""}, {"id": "", "version": ""}]
    return row | rng.choice(slips)


def attempts(room, rng, has_roster):
    """Each student's attempts. The last answers every part, and an earlier one may be wrong."""
    key, rows = room.table("answer-key.csv"), []
    for at, name in enumerate(NAMES):
        version = at + 1 if has_roster else at % 2 + 1
        who = {"owner": name, "name": name, "id": 1001 + at, "version": version}
        for attempt in range(rng.choice([0, 1, 1, 2, 3])):
            time = datetime(2027, 1, 20) - timedelta(days=2 * attempt, minutes=rng.randrange(900))
            choices = {p: [key[version - 1][p]] * 3 + ["7", ""] for p in PARTS}
            row = who | {"time": time} | {p: rng.choice(choices[p]) for p in PARTS}
            row["Q1a"] = row["Q1a"] or "7"
            rows.append(mistyped(row, rng, has_roster) if rng.random() < 0.3 else row)
    return rows


def save(path, rows, layout):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(layout(rows[0])))
        writer.writeheader()
        writer.writerows(map(layout, rows))
    return path


@pytest.mark.parametrize("has_roster", [True, False])
def test_each_row_is_marked_for_its_own_student_or_listed(varied, has_roster):
    roster = "Name,ID\n" + "".join(f"{name},{1001 + at}\n" for at, name in enumerate(NAMES))
    varied.write(roster if has_roster else None, n=2, versions=None if has_roster else 2)
    key, outcomes = varied.table("answer-key.csv"), []
    for seed in range(20):
        rng = random.Random(seed)
        rows = attempts(varied, rng, has_roster)
        rng.shuffle(rows)
        tables = {}
        for row in rows:
            tables.setdefault(f"{rng.randrange(3)}.csv", []).append(row)
        layouts = {name: rng.choice([google, microsoft, canvas, moodle]) for name in tables}
        for name in [*tables, rng.choice(list(tables))]:  # one is exported again, in another order
            rng.shuffle(tables[name])
            result = drill.mark_class(
                varied.folder, save(varied.place / name, tables[name], layouts[name])
            )

        assert len(result.rows) == len(rows), seed
        counted = {}
        for report in result.rows:
            row = tables[report.table][report.line - 2]
            outcomes.append(report.outcome)
            if report.outcome == "listed":
                assert report.note in [line.why for line in result.review], seed
            else:
                assert report.name.casefold() == row["owner"].casefold(), seed
                counted.setdefault((report.version, report.name, report.id), []).append(row)
        assert len(counted) == len({name.casefold() for _, name, _ in counted}), seed
        grades = {grade[:3]: grade for grade in result.grades if grade.marks}
        assert grades.keys() == counted.keys(), seed
        for who, own in counted.items():
            own.sort(key=lambda row: row["time"])
            latest = {p: row[p] for row in own for p in PARTS if row[p]}
            assert grades[who].score == sum(latest.get(p) == key[who[0] - 1][p] for p in PARTS), (
                seed
            )
        shutil.rmtree(varied.folder / "marks")
        for name in ("answers-received.json", ".review.csv"):
            (varied.folder / name).unlink()
    assert 0 < outcomes.count("listed") < len(outcomes) / 4
