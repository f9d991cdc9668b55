"""Who a row of a table is about, and when two spellings mean the same student."""

import re
import unicodedata
from collections.abc import Container
from typing import NamedTuple

from drill.tables import Row, Table

# Headings as Canvas, Moodle, Blackboard, Brightspace and people write them, the best first.
_NAME = ("Name", "Full name", "Student name", "Student", "Names", "Students", "Your name")
_FIRST = ("First name", "Given name", "Given names", "Forename", "First")
_LAST = ("Last name", "Surname", "Family name", "Last")
_ID = (
    *("Student ID", "SIS User ID", "ID number", "Student number", "Student no", "OrgDefinedId"),
    *("ID", "User ID", "SIS Login ID", "NetID", "Username", "Login"),
)
_EMAIL = ("Email", "Email address", "Student email")
HEADINGS = (*_NAME, *_FIRST, *_LAST, *_ID, *_EMAIL)


class Student(NamedTuple):
    """Any of these may be empty, and all are on the papers of a class set that has no roster."""

    name: str = ""
    id: str = ""
    email: str = ""

    @property
    def label(self) -> str:
        return self.name or self.id or self.email


def subtitle(version: int, student: Student) -> str:
    """What tells a paper from a namesake's."""
    id = student.id or student.email
    return f"Version {version}, ID {id}" if id else f"Version {version}"


def plain(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip())


def id_key(id: str) -> str:
    """An id without what a spreadsheet takes from it or adds: leading zeros, a closing ".0"."""
    number = re.fullmatch(r"#?0*(\d+)(?:\.0+)?", id)
    return number[1] if number else id.casefold().removeprefix("#")


def words_of(name: str) -> list[str]:
    """The name's words in small letters, without accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    bare = unicodedata.normalize("NFC", "".join(letters)).casefold()
    return re.findall(r"[^\W_]+", re.sub("['’]", "", bare))


def loose_key(name: str) -> str:
    """The same for "García, José" and "jose garcia"."""
    return " ".join(sorted(words_of(name))) or name


class Columns(NamedTuple):
    """Where a table says who each row is about."""

    name: int | None
    last: int | None
    id: int | None
    email: int | None

    @property
    def found(self) -> bool:
        return any(place is not None for place in self)

    def student(self, row: Row) -> Student:
        name, last, id, email = ("" if at is None else plain(row.cells[at]) for at in self)
        return Student(f"{name} {last}".strip(), id, email)


def find_columns(table: Table, rows: list[Row], ignored: Container[int] = ()) -> Columns:
    def place(names: tuple[str, ...]) -> int | None:
        """Moodle exports "ID number" even where nobody has one, so an empty column is passed by."""
        places = (at for at in map(table.find, names) if at is not None and at not in ignored)
        return next((at for at in places if any(row.cells[at] for row in rows)), None)

    name, first, last = place(_NAME), place(_FIRST), place(_LAST)
    if name is not None and first is None and last is not None:
        # Beside "Surname", "Name" holds either the given name or the whole.
        last = None if all(row.cells[last] in row.cells[name] for row in rows) else last
    elif first is not None and (name is None or last is not None):
        name = first
    return Columns(name, last, place(_ID), place(_EMAIL))
