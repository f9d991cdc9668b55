"""The quantities of a confusion matrix: one table defines them all.

Each is a ratio of two expressions in (TP, FP, FN, TN, 1). A count is a ratio over `one`.
"""

from collections.abc import Callable
from typing import NamedTuple

from drill.errors import DrillError, quoted, suggestion
from drill.solver.number_style import NumberStyle


class Cells(NamedTuple):
    """A confusion matrix in whole numbers, to be divided by `one`."""

    tp: int
    fp: int
    fn: int
    tn: int
    one: int

    @property
    def positives(self) -> int:
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        return self.fp + self.tn

    @property
    def flagged(self) -> int:
        return self.tp + self.fp

    @property
    def cleared(self) -> int:
        return self.fn + self.tn

    @property
    def n(self) -> int:
        return self.tp + self.fp + self.fn + self.tn

    @property
    def determinant(self) -> int:
        return self.tp * self.tn - self.fp * self.fn


UNIT_CELLS = tuple(Cells(*(int(row == column) for column in range(5))) for row in range(5))


class Quantity(NamedTuple):
    label: str
    symbol: str
    style: NumberStyle
    ratio: Callable[[Cells], tuple[int, int]]
    degree: int = 1


def _word(text: str) -> str:
    return rf"\text{{{text}}}"


def _linear(
    label: str, style: NumberStyle, ratio: Callable[[Cells], tuple[int, int]], symbol: str = ""
) -> Quantity:
    return Quantity(label, symbol or _word(label), style, ratio)


def _quadratic(label: str, ratio: Callable[[Cells], tuple[int, int]], symbol: str = "") -> Quantity:
    return Quantity(label, symbol or _word(label), NumberStyle.NUMBER, ratio, 2)


QUANTITIES = {
    "tp": _linear("TP", NumberStyle.COUNT, lambda c: (c.tp, c.one)),
    "fp": _linear("FP", NumberStyle.COUNT, lambda c: (c.fp, c.one)),
    "fn": _linear("FN", NumberStyle.COUNT, lambda c: (c.fn, c.one)),
    "tn": _linear("TN", NumberStyle.COUNT, lambda c: (c.tn, c.one)),
    "positives": _linear("positives", NumberStyle.COUNT, lambda c: (c.positives, c.one)),
    "negatives": _linear("negatives", NumberStyle.COUNT, lambda c: (c.negatives, c.one)),
    "n": _linear("cases", NumberStyle.COUNT, lambda c: (c.n, c.one), "n"),
    "flagged": _linear("flagged", NumberStyle.COUNT, lambda c: (c.flagged, c.one)),
    "prevalence": _linear("prevalence", NumberStyle.RATE, lambda c: (c.positives, c.n)),
    "tpr": _linear("TPR", NumberStyle.RATE, lambda c: (c.tp, c.positives)),
    "fpr": _linear("FPR", NumberStyle.RATE, lambda c: (c.fp, c.negatives)),
    "tnr": _linear("specificity", NumberStyle.RATE, lambda c: (c.tn, c.negatives)),
    "fnr": _linear("FNR", NumberStyle.RATE, lambda c: (c.fn, c.positives)),
    "precision": _linear("precision", NumberStyle.RATE, lambda c: (c.tp, c.flagged)),
    "npv": _linear("NPV", NumberStyle.RATE, lambda c: (c.tn, c.cleared)),
    "fdr": _linear("FDR", NumberStyle.RATE, lambda c: (c.fp, c.flagged)),
    "accuracy": _linear("accuracy", NumberStyle.RATE, lambda c: (c.tp + c.tn, c.n)),
    "error": _linear("error rate", NumberStyle.RATE, lambda c: (c.fp + c.fn, c.n)),
    "f1": _linear("F1", NumberStyle.RATE, lambda c: (2 * c.tp, c.positives + c.flagged), "F_1"),
    "flag_rate": _linear("share flagged", NumberStyle.RATE, lambda c: (c.flagged, c.n)),
    "lr_pos": _quadratic("LR+", lambda c: (c.tp * c.negatives, c.fp * c.positives), r"\text{LR}^+"),
    "lr_neg": _quadratic("LR-", lambda c: (c.fn * c.negatives, c.tn * c.positives), r"\text{LR}^-"),
    "balanced_accuracy": _quadratic(
        "balanced accuracy",
        lambda c: (c.tp * c.negatives + c.tn * c.positives, 2 * c.positives * c.negatives),
    )._replace(style=NumberStyle.RATE),
    "youden": _quadratic("Youden's J", lambda c: (c.determinant, c.positives * c.negatives), "J"),
    "lift": _quadratic("lift", lambda c: (c.tp * c.n, c.flagged * c.positives)),
    "kappa": _quadratic(
        "kappa",
        lambda c: (2 * c.determinant, c.flagged * c.negatives + c.positives * c.cleared),
        r"\kappa",
    ),
    # This ratio is the square of MCC; the solver takes the root and the determinant's sign.
    "mcc": Quantity(
        "MCC",
        _word("MCC"),
        NumberStyle.NUMBER,
        lambda c: (c.determinant**2, c.positives * c.negatives * c.flagged * c.cleared),
        4,
    ),
}

LINEAR = tuple(name for name, quantity in QUANTITIES.items() if quantity.degree == 1)

ALIASES = {
    "recall": "tpr",
    "sensitivity": "tpr",
    "specificity": "tnr",
    "ppv": "precision",
    "pr_baseline": "prevalence",
}


def own_name(name: str) -> str:
    """A typed name in drill's spelling, so "Recall" is "tpr". Other names pass through."""
    name = name.strip().lower().replace("-", "_")
    return ALIASES.get(name, name)


def quantity_name(name: str) -> str:
    """The quantity that a user means by this name."""
    own = own_name(name)
    if own not in QUANTITIES:
        hint = suggestion(own, [*QUANTITIES, *ALIASES], f"Use one of: {', '.join(QUANTITIES)}.")
        raise DrillError(f"{quoted(name)} is not a quantity.{hint}")
    return own
