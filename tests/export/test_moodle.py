import base64
import html
import re
from xml.etree import ElementTree

import pytest
from export.sites import gaps, graded

from drill.api.exports import export_pools


@pytest.fixture
def export(tmp_path):
    def run(*what, variants=1):
        path = tmp_path / "bank.xml"
        done = export_pools("moodle", *what, path=path, variants=variants, seed="hush", force=True)
        return list(ElementTree.parse(path).getroot()), done

    return run


def test_a_number_is_marked_and_its_mistakes_are_named(export, tutorial):
    (_, question), _ = export(tutorial("precision"))
    (gap,) = gaps(question)
    assert gap[2][0][:2] == (True, "0.2381")
    assert [graded(gap, x)[0] for x in (0.2381, 0.238, 5 / 21, 0.2382)] == [True] * 3 + [False]
    assert graded(gap, 0.8824)[0] is graded(gap, 0.2308)[0] is False
    assert "" != graded(gap, 0.8824)[1] != graded(gap, 0.2308)[1] != ""
    assert "0.2381" in question.findtext("generalfeedback/text")


def test_a_point_is_two_gaps_worth_one_part_and_takes_answers_on_the_edge(export, tutorial):
    (_, question), _ = export(tutorial("roc_point", "precision"))
    x, y, precision = gaps(question)
    assert (x[0], y[0], precision[0]) == (1, 1, 2)
    assert [graded(y, v)[0] for v in (0.7499, 0.7501, 0.7502, 0.1)] == [True, True, False, False]


def test_an_authors_signs_stay_text(export, tutorial):
    (category, question), _ = export(tutorial("odd"))
    assert category.findtext("category/text") == "$course$/top/drill/ Week 4//5 & <x> /mine"
    ((_, type, answers),) = gaps(question)
    assert (type, len(answers)) == ("MULTICHOICE_V", 2)
    ((_, text, feedback),) = (answer for answer in answers if answer[0])
    assert "<i>" not in text
    assert html.unescape(text)[4:] == r"a} ~ #1 & <i> \(\frac{1}{2}\)"
    assert html.unescape(feedback) == "Yes} ~#\\"
    assert "{#1}" not in question.findtext("questiontext/text")


def test_a_written_problem_is_an_essay_with_its_rubric(export, tutorial):
    (_, question), done = export(tutorial("why"))
    assert question.get("type") == "essay"
    assert "Names the prevalence." in question.findtext("graderinfo/text")
    assert done.notes == ("Essay questions, for you to mark: mine.",)


@pytest.mark.parametrize("ask", [("precision", "why"), ("why", "precision")])
def test_a_written_part_among_others_is_an_essay_with_numbers_of_its_own(export, tutorial, ask):
    questions, done = export(tutorial(*ask), variants=4)
    types = [question.get("type") for question in questions]
    assert types == ["category", *["cloze"] * 4, "category", *["essay"] * 4]
    assert questions[5].findtext("category/text").endswith("/mine.written")
    texts = [q.findtext("questiontext/text") for q in questions if q.get("type") != "category"]
    assert ["Why is it low?" in text for text in texts] == [False] * 4 + [True] * 4
    assert len({re.search("Prevalence.*", text)[0] for text in texts}) == 8
    assert gaps(questions[1])[0][2][0][:2] == (True, "0.2381")
    assert "Names the prevalence." in questions[6].findtext("graderinfo/text")
    assert done.notes == ("Essay questions, for you to mark: mine.written.",)


def test_an_essay_shows_the_parts_that_it_may_refer_to_but_not_their_answers(export, tutorial):
    (*_, essay), _ = export(tutorial("precision", "why"))
    text = essay.findtext("questiontext/text")
    assert text.index("Calculate the precision.") < text.index("Answer part (b) only.")
    assert (
        re.search(r"Answer:</strong> (0\.\d{4})", essay.findtext("graderinfo/text"))[1] not in text
    )
    assert (gaps(essay), essay.findtext("defaultgrade")) == ([], "1")


def test_a_family_with_one_set_of_numbers_still_collects_its_written_part(export, tutorial):
    fixed = [
        ("{ from = 0.01, to = 0.20, step = 0.005 }", "[0.04]"),
        ("{ from = 0.50, to = 0.98, step = 0.01 }", "[0.75]"),
        ("{ from = 0.01, to = 0.20, step = 0.01 }", "[0.1]"),
    ]
    _, done = export(tutorial("precision", "why", changes=fixed), variants=3)
    assert done.pools == {"mine": 1, "mine.written": 1}


def test_an_undefined_answer_is_typed_as_a_word(export, tutorial):
    (_, question), _ = export(tutorial("precision", pin="pin = { tpr = 0, fpr = 0 }"))
    assert gaps(question) == [(1, "SHORTANSWER", [(True, "undefined", "")])]


def test_a_figure_travels_with_the_text_that_shows_it(export, plotted):
    (_, question), _ = export(plotted)
    (file,) = question.iter("file")
    assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in question.findtext("questiontext/text")
    assert ElementTree.fromstring(base64.b64decode(file.text)).tag.endswith("svg")


def test_a_pools_questions_have_one_worth_and_every_part_has_a_place_to_answer(moodle_bank):
    worth = {}
    for question, problem in moodle_bank:
        found = gaps(question)
        assert all(mark > 0 and any(a[0] for a in answers) for mark, _, answers in found)
        is_essay = any(part.kind == "written" for part in problem.parts)
        assert (question.get("type") == "essay") == is_essay
        assert len(found) == (0 if is_essay else sum(len(part.boxes) for part in problem.parts))
        marks = worth.setdefault(question.findtext("name/text").split()[0], set())
        marks.add(sum(gap[0] for gap in found) or int(question.findtext("defaultgrade")))
    assert {len(marks) for marks in worth.values()} == {1}


def test_gaps_and_essays_go_by_each_parts_points(export, tutorial, set_points):
    set_points(precision=3, why=4)
    (_, cloze, _, essay), _ = export(tutorial("roc_point", "precision", "why"))
    assert [gap[0] for gap in gaps(cloze)] == [1, 1, 6]
    assert essay.findtext("defaultgrade") == "4"
