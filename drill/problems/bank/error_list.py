"""Collecting a file's errors, so that one run can report them all."""

from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

from drill.errors import MAX_LISTED, FileError, ManyFileErrors

T = TypeVar("T")
Args = TypeVarTuple("Args")

# Reading stops after this many errors, which keeps a file that is full of them quick.
_MAX_FOUND = 4 * MAX_LISTED


class ErrorList:
    """The errors found so far. `with errors:` records a FileError and goes on after the block."""

    def __init__(self, file: str, syntax_errors: Iterable[FileError] = ()) -> None:
        self._file = file
        self._found = {str(error): error for error in syntax_errors}
        # Whatever else looks wrong on a line that could not be read follows from that.
        self._unread = {(error.file, error.line) for error in self._found.values()}

    def add(self, error: FileError) -> None:
        for one in error.errors if isinstance(error, ManyFileErrors) else (error,):
            if (one.file, one.line) not in self._unread:
                self._found.setdefault(str(one), one)
        if len(self._found) > _MAX_FOUND:
            self.raise_any()

    def attempt(self, fallback: T, read: Callable[[*Args], T], *args: *Args) -> T:
        """What `read` gives. If it fails, its error is recorded and the fallback stands in."""
        try:
            return read(*args)
        except FileError as error:
            self.add(error)
            return fallback

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, FileError):
            self.add(error)
        return isinstance(error, FileError)

    def raise_any(self) -> None:
        """Raise the errors in line order: this file's, and then those of files that it names."""
        errors = sorted(
            self._found.values(), key=lambda e: (e.file != self._file, e.file, e.line or 0)
        )
        if errors:
            raise (errors[0] if len(errors) == 1 else ManyFileErrors(errors)) from None
