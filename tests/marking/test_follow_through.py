"""Follow-through pays for each route that a solution teaches, and for no constant.

Every expected value is worked by hand from the pinned givens and the wrong answers beside it.
"""

from functools import cache

import pytest
from support import family_file
from typed_answers import pinned

import drill
from drill.errors import DrillError
from drill.formula.random_stream import Stream
from drill.marking.mark import mark
from drill.problems.family.read_family import built_in
from drill.problems.generate.draw import Request, draw

BANDS = "thresholds=0.8,0.6,0.4,0.2,0 band_positives=8,6,3,2,1 band_negatives=4,16,40,140,300"
SCORES = "scores=0.9,0.8,0.7,0.6,0.5,0.4,0.3,0.2 labels=1,0,1,1,0,0,0,0"
CELLS = "tp=60 fp=40 fn=20 tn=380"

# Each family with routes, as its variant and its givens.
GIVENS = {
    "accuracy-from-rates": ("backward", "tpr=0.8 tnr=0.9 flag_rate=0.17"),
    "accuracy-vs-majority": ("compare", CELLS),
    "auc-pair-counting": ("scores", SCORES),
    "auc-trapezoid": ("plot", "fprs=0.2,0.5 tprs=0.6,0.9"),
    "average-precision": ("ranked", SCORES),
    "bands-to-curves": ("areas", BANDS),
    "bayes-cost-cutoff": ("costs", "fp_cost=20 fn_cost=80 score=0.25"),
    "complete-the-table": ("precision", "n=1000 positives=100 tpr=0.8 precision=0.4"),
    "confusion-rates": ("named", CELLS),
    "constrained-cutoff": (
        "budget",
        "thresholds=0.8,0.6,0.4,0.3,0.2,0 band_positives=20,15,10,8,5,2 "
        "band_negatives=10,25,60,100,200,500 budget=100",
    ),
    "cost-at-cutoffs": (
        "counts",
        "thresholds=0.7,0.5,0.3,0.1 threshold=0.5 fp_cost=10 fn_cost=50 positives=100 "
        "negatives=1000 fns=60,40,20,10 fps=10,40,100,400",
    ),
    "counts-to-roc-pr": ("counts", "positives=40 negatives=460 tp=30 fp=46"),
    "gini-and-auc": ("from_auc", "prevalence=0.1 auc=0.8"),
    "lift-and-gain": (
        "chart",
        "depths=0.1,0.2,0.4,0.6 gains=0.3,0.5,0.7,0.9 depth=0.2 prevalence=0.05",
    ),
    "likelihood-ratios": ("rates", "prevalence=0.2 tpr=0.9 tnr=0.8"),
    "logistic-to-class": (
        "equation",
        "intercept=-3 slope_1=0.5 slope_2=0.4 x_1=4 x_2=2 threshold=0.3",
    ),
    "multiclass-one-vs-rest": (
        "table",
        "as_low=90,10,2 as_medium=8,35,6 as_high=2,5,12 target=High",
    ),
    "npv-from-rates": ("specificity", "prevalence=0.2 tpr=0.7 tnr=0.9"),
    "pr-interpolation": ("recall", "positives=100 tp_h=20 fp_h=10 tp_l=70 fp_l=210 tpr=0.4"),
    "precision-from-rates": ("specificity", "prevalence=0.2 tpr=0.7 tnr=0.9"),
    "profit-at-cutoffs": (
        "gross",
        "thresholds=0.7,0.5,0.3,0.1,0 threshold=0.3 contact_cost=10 gain=100 "
        "band_sizes=100,200,200,400,500 band_positives=30,30,16,20,10",
    ),
    "rates-to-counts": ("counts", "n=2000 positives=100 tpr=0.8 fpr=0.1"),
    "read-pr-plot": (
        "counts",
        "tprs=0.2,0.5,0.8 precisions=0.8,0.6,0.4 prevalence=0.2 positives=120 marked=Q",
    ),
    "read-roc-plot": (
        "usual",
        "fprs=0.1,0.3,0.6 tprs=0.4,0.8,0.9 points=P,Q,R marked=Q positives=50 negatives=500",
    ),
    "resampled-precision": (
        "table",
        "prevalence=0.1 sample_tp=80 sample_fn=20 sample_fp=10 sample_tn=90",
    ),
    "roc-hull-mix": ("rates", "fprs=0.1,0.25,0.4,0.7 tprs=0.5,0.6,0.8,0.95 fpr=0.3"),
    "scores-to-confusion": ("matrix", f"{SCORES} threshold=0.65"),
    "scores-to-roc": ("every_threshold", "scores=0.9,0.7,0.7,0.4,0.2 labels=1,1,0,0,0"),
    "single-point-auc": ("rates", "tpr=0.7 tnr=0.9"),
    "two-tests": ("both", "prevalence=0.1 tpr_1=0.9 tnr_1=0.8 tpr_2=0.8 tnr_2=0.9"),
    "youden-cutoff": (
        "table",
        "thresholds=0.7,0.6,0.4,0.3,0.1 threshold=0.3 tprs=0.4,0.6,0.75,0.85,0.95 "
        "tnrs=0.95,0.9,0.8,0.6,0.45",
    ),
}

