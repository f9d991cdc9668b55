"""Reading the arguments that several of the public functions share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, cast

from drill.errors import DrillError
from drill.render.formats import choose_format

if TYPE_CHECKING:  # A report on scores does not need the problem bank, which is slow to import.
    from drill.problems.bank.lookup import What
    from drill.render.formats.base import Format


def as_names(what: "Sequence[What | Iterable[What]]") -> "list[What]":
    """Names given one by one, or in a list."""
    # A value of the wrong type is kept, so that the lookup can name it in its error.
    return cast("list[What]", flattened(what))


def flattened(given: Sequence[object]) -> list[object]:
    """Arguments given one by one, or in a list or a generator."""
    items: list[object] = []
    for item in given:
        items += item if isinstance(item, list | tuple | Iterator) else [item]
    return items


def text_format(name: str) -> "Format":
    """The format with this name, for a function that returns a string."""
    format = choose_format(name)
    if format.is_binary:
        raise DrillError(
            f'a {format.name.upper()} file is not text. Use write("name.{format.extension}").'
        )
    return format
