"""What students type, and the verdict that each answer has to get.

The one table here tests both Python's marker and the web page. Each verdict is worked out from the
marking rules and the numbers in the comments, and none is copied from a marker's output.
"""

from functools import cache
from typing import NamedTuple

from small_families import small_family

from drill.formula.random_stream import Stream
from drill.problems.generate.draw import Request, draw
from drill.problems.generate.family_file import load_family

RATES = """
[steps]
hits = "prevalence * tpr"
false_alarms = "(1 - prevalence) * fpr"
flag_rate = "hits + false_alarms"
precision = "hits / flag_rate"
roc_point = "point(fpr, tpr)"
f1 = "2 * precision * tpr / (precision + tpr)"

[parts.roc_point]
ask = "Give the ROC point."
mistakes.axes-swapped = { roc_point = "point(tpr, fpr)" }

[parts.flag_rate]
ask = "Calculate the share of cases flagged."

[parts.precision]
ask = "Calculate the precision."
hint = ["Flags come from both classes.", "Weight each rate by its class."]
mistakes.base-rate-neglect = { precision = "tpr / (tpr + fpr)" }
mistakes.fpr-over-all-cases = { false_alarms = "fpr" }
mistakes.recall-as-precision = { precision = "tpr" }
mistakes.small-fpr-means-precise = { precision = "1 - fpr" }

[parts.f1]
ask = "Calculate F1."
"""

ONE_VALUE = """
[steps]
x = "FORMULA"

[names]
x = { style = "STYLE" }

[parts.x]
ask = "Calculate it."
"""

MATRIX = """
[steps]
tp = "a"
fp = "a - 2"
fn = "a - 1"
tn = "a + 2"
cells = "[tp, fp, fn, tn]"

[names]
cells = { style = "count" }

[parts.cells]
ask = "Give the four counts."
"""

CHOICE = """
[steps]
thresholds = "[0.2, 0.4, 0.6]"
threshold = "a / 10"

[parts.threshold]
ask = "Which threshold?"
options = "thresholds"
mistakes.costs-swapped = { threshold = "1 - a / 10" }
"""

WRITTEN = """
[parts.advice]
ask = "Advise the manager."
model = "Accuracy hides the rare class."
rubric = ["Names the rare class.", "Offers another measure."]
"""


@cache
def pinned(settings, **pins):
    """The problem that a family with these settings makes of these givens."""
    with small_family(settings, **pins) as path:
        return draw(Request(load_family(path), pins=pins), Stream("typed"))


def rates(prevalence="0.04", tpr="0.75", fpr="0.10"):
    return pinned(RATES, prevalence=prevalence, tpr=tpr, fpr=fpr)


def one_value(style, a, b, formula="a / b"):
    return pinned(ONE_VALUE.replace("STYLE", style).replace("FORMULA", formula), a=a, b=b)


