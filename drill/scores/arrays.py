"""Reading labels and scores from lists, numpy arrays or pandas series into curves."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from drill.errors import DrillError, quoted
from drill.scores.labels import Classes, Scored, label_key
from drill.solver.scores import Scores, sweep

_LARGEST_WHOLE_FLOAT = 2**53


def read_arrays(labels: object, scores: object, positive: object = None) -> Scored:
    """The curves of one label and one score per case, paired by position."""
    label_array, score_array = _vector(labels, "labels"), _vector(scores, "scores")
    if len(label_array) != len(score_array):
        raise DrillError(
            f"There are {len(label_array):,} labels and {len(score_array):,} scores. "
            "Give one of each per case."
        )
    if not len(label_array):
        raise DrillError("There are no cases. Give one label and one score per case.")
    values = _floats(score_array)
    classes = Classes(
        where=lambda place: f"labels[{place}]",
        refuse=lambda place, text: DrillError(f"labels{'' if place is None else [place]}: {text}"),
    )
    codes = _codes(label_array, classes)
    code = classes.positive(_positive_text(positive, classes), "positive=")
    return Scored(sweep(codes == code, values), classes.names[code], classes.names[1 - code])


def _vector(values: object, name: str) -> NDArray[Any]:
    if np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        raise DrillError(f"{name}: some are masked. Fill them in or remove those cases.")
    try:
        vector = np.asarray(values)
    except (TypeError, ValueError):
        raise DrillError(f"{name}: give a flat list or array, with one value per case.") from None
    if vector.ndim == 0:
        raise DrillError(f"{name}: give a list or an array, not a {type(values).__name__}.")
    if vector.ndim > 1:
        mend = "the positive class's, such as scores[:, 1]" if name == "scores" else "a flat list"
        raise DrillError(f"{name}: the shape {vector.shape} is not one column. Give {mend}.")
    return vector


def _floats(scores: NDArray[Any]) -> Scores:
    if scores.dtype.kind in "iu" and max(-int(scores.min()), scores.max()) > _LARGEST_WHOLE_FLOAT:
        raise DrillError("scores: whole numbers over 2**53 lose their order. Give their ranks.")
    values: Scores
    if scores.dtype.kind == "f" and scores.dtype.itemsize <= 8:
        values = scores
    elif scores.dtype.kind in "biuf":
        values = scores.astype(np.float64)
    else:
        values = np.array([_float(score) for score in scores.tolist()])
    finite = np.isfinite(values)
    if not finite.all():
        place = int(finite.argmin())
        raise DrillError(
            f"scores[{place}]: {quoted(scores[place])} is not a finite number. "
            "Mend it or remove the case."
        )
    return values


def _float(score: Any) -> float:
    try:
        return float(score)
    except (TypeError, ValueError, OverflowError):
        return np.nan


def _codes(labels: NDArray[Any], classes: Classes) -> NDArray[np.int8]:
    if labels.dtype.kind not in "biufU":
        labels = np.array([_label_text(label) for label in labels.tolist()])
    codes = np.full(len(labels), -1, np.int8)
    # One pass for each spelling of a label, of which there are rarely more than two.
    while codes[place := int(codes.argmin())] < 0:
        codes[labels == labels[place]] = classes.code(str(labels[place]), place)
    return codes


def _label_text(label: object) -> str:
    if isinstance(label, bytes):
        return label.decode(errors="backslashreplace")
    return "" if label is None else str(label)


def _positive_text(positive: object, classes: Classes) -> str | None:
    """The positive class as text. As in Python itself, True is 1 and False is 0."""
    if positive is None:
        return None
    text = _label_text(positive)
    key = label_key(text) or ""
    twin = {"true": "1", "false": "0", "1": "true", "0": "false"}.get(key)
    return twin if key not in classes.keys and twin in classes.keys else text
