"""Telling from a row's answers which paper they were worked out for."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from drill.classroom.record import Version
from drill.classroom.stored import Question
from drill.errors import DrillError
from drill.solver.numbers import exact


class KeyIndex:
    """The versions that have each answer. Only answers of three digits or more tell them apart."""

    def __init__(self, versions: Sequence[Version], asked: Sequence[Question]) -> None:
        self._versions, self._asked = versions, asked

    def matches(self, answers: Mapping[Question, str]) -> Counter[int]:
        """For each version, how many of these answers its key has."""
        counts: Counter[int] = Counter()
        for question, answer in answers.items():
            if digits := _three_digits(answer):
                counts.update(self._index.get((question, digits), ()))
        return counts

    @cached_property
    def _index(self) -> dict[tuple[Question, str], list[int]]:
        index = defaultdict(list)
        for version in self._versions:
            parts = (
                p for problem in json.loads(version.problems) for p in problem["parts"].values()
            )
            for question, part in zip(self._asked, parts, strict=False):
                if digits := _three_digits(part["shown"]):
                    index[question, digits].append(version.number)
        return index


def _three_digits(answer: str) -> str:
    """A number to three significant digits; empty if it has fewer, or is not one number."""
    try:
        text = f"{float(exact(answer)):.2e}"
    except (DrillError, OverflowError):
        return ""
    return "" if "0e" in text else text


def better_fit(matches: Counter[int], version: int) -> int | None:
    """Another version whose key fits the answers far better than this version's, if any."""
    for other, count in matches.most_common(1):
        if count > 2 * matches[version] + 1:
            return other
    return None
