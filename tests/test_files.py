import errno
from pathlib import Path

import pytest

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
