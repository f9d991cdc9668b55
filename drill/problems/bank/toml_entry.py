"""Reading the TOML of family and set files, with errors that give the file, line and fix."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from drill.errors import FileError, quoted, suggestion

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

FORMAT = 1
MAX_BYTES = 100_000

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\u2028-\u202e\ufffe\uffff]")
_KINDS: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a table",
}


def read_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise FileError(path, None, "there is no such file.")
        if path.stat().st_size > MAX_BYTES:
            raise FileError(path, None, f"it is larger than {MAX_BYTES // 1000} kB, the limit.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise FileError(path, None, "it is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise FileError(path, None, f"it cannot be read: {error.strerror}.") from None


def check_printable(file: str, text: str, first_line: int = 1) -> None:
    if found := _UNPRINTABLE.search(text):
        line = first_line + text.count("\n", 0, found.start())
        raise FileError(file, line, f"remove the unprintable character U+{ord(found[0]):04X}.")


@dataclass(frozen=True, eq=False)
class Entry:
    """A value in a TOML file, with its location for error messages."""

    file: str
    toml: str
    first_line: int
    path: tuple[str | int, ...]
    data: Any

    @property
    def name(self) -> str:
        return next((key for key in reversed(self.path) if isinstance(key, str)), "the file")

    def error(self, message: str) -> FileError:
        return FileError(self.file, self.line, message)

    @property
    def line(self) -> int:
        """The line of this entry, or of the nearest table around it."""
        lines = self.toml.split("\n")
        # tomllib keeps no line numbers, so find the shortest start of the file that has the entry.
        low, high = 0, len(lines)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if self._is_within(lines, middle + 1) else (middle + 1, high)
        return self.first_line + min(low, len(lines) - 1)

    def _is_within(self, lines: list[str], size: int) -> bool:
        for end in range(size, min(size + 60, len(lines)) + 1):
            # If the cut falls inside a list, closing the list lets the items so far be read.
            for closer in ("", "\n]"):
                try:
                    data = tomllib.loads("\n".join(lines[:end]) + closer)
                    for key in self.path:
                        data = data[key]  # type: ignore[index]
                except tomllib.TOMLDecodeError:
                    continue
                except LookupError:
                    return False
                return True
        return True

    def of(self, kind: type[T]) -> T:
        """The value, which has to be of this kind."""
        if type(self.data) is not kind:
            raise self.error(f"{quoted(self.name)} has to be {_KINDS[kind]}.")
        if isinstance(self.data, str) and _UNPRINTABLE.search(self.data):
            raise self.error(
                f"{quoted(self.name)} holds a control character. Put maths in 'single quotes', "
                "where a backslash is only a backslash."
            )
        return self.data

    def one_of(self, words: Iterable[Word]) -> Word:
        """The one of these words, or of this enum's members, that the value names."""
        word, known = self.of(str), {str(word): word for word in words}
        if word not in known:
            hint = suggestion(word, known, f"Use one of: {', '.join(known)}.")
            raise self.error(f"{self.name} cannot be {quoted(word)}.{hint}")
        return known[word]

    def _child(self, key: str | int, data: object) -> "Entry":
        return Entry(self.file, self.toml, self.first_line, (*self.path, key), data)

    def __contains__(self, key: str) -> bool:
        return key in self.of(dict)

    def __getitem__(self, key: str) -> "Entry":
        if key not in self:
            where = quoted(self.name) if self.path else self.name
            raise self.error(f'{where} needs a "{key}". Add a line {key} = ...')
        return self._child(key, self.data[key])

    def get(self, key: str, default: T) -> T:
        """The value under the key, of the same kind as its default."""
        return self[key].of(type(default)) if key in self else default

    def entries(self, key: str | None = None) -> Iterator["Entry"]:
        """The entries of this table, or of the table under the key if there is one."""
        if key is None:
            yield from (self._child(name, data) for name, data in self.of(dict).items())
        elif key in self:
            yield from self[key].entries()

    def items(self, key: str | None = None) -> list["Entry"]:
        """The items of this list, or of the list under the key. One value is a list of one."""
        if key is not None:
            return self[key].items() if key in self else []
        if not isinstance(self.data, list):
            return [self]
        return [self._child(index, data) for index, data in enumerate(self.data)]

    def only(self, *keys: str) -> "Entry":
        """This table, after checking that it has no keys but these."""
        for entry in self.entries():
            if entry.name not in keys:
                hint = suggestion(entry.name, keys, f"It may have: {', '.join(keys)}.")
                where = quoted(self.name) if self.path else self.name
                raise entry.error(f"{where} has no setting {quoted(entry.name)}.{hint}")
        return self


def read_toml(file: str, toml: str, first_line: int = 1) -> Entry:
    check_printable(file, toml, first_line)
    try:
        data = tomllib.loads(toml, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        # Before Python 3.14, tomllib gives the line of an error only in its message.
        found = re.search(r"^(.*) \(at (?:line (\d+)|end of)", str(error))
        line = int(found[2]) if found and found[2] else toml.count("\n") + 1
        cause = found[1].lower() if found else "a value is too large or too deeply nested"
        raise FileError(
            file,
            first_line + line - 1,
            f'this is not TOML ({quoted(cause, 90)[1:-1]}). Write name = "text" with straight '
            "quotes, and maths in 'single quotes'.",
        ) from None
    return Entry(file, toml, first_line, (), data)


def check_format(top: Entry) -> None:
    if top.get("format", FORMAT) != FORMAT:
        raise top["format"].error(
            f"this file has format {top.data['format']}, and this release of drill reads format "
            f"{FORMAT}. Upgrade drill."
        )


@dataclass(frozen=True, eq=False)
class FamilyFile:
    """A family file cut into its TOML header and its Markdown body."""

    id: str
    topic: str
    text: str
    header: Entry
    body: str
    body_line: int

    @property
    def title(self) -> str:
        return " ".join(self.header["title"].of(str).split())

    @property
    def level(self) -> int:
        if (level := self.header.get("level", 2)) not in (1, 2, 3):
            raise self.header["level"].error("level is 1, 2 or 3.")
        return level


def split_family(text: str, id: str, topic: str, file: str) -> FamilyFile:
    fences = list(re.finditer(r"^[ \t]*\+\+\+[ \t]*$\n?", text, re.MULTILINE))
    if len(fences) < 2 or text[: fences[0].start()].strip():
        raise FileError(
            file,
            1,
            "a family file starts with +++, its settings, and +++ again, each +++ on its own line. "
            '"drill new mine.md" writes an example.',
        )
    opening, closing = fences[:2]
    header_line, body_line = (text.count("\n", 0, fence.end()) + 1 for fence in fences[:2])
    header = read_toml(file, text[opening.end() : closing.start()], header_line)
    check_format(header)
    check_printable(file, text[closing.end() :], body_line)
    return FamilyFile(id, topic, text, header, text[closing.end() :], body_line)
