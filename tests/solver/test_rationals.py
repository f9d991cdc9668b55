"""The fast arithmetic on rationals, against Python's own fractions."""

import math
from fractions import Fraction
from itertools import product

from sympy import Rational

from drill.solver import rationals

SIZES = ("0", "1/1001", "1/1000", "1/8", "1/3", "1/2", "1", "3/2", "2")
FRACTIONS = sorted({sign * Fraction(size) for size in SIZES for sign in (1, -1)})


def sign(number):
    return (number > 0) - (number < 0)


def test_arithmetic_and_comparisons_agree_with_fractions():
    for a, b in product(FRACTIONS, repeat=2):
        x, y = Rational(a), Rational(b)
        assert rationals.add(x, y) == Rational(a + b)
        assert rationals.add_multiple(x, 3, y) == Rational(a + 3 * b)
        assert rationals.subtract(x, y) == Rational(a - b)
        assert rationals.multiply(x, y) == Rational(a * b)
        assert rationals.divide(x, y) == (Rational(a / b) if b else None)
        assert sign(rationals.compare(x, y)) == sign(a - b)
        gap = rationals.compare_gap(x, y, 1, 2)
        assert sign(gap) == sign(abs(a - b) - Fraction(1, 2))


def test_rounding_and_ranges_agree_with_fractions():
    for a in FRACTIONS:
        x = Rational(a)
        assert rationals.floor(x, 10) == math.floor(10 * a)
        assert rationals.ceiling(x, 10) == math.ceil(10 * a)
        assert rationals.size_in_units(x, 2) == math.floor(100 * abs(a))
        assert rationals.is_count(x) == (a in (0, 1, 2))
        assert rationals.is_rate(x) == (0 <= a <= 1)
        assert rationals.is_small(x, one_in=1000) == (abs(a) == Fraction(1, 1001))
        assert rationals.fits_in_places(x, 2) == (round(a, 2) == a)
