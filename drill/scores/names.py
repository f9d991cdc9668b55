"""Guessing what a column holds from its name."""

import re

from drill.tables import name_key

# These are as `name_key` writes them, so "ytrue" is also "y_true" and "Y true".
TRUTH_NAMES = frozenset(
    {"truelabel", "trueclass", "actualclass", "actuallabel", "ytrue", "ytest", "truth"}
    | {"groundtruth", "actual", "actuals", "observed", "obs"}
)
# These names usually mean the true class, but some programs use them for a model's output. "class"
# is used about equally for both.
LABEL_NAMES = TRUTH_NAMES | {"label", "labels", "y", "outcome", "target", "class"}
# A column with one of these names may hold scores or predicted classes.
PREDICTION_NAMES = frozenset(
    {"pred", "preds", "ypred", "yhat", "predict", "predicted", "prediction", "predictions"}
)
SCORE_NAMES = PREDICTION_NAMES | (
    {"score", "scores", "yscore", "riskscore", "p", "phat", "prob", "probs", "proba", "yprob"}
    | {"yproba", "probability", "probabilities", "predprob", "predictedprobability", "fitted"}
)
_WEIGHT_WORDS = frozenset(
    {"count", "counts", "n", "freq", "frequency", "cases", "total", "qty", "quantity"}
    | {"weight", "weights", "w", "wt", "wts", "wgt", "exposure", "exposures"}
)
# Words that can appear in the name of a weight column. "sample_weight" is a weight, but
# "birth_weight" may not be.
_WEIGHT_QUALIFIERS = frozenset(
    {"sample", "sampling", "survey", "case", "row", "rows", "obs", "observations", "records"}
    | {"num", "number", "of", "final", "person", "design", "earned", "instance"}
)
_ID_WORDS = frozenset({"id", "ids", "uid", "uuid", "guid", "identifier"})
_NUMBERING_WORDS = frozenset({"no", "nr", "num", "number", "key", "code", "idx", "rownames"})
_SCORE_WORDS = SCORE_NAMES | {"risk", "rank", "rating", "points", "fico"}
_WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[^\W\dA-Z_]+")


def _words(name: str) -> list[str]:
    """The words of "CustomerID" or "customer_id"."""
    return [word.casefold() for word in _WORD.findall(name)]


def says_prediction(name: str) -> bool:
    return name_key(name) in SCORE_NAMES or not PREDICTION_NAMES.isdisjoint(_words(name))


def mentions_score(name: str) -> bool:
    return not _SCORE_WORDS.isdisjoint(_words(name))


def says_id(name: str) -> bool:
    return not _ID_WORDS.isdisjoint(_words(name)) and not mentions_score(name)


def says_numbering(name: str) -> bool:
    """Whether whole numbers under this name, such as "Policy No" or "Claim #", are ids."""
    return name.endswith("#") or not _NUMBERING_WORDS.isdisjoint(_words(name)[-1:])


def mentions_weight(name: str) -> bool:
    words = _words(name)
    is_number_of = len(words) > 1 and words[0] in ("num", "number")
    return (
        is_number_of or name_key(name).endswith(("weight", "wgt")) or bool(_WEIGHT_WORDS & {*words})
    )


def says_weight(name: str) -> bool:
    return mentions_weight(name) and set(_words(name)) <= _WEIGHT_WORDS | _WEIGHT_QUALIFIERS
