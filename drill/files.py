"""Writing output files: all of them or none, and never over other content unless forced."""

import os
import secrets
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from drill.errors import DrillError, quoted

Files = Mapping[Path, bytes] | Iterable[tuple[Path, bytes]]


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name or "\0" in str(path):
        raise DrillError(f"{quoted(path)} is not the name of a file.")
    return Path(path)


def check_not_source(path: Path, sources: Iterable[object]) -> None:
    """Refuse to write over a file that the output is made from, even by force."""
    for source in sources:
        if isinstance(source, str | os.PathLike) and os.path.realpath(source) == os.path.realpath(
            path
        ):
            raise DrillError(f"{path} is the file being read. Choose another name for the output.")


def write_files(files: Files, *, force: bool = False, replace: Container[Path] = ()) -> list[Path]:
    """Write the files and return their paths. Those in `replace` may be replaced without `force`.

    Each is first written beside its place, and they move in only once all are whole, so a full
    disk or an interruption leaves what was there. They may come one at a time, to save memory.
    """
    paths: list[Path] = []
    waiting: list[tuple[Path, Path]] = []
    new_folders: list[Path] = []
    path = Path()
    try:
        for path, content in files.items() if isinstance(files, Mapping) else files:
            paths.append(path)
            if not _needs_writing(path, content, force or path in replace):
                continue
            target = Path(os.path.realpath(path)) if path.is_symlink() else path
            if not target.parent.is_dir():
                new_folders += [
                    folder for folder in reversed(target.parents) if not folder.exists()
                ]
                if not (
                    nearest := new_folders[0].parent if new_folders else target.parent
                ).is_dir():
                    raise DrillError(f"{nearest} is a file, not a folder. Choose another place.")
                target.parent.mkdir(parents=True)
            draft = target.with_name(f".drill-{secrets.token_hex(6)}.tmp")
            waiting.append((draft, target))
            draft.write_bytes(content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
        _move_in(waiting)
    except BaseException as error:
        for draft, _ in waiting:
            with suppress(OSError):
                draft.unlink()
        for folder in reversed(new_folders):
            with suppress(OSError):
                folder.rmdir()
        if isinstance(error, OSError):
            raise DrillError(
                f"{error.filename2 or path} cannot be written: {error.strerror}."
            ) from None
        raise
    return paths


def _needs_writing(path: Path, content: bytes, may_replace: bool) -> bool:
    if not path.exists():
        return True
    if not path.is_file():
        raise DrillError(f"{path} is a folder or a device, not a file. Choose another name.")
    if path.stat().st_size == len(content) and path.read_bytes() == content:
        return False
    if not may_replace:
        raise DrillError(f"{path} exists with other content. Choose another name, or use --force.")
    return True


def _move_in(waiting: list[tuple[Path, Path]]) -> None:
    """Ctrl-C waits until the last file has moved, as a sheet with an old key would be wrong."""
    interrupted = False
    # A file that another program holds open cannot be replaced on Windows. Find that out first.
    for _, target in waiting:
        if os.name == "nt" and target.exists():
            target.open("ab").close()
    left = list(reversed(waiting))
    while left:
        try:
            while left:
                if left[-1][0].exists():
                    left[-1][0].replace(left[-1][1])
                left.pop()
        except KeyboardInterrupt:
            interrupted = True
    if interrupted:
        raise KeyboardInterrupt
