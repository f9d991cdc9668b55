from collections import namedtuple
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from drill import DrillError
from drill.tables import from_rows, read_table
from drill.tables.memory import cell_text

Student = namedtuple("Student", "Name ID")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        *((empty, "") for empty in (None, float("nan"), np.float32("nan"), np.datetime64("NaT"))),
        *((id, "1001") for id in (1001, 1001.0, np.int64(1001), Decimal("1001.00"), " 1001 ")),
        (0.1 + 0.2, "0.3"),
        (1e-05, "0.00001"),
        (np.float32(0.2381), "0.2381"),
        (1234567890123456.0, "1234567890123456"),
        (12345678901234567890.0, "1.23457E+19"),
        (float("inf"), "Infinity"),
        (Fraction(5, 21), "5/21"),
        ((0.1, 1.0), "(0.1, 1)"),
        (datetime(2027, 1, 4, 9, 30, 0, 5, UTC), "2027-01-04 09:30:00+00:00"),
    ],
)
def test_a_value_is_read_as_it_was_meant(value, text):
    assert cell_text(value) == text


@pytest.mark.parametrize(
    "rows",
    [
        [{"Name": "Lee; Ann, Jr", "ID": 1.0}, {"Name": "=Bo"}],
        [["Name", "ID"], ["Lee; Ann, Jr", 1], ["=Bo"]],
        {"Name": ["Lee; Ann, Jr", "=Bo"], "ID": np.array([1, np.nan])},
        [Student("Lee; Ann, Jr", 1), Student("=Bo", None)],
    ],
)
def test_each_shape_gives_the_same_table(rows):
    table = read_table(from_rows("rows", rows), ["Name", "ID"])
    assert table.columns == ("Name", "ID")
    assert list(table.rows()) == [(2, ("Lee; Ann, Jr", "1")), (3, ("=Bo", ""))]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no rows"),
        (7, "not a file or a table"),
        ([{"Name": "Ann"}, ["Bo"]], "not all of one kind"),
        ({"Name": ["Ann"], "ID": []}, "same length"),
        ({"Ann": {"Q1": 1}}, "dict of dicts"),
        (["\ud800"], "not valid Unicode"),
    ],
)
def test_other_things_are_refused(rows, message):
    with pytest.raises(DrillError, match=message):
        from_rows("rows", rows)
