"""The keys of the clinical families, recomputed from the printed givens by Bayes' rule."""

from functools import partial
from itertools import product
from math import prod

import pytest
from bank_support import assert_variants_follow, families_of


def bayes(prior, if_positive, if_negative):
    return prior * if_positive / (prior * if_positive + (1 - prior) * if_negative)


def from_rates(prevalence, tpr, tnr):
    return {
        "lr_pos": tpr / (1 - tnr),
        "lr_neg": (1 - tpr) / tnr,
        "precision": bayes(prevalence, tpr, 1 - tnr),
        "risk_if_negative": bayes(prevalence, 1 - tpr, tnr),
    }


def from_ratio(prevalence, lr):
    risk = bayes(prevalence, lr, 1)
    return {"risk": risk, "odds_after": risk / (1 - risk)}


def from_levels(prevalence, results, band_positives, band_negatives, result):
    row = results.index(result)
    shares = [counts[row] / sum(counts) for counts in (band_positives, band_negatives)]
    return {"lr": shares[0] / shares[1], "risk": bayes(prevalence, *shares)}


def chance_of_a_flag(rule, *rates):
    """The sum over every pair of results that the rule flags."""
    return sum(
        prod(rate if hit else 1 - rate for rate, hit in zip(rates, results, strict=True))
        for results in product((True, False), repeat=len(rates))
        if rule(results)
    )


def from_two_tests(rule, prevalence, tpr_1, tnr_1, tpr_2, tnr_2):
    tpr = chance_of_a_flag(rule, tpr_1, tpr_2)
    fpr = chance_of_a_flag(rule, 1 - tnr_1, 1 - tnr_2)
    return {
        "tpr": tpr,
        "tnr": 1 - fpr,
        "precision": bayes(prevalence, tpr, fpr),
        "precision_1": bayes(prevalence, tpr_1, 1 - tnr_1),
    }


CHECKS = {
    "likelihood-ratios": {"rates": from_rates, "ratio": from_ratio, "levels": from_levels},
    "two-tests": {
        "both": partial(from_two_tests, all),
        "either": partial(from_two_tests, any),
        "retest": partial(from_two_tests, all),
    },
}


@pytest.mark.parametrize("family", CHECKS)
def test_every_key_follows_from_the_givens(family):
    assert_variants_follow(family, CHECKS[family])


def test_every_family_of_the_topic_has_a_check():
    assert families_of("clinical") == CHECKS.keys()
