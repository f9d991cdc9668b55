"""The result of marking one answer."""

from typing import NamedTuple

from drill.formula.values import Value
from drill.problems.key.marking_rules import FOLLOWS, RIGHT, Reason


class Verdict(NamedTuple):
    status: str  # "right", "follows", "wrong" or "retry"
    feedback: str
    mistakes: tuple[str, ...] = ()  # ids in the catalogue
    read_as: str = ""  # empty when the answer could not be read, which uses no attempt
    value: Value = None  # what the answer stands for, to carry into later parts
    reason: Reason | None = None  # None when it earns credit or shows a named mistake

    @property
    def earns_credit(self) -> bool:
        return self.status in (RIGHT, FOLLOWS)