# Each key's problem, and the part that is answered.
KEYS = {
    "5/21": (rates, "precision"),  # 0.238095...
    "20/69": (lambda: rates("0.02", "0.8", "0.04"), "precision"),  # 0.016 / 0.0552 = 0.289855...
    # 0.01155 / 0.0608 = 0.189967...; with four-decimal steps, 0.0116 / 0.0609 = 0.190476...
    "231/1216": (lambda: rates("0.015", "0.77", "0.05"), "precision"),
    # 0.05 / 0.5 = 0.1, where three mistakes all give 0.5.
    "twins": (lambda: rates("0.1", "0.5", "0.5"), "precision"),
    # 0.2 * 0.7 / (0.14 + 0.8 * 0.09) = 0.6603..., which to one decimal is the recall.
    "35/53": (lambda: rates("0.2", "0.7", "0.09"), "precision"),
    "point": (rates, "roc_point"),  # (0.1, 0.75)
    "1": (lambda: one_value("rate", 7, 7), "x"),
    "0": (lambda: one_value("rate", 0, 7), "x"),
    "3/4": (lambda: one_value("rate", 3, 4), "x"),
    "14/64": (lambda: one_value("rate", 14, 64), "x"),  # 0.21875
    "5/16": (lambda: one_value("rate", 5, 16), "x"),  # 0.3125
    "3/13": (lambda: one_value("rate", 9, 39), "x"),
    "3/160": (lambda: one_value("rate", 3, 160), "x"),  # 0.01875
    "0.9297": (lambda: one_value("rate", 119, 128), "x"),
    "0.9962": (lambda: one_value("rate", 259, 260), "x"),
    "0.03992": (lambda: one_value("rate", 499, 12500), "x"),
    "8.7024": (lambda: one_value("number", 731, 84), "x"),
    "$0.375": (lambda: one_value("money", 3, 8), "x"),
    "undefined": (lambda: one_value("rate", 0, 0), "x"),
    "lift": (lambda: one_value("number", 125, 21), "x"),  # 5.952380...
    "small lift": (lambda: one_value("number", 5, 21), "x"),
    "-5/32": (lambda: one_value("number", -5, 32), "x"),  # -0.15625
    "root": (lambda: one_value("number", 1, 2, "sqrt(a / b)"), "x"),  # 0.707106...
    "18905": (lambda: one_value("count", 37810, 2), "x"),
    "$1250": (lambda: one_value("money", 2500, 2), "x"),
    "-$300": (lambda: one_value("money", -600, 2), "x"),
    "$12.50": (lambda: one_value("money", 25, 2), "x"),
    "table": (lambda: one_value("count", 1200, 30, "[a, b, a - b]"), "x"),
    "5/3": (lambda: one_value("number", 5, 3), "x"),
    "64/11": (lambda: one_value("number", 64, 11), "x"),  # 5.818181...
    "0.2751": (lambda: one_value("rate", 2751, 10000), "x"),
    "36": (lambda: one_value("count", 72, 2), "x"),
    "$1630": (lambda: one_value("money", 3260, 2), "x"),
    "$1630.50": (lambda: one_value("money", 3261, 2), "x"),
    "matrix": (lambda: pinned(MATRIX, a=3), "cells"),  # TP 3, FP 1, FN 2, TN 5
    "B": (lambda: pinned(CHOICE, a=4), "threshold"),  # A 0.20, B 0.40, C 0.60
}


def problem_for(key):
    make, part_id = KEYS[key]
    return make(), part_id


class Row(NamedTuple):
    key: str
    typed: str
    status: str  # "unread" is a retry that uses no attempt, even in an exam
    says: str  # some words of the feedback
    mistakes: tuple[str, ...]
    on_page: bool  # False for what only Python reads, which the page has to leave unread


def rows(key, status, *typed, says="", mistakes=(), on_page=True):
    return [Row(key, text, status, says, mistakes, on_page) for text in typed]


def python_only(key, status, *typed, **more):
    return rows(key, status, *typed, on_page=False, **more)


def named(key, mistake, *typed):
    return rows(key, "wrong", *typed, mistakes=(mistake,))


