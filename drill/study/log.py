"""The rows of the study log. They are a stored format: later releases have to read them."""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from drill.errors import DrillError
from drill.problems.bank import lookup
from drill.problems.bank.toml_entry import FamilyFile
from drill.problems.bank.topics import USER_TOPIC

# A part that earns less than this at the first try is a miss. Only a rubric gives shares.
PASS_MARK = 0.5


class LogStatus(StrEnum):
    """What a row records. The first four are the statuses of a verdict."""

    RIGHT = "right"
    FOLLOWS = "follows"
    WRONG = "wrong"
    RETRY = "retry"
    SKIPPED = "skipped"
    # A written part has two rows: its text as soon as it is typed, and later the student's own
    # marking of it against the rubric.
    WRITTEN = "written"
    TICKED = "ticked"


_NOT_ANSWERS = (LogStatus.RETRY, LogStatus.SKIPPED, LogStatus.TICKED)
_NOT_MARKS = (LogStatus.RETRY, LogStatus.WRITTEN)


class Posed(NamedTuple):
    """A problem that was asked."""

    id: str  # a digest of the next two, so a problem that is asked again is stored once
    family: str  # its name in the bank, or the full path of a user's file
    recipe: str  # JSON
    givens: str  # JSON; with these the log can be read when the family is gone


class Answer(NamedTuple):
    at: str  # ISO 8601 in local time, so that a day is the student's own
    sitting: str
    family: str
    problem: str
    stands_for: str  # the problem that this one replays in another form, or else itself
    part: str
    attempt: int
    typed: str
    key: str
    status: LogStatus
    credit: float
    hints: int = 0
    mistakes: tuple[str, ...] = ()
    chances: tuple[str, ...] = ()  # every mistake that the part could have shown

    @property
    def day(self) -> str:
        return self.at[:10]

    @property
    def misconceptions(self) -> tuple[str, ...]:
        """Only a wrong answer shows one. Older logs also list them for unticked rubric points."""
        return self.mistakes if self.status is LogStatus.WRONG else ()

    @property
    def is_first_answer(self) -> bool:
        """True once for each part that was answered."""
        return self.attempt == 1 and self.status not in _NOT_ANSWERS

    @property
    def is_first_mark(self) -> bool:
        """True once for each part that was marked or skipped. Only these measure knowledge."""
        return self.attempt == 1 and self.status not in _NOT_MARKS


def logged_name(file: FamilyFile) -> str:
    """What the log calls a family. Users' files may share a name, so they go by their path."""
    return str(Path(file.header.file).resolve()) if file.topic == USER_TOPIC else file.id


def file_of(family: str) -> FamilyFile | None:
    """The family that the log names, unless it has since been removed or broken."""
    path = lookup.family_paths().get(family) or Path(family)
    with suppress(DrillError):
        if path.is_absolute() and (file := lookup.family_file(path)).title and file.level:
            return file
    return None
