"""Giving each version problems that no other has, for as long as a family has any left."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from drill.problems.generate.draw import Request
from drill.problems.instance.problem import Problem

# After this many searches that found nothing new, a problem's numbers are taken to be used up.
_FAILURES = 3


class Variety:
    """The problems that a class's papers have had so far.

    `fingerprint in variety` means that the problem has been used and should be drawn again. Once a
    problem's family has run out of new numbers, its repeats are accepted without searching.
    """

    def __init__(self, requests: Sequence[Request]) -> None:
        self._requests = requests
        self._papers = 0
        self._seen: defaultdict[int, set[int]] = defaultdict(set)
        self._failures: Counter[int] = Counter()
        self._taken: set[int] = set()

    def __contains__(self, fingerprint: object) -> bool:
        return fingerprint in self._taken

    def add(self, problems: Sequence[Problem]) -> None:
        self._papers += 1
        for place, problem in enumerate(problems):
            self._seen[place].add(problem.fingerprint)
            if self._failures[place] < _FAILURES:
                self._failures[place] += problem.fingerprint in self._taken
                self._taken.add(problem.fingerprint)
                if self._failures[place] == _FAILURES:
                    self._taken -= self._seen[place]

    def shortages(self) -> list[str]:
        return [
            f"Problem {place + 1} ({self._requests[place].family.id}) has too few different "
            f"versions: {len(seen):,} for {self._papers:,} papers, so some students share one."
            for place, seen in self._seen.items()
            if len(seen) < self._papers
        ]
