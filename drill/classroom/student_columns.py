"""Finding the columns of a roster or an answer table that say whose each row is."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from drill.classroom.students import Clues, read_clues, words_of
from drill.tables import CsvTable, Row

# Headings that tell a table's header from a title above it.
USUAL_HEADINGS = (
    *("Name", "Full name", "Student name", "Student", "Names", "Students", "Your name"),
    *("First name", "Given name", "Given names", "Forename", "First", "Vorname", "Prénom"),
    *("Last name", "Surname", "Family name", "Last", "Nachname", "Nom", "Nombre", "Apellido"),
    *("Student ID", "SIS User ID", "ID number", "Student number", "Student no", "OrgDefinedId"),
    *("ID", "User ID", "SIS Login ID", "NetID", "Username", "Login", "Matrikelnummer"),
    *("Email", "Email address", "Student email"),
)


class Role(Enum):
    VERSION = auto()
    EMAIL = auto()
    LOGIN = auto()
    STUDENT_NUMBER = auto()
    ID = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    NAME = auto()


# Each pattern is matched against a heading's words, in lowercase. The first that fits decides.
_ROLES = {
    Role.VERSION: r"version|(?:^|which )paper(?: number| no)?$",
    Role.EMAIL: r"(?:e ?)?mail(?: address| adresse)?|courriel|correo(?: electronico)?",
    Role.LOGIN: r"(?:sis )?(?:log ?in|net ?id|user ?name)(?: id)?",
    Role.STUDENT_NUMBER: r"(?:student|id|registration|roll) ?(?:number|nummer|num|no|nr)"
    r"|(?:student|sis|sis user|org ?defined) ?id(?: number)?|matrikel ?(?:nummer|nr)|matricul[ae]"
    r"|numero d?etudiant",
    Role.ID: r"(?:user )?id|[uspe]id|cwid|uin",
    Role.FIRST_NAME: r"(?:first|given) ?names?|^first$|forename|vorname|prenom",
    Role.LAST_NAME: r"(?<!and )(?<!first )(?:last|family) ?name|^last$|surname|nachname|apellidos?",
    Role.NAME: r"(?:first (?:and )?last |full ?|student ?)?names?|^students?$|nom|nombre",
}
_PATTERNS = {role: re.compile(rf"\b(?:{pattern})\b") for role, pattern in _ROLES.items()}
# Words that leave a heading's meaning plain: "What is your student ID?"
_FILLER = re.compile(
    r"what|whats|which|is|your|my|the|please|enter|type|write|full|students?|number|no|school"
    r"|university|college|campus|paper|\d+"
)
# Words that make a heading about something other than the student: "Section ID".
_OTHER_THINGS = re.compile(
    r"\b(?:section|course|class|group|team|instructor|teacher|professor|tutor|ta|partner|parent"
    r"|advisor|quiz|question|assignment|response|submission|attempt|file|middle)s?\b"
)


class Heading(NamedTuple):
    role: Role
    is_plain: bool  # it has no words that might change its meaning


def read_heading(text: str) -> Heading | None:
    """What a column with this heading says about the student, if anything."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", text[:300]).replace("#", " number ")
    for part in (re.sub(r"\(.*?\)", " ", spaced), spaced):
        words = " ".join(words_of(part))
        for role, pattern in _PATTERNS.items():
            if not pattern.search(words):
                continue
            if role is not Role.VERSION and _OTHER_THINGS.search(words):
                return None
            return Heading(role, all(map(_FILLER.fullmatch, pattern.sub("", words).split())))
    return None


class NamedColumns(NamedTuple):
    """The columns that the user named. Several name columns are joined into one name."""

    name: Sequence[str] = ()
    id: str | None = None
    version: str | None = None


class StudentColumns(NamedTuple):
    """Places of columns. Of each kind, the best comes first."""

    names: tuple[tuple[int, ...], ...]  # each name is in one column, or split over several
    ids: tuple[int, ...]
    emails: tuple[int, ...]
    version: int | None

    @property
    def places(self) -> set[int]:
        version = () if self.version is None else (self.version,)
        return {*(at for name in self.names for at in name), *self.ids, *self.emails, *version}

    def names_in(self, row: Row) -> list[str]:
        return [" ".join(row.cells[at] for at in name) for name in self.names]

    def clues(self, row: Row) -> Clues:
        identifiers = [row.cells[at] for at in (*self.ids, *self.emails)]
        version = "" if self.version is None else row.cells[self.version]
        return read_clues(self.names_in(row), identifiers, version)

    def described(self, table: CsvTable) -> list[str]:
        """Phrases such as: the name from "First name" and "Last name"."""
        kinds = {
            "name": [at for name in self.names for at in name],
            "id": self.ids,
            "email": self.emails,
            "version": () if self.version is None else (self.version,),
        }
        return [f"{kind} from {table.describe(at)}" for kind, at in kinds.items() if at]


def find_student_columns(
    table: CsvTable, titles: Sequence[str], rows: Sequence[Row], named: NamedColumns
) -> StudentColumns:
    """`titles` are the table's headings, with "" for each column that is to be passed over."""
    from_microsoft = _numbers_its_responses(table, rows)
    headings = {
        at: heading
        for at, heading in enumerate(map(read_heading, titles))
        # Forms and gradebooks export some columns even when nobody has an entry in them.
        if heading and (at or not from_microsoft) and any(_has_clue(r.cells[at]) for r in rows)
    }

    def having(*roles: Role) -> list[int]:
        """Every column that plainly has one of these roles, or else the only one that might."""
        found = [at for role in roles for at, heading in headings.items() if heading.role is role]
        return [at for at in found if headings[at].is_plain] or (found if len(found) == 1 else [])

    # What a student typed comes before the name of the account that was signed in.
    whole = having(Role.NAME)[:: -1 if from_microsoft else 1]
    whole.sort(key=lambda at: words_of(titles[at]) in (["student"], ["students"]))
    first, last = [
        [at for at in having(role)[:1] if headings[at].is_plain or not whole]
        for role in (Role.FIRST_NAME, Role.LAST_NAME)
    ]
    names = _names(whole, first, last, rows)
    ids = having(Role.STUDENT_NUMBER, Role.ID, Role.LOGIN)
    version = next(iter(having(Role.VERSION)), None)
    return StudentColumns(
        (tuple(map(table.column, named.name)),) if named.name else names,
        (table.column(named.id),) if named.id else tuple(ids),
        tuple(having(Role.EMAIL)),
        table.column(named.version) if named.version else version,
    )


def _has_clue(cell: str) -> bool:
    return bool(cell) and cell.casefold() != "anonymous"


def _numbers_its_responses(table: CsvTable, rows: Sequence[Row]) -> bool:
    """Microsoft Forms starts with "ID", which counts the responses, and then two times."""
    if words_of(table.columns[0]) != ["id"]:
        return False
    times = [cell for row in rows[:1] for cell in row.cells[1:3] if re.search(r"\d:\d\d", cell)]
    return len(times) == 2 or "completion time" in map(str.casefold, table.columns)


def _names(
    whole: list[int], first: list[int], last: list[int], rows: Sequence[Row]
) -> tuple[tuple[int, ...], ...]:
    others = tuple((at,) for at in whole)
    halves = (*first, *last)
    if not halves:
        return others
    if len(halves) == 2 or not whole:
        return (halves, *others)
    # Beside "Surname" or "Vorname", "Name" holds either the other half or the whole name.
    if all(row.cells[halves[0]] in row.cells[whole[0]] for row in rows):
        return others
    return ((*first, whole[0], *last), *others[1:])
