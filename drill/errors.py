"""drill's errors. Each message is one line that says where the problem is and how to fix it."""

from collections.abc import Iterable, Sequence

# How many of a file's errors are listed at once.
MAX_LISTED = 50


class DrillError(Exception):
    """Input that drill refuses."""

    @property
    def messages(self) -> list[str]:
        """One line for each thing that is wrong."""
        return [str(self)]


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
        self.file, self.line = str(file), line


class ManyFileErrors(FileError):
    """Several problems, found in one reading of a file. The message has a line for each."""

    def __init__(self, errors: Sequence[FileError]) -> None:
        self.errors, self.file, self.line = tuple(errors), errors[0].file, errors[0].line
        DrillError.__init__(self, "\n".join(self.messages))

    @property
    def messages(self) -> list[str]:
        lines = [str(error) for error in self.errors[:MAX_LISTED]]
        if len(self.errors) > MAX_LISTED:
            lines.append(f"there are more errors. Fix these {MAX_LISTED}, and try again.")
        return lines


def quoted(text: object, most: int = 60) -> str:
    """A user's text as it may appear in a message: on one line, short, with no control codes."""
    plain = str(text)
    shown = "".join(c if c.isprintable() else " " for c in plain[:most])
    return f'"{shown}..."' if len(plain) > most else f'"{shown}"'


def suggestion(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the closest known name, to add to the end of a message."""
    if close := closest(name, known):
        return f' Did you mean "{close}"?'
    return f" {otherwise}" if otherwise else ""


def closest(name: str, known: Iterable[str]) -> str | None:
    """The other name that this one is most likely a misspelling of, if any is close."""
    typed = _folded(name)
    ranked = (
        # Of two that are equally close, swapped letters are the likelier slip.
        (edits, sorted(_folded(word)) != sorted(typed), word)
        for word in known
        if word != name and (edits := _edits_if_close(typed, _folded(word))) is not None
    )
    return min(ranked, default=(0, False, None))[2]


def _folded(name: str) -> str:
    return name[:100].casefold().replace("-", "_").replace(" ", "_")


def _edits_if_close(typed: str, word: str) -> int | None:
    """How many edits turn one into the other, or None if that is too many for their length."""
    shorter, longer = sorted((len(typed), len(word)))
    if shorter >= 4 and word.startswith(typed) and longer <= 2.5 * shorter:  # the ending is missing
        return longer - shorter
    # One letter is all that tells TPR from FPR, or TP from TPR, so neither is a slip for the other.
    if (shorter < 3 or longer < 4) and set(typed) != set(word):
        return None
    most = min(1 + max(shorter - 3, 0) // 6, 3)
    if longer - shorter > most or len(set(typed) ^ set(word)) > 2 * most:
        return None
    return next((edits for edits in range(most + 1) if _is_within(typed, word, edits)), None)


def _is_within(a: str, b: str, edits: int) -> bool:
    """Whether this many edits are enough. An edit adds, drops or changes a letter, or swaps two."""
    if a == b or not edits or abs(len(a) - len(b)) > edits:
        return a == b
    same = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
    if same is None:
        return True
    a, b = a[same:], b[same:]
    rests = [(a[1:], b), (a, b[1:]), (a[1:], b[1:])]
    if a[:2] == b[1::-1]:
        rests.append((a[2:], b[2:]))
    return any(_is_within(*rest, edits - 1) for rest in rests)


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 row" or "1,200 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words as English lists them: "a, b and c"."""
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final
