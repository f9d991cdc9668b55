"""Reading labels and scores from lists, numpy arrays or pandas series into curves."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drill.errors import DrillError, quoted
from drill.scores.labels import Classes, Scored, label_key
from drill.scores.weights import first_bad_weight, from_exact, from_floats
from drill.solver.scores import Scores, Weights, sweep

_LARGEST_WHOLE_FLOAT = 2**53


def read_arrays(
    labels: object, scores: object, positive: object = None, weights: object = None
) -> Scored:
    """The curves from arrays that have one label, one score and optionally one weight per case."""
    label_array, score_array = _vector(labels, "labels"), _vector(scores, "scores")
    weight_array = None if weights is None else _vector(weights, "weights")
    for name, array in (("scores", score_array), ("weights", weight_array)):
        if array is not None and len(array) != len(label_array):
            raise DrillError(
                f"There are {len(label_array):,} labels and {len(array):,} {name}. "
                "Give one of each per case."
            )
    if not len(label_array):
        raise DrillError("There are no cases. Give one label and one score per case.")
    values = _scores(score_array)
    units = None if weight_array is None else _weights(weight_array)
    classes = Classes(
        where=lambda place: f"labels[{place}]",
        refuse=lambda place, text: DrillError(f"labels{'' if place is None else [place]}: {text}"),
    )
    codes = _codes(label_array, classes)
    code = classes.positive(_positive_text(positive, classes), "positive=")
    is_positive = codes == code
    classes.check_weights(code, is_positive, units)
    return Scored(sweep(is_positive, values, units), classes.names[code], classes.names[1 - code])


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
        advice = "the positive class's, such as scores[:, 1]" if name == "scores" else "a flat list"
        raise DrillError(f"{name}: the shape {vector.shape} is not one column. Give {advice}.")
    return vector


def _scores(scores: NDArray[Any]) -> Scores:
    if scores.dtype.kind in "iu" and max(-int(scores.min()), scores.max()) > _LARGEST_WHOLE_FLOAT:
        raise DrillError("scores: whole numbers over 2**53 cannot be sorted exactly. Use ranks.")
    return _floats(scores, "scores")


def _weights(weights: NDArray[Any]) -> Weights:
    values = _floats(weights, "weights")
    if values.dtype != np.float64:
        values = values.astype(str)  # Going through text makes a 32-bit 0.1 exactly 0.1 too.
    floats = values.astype(np.float64)
    if bad := first_bad_weight(floats):
        place, fault = bad
        raise DrillError(f"weights[{place}]: {quoted(weights[place])} {fault}")
    if weights.dtype.kind != "O":
        return from_floats(floats)
    pairs = zip(weights.tolist(), floats.tolist(), strict=True)
    return from_exact(
        [own if isinstance(own, Fraction | Decimal) else Decimal(repr(near)) for own, near in pairs]
    )


def _floats(numbers: NDArray[Any], name: str) -> Scores:
    values: Scores
    if numbers.dtype.kind == "f" and numbers.dtype.itemsize <= 8:
        values = numbers
    elif numbers.dtype.kind in "biuf":
        values = numbers.astype(np.float64)
    else:
        values = np.array([_float(number) for number in numbers.tolist()])
    finite = np.isfinite(values)
    if not finite.all():
        place = int(finite.argmin())
        raise DrillError(
            f"{name}[{place}]: {quoted(numbers[place])} is not a finite number. "
            "Correct it or remove the case."
        )
    return values


def _float(number: Any) -> float:
    try:
        return float(number)
    except (TypeError, ValueError, OverflowError):
        return np.nan


def _codes(labels: NDArray[Any], classes: Classes) -> NDArray[np.int8]:
    if labels.dtype.kind not in "biufU":
        labels = np.array([_label_text(label) for label in labels.tolist()])
    codes = np.full(len(labels), -1, np.int8)
    # Make one pass over the array for each spelling of a label. There are rarely more than two.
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
