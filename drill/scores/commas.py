"""Noticing decimal commas that have no quotes, and so split a number over two cells."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

from drill.errors import FileError, quoted
from drill.scores import names
from drill.scores.columns import SAMPLE_ROWS
from drill.tables import Row, Table, name_key

_SPLIT_NUMBER = re.compile(r"[+\-−]?\d+,\d+([eE][+-]?\d+)?\s?%?")
_WITH_POINT = re.compile(r"[+\-−]?\d*\.\d+([eE][+-]?\d+)?\s?%?")
_SPLIT_PROBABILITY = re.compile(r"0,\d*([eE]-\d+)?|1,0*|\d,\d+[eE]-\d+")


def check_commas(table: Table, score: str | None) -> None:
    """Refuse a file whose numbers were split, whether or not its rows still fit the header."""
    if table.separator != ",":
        return
    header = table.columns
    scores = [
        place
        for place, name in enumerate(header)
        if name and name_key(name) in (names.SCORE_NAMES if score is None else {name_key(score)})
    ]
    # With room for every cell to be split, no row is refused here only for its length.
    roomy = replace(table, header=Row(table.header.line, table.header.cells + ("",) * len(header)))
    first_named = next((place for place, name in enumerate(header) if name), 0)
    nameless = [p for p, name in enumerate(roomy.columns) if p > first_named and not name]
    first_rows: list[Row] = []
    with suppress(FileError):  # Reading the table itself meets the same fault, and names it.
        first_rows.extend(islice(roomy.rows(), SAMPLE_ROWS))
    for row in first_rows:
        _check_overflow(table, row, nameless, scores)
    if nameless := [place for place in nameless if place < len(header)]:
        for lines, columns in table.blocks():
            if any(any(columns[place]) for place in nameless):
                for line, *cells in zip(lines, *columns, strict=True):
                    _check_overflow(
                        table, Row(line, tuple(map(str.strip, cells))), nameless, scores
                    )
    # The extra cell can also land under the next name, or pass for a row name and shift the rest.
    for place in scores:
        for start in (place, place - 1) if first_named else (place,):
            if start + 1 < len(header):
                _check_probabilities(table, start)


def _check_overflow(table: Table, row: Row, nameless: Iterable[int], scores: Sequence[int]) -> None:
    """Refuse a row that runs into a column with no name, if a split number would explain it."""
    last = max((place for place in nameless if row.cells[place]), default=None)
    if last is None or any(map(_WITH_POINT.fullmatch, row.cells)):
        return
    pairs = [f"{whole},{decimals}" for whole, decimals in pairwise(row.cells[: last + 1])]
    numbers = [
        place
        for place, name in enumerate(table.columns)
        if name and name_key(name) not in names.LABEL_NAMES and not names.says_id(name)
    ]
    for place in (*scores, *reversed(numbers)):
        if place < last and _SPLIT_NUMBER.fullmatch(pairs[place]):
            raise _refusal(table, row.line, pairs[place])


def _check_probabilities(table: Table, place: int) -> None:
    """Refuse two neighboring columns that join into a probability in every row."""
    example = None
    for line, cells in table.rows():
        number = f"{cells[place]},{cells[place + 1]}"
        if not _SPLIT_PROBABILITY.fullmatch(number):
            return
        # Two columns of 0 and 1 can join by chance.
        if example is None and cells[place + 1] not in ("", "0", "1"):
            example = line, number
    if example:
        raise _refusal(table, *example)


def _refusal(table: Table, line: int, number: str) -> FileError:
    message = (
        f"{quoted(number)} looks like one number that a decimal comma split into two cells. Write "
        "decimal points, put such numbers in double quotes, or separate the columns by semicolons."
    )
    return FileError(table.file, line, message)