# The answers of an honest student, whose last one follows. A choice is named by its words.
ROUTES = [
    ("accuracy-from-rates", {"prevalence": "0.3", "accuracy": "0.87"}),  # 0.24 + 0.63
    # The rule's accuracy is 420/500 = 0.84.
    ("accuracy-vs-majority", {"accuracy": "0.82", "verdict": "but it has the higher|but it finds"}),
    # There are 15 pairs, 13 of them concordant.
    ("auc-pair-counting", {"pairs": "16", "auc": "13/16"}),
    ("auc-pair-counting", {"discordant": "4", "auc": "11/15"}),
    ("auc-pair-counting", {"pairs": "20", "concordant": "10", "auc": "0.5"}),
    ("auc-trapezoid", {"areas": "0.07; 0.225; 0.475", "auc": "0.77"}),
    ("average-precision", {"hit_precisions": "1; 0.6; 0.5", "average_precision": "0.7"}),
    # The precisions are 8/12, 14/34, 17/77, 19/219 and 20/520.
    ("bands-to-curves", {"precisions": "0.6; 0.4; 0.2; 0.1; 0.05", "prevalence": "0.05"}),
    (
        "bands-to-curves",  # 0.5 of the 20 positives is a TP of 10
        {"tprs": "0.5; 0.7; 0.85; 0.95; 1", "precisions": "10/14; 14/34; 17/77; 19/219; 20/520"},
    ),
    (
        "bands-to-curves",  # 0.5 * 0.6 + 0.2 * 0.4 + 0.1 * 0.2 + 0.1 * 0.1 + 0.1 * 0.05
        {
            "tprs": "0.5; 0.7; 0.8; 0.9; 1",
            "precisions": "0.6; 0.4; 0.2; 0.1; 0.05",
            "average_precision": "0.415",
        },
    ),
    # The threshold is 0.2. Flagging costs $15, and not flagging $20.
    ("bayes-cost-cutoff", {"threshold": "0.35", "decision": "Not flagging"}),
    ("bayes-cost-cutoff", {"flag_cost": "25", "decision": "Not flagging"}),
    ("bayes-cost-cutoff", {"pass_cost": "12", "decision": "Not flagging"}),
    ("complete-the-table", {"fn": "30", "fp": "105"}),  # 70 / 0.4 - 70
    ("complete-the-table", {"tp": "73", "fp": "110"}),  # 109.5, as a whole number
    ("complete-the-table", {"fp": "99", "tn": "801", "tnr": "0.89"}),
    ("confusion-rates", {"tnr": "0.83", "fpr": "0.17"}),
    ("confusion-rates", {"accuracy": "0.79", "error": "0.21"}),
    ("constrained-cutoff", {"best_threshold": "0.30", "precision": "53/248"}),
    # The costs are $3,100, $2,400, $2,000 and $4,500.
    ("cost-at-cutoffs", {"cost": "1900", "best_threshold": "0.50"}),
    ("cost-at-cutoffs", {"costs": "3100; 2400; 2000; 1500", "best_threshold": "0.10"}),
    ("counts-to-roc-pr", {"tpr": "0.7", "fpr": "0.2", "roc_point": "(0.2, 0.7)"}),
    ("counts-to-roc-pr", {"roc_point": "(0.1, 0.7)", "pr_point": "(0.7, 30/76)"}),
    ("gini-and-auc", {"gini": "0.5", "gains_area": "0.725"}),  # 0.5 + 0.5 * 0.45
    ("lift-and-gain", {"lift": "3.5", "precision": "0.175"}),
    ("likelihood-ratios", {"lr_pos": "6", "precision": "0.6"}),  # odds of 6/4
    ("likelihood-ratios", {"lr_neg": "0.2", "risk_if_negative": "1/21"}),  # odds of 1/20
    ("logistic-to-class", {"probability": "0.22", "decision": "Negative"}),  # it is 0.4502
    ("multiclass-one-vs-rest", {"tpr": "0.65", "macro_recall": "0.75"}),  # with 0.9 and 0.7
    ("npv-from-rates", {"npv": "0.87", "risk": "0.13"}),
    ("pr-interpolation", {"weight": "0.3", "precision": "4/11"}),  # FP is 10 + 0.3 * 200
    ("precision-from-rates", {"roc_point": "(0.15, 0.7)", "precision": "14/26"}),
    # The profits are $2,000, $3,000, $2,600, $600 and -$3,400.
    ("profit-at-cutoffs", {"profit": "3600", "best_threshold": "0.30"}),
    # The bands' rates are 0.3, 0.15, 0.08, 0.05 and 0.02.
    ("profit-at-cutoffs", {"break_even": "0.2", "best_threshold": "0.70"}),
    ("rates-to-counts", {"fn": "25", "tn": "1700", "precision": "75/275"}),
    ("rates-to-counts", {"pr_point": "(0.8, 0.37)", "precision": "0.37"}),
    ("read-pr-plot", {"prevalence": "0.4", "lift": "1.5"}),
    ("read-pr-plot", {"flagged": "110", "fp": "50"}),
    ("read-roc-plot", {"tnr": "0.6", "fp": "200"}),
    ("read-roc-plot", {"fn": "15", "precision": "35/185"}),
    ("resampled-precision", {"tpr": "0.6", "precision": "0.4"}),  # 0.06 / (0.06 + 0.09)
    ("resampled-precision", {"tpr": "0.6", "accuracy": "0.87"}),  # 0.06 + 0.81
    ("roc-hull-mix", {"weight": "0.4", "tpr": "0.62"}),  # 0.5 + 0.4 * 0.3
    ("roc-hull-mix", {"under": "Model 3", "weight": "1/9"}),  # 0.05 of the way from 0.25 to 0.7
    ("scores-to-confusion", {"cells": "3, 2, 0, 3", "precision": "0.6"}),
    ("scores-to-confusion", {"cells": "2, 2, 1, 3", "precision": "0.5"}),
    ("scores-to-confusion", {"cells": "3, 1, 0, 4", "tpr": "1"}),
    # The TPRs are 0.5, 1, 1 and 1, so only the second segment loses area: 0.4 * 0.25.
    ("scores-to-roc", {"fprs": "0; 0.4; 0.7; 1", "auc": "0.9"}),
    ("single-point-auc", {"roc_point": "(0.2, 0.7)", "auc": "0.75"}),
    ("single-point-auc", {"roc_point": "(0.2, 0.6)", "inverted_point": "(0.8, 0.4)"}),
    ("two-tests", {"tnr": "0.95", "precision": "72/117"}),  # 0.072 / (0.072 + 0.045)
    ("two-tests", {"tpr": "0.6", "tnr": "0.95", "precision": "60/105"}),
    ("youden-cutoff", {"youden": "0.65", "best_threshold": "0.30"}),  # the best is 0.55
]