TABLE = [
    # Decimals, percentages and fractions
    *rows("5/21", "right", "0.2381", ".2381", "0.238", "0.238095", "2.381e-1", "2.381E-1"),
    *rows("5/21", "right", "23.8%", "23.81 %", "0,2381", "23,8%", "23,810%", "+0.2381", "00.2381"),
    *rows("5/21", "right", "5/21", "30/126", "=30/126", "5 / 21", "0.03/0.126", "5÷21", "-5/-21"),
    *rows("5/21", "right", "3,000/12,600", "0,03/0,126", "0.23809523809523808", "  0.2381\t"),
    *rows("5/21", "right", "precision = 0.2381", "≈0.238", "~ 0.238", "0.2381.", "PPV: 23.81%"),
    *rows("5/21", "right", "０．２３８１", "23.81\u00a0%", "23.81％"),
    *rows("1", "right", "1", "1.0000", "100%", "1.", "7/7"),
    *rows("0", "right", "0", "0.0000", "0%", "0/7", "-0"),
    *rows("3/4", "right", "0.75", "75%", "0.7500", "0,750"),
    *python_only("3/4", "right", "¾"),
    # Arithmetic
    *python_only("5/21", "right", ".04*.75/(.04*.75+.96*.1)", "0.04(0.75)/0.126", ".04×.75÷.126"),
    *python_only("5/21", "right", "4% * 75% / 12.6%", "1 - 16/21"),
    *python_only("5/21", "right", "2.381×10⁻¹"),
    *python_only("root", "right", "sqrt(0.5)", "1/√2"),
    # Rounding: an exact half goes up, and the value cut off at four decimals is right too
    *rows("14/64", "right", "0.2187", "0.2188", "0.21875", "0.219"),
    *rows("5/16", "right", "0.313", "31.3%"),
    *rows("3/160", "right", "0.0188", "0.0187", "1.88%"),
    *rows("-5/32", "right", "-0.1563", "−0.1563", "- 0.156", "-0.1562", "-5/32", "-15.6%"),
    *rows("-5/32", "wrong", "0.1563"),
    *rows("root", "right", "0.7071", "0.707", "0.70710678"),
    *rows("lift", "right", "5.9524", "5.95", "125/21", "5,9524"),
    *rows("231/1216", "right", "0.1900", "0.1905"),
    *rows("231/1216", "wrong", "0.1903"),
    # Closing zeros carry no information
    *rows("0.9297", "right", "0.93", "0.930", "0.9300", "93%", "93.00%", "9.3e-1", "93/100"),
    *rows("0.9297", "retry", "93", "93.0", says="percentage"),
    *rows("8.7024", "right", "8.7", "8.70", "8.7000"),
    *rows("0.03992", "right", "0.04", "0.0400"),
    *rows("$0.375", "right", "0.38", "$0.38", "0.380", "0.375", "3/8"),
    *rows("$0.375", "wrong", "0.37", "0.4"),
    # On the edge of 0.0001, and just past it
    *rows("3/4", "right", "0.7501", "0.7499", "7501/10000"),
    *rows("3/4", "wrong", "0.75010000000000000001", "0.74989999999999999999", "0.7502"),
    *rows("5/21", "right", "0.2380", "0.23819"),
    *rows("5/21", "wrong", "0.2382", "0.2379", "0.239"),
    # Nearly right
    *rows("5/21", "retry", "0.24", "0.2", "24%", "0.2400", "6/25", says="more digits"),
    *rows("3/160", "retry", "0.019", "0.02", says="more digits"),
    *rows("lift", "retry", "6", "6.0", says="more digits"),
    *rows("35/53", "right", "0.66"),
    *rows("0.9962", "retry", "1", "1.00", "100%", says="more digits"),
    *rows("5/21", "retry", "23.81", "23.8", says="percentage"),
    *rows("3/4", "retry", "75", says="percentage"),
    *rows("small lift", "wrong", "23.81"),
    *rows("lift", "wrong", "595.24"),
    *rows("20/69", "retry", "0.2909", says="rounded too early"),
    *python_only("3/13", "retry", "9/9+30", says="between 0 and 1"),
    *rows("5/21", "retry", "31", "1.0001", "-0.2381", "21/5", "238%", says="between 0 and 1"),
    *rows("18905", "retry", "-18905", "18905.5", says="whole number"),
    # Wrong
    *named("5/21", "base-rate-neglect", "0.8824", "15/17", "88.2%"),
    *named("5/21", "fpr-over-all-cases", "0.2308", "3/13", "0.231"),
    *named("5/21", "recall-as-precision", "0.75", "3/4"),
    *named("5/21", "small-fpr-means-precise", "0.9", "90%"),
    *named("35/53", "recall-as-precision", "0.7", "0.7000"),
    *rows("twins", "wrong", "0.5", mistakes=(
        "base-rate-neglect", "recall-as-precision", "small-fpr-means-precise",
    )),
    *rows("5/21", "wrong", "0.5", "0", "1", "0.88", "undefined", "0/0", says="not the answer"),
    # Points and tables
    *rows("point", "right", "(0.1, 0.75)", "0.1 0.75", ".1,.75", "(10%, 75%)", "(0,1; 0,75)"),
    *rows("point", "right", "(1/10, 3/4)", "[0.1, 0.75]", "0,1 0,75", "(10 %, 75 %)", "0.1,0.75"),
    *named("point", "axes-swapped", "(0.75, 0.1)"),
    *rows("point", "wrong", "(0.1, 0.5)"),
    *rows("point", "retry", "(10, 75)", says="percentage"),
    *rows("point", "retry", "(0.3, 7)", says="between 0 and 1"),
    *rows("point", "unread", "0,1,0,75", "0.1", "(0.1, 0.75, 1)", "(0.1, abc)", ""),
    *rows("table", "right", "1200, 30, 1170", "1200 30 1170", "1,200; 30; 1,170", "1200,30,1170"),
    *rows("table", "right", "1,200, 30, 1,170"),
    *rows("table", "wrong", "30, 1200, 1170", "1200, 30, 1171"),
    *rows("table", "unread", "1200, 30", "1200, 30, 1170, 4"),
    # Counts and money are exact
    *rows("18905", "right", "18905", "18,905", "18 905", "18\u202f905", "18905.0", "37810/2"),
    *rows("18905", "wrong", "18904", "18900", "1.89e4"),
    *rows("$1250", "right", "$1,250", "1250", "$ 1,250.00", "£1250", "1 250"),
    *rows("$1250", "wrong", "$1,250.01", "-$1,250", "1250.00001"),
    *rows("-$300", "right", "-$300", "$-300", "−300", "- $300"),
    *rows("-$300", "wrong", "$300"),
    *rows("-$300", "unread", "($300)", says="minus sign"),
    *rows("$12.50", "right", "$12.50", "12.5", "12,50"),
    *rows("$12.50", "wrong", "$13"),
    # One answer given several times: the most exact counts, and the others have to agree
    *rows("5/21", "right", "5/21 = 0.2381", "5/21 ≈ 0.24", "0.24 = 5/21", "30/126 = 5/21 = 24%"),
    *rows("5/21", "right", "5/21 = 0.23", "ppv = 5/21 =~ 0.2", "about 0.238", "(5/21)"),
    *rows("5/21", "right", "precision = TP/(TP+FP) = 30/126 = 0.24"),
    *rows("0.2751", "right", "0.2751 = 28%"),
    *rows("5/21", "retry", "0.24 = 24%", "0.2 = 24%", says="more digits"),
    *named("5/21", "fpr-over-all-cases", "3/13 = 0.23"),
    *rows("5/21", "unread", "3/13 = 0.2381", "5/21 = 0.3", "5/21 = 23.81", says="not equal"),
    *rows("5/21", "unread", "5/21 = 0", "0.2381 = undefined", "0.2~0.3", says="not equal"),
    *rows("undefined", "right", "0/0 = undefined", "precision = 0/0"),
    *rows("36", "right", "35.994 ≈ 36"),
    *rows("$12.50", "right", "12.5004 = $12.50 ≈ $13"),
    *python_only("5/21", "right", "0.24 (5/21)", "23.81% (5/21)", "5/21 (24 %)", "1 - 16/21 = .24"),
    *python_only("5/21", "right", "5/21 × 100 = 23.81%"),
    *python_only("root", "right", "sqrt(0.5) = 1/√2 = 0.71"),
    *python_only("point", "right", "(1/10 = 0.1, 3/4 = 0.8)", "(1/10, 3/4) = (0.1, 0.8)"),
    *rows("5/21", "unread", "0.24(5/21)", "0.5 (0.5)", "0.2381 (0.75)", "5/21 =", "(2) 0.2381"),
    # Labels
    *rows("5/21", "right", "F1 = 0.2381", "P(D|+) = 0.2381", "LR+: 0.2381", "F0.5: 5/21"),
    *rows("5/21", "unread", "ppv = 0.2381, recall = 0.75", "0.2381 and recall = 0.75"),
    *rows("5/21", "unread", "F1 0.2381", "0.2381 recall: 0.75"),
    *python_only("matrix", "right", "TP=3 FP=1 FN=2 TN=5", "tn: 5, fn: 2, fp: 1, tp: 3"),
    *python_only("matrix", "right", "TP 3; FN 2; FP 1; TN 5", "TP, FN, FP, TN = 3, 2, 1, 5"),
    *python_only("matrix", "right", "TN FP FN TP: 5 1 2 3", "counts: 3 1 2 5"),
    *python_only("matrix", "wrong", "TP=3 FN=1 FP=2 TN=5"),
    *rows("matrix", "unread", "TP=3 TP=1 FN=2 TN=5", "TP=3 FP=1 FN=2", "TP=3 1 2 5"),
    *rows("matrix", "unread", "a=3 b=1 c=2 d=5", "3 TP 1 FP 2 FN 5 TN", "3 1 FN=2 TN=5"),
    *python_only("point", "right", "FPR=0.1, TPR=0.75", "TPR=0.75, FPR=0.1", "(y=.75, x=.1)"),
    *python_only("point", "right", "recall = 75%; FPR = 10%", "(TPR, FPR) = (0.75, 0.1)"),
    *python_only("point", "right", "ROC point = (0.1, 0.75)", "ROC point (FPR, TPR): 0.1 0.75"),
    *python_only("point", "wrong", "TPR=0.1, FPR=0.75", mistakes=("axes-swapped",)),
    *rows("point", "unread", "precision=0.1, recall=0.75", "TPR = 0.75, 0.1", "npv ppv: 0.1 0.75"),
    *python_only("point", "right", "TPR vs FPR: 0.75, 0.1"),
    *rows("point", "unread", "true positive rate, then false positive rate: 0.75 0.1"),
    *rows("matrix", "unread", "TP - 3, FP - 1, FN - 2, TN - 5"),
    # Other notations
    *rows("5/21", "right", "2,381E-01", "0·2381", "23.8 percent", "5 out of 21", "5 in 21"),
    *rows("5/21", "right", r"\frac{5}{21}", r"$\frac{5}{21}$", r"\(\dfrac{5}{21}\)", r"23.8\%"),
    *rows("5/21", "right", "5/21.", r"\frac{5}{21} \approx 0.24"),
    *python_only("5/21", "right", "0.04·0.75/0.126", "2,381×10^-1", r"\frac{.04 \cdot .75}{.126}"),
    *python_only("root", "right", r"\frac{1}{\sqrt{2}}"),
    *rows("3/4", "right", ".75."),
    *rows("5/3", "right", "1 2/3", r"1\frac{2}{3}"),
    *python_only("5/3", "right", "1⅔", "1/⅗"),
    *rows("5/3", "wrong", "-1 2/3"),
    *rows("64/11", "right", "5.8182:1", "5.8182 to 1", "5.82x", "LR+ = 5.8182 : 1"),
    *rows("$1630", "right", "1'630", "1630 €", "1.630,00"),
    *rows("$1630.50", "right", "1.630,50", "1 630,50 €", "1’630.50"),
    *rows("$12.50", "right", "12.500"),
    *rows("36", "right", "36.000"),
    *rows("$1630", "unread", "1.630", "$1.630", "-1.640", says="ambiguous"),
    *rows("18905", "unread", "18.905", says="ambiguous"),
    *rows("$1630", "unread", "1.430+200", "1.63k", "16€30", "0,5*3,260", "$(1,630)"),
    *rows("36", "unread", "36 out of 42"),
    *rows("64/11", "unread", "1:5", "64:11", "5·8182", "5,818:1", "5(9/11)", "5 (9/11)", "5.8(18)"),
    *rows("5/21", "unread", "5:1", "1e", "e", "12k", "0.24 +- 0.01", "0.24 ± 0.01", "500/21%"),
    *rows("5/21", "unread", "0.03/0.14(0.9)", "1 200/300", "1,000 2/3", "1 4/3"),
    *rows("5/21", "unread", "23%81", "0.(238095)"),
    *rows("matrix", "unread", "3,100 2 5", "1,044,156,5"),
    # Options are buttons on the page, where nothing is typed
    *python_only("B", "right", "b", "B", "(b)", "B.", "b)", "option B", "(B) 0.40", "0.4", "0.40"),
    *python_only("B", "wrong", "a"),
    *python_only("B", "wrong", "C", "0.6", mistakes=("costs-swapped",)),
    *python_only("B", "unread", "d", "ab", "0.5", ""),
    # Undefined
    *rows("undefined", "right", "undefined", "Undefined.", "0/0", "0 / 0", "N/A", "not defined"),
    *rows("undefined", "wrong", "0", "1"),
    # Unreadable or ambiguous
    *rows("5/21", "unread", "", "   ", "1/0", "abc", "9^9^9", ".", "%", "-", "5/", "/21", "="),
    *rows("5/21", "unread", "0.2.381", "0.23 81", "2 3.81%", "23%81", "1e999", "5:21", "inf"),
    *rows("5/21", "unread", "0.2381%%", "<b>1</b>", "9" * 200, "9" * 400, "0.2381 or 0.2308"),
    *rows("5/21", "unread", "5 : 21", "①", "0.238₁"),
    *rows("5/21", "unread", "precision >= 0.2381", "!= 0.2381", "<0.2381"),
    *rows("lift", "unread", "5,952", says="ambiguous"),
]  # fmt: skip


def name_of(row):
    return f"{row.key}: {row.typed[:30]!a}"
