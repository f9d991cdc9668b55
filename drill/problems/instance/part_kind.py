"""The kinds of part, and what each asks of the student.

Code that treats kinds differently either asks one of the questions below, or uses `match` with
`assert_never`. So after a kind is added here, mypy lists each place that has to handle it.
"""

from enum import StrEnum
from typing import assert_never


class PartKind(StrEnum):
    COUNT = "count"  # one whole number
    NUMBER = "number"  # one number of any other style, including money
    POINT = "point"  # a pair of coordinates
    TABLE = "table"  # one number for each labeled row
    CHOICE = "choice"  # the letter of one option
    WRITTEN = "written"  # a few sentences

    @property
    def is_numeric(self) -> bool:
        """Whether the student types one or more numbers, which the marking rules then judge."""
        match self:
            case PartKind.COUNT | PartKind.NUMBER | PartKind.POINT | PartKind.TABLE:
                return True
            case PartKind.CHOICE | PartKind.WRITTEN:
                return False
            case _:
                assert_never(self)

    @property
    def is_written(self) -> bool:
        """Whether the answer is free text, which a person marks against a rubric."""
        match self:
            case PartKind.WRITTEN:
                return True
            case (
                PartKind.COUNT | PartKind.NUMBER | PartKind.POINT | PartKind.TABLE | PartKind.CHOICE
            ):
                return False
            case _:
                assert_never(self)

    @property
    def has_labeled_boxes(self) -> bool:
        """Whether each number of the answer goes in a box with its own label."""
        match self:
            case PartKind.TABLE:
                return True
            case (
                PartKind.COUNT
                | PartKind.NUMBER
                | PartKind.POINT
                | PartKind.CHOICE
                | PartKind.WRITTEN
            ):
                return False
            case _:
                assert_never(self)

    @property
    def is_in_parentheses(self) -> bool:
        """Whether the answer is written like coordinates: (0.2, 0.8)."""
        match self:
            case PartKind.POINT:
                return True
            case (
                PartKind.COUNT
                | PartKind.NUMBER
                | PartKind.TABLE
                | PartKind.CHOICE
                | PartKind.WRITTEN
            ):
                return False
            case _:
                assert_never(self)
