"""Splitting a typed point or table into its numbers, in the order that the part asks for."""

import re
from collections.abc import Sequence

from drill.errors import UnreadableError
from drill.solver.quantities import QUANTITIES, own_name

Names = Sequence[frozenset[str]]  # for each number, what a student may call it

_LABEL = re.compile(r"(?:^|[,; ]+)([a-z][a-z_ -]*?) ?(?:[=:] ?| (?=[$\d.]))")
_HEADING = re.compile(r"(\(?[a-z][^=:]*)[=:] ?(.*)")
_COMMA_IN_A_NUMBER = re.compile(r"(?<![\d.])\d+,\d+(?![\d.])")


def split_cells(text: str, names: Names) -> list[str]:
    """The text of each number. Labels, beside the numbers or before them all, set the order."""
    text = _without_parentheses(text.removeprefix("="))
    before, *pieces = _LABEL.split(text)
    labels, cells = pieces[::2], pieces[1::2]
    if not before and len(labels) > 1 and any(_place(label, names) is not None for label in labels):
        return _in_order(labels, cells, names)
    labels = []
    if heading := _HEADING.fullmatch(text):
        labels, text = _labels_in(heading[1], names), heading[2]
    # (5/21, 3/4) = (0.24, 0.75) gives each number twice.
    forms = [_split(form, len(names)) for form in re.split(r"(?<=\))=(?=\()", text)]
    cells = ["=".join(terms) for terms in zip(*forms, strict=True)]
    return _in_order(labels, cells, names) if labels else cells


def _name(label: str) -> str:
    return own_name(label.strip().replace(" ", "_"))


def _place(label: str, names: Names) -> int | None:
    return next((at for at, known in enumerate(names) if _name(label) in map(_name, known)), None)


def _labels_in(heading: str, names: Names) -> list[str]:
    """The labels in a heading like "(TPR, FPR)". A short title like "ROC point" has none."""
    labels = re.split(r"[,;/]| and | vs\.? ", re.sub(r"^[^(]*\(|\) ?$", "", heading))
    if len(labels) > 1:
        return labels
    words = labels[0].removeprefix("the ").split()
    names_a_cell = any(_place(word, names) is not None for word in words)
    quantities = sum(_name(word) in QUANTITIES for word in words)
    is_title = len(words) <= 2 and quantities < 2 and not names_a_cell
    return [] if is_title else words


def _in_order(labels: list[str], cells: list[str], names: Names) -> list[str]:
    places = [_place(label, names) for label in labels]
    if len(places) != len(names) or set(places) != set(range(len(names))):
        raise UnreadableError(
            f"Those labels do not match. Type only the {len(names)} numbers, in the order asked."
        )
    return [cells[places.index(at)] for at in range(len(names))]


def _without_parentheses(text: str) -> str:
    """The text inside parentheses that enclose all of it."""
    depth = 0
    for at, character in enumerate(text):
        depth += {"(": 1, ")": -1}.get(character, 0)
        if depth == 0:
            return text[1:-1].strip() if 0 < at == len(text) - 1 else text
    return text


def _split(text: str, size: int) -> list[str]:
    # A space beside a sign is inside an expression, unless it starts a negative number.
    text = re.sub(r" ?[*/^+] ?| - | %", lambda found: found[0].strip(), _without_parentheses(text))
    for separator in _separators(text):
        if len(cells := re.split(separator, text)) == size:
            return cells
    if size == 2 and text.count(",") > 1:
        raise UnreadableError("Those commas are ambiguous. Write (0.123, 0.456) or (0,123; 0,456).")
    how = "like (0.123, 0.456)" if size == 2 else "on one line, with a comma and a space between"
    raise UnreadableError(f"This part needs {size} numbers. Write them {how}.")


def _separators(text: str) -> list[str]:
    """What may stand between the numbers, the clearest first."""
    if ";" in text:
        return [" ?; ?"]
    spaced = [" ?, ", " ?, | "]
    # The commas of "1,200 30" and "1,044,156" are, or may be, inside numbers.
    has_inner_comma = _COMMA_IN_A_NUMBER.search(text) and re.search(r" |,0\d\d\b", text)
    return spaced if has_inner_comma else [*spaced, "[ ,]+"]
