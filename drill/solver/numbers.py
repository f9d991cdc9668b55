"""Exact numbers from what people give: text, floats, fractions."""

import re
from decimal import Decimal
from fractions import Fraction
from math import gcd
from typing import TypeAlias

from sympy import Rational

from drill.errors import DrillError, quoted
from drill.solver.rounding import places_needed, scaled

Number: TypeAlias = Rational

MAX_LENGTH = 100
THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+"
_IN_THOUSANDS = re.compile(rf"(?<![\d.,]){THOUSANDS}(?![\d,eE]| ?[*x] ?10\^)")
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?"
_NUMBER = re.compile(rf"([-+]?)\$?({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?\s*(%?)", re.ASCII)


def without_commas(text: str) -> str:
    """Text with "20,000" read as thousands, and "0,8" and "2,381e-1" with a decimal comma."""
    text = _IN_THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)
    return text.replace(",", ".")


def exact(value: object) -> Number:
    """The rational that was meant. A float counts as its shortest decimal: 0.1 is 1/10."""
    if isinstance(value, Rational):
        return value
    try:
        text = str(value).strip()
    except ValueError:  # Python refuses to print an integer of thousands of digits
        raise DrillError(f"a number may have at most {MAX_LENGTH} characters.") from None
    match = _NUMBER.fullmatch(without_commas(text)) if len(text) <= MAX_LENGTH else None
    if not match:
        raise DrillError(f"{quoted(text)} is not a number. Write it like 0.04, 4% or 1/25.")
    sign, top, bottom, percent = match.groups()
    divisor = Fraction(Decimal(bottom or 1)) * (100 if percent else 1)
    if not divisor:
        raise DrillError(f"{quoted(text)} divides by zero.")
    number = Fraction(Decimal(sign + top)) / divisor
    return Rational(number.numerator, number.denominator)


def ratio(top: int, bottom: int) -> Number:
    """top / bottom. It is three times as quick as Rational(top, bottom), which takes any type."""
    common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
    return Rational.from_coprime_ints(top // common, bottom // common)


def rounded(value: Number, places: int) -> Number:
    """The value rounded to this many decimals, an exact half away from zero."""
    unit = 10**places
    return value if unit % value.q == 0 else ratio(scaled(value, places), unit)


def is_rounding(given: Number, value: Number, least_places: int) -> bool:
    """Whether rounding the value to this many decimals, or to more, can give this number."""
    places = places_needed(given, MAX_LENGTH)
    return places is not None and bool(given == rounded(value, max(places, least_places)))


def is_rough_rounding(given: Number, value: Number) -> bool:
    """Whether this is a rounding of the value that keeps a digit of it: 0.6 is neither 0 nor 1."""
    return given.p != 0 and is_rounding(given, value, 1 if abs(value.p) < value.q else 0)


def approximately(value: Number) -> Number:
    """A rational as it is; a root or a logarithm to 50 digits, far past any that is printed."""
    return value if isinstance(value, Rational) else Rational(str(value.evalf(50)))
