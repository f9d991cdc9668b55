"""What the log adds up to. It is built one answer at a time, so a saved copy can be continued."""

import json
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from drill.study.log import PASS_MARK, Answer, LogStatus
from drill.study.schedule import Memory, recall, reviewed

RECENT = 10  # how many of a family's latest marks say how well it is known
EVIDENCE = 5  # fewer marks than this cannot show full mastery
CURE = 3  # right answers in a row, where a mistake could have shown, that put it to rest
MAX_MISSES = 1000
REVISION = 2  # of how the log is added up; a saved copy from another revision is built again


class Standing(NamedTuple):
    """One family's record."""

    answered: int = 0
    recent: tuple[float, ...] = ()
    before: Memory | None = None  # as it was before the latest day, which may still go on
    day: str = ""
    marks: float = 0  # this and the next two are of that day
    parts: int = 0
    hinted: bool = False

    @property
    def memory(self) -> Memory:
        return reviewed(self.before, self.day, self.marks / self.parts, hinted=self.hinted)

    @property
    def accuracy(self) -> float:
        return sum(self.recent) / len(self.recent)

    def mastery(self, today: date) -> float:
        """The share of recent marks earned, faded by the chance of having forgotten since."""
        return sum(self.recent) / max(len(self.recent), EVIDENCE) * recall(self.memory, today)


class Habit(NamedTuple):
    """One mistake's record."""

    times: int = 0
    avoided: int = 0  # since it was last made
    day: str = ""
    family: str = ""  # where it was last made

    @property
    def is_live(self) -> bool:
        return self.avoided < CURE


@dataclass
class Progress:
    answered: int = 0
    families: dict[str, Standing] = field(default_factory=dict)
    habits: dict[str, Habit] = field(default_factory=dict)
    days: dict[str, tuple[float, int]] = field(default_factory=dict)  # marks, and out of how many
    # The parts of each problem that are still to be put right, the latest problem last.
    misses: dict[str, list[str]] = field(default_factory=dict)

    def add(self, answer: Answer) -> None:
        self.answered += answer.is_first_answer
        for id in answer.misconceptions:
            times = self.habits.get(id, Habit()).times + 1
            self.habits[id] = Habit(times, 0, answer.day, answer.family)
        if not answer.is_first_mark:
            return
        marks, parts = self.days.get(answer.day, (0, 0))
        self.days[answer.day] = marks + answer.credit, parts + 1
        self._add_to_family(answer)
        self._add_to_misses(answer)
        if answer.credit == 1 and not answer.hints:
            for id in self.habits.keys() & answer.chances:
                self.habits[id] = self.habits[id]._replace(avoided=self.habits[id].avoided + 1)

    def _add_to_family(self, answer: Answer) -> None:
        old = self.families.get(answer.family) or Standing(day=answer.day)
        if answer.day > old.day:  # a clock that was set back adds to the latest day
            old = Standing(old.answered, old.recent, old.memory, answer.day)
        self.families[answer.family] = Standing(
            old.answered + (answer.status is not LogStatus.SKIPPED),
            (*old.recent, answer.credit)[-RECENT:],
            old.before,
            old.day,
            old.marks + answer.credit,
            old.parts + 1,
            old.hinted or bool(answer.hints),
        )

    def _add_to_misses(self, answer: Answer) -> None:
        parts = [part for part in self.misses.pop(answer.stands_for, ()) if part != answer.part]
        if answer.credit < PASS_MARK:
            parts.append(answer.part)
        if parts:
            self.misses[answer.stands_for] = parts
        if len(self.misses) > MAX_MISSES:
            del self.misses[next(iter(self.misses))]

    @property
    def commonest(self) -> list[str]:
        """The ids of the mistakes made, with those that have been put to rest last."""
        return sorted(self.habits, key=lambda id: (not (h := self.habits[id]).is_live, -h.times))

    @property
    def repeated(self) -> list[str]:
        return [id for id in self.commonest if (h := self.habits[id]).is_live and h.times > 1]

    @property
    def troubled(self) -> set[str]:
        """The families in which a repeated mistake was last made."""
        return {self.habits[id].family for id in self.repeated}

    def as_json(self) -> str:
        return json.dumps(vars(self))


def read_progress(text: str) -> Progress:
    data = json.loads(text)
    families = {
        family: Standing(answered, tuple(recent), before and Memory(*before), *rest)
        for family, (answered, recent, before, *rest) in data["families"].items()
    }
    habits = {id: Habit(*habit) for id, habit in data["habits"].items()}
    days = {day: (marks, parts) for day, (marks, parts) in data["days"].items()}
    return Progress(data["answered"], families, habits, days, data["misses"])
