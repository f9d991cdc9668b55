"""Where the problems of a sheet were first drawn, so that its key can say how to get them again."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from drill.document.blocks import Inline, Paragraph, Styled
from drill.errors import listed
from drill.render.paper import provenance
from drill.version import __version__


class Source(NamedTuple):
    """A sheet as one command made it."""

    seed: str
    command: str
    size: int


class Origin(NamedTuple):
    source: Source
    number: int  # on that sheet


def origins_in(source: Source) -> tuple[Origin, ...]:
    return tuple(Origin(source, number) for number in range(1, source.size + 1))


def origin_note(origins: Sequence[Origin]) -> Paragraph:
    """The note on a key. For chosen problems, it says which command makes each, and where."""
    if origins and tuple(origins) == origins_in(whole := origins[0].source):
        return provenance(whole.seed, whole.command)
    words: list[Inline] = [f"Chosen from sheets of drill {__version__}."]
    for source, run in groupby(enumerate(origins, 1), lambda pair: pair[1].source):
        here, there = zip(*((number, origin.number) for number, origin in run), strict=True)
        verb = "is" if len(here) == 1 else "are"
        said = f" {_problems(here).capitalize()} {verb} {_problems(there)} of "
        words += [said, Styled("code", (source.command,)), "."]
    return Paragraph(tuple(words), "note")


def _problems(numbers: Sequence[int]) -> str:
    """As in "problem 2", "problems 5 and 2" or "problems 1 to 4"."""
    first, last = numbers[0], numbers[-1]
    if len(numbers) > 2 and list(numbers) == list(range(first, last + 1)):
        return f"problems {first} to {last}"
    return f"{'problem' if len(numbers) == 1 else 'problems'} {listed(map(str, numbers))}"
