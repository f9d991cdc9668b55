"""Each rule that a question prints, tried at its edges against what the site would accept."""

import html
import re
from decimal import ROUND_HALF_UP, Decimal

import pytest
from export.sites import blanks, earns_marks, exported, gaps, graded, text_of

from drill.problems.key.answer_key import cells

STEP = Decimal("0.0001")


def notes(text):
    return [html.unescape(note) for note in re.findall(r"<p><em>(.*?)</em></p>", text)]


def promised(rule, key):
    """Answers that a student who reads this rule expects to be right."""
    if key is None:
        assert 'type "undefined"' in rule
        return ["undefined"]
    exact = Decimal(key.p) / key.q
    if "Type the exact number" in rule:
        return [f"{exact:f}", f"{exact:.4f}"]
    assert "to four decimal places" in rule
    rounded = exact.quantize(STEP, ROUND_HALF_UP)
    answers = [rounded]
    if "leave off zeros" in rule:
        answers += [round(rounded, n) for n in range(4) if round(rounded, n) == rounded]
    if "within 0.0001" in rule:
        unit = STEP if "A four-decimal answer" in rule else Decimal("1e-8")
        answers += [
            (exact - STEP).quantize(unit, "ROUND_CEILING"),
            (exact + STEP).quantize(unit, "ROUND_FLOOR"),
        ]
    return [f"{answer:f}" for answer in answers]


def check_moodle(question, problem):
    found, printed = iter(gaps(question)), notes(question.findtext("questiontext/text"))
    for part in problem.parts if question.get("type") == "cloze" else ():
        if part.options:
            next(found)
            continue
        rule = " ".join(n for n in printed if not n.startswith("For") or f"({part.label})" in n)
        for key in cells(part.key.value):
            gap = next(found)
            for typed in promised(rule, key):
                is_right = gap[2][0][1] == typed if key is None else graded(gap, float(typed))[0]
                assert is_right, (question.findtext("name/text"), rule, typed)


def check_canvas(item, problem):
    part, rule = problem.parts[-1], " ".join(notes(text_of(item)))
    if part.kind in ("choice", "written"):
        assert "Type" not in rule
        return
    texts = blanks(item)
    assert not (texts and "0.0001" in rule)
    for at, key in enumerate(cells(part.key.value)):
        for typed in promised(rule, key):
            # A numerical question's box rounds what is typed.
            is_right = typed in texts[at] if texts else earns_marks(item, round(Decimal(typed), 4))
            assert is_right, (item.get("title"), rule, typed)
    if "a fifth decimal place is marked wrong" in rule:
        assert texts
        assert not any(re.search(r"\.\d{5}", text) for blank in texts for text in blank)


CHECKS = {"moodle": check_moodle, "canvas": check_canvas}


@pytest.mark.parametrize("target", CHECKS)
def test_every_question_of_the_bank_keeps_its_promises(target, request):
    for question, problem in request.getfixturevalue(f"{target}_bank"):
        CHECKS[target](question, problem)


@pytest.mark.parametrize("target", CHECKS)
@pytest.mark.parametrize(
    ("pin", "changes"),
    [
        ("prevalence = 0.04, tpr = 0.75, fpr = 0.1", []),
        ("prevalence = 0.00001, tpr = 0.5, fpr = 0.99999", []),
        ("tpr = 0, fpr = 0", []),
        (
            "prevalence = 0.04, tpr = 0.75, fpr = 0.1",
            [('{ false_alarms = "fpr" }', '{ precision = "0.23801" }')],
        ),
    ],
    ids=["plain", "tiny", "undefined", "a mistake within 0.0001"],
)
def test_pinned_numbers_keep_their_promises(target, pin, changes, tutorial, tmp_path):
    for ask in (["precision"], ["roc_point", "precision"]):
        path = tutorial(*ask, pin=f"pin = {{ {pin} }}", changes=changes)
        folder = tmp_path / ask[0]
        folder.mkdir()
        for question, problem in exported(target, folder, path):
            CHECKS[target](question, problem)


def test_an_ordinary_question_promises_a_margin(tutorial, tmp_path):
    path = tutorial("precision")
    ((question, _),) = exported("moodle", tmp_path, path)
    ((item, _),) = exported("canvas", tmp_path, path)
    assert "An answer within 0.0001" in question.findtext("questiontext/text")
    assert "A four-decimal answer within 0.0001" in text_of(item)


def test_saying_how_to_type_undefined_does_not_tell_which_answer_is(tutorial, tmp_path):
    path = tutorial("precision", pin="pin = { tpr = 0, fpr = 0 }")
    first, second = (
        notes(question.findtext("questiontext/text"))
        for question, _ in exported("moodle", tmp_path, path, variants=2)
    )
    assert first == second
