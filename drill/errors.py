"""drill's errors. Each message is one line that says where the problem is and how to fix it."""

from collections.abc import Iterable


class DrillError(Exception):
    """Input that drill refuses."""


class UndeterminedError(DrillError):
    """The given values do not determine the quantity that was asked for."""


class ImpossibleError(DrillError):
    """No confusion matrix has these givens."""


class FormulaError(DrillError):
    """A formula cannot be read or evaluated."""


class TooLargeError(FormulaError):
    """A number in a formula is too large to calculate with."""

    def __init__(self, message: str = "a number in it is too large") -> None:
        super().__init__(message)


class UnreadableError(DrillError):
    """A typed answer that cannot be read, or could be read in two ways."""


class FileError(DrillError):
    """A problem in a user's file. The message starts with the file's name and the line."""

    def __init__(self, file: object, line: int | None, message: str) -> None:
        super().__init__(f"{file}, line {line}: {message}" if line else f"{file}: {message}")


def quoted(text: object, most: int = 60) -> str:
    """A user's text as it may appear in a message: on one line, short, with no control codes."""
    plain = str(text)
    shown = "".join(c if c.isprintable() else " " for c in plain[:most])
    return f'"{shown}..."' if len(plain) > most else f'"{shown}"'


def suggestion(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the closest known name, to add to the end of a message."""
    from difflib import get_close_matches

    close = get_close_matches(name[:100].lower(), list(known))
    close.sort(key=lambda word: sorted(word) != sorted(name.lower()))  # swapped letters come first
    if close:
        return f' Did you mean "{close[0]}"?'
    return f" {otherwise}" if otherwise else ""


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 row" or "1,200 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words as English lists them: "a, b and c"."""
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final
