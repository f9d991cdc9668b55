"""Checking the columns that drill chose against the whole file, and asking if they look wrong."""

import re
from bisect import bisect_right

import numpy as np

from drill.errors import FileError, quoted
from drill.scores import names
from drill.scores.columns import (
    ChosenColumns,
    Column,
    ColumnNames,
    could_be_truth,
    either,
    no_score,
)
from drill.scores.labels import label_key
from drill.solver.scores import ScoreCurves


def check_choice(
    file: str, named: ColumnNames, choice: ChosenColumns, curves: ScoreCurves, negative: str
) -> None:
    """Raise an error if a chosen column looks wrong. A column that the user named is trusted."""
    if named.score is None and _holds_classes(choice.score, curves):
        raise no_score(file, [choice.score] if names.says_prediction(choice.score.name) else [])
    doubts = []
    if named.score is None:
        doubts.append(_doubt_score(choice, negative))
    if named.label is None:
        doubts.append(_doubt_label(choice, curves))
    if named.weight is None and None in (named.label, named.score):
        doubts.append(_doubt_counts(choice, curves))
    if any(doubts):
        raise FileError(file, None, " ".join(filter(None, doubts)))


def _holds_classes(score: Column, curves: ScoreCurves) -> bool:
    """Whether the "scores" are just two class codes, such as 0 and 1.

    A column whose name can only mean scores, such as "probability", is trusted.
    """
    if len(curves) > 3 or score.key in names.SCORE_NAMES - names.PREDICTION_NAMES:
        return False
    return all(value.is_integer() for value in curves.thresholds[1:].tolist())


def _doubt_score(choice: ChosenColumns, negative: str) -> str | None:
    score = choice.score
    # tidymodels and caret name each class's probability after it: ".pred_No", "No".
    if label_key(re.split(r"[_. ]", score.name)[-1]) == label_key(negative):
        return (
            f"{quoted(score.name)} looks like the score for {quoted(negative)}, the negative "
            "class. Change that with --positive, or confirm the column with --score."
        )
    # If the file has a column of predicted classes, it may have no scores at all.
    has_classes = any(other.values.keys() == choice.label.values.keys() for other in choice.others)
    if score.could_be_ids or (has_classes and score.whole and not names.mentions_score(score.name)):
        return (
            f"{quoted(score.name)} holds whole numbers, as ids do, so there may be no score "
            f"column. If it is the score, add --score {quoted(score.name)}."
        )
    return None


def _doubt_label(choice: ChosenColumns, curves: ScoreCurves) -> str | None:
    label, score = quoted(choice.label.name), quoted(choice.score.name)
    rivals = [column for column in choice.others if could_be_truth(column)]
    is_usual_name = choice.label.key in names.LABEL_NAMES - {"class"}
    if is_usual_name and not rivals:
        return None
    if _is_cut(curves):
        sign = f"{label} is {score} cut at a threshold"
    elif rivals and choice.label.key not in names.TRUTH_NAMES and _is_confidence(curves):
        sign = f"{score} is never under 0.5, like a model's confidence in {label}"
    else:
        return None
    return (
        f"{sign}, so it may be the prediction. Name the column of true classes with --label "
        f"({either([*rivals, choice.label])})."
    )


def _is_cut(curves: ScoreCurves) -> bool:
    """Whether a threshold separates the classes perfectly, apart from one shared rounded score."""
    pairs = (curves.tp, curves.fp), (curves.fp, curves.tp)
    return any(above[bisect_right(below, 0)] == above[-1] for above, below in pairs)


def _is_confidence(curves: ScoreCurves) -> bool:
    return bool(curves.thresholds[-1] >= 0.5 and curves.thresholds[1] <= 1)


def _doubt_counts(choice: ChosenColumns, curves: ScoreCurves) -> str | None:
    numeric = [column for column in choice.others if column.numeric]
    counts = [column for column in numeric if names.says_weight(column.name)]
    numeric = [
        column
        for column in numeric
        if names.mentions_weight(column.name)
        or not (names.says_id(column.name) or column.counts_up)
    ]
    if not counts and len(numeric) == 1 and names.mentions_weight(numeric[0].name):
        counts = numeric
    if not counts and numeric and _is_grouped(curves):
        counts = [column for column in numeric if not column.values.keys() <= {"0", "1"}]
        counts.sort(key=lambda column: not column.whole)
    if not counts:
        return None
    name = quoted(counts[0].name)
    return (
        f"{name} may say how many cases each row stands for. If so, add --weight {name}. "
        f"If each row is one case, name both columns: --label {quoted(choice.label.name)} "
        f"--score {quoted(choice.score.name)}."
    )


def _is_grouped(curves: ScoreCurves) -> bool:
    """Whether the rows look like a table of counts, with a row for each score and class.

    Such a table may leave out rows with a count of 0, or repeat its rows for each region or year.
    """
    scores = len(curves) - 1
    if 3 * curves.n < 4 * scores:
        return False
    positives, negatives = np.diff(curves.tp), np.diff(curves.fp)
    once_each = positives.max() == negatives.max() == 1
    return bool(once_each or 4 * np.count_nonzero(positives == negatives) >= 3 * scores)
