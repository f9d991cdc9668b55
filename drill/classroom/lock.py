"""Letting one run at a time change a class set's folder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import SoftFileLock, Timeout

from drill.errors import DrillError
from drill.files import new_folder

WAIT_SECONDS = 30


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for any other run. The lock is a file in the folder, so it works on a shared drive."""
    path = folder / ".lock"
    with ExitStack() as stack:
        try:
            stack.enter_context(new_folder(folder))
            stack.enter_context(SoftFileLock(path, timeout=WAIT_SECONDS))
        except Timeout:
            raise DrillError(
                f"another run of drill is changing {folder}. Try again when it has finished. If "
                f"none is running, delete {path}."
            ) from None
        except OSError as error:
            raise DrillError(f"{folder} cannot be written: {error.strerror}.") from None
        yield
