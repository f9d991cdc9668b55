"""A cap on the arithmetic that drawing one problem may take, so that no file can hang drill.

It counts rows and not seconds, so a file that is accepted on one machine is accepted on all.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from drill.errors import DrillError

MAX_ROWS_WORKED = 2_000_000

_left: ContextVar[list[int] | None] = ContextVar("rows left", default=None)


@contextmanager
def limited_effort() -> Iterator[None]:
    token = _left.set([MAX_ROWS_WORKED])
    try:
        yield
    finally:
        _left.reset(token)


def spend(rows: int) -> None:
    if left := _left.get():
        left[0] -= rows
        if left[0] < 0:
            raise DrillError(
                f"one problem takes too much arithmetic, over {MAX_ROWS_WORKED:,} rows"
            )
