"""Reading what a student typed: decimals, percentages, sums, points and lists."""

import re
import unicodedata
from typing import NamedTuple

from drill.errors import DrillError, FormulaError, quoted
from drill.problems.formula import parse
from drill.problems.functions import IRRATIONAL
from drill.solver.numbers import THOUSANDS, Number, exact, without_commas
from drill.solver.rounding import exactly, places_needed, show

MAX_LENGTH = 300

_UNDEFINED = re.compile(
    r"undefined|not defined|n/?a|nan|0\s*/\s*0|(?:cannot|can't|can not) be determined|undetermined"
)
_SPELLINGS = str.maketrans(
    {"×": "*", "·": "*", "⋅": "*", "÷": "/", "⁄": "/", "∕": "/", "−": "-", "–": "-", "—": "-"}
    | {"≈": "=", "~": "=", "[": "(", "]": ")", "√": "sqrt", "€": "$", "£": "$"}
)
_PLAIN = re.compile(r"[-+]?(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,2}))?(%?)", re.ASCII)
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_E = IRRATIONAL["exp"](exact(1))


class UnreadableError(DrillError):
    """An answer that cannot be read, or could be read in two ways."""


class Typed(NamedTuple):
    """One number of an answer. A sum has no `places`, as it was not rounded."""

    value: Number | None  # None for "undefined"
    places: int | None = None
    digits: int = 0
    percent: bool = False

    def __str__(self) -> str:
        if self.value is None:
            return "undefined"
        if self.places is not None:
            return show(self.value, max(self.places, 0))
        return exactly(self.value) if places_needed(self.value, 6) is not None else show(self.value)


def tidy(answer: object) -> str:
    """The answer in plain small letters and signs."""
    text = str(answer)
    if len(text) > MAX_LENGTH:
        raise UnreadableError(f"That is longer than {MAX_LENGTH} characters.")
    text = re.sub("[⁺⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    if re.search("[₀-₉①-⓿]", re.sub(r"(?i)(?<=[a-z])[₀-₉]+", "", text)):
        raise UnreadableError("Type plain digits.")
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_SPELLINGS).lower().split())
    if not text:
        raise UnreadableError("The answer is empty.")
    return text


def read_numbers(answer: object, size: int, style: str) -> tuple[Typed, ...]:
    """An answer of this many numbers."""
    text = tidy(answer)
    if re.search("[<>≤≥≠]|!=", text):
        raise UnreadableError("Give the value itself, not a bound on it.")
    if size > 1 and len(re.findall(r"=[^=]*[,;][^=()]*=", text)) > 0:
        raise UnreadableError("Type only the numbers, in the order asked.")
    # "precision = 0.2381" and "5/21 = 0.2381" end in the answer.
    text = re.sub(r"^[a-z][^:]*:", "", text).rpartition("=")[2].strip()
    text = re.sub(r"(?<=[^.])\.$", "", text)
    if size == 1:
        return (_read(text, style),)
    return tuple(_read(cell, style) for cell in _split(text, size))


def _split(text: str, size: int) -> list[str]:
    if text.startswith("(") and text.endswith(")") and not re.match(r"\([^(]*\).", text):
        text = text[1:-1].strip()
    # A space beside a sign is inside a sum, unless it starts a negative number.
    text = re.sub(r" ?([*/^+]) ?| (-) | (%)", lambda found: found[0].strip(), text)
    for separator in (" ?; ?", " ?, ", " ?, | ", "[ ,]+"):
        if len(cells := re.split(separator, text)) == size:
            return cells
        if ";" in text:
            break
    if size == 2 and text.count(",") > 1:
        raise UnreadableError("Those commas are ambiguous. Write (0.123, 0.456) or (0,123; 0,456).")
    how = "like (0.123, 0.456)" if size == 2 else "on one line, with a comma and a space between"
    raise UnreadableError(f"This part needs {size} numbers. Write them {how}.")


def _read(text: str, style: str) -> Typed:
    if _UNDEFINED.fullmatch(text):
        return Typed(None)
    if re.fullmatch(r"\(\$?[\d,.]+\)", text) and style == "money":
        raise UnreadableError("Brackets are ambiguous. For a loss, write a minus sign: -300.")
    if re.fullmatch(r"[-$\d.,/]+ ?%? \([^()]*\)", text):
        raise UnreadableError(
            "That could be a product, or one answer twice. Give it once, or use *."
        )
    if style == "number" and re.fullmatch(r"-?[1-9]\d?,\d{3}", text):
        raise UnreadableError(
            f"That comma is ambiguous. Write {text.replace(',', '.')} or leave it out."
        )
    plain = re.sub(r"\$ ?| (?=%)|(?<=^[-+]) ", "", text)
    plain = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(?: \d{3})+(?![\d/])", _closed_up, plain)
    if style in ("rate", "score") and re.fullmatch(f"{THOUSANDS}%?", plain):
        plain = plain.replace(",", ".")  # no rate runs to thousands
    plain = without_commas(plain)
    found = _PLAIN.fullmatch(plain)
    if not found or not (found[1] or found[2]):
        return Typed(_sum(plain, text))
    whole, decimals, power, percent = (group or "" for group in found.groups())
    places = len(decimals) - int(power or 0) + 2 * len(percent)
    try:
        return Typed(exact(plain), places, len((whole + decimals).lstrip("0")), bool(percent))
    except DrillError:
        raise UnreadableError("That number has too many digits.") from None


def _closed_up(found: re.Match[str]) -> str:
    return found[0].replace(" ", "")


def _sum(text: str, typed: str) -> Number:
    """The value of a sum as a calculator would take it."""
    text = re.sub(r"(?<=[\d)%]) ?x ?(?=[\d.(])", "*", text)
    text = re.sub(r"(?<![\d.])0+(?=\d)", "", text)
    text = re.sub(rf"({_NUMBER})%", r"(\1/100)", text)
    text = re.sub(rf"sqrt ?({_NUMBER})", r"sqrt(\1)", text)
    text = re.sub(r"(?<=[\d.)]) ?(?=\(|sqrt|exp|ln)|(?<=\)) ?(?=[\d.])", "*", text)
    unreadable = UnreadableError(
        f"{quoted(typed)} cannot be read. Type a number like 0.4321, 43.21% or 35/81."
    )
    if not re.fullmatch(r"(?:[-+*/^(). 0-9e]|sqrt|exp|ln)+", text):
        raise unreadable
    try:
        formula = parse(text, IRRATIONAL)
        if not set(formula.names()) <= {"e"}:
            raise unreadable
        value = formula.run({"e": _E})
    except FormulaError as error:
        too_big = "too large" in str(error)
        raise UnreadableError("That number is too large.") if too_big else unreadable from None
    if value is None:
        raise UnreadableError(
            "That has no value: it divides by zero, or takes a root or log of a negative."
        )
    return value
