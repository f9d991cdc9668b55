import io
import json
import re
import shlex

import pytest
from support import run

import drill
from drill.problems.bank.stories import stories

STORY = """setting = "A hospital flags patients after a brain hemorrhage"
case = "patient"
positive = "patient with a poor outcome"
"""
COUNTS = {"positives": 41, "negatives": 72, "tp": 26, "fp": 14}
SET = '[[problems]]\nfamily = "counts-to-roc-pr"\npin = { positives = 41, negatives = 72 }\n'


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def question(story, family="precision-from-rates"):
    return " ".join(str(drill.problem(family, seed=1, story=story, prevalence="0.04")).split())


@pytest.mark.parametrize("heading", ["", "[story]\n", "format = 1\n[hemorrhage]\n"])
def test_a_file_gives_the_words_and_the_rest_are_built_on_them(tmp_path, heading):
    assert (
        "A hospital flags patients after a brain hemorrhage. Patients with a poor outcome are the "
        "positive class. Of all patients, 4% have a poor outcome."
    ) in question(write(tmp_path / "s.toml", heading + STORY))


@pytest.mark.parametrize(
    ("story", "words"),
    [
        ({"case": "biopsy"}, "Of all biopsies, 4% are positive."),
        ({"case": ("larva", "larvae")}, "Of all larvae"),
        ({"positive": "defaulter"}, "4% are defaulters."),
        ({"is_positive": "has a fever"}, "Cases that have a fever are the positive class."),
        ({"labels": [1, 0]}, 'The positive class is labeled "1".'),
        ({"positive": "death", "labels": ["B", "A"]}, 'the positive class, labeled "B".'),
        ("heart-disease", "4% have heart disease."),
        ("none", "The prevalence is"),
    ],
)
def test_any_part_of_a_story_is_enough(story, words):
    assert words in question(story)


def test_the_users_own_article_is_kept():
    assert "An herb is flagged" in question({"case": "an herb"}, "youden-cutoff")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('case = "a"\npostive = "b"', 'line 2: the file has no setting "postive". Did you mean'),
        ('[story]\ncase = "patients"', 'line 2: "patients" looks plural'),
        ('\nlabels = ["Poor"]', 'line 2: "labels" needs two'),
        ('labels = ["Poor", "poor"]', "both classes have"),
        ("case = 3", '"case" has to be text'),
        ('case = ""', '"case" is empty'),
        ("[a]\n[b]", "line 2: a story file holds one story"),
    ],
)
def test_a_faulty_story_is_refused_at_its_line(tmp_path, text, message):
    with pytest.raises(drill.DrillError, match=message):
        question(write(tmp_path / "s.toml", text))


def test_every_family_follows_the_story_and_no_other():
    sheet = drill.sheet(n=len(drill.families()), seed=1, story={"setting": "Zq.", "case": "wug"})
    borrowed = {story.words["cases"] for story in stories().values()} - {"parts", "members"}
    for problem in sheet:
        assert "Zq." in problem.question
        words = set(re.findall(r"\w+", problem.question + problem.solution))
        assert not words & {*borrowed, "condition", "person", "company", "insurer"}


def test_one_class_against_the_rest_does_not_take_the_storys_labels():
    solution = drill.problem("multiclass-one-vs-rest", story="spam").solution
    assert "Actual: Positive" in solution


def test_pinned_numbers_get_no_story_unless_one_is_given(tmp_path):
    for seed in range(3):
        text = drill.problem("counts-to-roc-pr", seed=seed, **COUNTS).question
        assert "positive class" not in text
    assert "sorts cases" in drill.problem("multiclass-one-vs-rest", target="Low").question
    assert "positive class" not in drill.sheet(write(tmp_path / "a.toml", SET))[0].question
    told = write(tmp_path / "b.toml", f'[story]\n{STORY}{SET}{SET}story = "spam"\n')
    first, second = drill.sheet(told)
    assert "Patients with a poor outcome are the positive class." in first.question
    assert "spam" in second.question
    assert all("wugs" in p.question for p in drill.sheet(told, story={"case": "wug"}))


@pytest.mark.parametrize("story", [{"case": ["it's", 'th"ey'], "model": "é"}, "spam", False])
def test_the_keys_command_makes_the_same_sheet(tmp_path, story):
    sheet = drill.sheet("confusion-rates", n=1, story=story)
    assert run(*shlex.split(sheet.command)[1:], cwd=tmp_path).stdout == sheet.render()


@pytest.mark.parametrize(
    ("format", "escaped"), [("html", "&lt;b&gt;"), ("tex", r"\$x\$"), ("md", r"\*y\*")]
)
def test_the_words_stay_text(format, escaped):
    story = {"setting": "<b> $x$ *y* {{ tp }}"}
    assert escaped in drill.problem("confusion-rates", story=story).render(format)


def test_a_class_adds_a_student_and_marks_with_the_file_gone(tmp_path):
    story, folder = write(tmp_path / "s.toml", STORY), tmp_path / "hw"
    options = {"folder": folder, "n": 1, "format": "md", "story": story}
    drill.class_set("spot-the-error", versions=1, **options)
    write(story, 'case = "wug"')
    assert "s.toml has changed" in str(drill.class_set(versions=1, **options))
    story.unlink()
    (late,) = drill.class_set(versions=2, **options).added
    assert "brain hemorrhage" in late.read_text(encoding="utf-8")
    assert "brain hemorrhage" not in json.dumps(
        json.loads((folder / "record.json").read_text(encoding="utf-8"))["papers"]
    )
    drill.mark_class(folder, folder / "answer-key.csv", format="md")
    feedback = [path.read_text(encoding="utf-8") for path in (folder / "marks").rglob("*00*.md")]
    assert len(feedback) == 2
    assert all("brain hemorrhage" in text for text in feedback)
    with pytest.raises(drill.DrillError, match="without --story"):
        drill.class_set(folder=folder, versions=3, story="spam")


def test_a_history_replays_with_the_file_gone(tmp_path, monkeypatch, capsys):
    story = write(tmp_path / "s.toml", STORY)
    for options in ({"story": story}, {"again": True}, {"again": True, "fresh": True}):
        monkeypatch.setattr("sys.stdin", io.StringIO("skip\nquit\n"))
        drill.quiz("confusion-rates", n=1, home=tmp_path, **options)
        assert "brain hemorrhage" in capsys.readouterr().out
        story.unlink(missing_ok=True)


def test_an_export_is_told_in_the_story(tmp_path):
    path = tmp_path / "bank.xml"
    drill.export_pools("moodle", "f-beta", path=path, variants=1, story={"setting": "Zq & co."})
    assert "Zq &amp;" in path.read_text(encoding="utf-8")


def test_the_starter_story_works(tmp_path):
    assert run("new", "mine", "--story", cwd=tmp_path).returncode == 0
    assert "Students who drop are the positive class" in question(tmp_path / "mine.toml")
