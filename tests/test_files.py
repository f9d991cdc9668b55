import errno
from pathlib import Path

import pytest

import drill
from drill.errors import DrillError
from drill.files import write_files


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in folder.rglob("*")
    }


def test_other_content_is_replaced_only_by_force(tmp_path):
    (tmp_path / "key").write_bytes(b"mine")
    files = {tmp_path / "new" / "sheet": b"a", tmp_path / "key": b"b"}
    with pytest.raises(DrillError, match="--force"):
        write_files(files)
    assert contents(tmp_path) == {"key": b"mine"}
    write_files(files, force=True)
    write_files(files)
    assert contents(tmp_path) == {"key": b"b", "new": False, "new/sheet": b"a"}


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space"), DrillError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_run_that_fails_half_way_leaves_what_was_there(tmp_path, monkeypatch, failure, raised):
    (tmp_path / "sheet").write_bytes(b"old")
    write = Path.write_bytes

    def fail_on_the_key(path, content):
        write(path, content[:2])
        if content == b"the key":
            raise failure

    monkeypatch.setattr(Path, "write_bytes", fail_on_the_key)
    with pytest.raises(raised):
        write_files({tmp_path / "sheet": b"new", tmp_path / "a" / "key": b"the key"}, force=True)
    assert contents(tmp_path) == {"sheet": b"old"}


def test_a_folder_is_not_written_over(tmp_path):
    with pytest.raises(DrillError, match="folder"):
        write_files({tmp_path: b"a"}, force=True)


@pytest.mark.parametrize("failure", [PermissionError(errno.EACCES, "In use"), KeyboardInterrupt()])
@pytest.mark.parametrize("held", ["sheet", "key", "new"])
def test_a_file_that_is_open_elsewhere_leaves_every_file_as_it_was(
    tmp_path, monkeypatch, failure, held
):
    before = {"gone": b"stale", "sheet": b"old sheet", "key": b"old key"}
    for name, content in before.items():
        (tmp_path / name).write_bytes(content)
    replace, failures = Path.replace, [failure]

    def fail_once(path, target):
        if target.name == held and failures:
            raise failures.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", fail_once)
    files = {"gone": None, "sheet": b"new sheet", "new": b"figure", "key": b"new key"}
    with pytest.raises((DrillError, KeyboardInterrupt)):
        write_files({tmp_path / name: content for name, content in files.items()}, force=True)
    assert contents(tmp_path) == before


def test_a_sheet_that_is_replaced_without_a_key_takes_its_old_key_along(tmp_path):
    first, second = (drill.sheet("f-beta", n=1, seed=seed) for seed in (1, 2))
    first.write(tmp_path / "s.md")
    first.write(tmp_path / "s.md", answers="none", force=True)
    assert set(contents(tmp_path)) == {"s.md", "s-key.md"}
    second.write(tmp_path / "s.md", answers="none", force=True)
    assert set(contents(tmp_path)) == {"s.md"}
