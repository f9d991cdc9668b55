"""Random choices that come out the same on every release of numpy.

numpy promises only that a bit generator's raw output stays the same, so nothing else is used.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

from numpy.random import PCG64

T = TypeVar("T")


class Stream:
    """The random stream named by some keys, such as a seed, a version and a position."""

    def __init__(self, *keys: str | int) -> None:
        digest = sha256(ascii(keys).encode()).digest()
        self._bits = PCG64(int.from_bytes(digest[:16]))
        self._waiting: list[int] = []

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, the limit."""
        if not self._waiting:
            self._waiting = self._bits.random_raw(64).tolist()
        return self._waiting.pop() * limit >> 64

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(size)) for size in range(len(left), 0, -1)]
