import re

import pytest
from support import run

from drill.api.exports import export_pools
from drill.errors import DrillError

RATES = "precision-from-rates"


@pytest.mark.parametrize(
    ("target", "name"), [("moodle", "a.xml"), ("canvas", "a.zip"), ("anki", "a.apkg")]
)
def test_the_printed_seed_makes_the_same_file_again(tmp_path, target, name):
    words = ("export", target, RATES, "--variants", 2, "-o", name)
    seed = re.search(r"with seed (\S+)\.", run(*words, cwd=tmp_path).stderr)[1]
    assert run(*words, "--seed", seed, cwd=tmp_path).returncode == 0
    before = (tmp_path / name).read_bytes()
    other = run(*words, "--seed", "other", cwd=tmp_path)
    assert (other.returncode, (tmp_path / name).read_bytes()) == (1, before)
    assert "--force" in other.stderr


def test_a_quiz_gets_a_new_seed_each_time(tmp_path):
    paths = tmp_path / "a.xml", tmp_path / "b.xml"
    assert len({export_pools("moodle", RATES, path=p, variants=1).seed for p in paths}) == 2


@pytest.mark.parametrize(
    ("target", "name", "message"),
    [("moodel", "a.xml", 'Did you mean "moodle"'), ("canvas", "a.xml", "End its name in .zip")],
)
def test_a_wrong_target_or_extension_is_refused(tmp_path, target, name, message):
    with pytest.raises(DrillError, match=message):
        export_pools(target, RATES, path=tmp_path / name)
    assert not list(tmp_path.iterdir())
