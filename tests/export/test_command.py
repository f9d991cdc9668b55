import re
import zlib
from base64 import b64decode
from zipfile import ZipFile, is_zipfile

import pytest
from support import run

from drill.api.exports import export_pools
from drill.errors import DrillError
from drill.export.targets import EXTENSIONS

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


def unpacked(path):
    """All that can be read out of an export: names, comments, and what is zipped or encoded."""
    content = path.read_bytes()
    yield content
    if is_zipfile(path):
        with ZipFile(path) as archive:
            yield from map(archive.read, archive.namelist())
        return
    yield from map(b64decode, re.findall(rb'encoding="base64">([^<]+)', content))
    for packed in re.findall(rb'<script type="text/plain"[^>]*>([^<]+)', content):
        yield zlib.decompress(b64decode(packed))


@pytest.mark.parametrize("target", EXTENSIONS)
def test_only_the_person_who_exports_is_told_the_seed(tmp_path, plotted, target):
    path = tmp_path / f"out{EXTENSIONS[target][0]}"
    done = export_pools(target, plotted, "roc-or-pr", path=path, variants=2, seed="Quokka4711")
    assert "with seed Quokka4711." in done.summary
    pieces = list(unpacked(path))
    assert len(pieces) > 1
    assert any(b"Calculate the precision." in piece for piece in pieces)
    assert not any(b"quokka" in piece.lower() for piece in pieces)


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