@cache
def problem_of(family, seed=0):
    variant, givens = GIVENS[family]
    pins = dict(given.split("=") for given in givens.split())
    return draw(Request(built_in(family), variant, pins=pins), Stream("follow", seed))


def offering(family, answers):
    """A problem that shows each option named in the answers, as it shows only some by chance."""

    def shows(part, typed):
        texts = [option.text[0] for option in part.options]
        return not texts or any(w in text for text in texts for w in typed.split("|"))

    problems = (problem_of(family, seed) for seed in range(20))
    return next(p for p in problems if all(shows(p.part(id), a) for id, a in answers.items()))


def sit(problem, **answers):
    """The verdict on the last of these answers, each marked in the light of those before it."""
    verdicts = {}
    for id, typed in answers.items():
        if options := problem.part(id).options:
            wordings = typed.split("|")
            (typed,) = (o.letter for o in options if any(w in o.text[0] for w in wordings))
        verdicts[id] = mark(problem, id, typed, verdicts, strict=True)
    return verdicts[id]


@pytest.mark.parametrize(("family", "answers"), ROUTES)
def test_a_route_that_the_solution_teaches_pays(family, answers):
    problem, last = offering(family, answers), list(answers)[-1]
    assert sit(problem, **answers).status == "follows"
    assert sit(problem, **{last: answers[last]}).status == "wrong"


