"""The catalogue of mistakes. Each stands once, so that statistics add up across families."""

import tomllib
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from drill.folders import BANK
from drill.problems.bank.lookup import TOPICS


class Misconception(NamedTuple):
    id: str
    name: str
    why: str
    remedy: str

    @property
    def explained(self) -> str:
        return f"{self.name}. {self.why} {self.remedy}".strip()


def as_alternatives(explanations: Iterable[str]) -> str:
    """The feedback for an answer that any of these mistakes could have produced."""
    return " Or: ".join(explanations)


@cache
def _of_topic(topic: str) -> dict[str, Misconception]:
    entries = tomllib.loads((BANK / "mistakes" / f"{topic}.toml").read_text(encoding="utf-8"))
    return {id: Misconception(id, **entry) for id, entry in entries.items()}


def misconception(id: str) -> Misconception | None:
    """One entry, reading no more of the catalogue than it takes to find it."""
    return next((_of_topic(topic)[id] for topic in TOPICS if id in _of_topic(topic)), None)


def catalogue() -> dict[str, Misconception]:
    return {id: entry for topic in TOPICS for id, entry in _of_topic(topic).items()}
