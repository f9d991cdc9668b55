"""The line on which each key and list item of a TOML text starts, which tomllib does not keep."""

import re
import tomllib
from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache

_TOKEN = re.compile(
    r"""
      "{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5}     # a string of several lines
    | "(?:\\.|[^"\\])*" | '[^']*'                   # a string of one line
    | \#[^\n]* | \n | [\[\]{}=,]
    | [^"'\#\[\]{}=,\s][^"'\#\[\]{}=,\n]*           # bare keys, or a number, date or boolean
    """,
    re.VERBOSE | re.DOTALL,
)

_Tokens = deque[tuple[str, int]]


@dataclass
class Place:
    """Where a value starts, and where the values inside it do. Lines count from 0."""

    line: int
    inside: dict[str | int, "Place"] = field(default_factory=dict)
    skips_line: bool = False  # a string whose text starts on the line below its opening quotes

    def child(self, key: str | int, line: int) -> "Place":
        return self.inside.setdefault(key, Place(line))


@lru_cache(maxsize=16)
def places(toml: str) -> Place:
    """The places in a text that tomllib has accepted."""
    tokens, line = _Tokens(), 0
    for token in _TOKEN.findall(toml):
        if token[0] not in "#\n":
            tokens.append((token, line))
        line += token.count("\n")
    top = table = Place(0)
    while tokens:
        if tokens[0][0] != "[":
            _read_value(tokens, _read_key(tokens, table))
            continue
        line = tokens.popleft()[1]
        if tokens[0][0] == "[":
            tokens.popleft()
            tables = _read_key(tokens, top)
            table = tables.child(len(tables.inside), line)
            tokens.popleft()
        else:
            table = _read_key(tokens, top)
    return top


def _read_key(tokens: _Tokens, place: Place) -> Place:
    """Read a dotted key and the = or ] after it, and return the place that it names."""
    written, line = "", tokens[0][1]
    while (token := tokens.popleft()[0]) not in ("=", "]"):
        written += token
    keys: object = tomllib.loads(f"{written} = 0")
    while isinstance(keys, dict):
        if 0 in place.inside:  # a key goes through a list of tables to the last of them
            place = place.inside[len(place.inside) - 1]
        ((key, keys),) = keys.items()
        place = place.child(key, line)
    return place


def _read_value(tokens: _Tokens, place: Place) -> None:
    opening = tokens.popleft()[0]
    if opening not in ("[", "{"):
        place.skips_line = opening[3:].startswith(("\n", "\\\n"))
        return
    while tokens[0][0] not in ("]", "}"):
        if tokens[0][0] == ",":
            tokens.popleft()
        elif opening == "[":
            _read_value(tokens, place.child(len(place.inside), tokens[0][1]))
        else:
            _read_value(tokens, _read_key(tokens, place))
    tokens.popleft()
