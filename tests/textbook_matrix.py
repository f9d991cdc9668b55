"""A confusion matrix's counts and rates, written out apart from the solver."""

from fractions import Fraction


def ratio(top, bottom):
    return Fraction(top, bottom) if bottom else None


def textbook(tp, fp, fn, tn):
    n = tp + fp + fn + tn
    return {
        **{"tp": tp, "fp": fp, "fn": fn, "tn": tn, "n": n},
        **{"positives": tp + fn, "negatives": fp + tn, "flagged": tp + fp},
        "prevalence": ratio(tp + fn, n),
        "tpr": ratio(tp, tp + fn),
        "fpr": ratio(fp, fp + tn),
        "tnr": ratio(tn, fp + tn),
        "fnr": ratio(fn, tp + fn),
        "precision": ratio(tp, tp + fp),
        "npv": ratio(tn, tn + fn),
        "fdr": ratio(fp, tp + fp),
        "accuracy": ratio(tp + tn, n),
        "error": ratio(fp + fn, n),
        "f1": ratio(2 * tp, 2 * tp + fp + fn),
        "flag_rate": ratio(tp + fp, n),
    }


NAMES = list(textbook(1, 1, 1, 1))
