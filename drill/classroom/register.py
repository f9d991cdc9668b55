"""Finding the paper that a row of answers belongs to, or saying why that is in doubt."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from drill.classroom.record import Version
from drill.classroom.students import Student, id_key, loose_key
from drill.errors import DrillError, listed, quoted


class UnknownStudentError(DrillError):
    """A row cannot be tied to one paper."""


class Sitter(NamedTuple):
    """A student and the paper that they sat. Without a roster, several may share a version."""

    version: int
    student: Student

    @property
    def key(self) -> tuple[int, str]:
        name, id, email = self.student
        return self.version, id_key(id) or email.casefold() or loose_key(name)

    @property
    def cells(self) -> tuple[int, str, str]:
        """What stands under "Version", "Name" and "ID"."""
        return self.version, self.student.name, self.student.id or self.student.email


class Register:
    def __init__(self, versions: Sequence[Version]) -> None:
        self._students = {version.number: version.student for version in versions}
        self._named = any(student.label for student in self._students.values())
        self._index: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        for number, (name, id, email) in self._students.items():
            for key in (id_key(id), email.casefold()):
                self._index["id", key].add(number)
            self._index["name", loose_key(name)].add(number)

    def find(self, typed: Student, version: str) -> Sitter:
        """All that the row says has to agree, as another's paper would make every answer wrong."""
        number = self._number(version)
        if not self._named:
            if number is None:
                raise UnknownStudentError("It gives no version. Add the one on the paper.")
            return Sitter(number, typed._replace(id=typed.id or typed.email, email=""))
        by_id = self._matches("id", id_key(typed.id))
        by_email = self._matches("id", typed.email.casefold())
        by_name = self._matches("name", loose_key(typed.name))
        # A nickname beside a known id is no reason for doubt, and nor is a private address.
        if typed.label and not (by_id or by_email or by_name):
            raise UnknownStudentError(
                f"{quoted(typed.label)} is not on the roster. Correct the name or the id."
            )
        clues = [clue for clue in (by_id, by_email, by_name, number and {number}) if clue]
        if not clues:
            raise UnknownStudentError("It names nobody. Add a version, an id or a name.")
        numbers = set.intersection(*clues)
        if not numbers:
            versions = listed(str(n) for n in sorted(set.union(*clues))[:5])
            raise UnknownStudentError(
                f"Its version, id and name point to different papers: versions {versions}. Correct "
                "the one that is wrong."
            )
        exact = {n for n in numbers if self._students[n].name.casefold() == typed.name.casefold()}
        if len(exact or numbers) > 1:
            versions = listed(map(str, sorted(numbers)[:5]), "or")
            raise UnknownStudentError(f"It could be version {versions}. Add the version or the id.")
        (found,) = exact or numbers
        student = self._students[found]
        if typed.id and student.id and not (by_id or by_email or number):
            raise UnknownStudentError(
                f"The roster gives {quoted(student.name)} the id {quoted(student.id)}. Correct the "
                "id, or add the version."
            )
        return Sitter(found, student)

    def _matches(self, kind: str, key: str) -> set[int]:
        return self._index.get((kind, key), set()) if key else set()

    def _number(self, version: str) -> int | None:
        if not version:
            return None
        found = re.fullmatch(r"(?:v|version|paper)?[ .#-]*(\d{1,6})(?:[.,]0+)?", version.lower())
        if not found or int(found[1]) not in self._students:
            raise UnknownStudentError(
                f"There is no version {quoted(version)}. They run from 1 to {len(self._students)}."
            )
        return int(found[1])
