import re
from decimal import Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from drill.api.exports import export_pools


def parsed(content):
    return ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", content, count=1))


@pytest.fixture
def export(tmp_path):
    def run(*what, variants=1, seed="hush"):
        path = tmp_path / "quiz.zip"
        export_pools("canvas", *what, path=path, variants=variants, seed=seed, force=True)
        with ZipFile(path) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        manifest = parsed(files["imsmanifest.xml"])
        assert {f.get("href") for f in manifest.iter("file")} == files.keys() - {"imsmanifest.xml"}
        quiz = manifest.find("resources/resource[@type='imsqti_xmlv1p2']/file").get("href")
        return parsed(files[quiz]), files

    return run


def type_of(item):
    return item.findtext("itemmetadata//fieldentry")


def feedback(item, id):
    return item.findtext(f"itemfeedback[@ident='{id}']//mattext")


def earns_marks(item, typed):
    """Canvas gives full marks for every numeric condition, whatever its score."""
    bounds = zip(item.iter("vargte"), item.iter("varlte"), strict=True)
    return any(Decimal(low.text) <= Decimal(typed) <= Decimal(high.text) for low, high in bounds)


def test_a_mistake_earns_nothing_and_is_named_in_the_feedback(export, tutorial):
    (item,) = export(tutorial("precision"))[0].iter("item")
    assert type_of(item) == "numerical_question"
    near = ("0.2379", "0.2380", "0.2381", "0.2382")
    assert [earns_marks(item, typed) for typed in near] == [False, True, True, False]
    for wrong in ("0.8824", "0.2308"):
        assert not earns_marks(item, wrong)
        assert wrong in feedback(item, "general_incorrect_fb")
    assert "0.2381" in feedback(item, "general_fb")
    assert "0.2381" not in item.findtext("presentation/material/mattext")


def test_a_point_is_two_blanks_that_take_each_spelling(export, tutorial):
    (item,) = export(tutorial("roc_point"))[0].iter("item")
    assert type_of(item) == "fill_in_multiple_blanks_question"
    text = item.findtext("presentation/material/mattext")
    blanks = {
        blank.get("ident").removeprefix("response_"): {
            t.text for t in blank.iterfind("*/*//mattext")
        }
        for blank in item.iter("response_lid")
    }
    x, y = (blanks[name] for name in re.findall(r"\[(\w+)\]", text))
    assert {"0.1", ".1", "0.10", "0.1000"} <= x
    assert set(map(Decimal, y)) == set(map(Decimal, ("0.7499", "0.75", "0.7501")))


def test_a_choice_scores_only_its_right_option_and_signs_stay_text(export, tutorial):
    quiz, _ = export(tutorial("odd"))
    assert quiz.find("assessment").get("title") == "Week 4/5 & <b>"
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
    text = item.findtext("presentation/material/mattext")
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


def test_the_whole_bank_exports_without_its_seed(export):
    quiz, files = export()
    ids = [item.get("ident") for item in quiz.iter("item")]
    assert len(set(ids)) == len(ids) > 0
    assert not any(b"hush" in name.encode() + content for name, content in files.items())
