"""Choosing a score file's label and score columns, or asking for them."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from drill.errors import FileError
from drill.scores.labels import label_key
from drill.scores.numbers import is_number
from drill.tables import Table, name_key

# As `name_key` writes them, so "ytrue" is also "y_true" and "Y true".
LABEL_NAMES = frozenset(
    {"label", "labels", "truelabel", "class", "trueclass", "actualclass", "y", "ytrue", "ytest"}
    | {"truth", "groundtruth", "actual", "actuals", "observed", "obs", "outcome", "target"}
)
SCORE_NAMES = frozenset(
    {"score", "scores", "yscore", "riskscore", "p", "phat", "prob", "probs", "proba", "yprob"}
    | {"yproba", "probability", "probabilities", "predprob", "predictedprobability", "fitted"}
    | {"pred", "preds", "ypred", "yhat", "predicted", "prediction", "predictions"}
)
# Row numbers: nameless as R and pandas write them, and as they name them after reading them back.
_ROW_NAMES = {"x", "...1", "unnamed: 0", "#", "index", "row", "case"}
_SAMPLE_ROWS = 250


class _Column(NamedTuple):
    """What the first rows show of a column. A few bad cells must not move the choice elsewhere."""

    place: int
    key: str
    numeric: bool
    two_valued: bool


def choose_columns(table: Table, label: str | None, score: str | None) -> tuple[int, int]:
    """The places of the label and score columns. One not named must be the only likely one."""
    label_place = None if label is None else table.column(label)
    score_place = None if score is None else table.column(score)
    if label_place is not None and label_place == score_place:
        message = f"--label and --score are both {table.describe([label_place])}. Name two columns."
        raise FileError(table.file, None, message)
    rows = [row.cells for row in islice(table.rows(), _SAMPLE_ROWS)]
    if not rows:
        raise FileError(table.file, table.header.line, "no rows follow the header. Add the cases.")
    if label_place is not None and score_place is not None:
        return label_place, score_place

    named = any(name_key(name) in LABEL_NAMES | SCORE_NAMES for name in table.columns)
    if label is None and score is None and not named and any(map(is_number, table.columns)):
        message = 'this row holds a number, not names. Add a header such as "label,score" above it.'
        raise FileError(table.file, table.header.line, message)

    free = [
        _profile(place, name, cells)
        for place, (name, *cells) in enumerate(zip(table.columns, *rows, strict=True))
        if place not in (label_place, score_place) and not _is_row_names(name, cells)
    ]
    labels = [label_place] if label_place is not None else _label_candidates(free)
    if len(labels) == 1:
        free = [column for column in free if column.place != labels[0]]
    scores = [score_place] if score_place is not None else _score_candidates(free)
    questions = [
        f"the {role} column with --{role} ({table.describe(places or None, 'or')})"
        for role, places in (("label", labels), ("score", scores))
        if len(places) != 1
    ]
    if questions:
        message = f"it is not clear which columns to use. Name {' and '.join(questions)}."
        raise FileError(table.file, None, message)
    return labels[0], scores[0]


def _is_row_names(name: str, cells: Sequence[str]) -> bool:
    name = name.casefold()
    is_id = name == "id" or name.endswith(("_id", " id", ".id"))
    numbers_rows = name in _ROW_NAMES and all(map(str.isdecimal, cells))
    return not name or ((is_id or numbers_rows) and len(set(cells)) == len(cells))


def _profile(place: int, name: str, cells: Sequence[str]) -> _Column:
    present = [key for key in map(label_key, cells) if key is not None]
    commonest = sum(count for _, count in Counter(present).most_common(2))
    numeric = 2 * sum(map(is_number, present)) >= len(present) > 0
    return _Column(place, name_key(name), numeric, 4 * commonest >= 3 * len(present) > 0)


def _label_candidates(columns: Sequence[_Column]) -> list[int]:
    named = [column for column in columns if column.key in LABEL_NAMES]
    likely = (
        [column for column in named if column.two_valued]
        or named
        # A column of predicted classes also has two values.
        or [column for column in columns if column.two_valued and column.key not in SCORE_NAMES]
    )
    return [column.place for column in likely]


def _score_candidates(columns: Sequence[_Column]) -> list[int]:
    numeric = [column for column in columns if column.numeric]
    graded = [column for column in numeric if not column.two_valued]
    named = [column for column in numeric if column.key in SCORE_NAMES]
    likely = (
        [column for column in graded if column.key in SCORE_NAMES]
        # "pred" with two values may be the predicted class, or a score with many ties.
        or named + graded
        # A column called "score" that holds no numbers is a fault to name by its line.
        or [column for column in columns if column.key in SCORE_NAMES]
        or numeric
    )
    return sorted(column.place for column in likely)
