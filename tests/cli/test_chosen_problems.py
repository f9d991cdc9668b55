import pytest

import drill

A, B = "drill sheet f-beta -n 4 --seed 1", "drill sheet confusion-rates -n 2 --seed 2"


@pytest.fixture(scope="module")
def sheets():
    return drill.sheet("f-beta", n=4, seed=1), drill.sheet("confusion-rates", n=2, seed=2)


def questions(problems):
    return [problem.question for problem in problems]


def test_chosen_problems_keep_their_order_and_the_key_says_where_each_is_from(sheets):
    a, b = sheets
    chosen = [a[3], a[0], b[1]]
    for sheet in (
        drill.sheet(*chosen),
        drill.sheet(chosen),
        drill.sheet(iter(chosen)),
        sum(chosen),
    ):
        assert questions(sheet) == questions(chosen)
        assert (
            f"Problems 1 and 2 are problems 4 and 1 of `{A}`. Problem 3 is problem 2 of `{B}`."
        ) in sheet.render(answers="key")


def test_a_slice_of_a_sum_still_knows_its_sources(sheets):
    a, b = sheets
    key = (a + b)[1:5].render(answers="key")
    assert f"Problems 1 to 3 are problems 2 to 4 of `{A}`. Problem 4 is problem 1 of `{B}`." in key
    assert (a[:1] + a[1:] + a[9:]).render(answers="key") == a.render(answers="key")


def test_a_title_is_kept_only_if_it_is_shared(sheets):
    a, b = sheets
    titles = [a[:2].title, (a + b).title, drill.sheet(a, b[0], title="Exam").title]
    assert titles == [a.title, "Classification metrics", "Exam"]


def test_what_cannot_apply_to_chosen_problems_is_refused(sheets):
    a, _ = sheets
    with pytest.raises(drill.DrillError, match="drawn already"):
        drill.sheet(a[0], seed=0)
    with pytest.raises(drill.DrillError, match="from problems or from names"):
        drill.sheet(a[0], "f-beta")
    with pytest.raises(drill.DrillError, match="at most 1,000"):
        drill.sheet([a] * 251)