def test_a_statement_follows_from_the_students_own_number():
    # The precision is 0.072 / 0.0904 = 0.7965. Only some problems offer this wrong statement.
    pins = {"prevalence": "0.08", "tpr": "0.9", "fpr": "0.02"}
    request = Request(built_in("roc-or-pr"), "statements", pins=pins)
    words = "Most of the flags are false alarms."
    problems = (draw(request, Stream("follow", seed)) for seed in range(200))
    problem = next(p for p in problems if (words,) in (o.text for o in p.parts[1].options))
    assert sit(problem, precision="0.31", statement=words).status == "follows"
    assert sit(problem, precision="0.61", statement=words).status == "wrong"


def test_each_wrong_answer_is_followed_by_itself_as_well_as_with_the_others():
    # The student slipped twice, and then went back to the table for the FPR, which is 0.1.
    problem = problem_of("counts-to-roc-pr")
    assert sit(problem, tpr="0.7", fpr="0.2", roc_point="(0.1, 0.7)").status == "follows"
    assert sit(problem, tpr="0.7", fpr="0.2", roc_point="(0.2, 0.75)").status == "follows"


def test_a_wrong_answer_is_followed_together_with_a_later_right_one():
    # A TP of 70 would lead to an FP of 105, but the student has the right 120.
    steps = '[steps]\ntp = "a * 100"\nfp = "tp * 1.5"\nshare = "tp / (tp + fp)"\n'
    parts = "".join(f'[parts.{id}]\nask = "Find it."\n' for id in ("tp", "fp", "share"))
    assert sit(pinned(steps + parts, a="0.8"), tp="70", fp="120", share="7/19").status == "follows"


@pytest.mark.parametrize(
    ("family", "answers"),
    [
        ("counts-to-roc-pr", {"tpr": "0.3", "fpr": "0.3", "roc_point": "(0.3, 0.3)"}),
        ("gini-and-auc", {"gini": "0", "gains_area": "0.5"}),
        ("lift-and-gain", {"lift": "0", "precision": "0"}),
        ("lift-and-gain", {"lift": "0.001", "precision": "0"}),  # 0.00005
        ("lift-and-gain", {"lift": "0.001", "precision": "0.0001"}),
        ("likelihood-ratios", {"lr_pos": "1000000", "precision": "1"}),
        ("logistic-to-class", {"probability": "0", "decision": "Negative"}),
        ("npv-from-rates", {"npv": "0", "risk": "1"}),
        ("npv-from-rates", {"npv": "1", "risk": "0"}),
        ("npv-from-rates", {"npv": "0.5", "risk": "0.5"}),
        ("npv-from-rates", {"npv": "0", "precision": "0.37", "risk": "1"}),
        ("npv-from-rates", {"npv": "undefined", "risk": "undefined"}),
        ("bayes-cost-cutoff", {"threshold": "0.3", "pass_cost": "0.3", "decision": "Not flagging"}),
        ("cost-at-cutoffs", {"cost": "100", "best_threshold": "0.50"}),
        ("scores-to-confusion", {"cells": "2, 2, 2, 2", "precision": "0.5"}),
        ("scores-to-confusion", {"cells": "0, 0, 0, 0", "precision": "undefined"}),
        ("auc-trapezoid", {"areas": "0; 0; 0", "auc": "0"}),
        ("average-precision", {"hit_precisions": "0.7; 0.7; 0.7", "average_precision": "0.7"}),
    ],
)
def test_an_answer_that_takes_no_working_earns_nothing(family, answers):
    assert not sit(problem_of(family), **answers).earns_credit


