"""Telling the two classes apart, and which of them is positive."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from drill.errors import DrillError, listed, quoted
from drill.solver.scores import ScoreCurves, Weights

_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null"}
_WHOLE = re.compile(r"([+-]?)0*(\d+)(?:[.,]0*)?(?:e[+-]?0+)?")
# Common pairs of labels, with the positive one first. Excel saves TRUE and FALSE in the user's
# language. The pair 1 and 2 is left out because it is ambiguous: R codes the second level as 2,
# while many data sets code "yes" as 1.
_PAIRS = [
    ("1", "0"),
    ("1", "-1"),
    ("+", "-"),
    ("yes", "no"),
    ("y", "n"),
    ("true", "false"),
    ("t", "f"),
    ("positive", "negative"),
    ("pos", "neg"),
    ("ja", "nein"),
    ("oui", "non"),
    ("sí", "no"),
    ("wahr", "falsch"),
    ("vrai", "faux"),
    ("verdadero", "falso"),
]


@dataclass(frozen=True)
class Scored:
    """Curves, with the classes and columns that were used. The columns are None for arrays."""

    curves: ScoreCurves
    positive: str
    negative: str
    label_column: str | None = None
    score_column: str | None = None
    weight_column: str | None = None


def label_key(text: str) -> str | None:
    """A form in which equal labels match ("Yes" and "yes", 1 and 1.0). None for a missing label."""
    key = text.strip().casefold().replace("−", "-")
    if len(key) < 40 and (whole := _WHOLE.fullmatch(key)):
        return str(int(whole[1] + whole[2]))
    return None if key in _MISSING else key


@dataclass
class Classes:
    """The different labels seen so far, in order.

    `where` describes a position for a message (a line or an array index), and `refuse` makes the
    error for a position.
    """

    where: Callable[[int], str]
    refuse: Callable[[int | None, str], DrillError]
    keys: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    places: list[int] = field(default_factory=list)

    def code(self, text: str, place: int) -> int:
        """Return 0 for the first class seen, and 1 for the second."""
        key = label_key(text)
        if key is None:
            cause = f"the label is missing ({quoted(text)})" if text else "the label is missing"
            raise self.refuse(place, f"{cause}. Fill it in or remove the case.")
        if key not in self.keys:
            if len(self.keys) == 2:
                others = listed(
                    f"{quoted(name)} ({self.where(first)})"
                    for name, first in zip(self.names, self.places, strict=True)
                )
                message = f"{quoted(text)} is a third label, after {others}. Use two labels only."
                raise self.refuse(place, message)
            self.keys.append(key)
            self.names.append(text.strip())
            self.places.append(place)
        return self.keys.index(key)

    def positive(self, given: str | None, option: str) -> int:
        """The positive class's code. `option` is how the user names that class."""
        if len(self.keys) < 2:
            message = f"every label is {quoted(self.names[0])}. Curves need cases of both classes."
            raise self.refuse(None, message)
        both = listed(map(quoted, self.names))
        usual = next((pair for pair in _PAIRS if set(pair) == set(self.keys)), None)
        if given is None:
            if usual is None:
                message = f"the labels are {both}. Say which is positive with {option}."
                raise self.refuse(None, message)
            return self.keys.index(usual[0])
        key = label_key(given)
        if key is None or key not in self.keys:
            message = f"no label is {quoted(given)}; they are {both}. Name one with {option}."
            raise self.refuse(None, message)
        return self.keys.index(key)

    def check_weights(
        self, positive: int, is_positive: NDArray[np.bool_], weights: Weights | None
    ) -> None:
        """Refuse weights that leave a class with no cases."""
        if weights is None:
            return
        for code, cases in ((positive, is_positive), (1 - positive, ~is_positive)):
            if not weights.units[cases].any():
                cause = f"every case of {quoted(self.names[code])} has a weight of 0"
                raise self.refuse(None, f"{cause}. Curves need cases of both classes.")
