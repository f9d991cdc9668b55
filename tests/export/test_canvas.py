import re
from dataclasses import replace
from decimal import Decimal

import pytest
from export.sites import blanks, canvas_quiz, earns_marks, feedback, text_of, type_of

from drill.api.exports import export_pools
from drill.errors import DrillError
from drill.export.canvas_feedback import working
from drill.export.hosted import Hosted
from drill.formula.random_stream import Stream
from drill.problems.bank import lookup
from drill.problems.family.read_family import built_in
from drill.problems.generate.draw import Request, draw


@pytest.fixture
def export(tmp_path):
    def run(*what, variants=1, seed="hush"):
        path = tmp_path / "quiz.zip"
        export_pools("canvas", *what, path=path, variants=variants, seed=seed, force=True)
        return canvas_quiz(path)

    return run


def test_a_mistake_earns_nothing_and_is_named_in_the_feedback(export, tutorial):
    (item,) = export(tutorial("precision"))[0].iter("item")
    assert type_of(item) == "numerical_question"
    near = ("0.2379", "0.2380", "0.2381", "0.2382")
    assert [earns_marks(item, typed) for typed in near] == [False, True, True, False]
    for wrong in ("0.8824", "0.2308"):
        assert not earns_marks(item, wrong)
        assert wrong in feedback(item, "general_incorrect_fb")
    assert "0.2381" in feedback(item, "general_fb")
    assert "0.2381" not in text_of(item)


def test_a_point_is_two_blanks_that_take_each_spelling(export, tutorial):
    (item,) = export(tutorial("roc_point"))[0].iter("item")
    assert type_of(item) == "fill_in_multiple_blanks_question"
    x, y = blanks(item)
    assert {"0.1", ".1", "0.10", "0.1000"} <= x
    assert set(map(Decimal, y)) == set(map(Decimal, ("0.7499", "0.75", "0.7501")))


def test_a_choice_scores_only_its_right_option_and_signs_stay_text(export, tutorial):
    quiz, _ = export(tutorial("odd"))
    assert quiz.find("assessment").get("title") == "Week 4/5 & <x>"
    (item,) = quiz.iter("item")
    (right,) = (c.findtext(".//varequal") for c in item.iterfind(".//respcondition[setvar]"))
    assert "&amp; &lt;i&gt;" in item.findtext(f".//response_label[@ident='{right}']//mattext")
    assert feedback(item, f"{right}_fb").startswith("Yes")


def test_a_written_part_is_an_essay(export, tutorial):
    (item,) = export(tutorial("why"))[0].iter("item")
    assert type_of(item) == "essay_question"
    assert "Names the prevalence." in feedback(item, "general_fb")


def test_each_part_is_a_pick_one_group_with_numbers_of_its_own(export, tutorial):
    quiz, _ = export(tutorial("roc_point", "precision"), variants=5)
    groups = quiz.findall("assessment/section/section")
    assert [(g.findtext(".//selection_number"), len(g.findall("item"))) for g in groups] == [
        ("1", 5)
    ] * 2
    stems = {
        re.search("Prevalence.*", t.text)[0] for t in quiz.iterfind(".//presentation/*/mattext")
    }
    assert len(stems) == 10


def test_a_later_part_shows_the_parts_that_it_may_refer_to_but_not_their_answers(export, tutorial):
    _, item = export(tutorial("precision", "why"))[0].iter("item")
    text = text_of(item)
    assert type_of(item) == "essay_question"
    assert text.index("Calculate the precision.") < text.index("Answer part (b) only.")
    assert re.search(r"Answer:</strong> (0\.\d{4})", feedback(item, "general_fb"))[1] not in text


def test_a_figure_is_a_png_in_the_package(export, plotted):
    quiz, files = export(plotted)
    (name,) = re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)"', "".join(quiz.itertext()))
    assert files[name].startswith(b"\x89PNG")


def test_a_quiz_with_other_numbers_cannot_overwrite_this_one(export):
    quizzes = (export("precision-from-rates", seed=seed)[0] for seed in "ab")
    first, second = (
        {e.get("ident") for e in q.iter() if e.tag in ("item", "assessment")} for q in quizzes
    )
    assert not first & second


def test_every_item_of_the_bank_has_its_own_id_and_is_within_canvas_limits(canvas_bank):
    items = [item for item, _ in canvas_bank]
    assert len({item.get("ident") for item in items}) == len(items) > 0
    for item in items:
        assert len(text_of(item)) <= 16_384
        assert all(len(text.text) <= 5120 for text in item.iterfind("itemfeedback//mattext"))


@pytest.mark.parametrize("id", lookup.family_paths())
def test_the_working_of_every_variant_fits_with_nothing_left_out(id):
    family, out = built_in(id), Hosted("images/", "png", "canvas/question.html")
    for variant in family.variants.values():
        every_part = tuple(id for group in variant.ask for id in group)
        problem = draw(Request(family, variant.name, every_part), Stream("limits"))
        for end, part in enumerate(problem.parts, 1):
            html, is_whole = working(replace(problem, parts=problem.parts[:end]), out)
            assert is_whole
            assert len(html) <= 5120
            assert (out.blocks(part.model) or out.inline(part.answer)) in html


def test_a_long_solution_gives_up_the_parts_that_are_not_marked(export, tutorial):
    long = ("Negatives are common.", "Negatives are common. " * 200)
    _, item = export(tutorial("why", "precision", changes=[long]))[0].iter("item")
    solution = feedback(item, "general_fb")
    assert "Negatives are common." not in solution
    assert "left out" not in solution
    assert r"\frac" in solution
    assert "Answer:" in solution


def test_a_paragraph_that_can_never_fit_is_left_out_whole_and_reported(tutorial, tmp_path):
    long = ("# Solution\n", "# Solution\n" + "Flags come from $x^2$ classes. " * 200 + "\n\n")
    path = tmp_path / "quiz.zip"
    done = export_pools("canvas", tutorial("precision", changes=[long]), path=path, variants=1)
    (item,) = canvas_quiz(path)[0].iter("item")
    solution = feedback(item, "general_fb")
    assert len(solution) <= 5120
    assert "Flags come" not in solution
    assert solution.count("left out") == 1
    assert solution.index(r"\frac") < solution.index("Answer:</strong> 0.2381")
    assert done.notes == (
        "Some feedback of mine is too long for Canvas, so part of it is left out.",
    )


@pytest.mark.parametrize("words", ["At one threshold,", "It's not."])
def test_a_question_or_an_options_comment_that_canvas_would_drop_is_refused(
    export, tutorial, words
):
    with pytest.raises(DrillError, match="a question of mine is too long for Canvas"):
        export(tutorial("odd", changes=[(words, f"{words} " * 2000)]))


def test_questions_and_the_quiz_go_by_each_parts_points(export, tutorial, set_points):
    set_points(precision=3)
    quiz, files = export(tutorial("roc_point", "precision"))
    assert [group.text for group in quiz.iter("points_per_item")] == ["1", "3"]
    fields = quiz.iterfind(".//qtimetadatafield[fieldlabel='points_possible']")
    assert [field.findtext("fieldentry") for field in fields] == ["1", "3"]
    assert any(b"<points_possible>4<" in content for content in files.values())