def test_a_choice_follows_from_a_chosen_number_unless_the_letter_is_the_same():
    statuses = set()
    for problem in drill.sheet("logistic-to-class", n=30, seed=1, choices=True).drawn:
        probability, decision = problem.parts[:2]
        threshold = problem.givens["threshold"]
        wrong = next(option for option in decision.options if not option.right)
        for option in probability.options:
            if not option.mistakes and bool(option.value >= threshold) == (wrong.letter == "A"):
                earlier = {"probability": mark(problem, "probability", option.letter)}
                verdict = mark(problem, "decision", wrong.letter, earlier)
                statuses.add((option.letter == wrong.letter, verdict.status))
    assert statuses == {(True, "wrong"), (False, "follows")}


def test_a_choice_that_repeats_a_mistake_already_shown_is_that_mistake():
    verdict = sit(problem_of("bayes-cost-cutoff"), threshold="0.8", decision="Not flagging")
    assert verdict.status == "wrong"
    assert "costs-swapped" in verdict.mistakes


def test_a_number_that_is_a_named_mistake_is_not_followed():
    # Leaving out the prevalence gives 0.9 / 1.2 and 0.3 / 1.2.
    verdict = sit(problem_of("npv-from-rates"), npv="0.75", risk="0.25")
    assert (verdict.status, verdict.mistakes) == ("wrong", ("base-rate-neglect",))


def test_a_cause_that_would_not_give_the_students_answer_is_no_route():
    # 1,190 negatives less the right FP of 190 would be 1,000, but they would make the FP 119.
    assert sit(problem_of("rates-to-counts"), tn="1000", precision="80/199").status == "wrong"


TWO_PARTS = '[parts.x]\nask = "Find x."\n[parts.y]\nask = "Find y."\n'


def test_two_values_that_add_up_to_1_by_chance_are_no_route():
    problem = pinned(f'[steps]\nx = "a / 10"\ny = "b / 10"\n{TWO_PARTS}', a=3, b=7)
    assert sit(problem, x="0.4", y="0.6").status == "wrong"


def test_a_declared_route_that_misses_the_key_pays_nothing():
    steps = f'[steps]\nx = "a / 10"\ny = "a / 5"\n{TWO_PARTS}'
    assert sit(pinned(steps + 'follows.x = { y = "2 * x" }\n', a=3), x="0.4", y="0.8").earns_credit
    wrong = pinned(steps + 'follows.x = { y = "3 * x" }\n', a=3)
    assert not sit(wrong, x="0.4", y="1.2").earns_credit


@pytest.mark.parametrize(
    ("route", "message"),
    [
        ('follows.hit = { precision = "hits" }', '"hit" is not a draw or a step'),
        ('follows.hits = { precision = "hit" }', '"hit", which is not defined'),
        ("follows.hits = {}", "replaces nothing"),
        ('follows.hits = "hits"', "table"),
    ],
)
def test_a_faulty_route_is_refused_with_its_line(tmp_path, route, message):
    with pytest.raises(DrillError, match=f"line 17: .*{message}"):
        drill.sheet(family_file(tmp_path, ("hint = ", f"{route}\nhint = ")))
