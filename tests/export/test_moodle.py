import base64
import html
import re
from xml.etree import ElementTree

import pytest

from drill.api.exports import export_pools

GAP = re.compile(r"\{(\d+):([A-Z_]+):(.*?)(?<!\\)\}", re.DOTALL)


@pytest.fixture
def export(tmp_path):
    def run(*what, variants=1):
        path = tmp_path / "bank.xml"
        done = export_pools("moodle", *what, path=path, variants=variants, seed="hush", force=True)
        return list(ElementTree.parse(path).getroot()), done

    return run


def gaps(question):
    """Each gap's marks, type and (credit, answer, feedback) triples, by the documented syntax."""

    def plain(text):
        return html.unescape(text).replace("\\}", "}").replace("\\#", "#")

    def answer(text):
        credit, rest = re.fullmatch(r"(=|%0%)(.*)", text, re.DOTALL).groups()
        given, *feedback = re.split(r"(?<!\\)#", rest, maxsplit=1)
        return credit == "=", plain(given), plain("".join(feedback))

    found = GAP.findall(question.findtext("questiontext/text"))
    return [(int(marks), type, list(map(answer, text.split("~")))) for marks, type, text in found]


def graded(gap, typed):
    """The first answer that matches, compared in floats as Moodle does."""
    for right, answer, feedback in gap[2]:
        middle, tolerance = map(float, (*answer.split(":"), 0)[:2])
        if abs(typed - middle) <= tolerance + 1e-14 * max(abs(middle), tolerance):
            return right, feedback
    return False, ""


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
    assert category.findtext("category/text") == "$course$/top/drill/ Week 4//5 & <b> /mine"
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


def test_a_written_part_among_others_is_shown_unmarked_and_says_so(export, tutorial):
    (_, question), done = export(tutorial("precision", "why"))
    assert len(gaps(question)) == 1
    assert "not marked here" in question.findtext("questiontext/text")
    assert "written parts of mine" in done.notes[0]


def test_an_undefined_answer_is_typed_as_a_word(export, tutorial):
    (_, question), _ = export(tutorial("precision", pin="pin = { tpr = 0, fpr = 0 }"))
    assert gaps(question) == [(1, "SHORTANSWER", [(True, "undefined", "")])]


def test_a_figure_travels_with_the_text_that_shows_it(export, plotted):
    (_, question), _ = export(plotted)
    (file,) = question.iter("file")
    assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in question.findtext("questiontext/text")
    assert ElementTree.fromstring(base64.b64decode(file.text)).tag.endswith("svg")


def test_every_pool_of_the_bank_has_questions_of_one_worth_and_no_seed(export):
    questions, done = export(variants=3)
    worth = {}
    for question in questions:
        if question.get("type") == "category":
            marks = worth.setdefault(question.findtext("category/text"), set())
            continue
        found = gaps(question)
        assert all(mark > 0 and any(a[0] for a in answers) for mark, _, answers in found)
        marks.add(sum(gap[0] for gap in found) or int(question.findtext("defaultgrade")))
    assert [len(marks) for marks in worth.values()] == [1] * len(done.pools)
    assert "hush" not in done.path.read_text(encoding="utf-8")
