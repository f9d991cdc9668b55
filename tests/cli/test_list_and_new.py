import json
import textwrap
import tomllib

import pytest
from support import family_file, run

import drill


def test_every_entry_to_copy_gives_its_problem(tmp_path):
    variants = [(f.id, v) for f in drill.describe().families for v in f.variants]
    (path := tmp_path / "all.toml").write_text("".join(v.entry for _, v in variants), "utf-8")
    problems = drill.sheet(path, seed=1).drawn
    assert {family for family, _ in variants} == {family.id for family in drill.families()}
    for problem, (family, variant) in zip(problems, variants, strict=True):
        (entry,) = tomllib.loads(variant.entry)["problems"]
        assert (problem.family.id, problem.recipe.variant) == (family, variant.name)
        assert list(problem.recipe.ask) == entry["ask"]
        assert bool(entry.get("pin")) == bool(variant.pins)
        assert set(entry.get("pin", ())) <= {pin.name for pin in variant.pins}


def test_list_shows_a_users_file_with_an_entry_that_works_as_printed(tmp_path):
    family_file(tmp_path, ("[steps]", 'side = ["left", "right"]\nthird = "1 / 3"\n[steps]'))
    text = run("list", "mine.md", cwd=tmp_path).stdout
    words = " ".join(text.split())
    assert "precision number Calculate the precision." in words
    assert "(one of: left, right)" in words
    assert 'third number "1/3"' in words
    (tmp_path / "week.toml").write_text(textwrap.dedent(text[text.index("    [[problems]]") :]))
    pins = tomllib.loads((tmp_path / "week.toml").read_text())["problems"][0]["pin"]
    assert {k: float(v) for k, v in drill.sheet(tmp_path / "week.toml")[0].givens.items()} == pins


def test_list_gives_a_set_and_its_families_as_json():
    data = json.loads(run("list", "first-lesson", "-f", "json").stdout)
    named = [entry["family"] for entry in data["sets"][0]["entries"]]
    assert [family["id"] for family in data["families"]] == list(dict.fromkeys(named))
    assert {"name", "kind", "example"} <= data["families"][0]["variants"][0]["pins"][0].keys()


@pytest.mark.parametrize(
    ("name", "source"), [("mine.md", "spot-the-error"), ("week.toml", "first-lesson")]
)
def test_a_copy_gives_the_same_problems(tmp_path, name, source):
    assert run("new", name.split(".")[0], "--from", source, cwd=tmp_path).returncode == 0
    copy, original = (drill.sheet(what, n=2, seed=1) for what in (tmp_path / name, source))
    assert [problem.question for problem in copy] == [problem.question for problem in original]


def test_a_copy_of_a_set_brings_the_files_that_it_names(tmp_path):
    (old := tmp_path / "old" / "own").mkdir(parents=True)
    family_file(old)
    drill.new(old.parent / "tale.toml", story=True)
    (source := old.parent / "a.toml").write_text(
        'story = "tale.toml"\n[[problems]]\nfamily = "own/mine.md"\n'
    )
    assert drill.new(old.parent / "b.toml", source=source) == [old.parent / "b.toml"]
    assert len(drill.new(tmp_path / "c.toml", source=source)) == 3
    assert drill.sheet(tmp_path / "c.toml")[0].family == "mine"


def test_a_set_starts_from_a_topic(tmp_path):
    (path,) = drill.new(tmp_path / "week", source="clinical")
    topic = {family.id for family in drill.families() if family.topic == "clinical"}
    assert {problem.family for problem in drill.sheet(path)} == topic


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("new.md", "first-lesson", "Name one family"),
        ("new.md", "f-bta", 'Did you mean "f-beta"'),
        ("new.txt", "f-beta", "has to end in"),
        ("mine.md", "f-beta", "--force"),
    ],
)
def test_a_copy_that_cannot_be_made_writes_nothing(tmp_path, name, source, message):
    before = {path: path.read_text() for path in [family_file(tmp_path)]}
    with pytest.raises(drill.DrillError, match=message):
        drill.new(tmp_path / name, source=source)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == before
