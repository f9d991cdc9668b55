"""The result of marking one answer."""

from typing import NamedTuple

from drill.formula.values import Value
from drill.problems.key.marking_rules import Reason, Status


class Verdict(NamedTuple):
    status: Status
    feedback: str
    mistakes: tuple[str, ...] = ()  # the ids of the misconceptions that it fits
    read_as: str = ""  # empty when the answer could not be read, which uses no attempt
    value: Value = None  # what the answer stands for, to carry into later parts
    reason: Reason | None = None  # None when it earns credit or shows a named mistake

    @property
    def earns_credit(self) -> bool:
        return self.status in (Status.RIGHT, Status.FOLLOWS)
