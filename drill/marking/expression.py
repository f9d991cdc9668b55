"""Working out typed arithmetic as a calculator would, and refusing it if it is ambiguous."""

import re

from drill.errors import FormulaError, TooLargeError, UnreadableError
from drill.formula.functions import IRRATIONAL
from drill.formula.parser import parse
from drill.formula.values import number
from drill.solver.numbers import Number, exact

_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_E = IRRATIONAL["exp"](exact(1))

FUNCTION_NAME = "|".join(IRRATIONAL)

# Where a product is written with no sign, as in 0.04(0.75).
_UNWRITTEN_TIMES = re.compile(
    rf"(?<=[\d.)])(?<!log2)(?<!log10) ?(?=\(|{FUNCTION_NAME})|(?<=\)) ?(?=[\d.])"
)

_AMBIGUOUS = (
    (r"(?<![a-z])log(?!(?:2|10) ?\()(?![a-z])", "Write a logarithm as ln(x), log2(x) or log10(x)."),
    (r"\+/?-", "Give one number, with no margin of error."),
    (r"%[\d.]|^\(\d+\) ", "That could be a product. Give one number, or use *."),
    (r"^-?\d+ ?/ ?\d+%$", "That could be a fraction of a percent. Leave out the %."),
    (r"^-?\d+ ?\(\d+/\d+\)$", "That could be a product or a mixed number. Write 2*(1/3) or 2 1/3."),
    (
        r"^-?\d*\.\d*\(\d+\)$",
        "That could be a product or a repeating decimal. Use * or a fraction.",
    ),
)


def value_of(text: str) -> Number | None:
    """The value of an expression in plain spelling; None if the text is not an expression."""
    for pattern, message in _AMBIGUOUS:
        if re.search(pattern, text):
            raise UnreadableError(message)
    text = re.sub(r"(?<=[\d)%]) ?x ?(?=[\d.(])", "*", text)
    text = re.sub(r"(?<![\d.])0+(?=\d)", "", text)
    # Two numbers side by side are not a product, though "%" is about to put one in parentheses.
    if re.search(r"[\d.] [\d.]|% ?[\d.]", text):
        return None
    text = re.sub(rf"({_NUMBER})%", r"(\1/100)", text)
    text = re.sub(rf"sqrt ?({_NUMBER})", r"sqrt(\1)", text)
    if not re.fullmatch(rf"(?:[-+*/^(). 0-9e]|{FUNCTION_NAME})+", text) or not re.search(
        r"\d", text
    ):
        return None
    if _divides_by_unwritten_product(text):
        raise UnreadableError("Put parentheses around all that you divide by, or use *.")
    try:
        formula = parse(_UNWRITTEN_TIMES.sub("*", text), IRRATIONAL)
        if not set(formula.names()) <= {"e"}:
            return None
        value = formula.run({"e": _E})
    except TooLargeError:
        raise UnreadableError("That number is too large.") from None
    except FormulaError:
        return None
    if value is None:
        raise UnreadableError(
            "That has no value: it divides by zero, or takes a root, log or quantile that has none."
        )
    return number(value)


def _divides_by_unwritten_product(text: str) -> bool:
    """Calculators disagree on whether 6/2(3) is 1 or 9."""
    last_signs = [""]  # one for each open parenthesis
    for sign in re.findall(r"[-+*/()@]", _UNWRITTEN_TIMES.sub("@", text)):
        if sign == "@" and last_signs[-1] == "/":
            return True
        if sign == "(":
            last_signs.append("")
        elif sign == ")":
            last_signs = last_signs[:-1] or [""]
        else:
            last_signs[-1] = sign
    return False
