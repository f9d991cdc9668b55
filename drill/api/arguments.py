"""Reading the arguments that several of the public functions share."""

from collections.abc import Iterable, Sequence
from typing import cast

from drill.problems.bank.lookup import What


def as_names(what: Sequence[What | Iterable[What]]) -> list[What]:
    """Names given one by one, or in a list."""
    names: list[What] = []
    for item in what:
        # Anything else is passed on, and looking it up refuses it by name.
        names += item if isinstance(item, list | tuple) else [cast(What, item)]
    return names
