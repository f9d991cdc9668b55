from fractions import Fraction

import pytest

from drill.errors import DrillError
from drill.scores import read_scores

GROUPED = "0.9,1,8 0.9,0,10 0.7,1,6 0.7,0,40 0.4,1,4 0.4,0,130"
# The truth, the score cut at 0.5, and the score, whose AUC is 7/9.
CUT = "1,1,0.9 0,1,0.8 1,1,0.7 1,0,0.4 0,0,0.3 0,0,0.1"
CLASSES = "{},1,1 {},0,1 {},1,0 {},0,0 {},0,0"


@pytest.fixture
def read(tmp_path):
    def read(header, rows, **options):
        path = tmp_path / "scores.csv"
        path.write_text("\n".join([header, *rows.split()]), encoding="utf-8")
        return read_scores(path, **options)

    return read


@pytest.mark.parametrize(
    "name", ["count", "Freq", "n", "sample_weight", "policies", "number", "Count of ID"]
)
def test_a_column_of_counts_is_asked_about_and_both_answers_work(read, name):
    header = f"score,label,{name}"
    with pytest.raises(DrillError, match=f'--weight "{name}".*--label "label" --score "score"'):
        read(header, GROUPED)
    weighted = read(header, GROUPED, weight=name).curves
    assert (weighted.n, weighted.auc) == (198, Fraction(64, 81))
    assert read(header, GROUPED, label="label", score="score").curves.n == 6


def test_grouped_rows_are_noticed_when_each_region_has_its_own(read):
    rows = " ".join(f"{region},{row}" for region in "NSE" for row in GROUPED.split())
    with pytest.raises(DrillError, match='--weight "people"'):
        read("region,score,label,people", rows)


def test_a_weight_that_a_comma_split_is_refused(read):
    with pytest.raises(DrillError, match=r'line 2: "1,200".*thousands comma'):
        read("label,score,count,", "1,0.9,1,200 0,0.7,3,", weight="count")


def test_grouped_rows_are_noticed_when_one_class_fills_the_top_of_the_file(read):
    rows = " ".join(f"{i / 400},{y},{1 + i % 7}" for y in (0, 1) for i in range(400))
    with pytest.raises(DrillError, match='--weight "k"'):
        read("score,label,k", rows)


@pytest.mark.parametrize(
    ("header", "rows", "question"),
    [
        ("default,class,prob", CUT, r'--label \("default" or "class"\)'),
        ("default,label,prob", CUT, r'cut at a threshold.*--label \("default" or "label"\)'),
        ("default,label,prob", "1,1,0.9 0,1,0.8 1,1,0.5 1,0,0.5 0,0,0.3 0,0,0.1", "cut at a"),
        ("churn,target,prob", CUT, "cut at a threshold"),
        ("class,prob", "1,0.9 1,0.6 0,0.4 0,0.3 0,0.1", "cut at a threshold"),
        ("default,Label,Score", "1,1,0.9 0,0,0.8 1,0,0.6 0,1,0.7 1,1,0.55", "confidence"),
    ],
)
def test_a_label_that_may_be_the_prediction_is_asked_about(read, header, rows, question):
    with pytest.raises(DrillError, match=question):
        read(header, rows)
    assert read(header, rows, label=header.split(",")[0]).label_column == header.split(",")[0]


@pytest.mark.parametrize(
    "header", ["actual,class,prob", "label,sex,prob", "default,pred_class,prob", "y_true,label,p"]
)
def test_a_name_can_settle_the_truth(read, header):
    assert read(header, CUT).curves.auc == Fraction(7, 9)


@pytest.mark.parametrize(
    "name", ["CustomerID", "customer_id", "ID", "Policy No", "Claim #", "RowNumber", "idClient"]
)
@pytest.mark.parametrize("ids", [(1, 2, 3, 4, 5), (7, 7, 30, 12, 9)])
def test_an_id_is_never_the_score(read, name, ids):
    with pytest.raises(DrillError, match='no score column: "Predicted" holds only predicted'):
        read(f"{name},Actual,Predicted", CLASSES.format(*ids))


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Actual,Predicted", "Yes,Yes No,Yes Yes,No No,No"),
        ("Customer,Actual,Predicted", "1001,Yes,Yes 1007,No,Yes 1003,Yes,No 1004,No,No 1,No,No"),
        ("customer,actual,predicted", CLASSES.format(31, 7, 52, 18, 40)),
        ("customer,actual,model", CLASSES.format(11, 11, 13, 14, 15)),
        ("account,label", "51234,1 51234,0 77001,1 60312,0 99120,0"),
    ],
)
def test_a_file_without_scores_says_so(read, header, rows):
    with pytest.raises(DrillError, match="no score column"):
        read(header, rows)


def test_whole_numbers_are_scores_under_a_name_that_says_so(read):
    rows = "1,1,710 2,0,690 3,1,640 4,0,580 5,0,500"
    assert read("CustomerID,good,credit_score", rows).curves.auc == Fraction(5, 6)


@pytest.mark.parametrize(
    ("header", "rows", "line", "number"),
    [
        ("label,score,", "1,0,9 0,0,7", 2, "0,9"),
        ("label,score", "1,0,9 0,0,7", 2, "0,9"),
        ("score,label,", "0,9,Yes 0,7,No", 2, "0,9"),
        ("score,,label", "0,9,1 0,7,0", 2, "0,9"),
        ("label,score,,", "1,1,, 0,-2,5E-01,", 3, "-2,5E-01"),
        ("label,score,Unnamed: 2", "1,85,5 0,12,25", 2, "85,5"),
        ("churn,glm,", "1,85,5% 0,12,25%", 2, "85,5%"),
        ("label,score,comment", "1,1 1,0,9 0,0,75", 3, "0,9"),
        ("id,label,score", "1,1,0,9 2,0,0,7 3,1,1,0", 2, "0,9"),
        ("label,score,", "1,3, 0,2, " * 200 + "1,2,5", 402, "2,5"),
    ],
)
def test_a_decimal_comma_without_quotes_is_named(read, header, rows, line, number):
    with pytest.raises(DrillError, match=f'line {line}: "{number}".*decimal comma'):
        read(header, rows)


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("label,score,", "1,4,checked 0,3, 1,2, 0,1,"),
        ("label,score,", "1,0.9,17 0,0.7,18 1,0.6,19 0,0.2,20"),
        ("label,score,age", "1,4,31 0,3,45 1,2,50 0,0,28"),
    ],
)
def test_cells_beside_a_score_are_not_taken_for_its_decimals(read, header, rows):
    assert read(header, rows, score="score").curves.auc == Fraction(3, 4)
