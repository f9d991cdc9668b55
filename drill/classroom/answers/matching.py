"""What the two ways of finding a row's student share: with a roster, and without one."""

import re
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from drill.classroom.stored import Question
from drill.classroom.students import Clues, Examinee
from drill.errors import quoted


class Doubt(NamedTuple):
    """Why a row cannot be tied to one student, and what the instructor can do about it."""

    reason: str


class Matcher(Protocol):
    def find(self, clues: Clues, answers: Mapping[Question, str]) -> Examinee | Doubt: ...


def read_version(text: str, versions: int) -> int | Doubt | None:
    """The number in "3", "v3" or "Version 003"; None for an empty cell."""
    if not text:
        return None
    found = re.fullmatch(r"(?:v|version|paper)?[ .#-]*(\d{1,6})(?:[.,]0*)?", text.lower())
    if not found or not 1 <= int(found[1]) <= versions:
        return Doubt(f"There is no version {quoted(text)}. They run from 1 to {versions}.")
    return int(found[1])
