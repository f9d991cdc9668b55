"""Reading a class list, and matching it with the students who already have a paper."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from drill.classroom.students import (
    HEADINGS,
    Student,
    find_columns,
    id_key,
    loose_key,
    plain,
    words_of,
)
from drill.errors import DrillError, FileError, quoted
from drill.tables import Row, Table, name_key, read_table

MAX_STUDENTS = 10_000
MAX_NAME = 200
MOST_BYTES = 20_000_000

# Canvas puts these rows in its gradebook.
_NOT_STUDENTS = ("points possible", "student, test", "test student")
_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+")


class Roster(NamedTuple):
    students: list[Student]
    notes: list[str]


def read_roster(path: Path) -> Roster:
    table = read_table(path, HEADINGS, most_bytes=MOST_BYTES)
    rows, notes = list(table.rows()), []
    if set(map(name_key, HEADINGS)).isdisjoint(map(name_key, table.columns)):
        listed = _bare_names(table, rows)
        for _, first in listed[:1]:
            name = quoted(first.name)
            notes.append(f'{path} has no heading such as "Name", so {name} is taken as a student.')
    else:
        columns = find_columns(table, rows)
        listed = [(row.line, columns.student(row)) for row in rows if row.cells != table.columns]
    students: list[Student] = []
    by_id: dict[str, tuple[int, Student]] = {}
    for line, student in listed:
        if not words_of(student.label) or student.name.casefold() in _NOT_STUDENTS:
            continue
        _check(table, line, student)
        if student.id:
            first_line, other = by_id.setdefault(id_key(student.id), (line, student))
            if loose_key(other.name) != loose_key(student.name):
                raise FileError(
                    path,
                    line,
                    f"{quoted(student.name)} has the same id as {quoted(other.name)} on line "
                    f"{first_line}. Give each student an id of their own, or none.",
                )
            if first_line != line:  # one student, listed for each of their sections
                continue
        students.append(student)
        if len(students) > MAX_STUDENTS:
            raise FileError(path, line, f"a class has at most {MAX_STUDENTS:,} students. Split it.")
    if not students:
        raise FileError(path, None, "it lists no students. Put one on each row below the header.")
    return Roster(students, notes)


def _bare_names(table: Table, rows: list[Row]) -> list[tuple[int, Student]]:
    """A list with no header, in which "Lee, Ann" is one name."""
    rows = [*table.titles, table.header._replace(cells=table.columns), *rows]
    rows = [row for row in rows if not row.cells[0].startswith(("#", "```"))]
    names = [(row.line, ", ".join(filter(None, row.cells)).rstrip(",;")) for row in rows]
    text = table.data.decode(table.encoding)
    if not all(
        row.filled == 1 or (row.filled == 2 and name in text and not re.search(r"[\d@]", name))
        for row, (_, name) in zip(rows, names, strict=True)
    ):
        raise FileError(
            table.file,
            table.header.line,
            f'no column is called "Name"; this row has {table.describe()}. Head the columns '
            '"Name" (or "First name" and "Last name") and, if there are ids, "ID".',
        )
    return [(line, Student(plain(name))) for line, name in names]


def _check(table: Table, line: int, student: Student) -> None:
    if max(map(len, student)) > MAX_NAME:
        raise FileError(table.file, line, f"a name or an id has at most {MAX_NAME} characters.")
    if _ROUNDED_ID.fullmatch(student.id):
        raise FileError(
            table.file,
            line,
            f"a spreadsheet has rounded this id to {quoted(student.id)}. Export the roster again, "
            "and do not save it from the spreadsheet.",
        )


class Enrolment(NamedTuple):
    students: list[Student]  # in the order of their versions, the newcomers last
    left: list[Student]  # those who have a paper and are not on the roster


# What makes two students the same one, the surest first.
_KEYS: tuple[Callable[[Student], str], ...] = (
    lambda student: id_key(student.id),
    lambda student: student.email.casefold(),
    lambda student: student.name,
    lambda student: loose_key(student.name),
)


def enrol(enrolled: Sequence[Student], roster: Sequence[Student]) -> Enrolment:
    """Match by id, else by email, else by name: the second Ann Lee with the second Ann Lee."""
    students, unmatched, waiting = list(enrolled), dict(enumerate(enrolled)), list(roster)
    for key in _KEYS:
        places: defaultdict[str, deque[int]] = defaultdict(deque)
        for at, student in unmatched.items():
            places[key(student)].append(at)
        places.pop("", None)
        rest = []
        for student in waiting:
            queue = places[key(student)]
            found = next((at for at in queue if not _differ(enrolled[at], student)), None)
            if found is None:
                rest.append(student)
                continue
            queue.remove(found)
            old = unmatched.pop(found)  # the name stays as it is printed on the paper
            students[found] = Student(old.name, old.id or student.id, student.email or old.email)
        waiting = rest
    _check_ids_kept(list(unmatched.values()), waiting)
    return Enrolment([*students, *waiting], list(unmatched.values()))


def _differ(a: Student, b: Student) -> bool:
    """Whether two students are told apart by their ids or, lacking those, by their addresses."""
    if a.id and b.id:
        return id_key(a.id) != id_key(b.id)
    return bool(a.email and b.email) and a.email.casefold() != b.email.casefold()


def _check_ids_kept(left: list[Student], new: list[Student]) -> None:
    """One namesake may replace another, but several mean that the roster has other ids."""
    gone = {loose_key(student.name): student for student in left if student.name}
    again = [student for student in new if loose_key(student.name) in gone]
    if len(again) > 1:
        now, before = again[0], gone[loose_key(again[0].name)]
        raise DrillError(
            f"{len(again)} students have other ids than before: {quoted(now.name)} was "
            f"{quoted(before.id or before.email)} and is now {quoted(now.id or now.email)}. Use "
            "the same ids as the first time, or leave their column out."
        )
