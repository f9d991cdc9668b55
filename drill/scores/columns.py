"""Choosing a score file's label and score columns, or asking for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from drill.errors import FileError, listed, quoted
from drill.scores import names
from drill.scores.labels import label_key
from drill.scores.numbers import is_number
from drill.tables import CsvTable, name_key

SAMPLE_ROWS = 250
# The names that R and pandas give to a column of row numbers when they read a file back.
_ROW_NAMES = {"x", "...1", "unnamed: 0", "index", "row", "case"}


class ColumnNames(NamedTuple):
    """The columns that the user named."""

    label: str | None = None
    score: str | None = None
    weight: str | None = None


@dataclass(frozen=True)
class Column:
    """A summary of a column's first rows, used to guess what it holds.

    Its tests allow a few bad cells. Otherwise a typo could make drill choose another column instead
    of reporting the typo.
    """

    place: int
    name: str
    values: Counter[str]  # The values that are not missing, as `label_key` writes them.
    numeric: bool

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def two_valued(self) -> bool:
        commonest = sum(count for _, count in self.values.most_common(2))
        return 4 * commonest >= 3 * self.values.total() > 0

    @property
    def whole(self) -> bool:
        return self.numeric and all(map(str.isdecimal, self.values))

    @property
    def like_serial_numbers(self) -> bool:
        return self.whole and len(self.values) == self.values.total()

    @property
    def counts_up(self) -> bool:
        """Whether it goes up by 1 from row to row."""
        short = self.like_serial_numbers and all(len(value) < 20 for value in self.values)
        return short and all(int(b) - int(a) == 1 for a, b in pairwise(self.values))

    @property
    def could_be_ids(self) -> bool:
        """Whether it has whole numbers that are unique, long, or under a name like "customerid"."""
        if not self.whole or names.mentions_score(self.name):
            return False
        return self.like_serial_numbers or min(map(len, self.values)) > 3 or self.key.endswith("id")

    @property
    def is_id(self) -> bool:
        if self.name.casefold() in _ROW_NAMES:
            return self.like_serial_numbers
        return names.says_id(self.name) or (self.whole and names.says_numbering(self.name))


class ChosenColumns(NamedTuple):
    label: Column
    score: Column
    weight: Column | None
    others: list[Column]  # The other columns that have a name.


def choose_columns(table: CsvTable, named: ColumnNames) -> ChosenColumns:
    """Choose the columns to read. One that the user did not name must be the only likely choice."""
    places = _named_places(table, named)
    rows = [row.cells for row in islice(table.rows(), SAMPLE_ROWS)]
    if not rows:
        raise FileError(table.file, table.header.line, "no rows follow the header. Add the cases.")
    known = any(name_key(name) in names.LABEL_NAMES | names.SCORE_NAMES for name in table.columns)
    if not places and not known and any(map(is_number, table.columns)):
        message = 'this row holds a number, not names. Add a header such as "label,score" above it.'
        raise FileError(table.file, table.header.line, message)

    columns = [
        _profile(place, name, cells)
        for place, (name, *cells) in enumerate(zip(table.columns, *rows, strict=True))
    ]
    given = {role: columns[place] for role, place in places.items()}
    free = [column for column in columns if column.name and column.place not in places.values()]
    labels = [given["label"]] if "label" in given else _label_candidates(free)
    if len(labels) == 1:
        free = [column for column in free if column is not labels[0]]
    scores = [given["score"]] if "score" in given else _score_candidates(free)
    if not scores and len(labels) == 1:
        raise no_score(
            table.file, [column for column in free if names.says_prediction(column.name)]
        )
    questions = [
        f"the {role} column with --{role} ({either(found) or table.describe(None, 'or')})"
        for role, found in (("label", labels), ("score", scores))
        if len(found) != 1
    ]
    if questions:
        message = f"it is not clear which columns to use. Name {' and '.join(questions)}."
        raise FileError(table.file, None, message)
    others = [column for column in free if column is not scores[0]]
    return ChosenColumns(labels[0], scores[0], given.get("weight"), others)


def either(columns: Sequence[Column]) -> str:
    return listed((quoted(column.name, 30) for column in columns[-12:]), "or")


def no_score(file: str, predictions: Sequence[Column]) -> FileError:
    """The error for a file with no scores. It mentions a column of predicted classes, if any."""
    cause = "there is no score column"
    if predictions:
        cause += f": {quoted(predictions[0].name)} holds only predicted classes"
    advice = (
        "Curves need a probability or other score for each case: add one, or name it with --score."
    )
    return FileError(file, None, f"{cause}. {advice}")


def _named_places(table: CsvTable, named: ColumnNames) -> dict[str, int]:
    roles: dict[int, str] = {}
    for role, name in named._asdict().items():
        if name is not None and roles.setdefault(place := table.column(name), role) != role:
            both = f"--{roles[place]} and --{role} are both {table.describe([place])}"
            raise FileError(table.file, None, f"{both}. Name two columns.")
    return {role: place for place, role in roles.items()}


def _profile(place: int, name: str, cells: Sequence[str]) -> Column:
    present = [key for key in map(label_key, cells) if key is not None]
    numeric = 2 * sum(map(is_number, present)) >= len(present) > 0
    return Column(place, name, Counter(present), numeric)


def could_be_truth(column: Column) -> bool:
    """Whether it has two values, and its name does not say that it holds something else."""
    if column.is_id:
        return len(column.values) == 2 < column.values.total()
    is_other = names.says_prediction(column.name) or (
        column.numeric and names.says_weight(column.name) and not column.values.keys() <= {"0", "1"}
    )
    return column.two_valued and not is_other


def _label_candidates(columns: Sequence[Column]) -> list[Column]:
    possible = [column for column in columns if could_be_truth(column)]
    named = [column for column in possible if column.key in names.LABEL_NAMES]
    if any(column.key != "class" for column in named):
        return [column for column in named if column.key in names.TRUTH_NAMES] or named
    # If a column called "label" has extra values, choose it anyway, so that the error can give the
    # line of the bad value.
    faulty = [column for column in columns if column.key in names.LABEL_NAMES]
    return possible if named else faulty or possible


def _score_candidates(columns: Sequence[Column]) -> list[Column]:
    numeric = [c for c in columns if c.numeric and not c.is_id and not names.says_weight(c.name)]
    if any(column.key in names.SCORE_NAMES for column in numeric):
        numeric = [c for c in numeric if c.key in names.SCORE_NAMES or not c.could_be_ids]
    graded = [column for column in numeric if not column.two_valued]
    return (
        [column for column in graded if column.key in names.SCORE_NAMES]
        # "pred" with two values may be the predicted class, or a score with many ties.
        or [c for c in numeric if not c.two_valued or c.key in names.SCORE_NAMES]
        # If a column called "score" has no numbers, choose it anyway, so that the error can give
        # the line of the bad value.
        or [c for c in columns if c.key in names.SCORE_NAMES and not _holds_class_names(c)]
        or numeric
    )


def _holds_class_names(column: Column) -> bool:
    return column.key in names.PREDICTION_NAMES and column.two_valued
