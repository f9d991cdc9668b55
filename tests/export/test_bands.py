"""The ranges against `mark`, which is the authority."""

from decimal import Decimal

import pytest
from support import family_file

from drill.api.sheets import problem as pinned
from drill.export.bands import bands
from drill.export.pools import draw_pools
from drill.marking.mark import mark
from drill.problems import bank
from drill.problems.keys import cells
from drill.solver.rounding import show


def band_of(box, typed):
    units = Decimal(typed) * 10**8
    return next((band for band in box if band.low <= units <= band.high), None)


def is_right(box, typed):
    band = band_of(box, typed)
    return bool(band and band.right)


def only_box(folder, **pins):
    (box,) = bands(pinned(family_file(folder), **pins).parts[0])
    return box


@pytest.mark.parametrize("family", bank.family_paths())
def test_ranges_and_marking_agree_near_the_key_and_near_every_mistake(family):
    for problem in draw_pools([family], 4, "bands")[0].problems:
        for part in (p for p in problem.parts if p.kind not in ("choice", "written")):
            key = [show(cell) for cell in cells(part.key.value)]
            for at, box in enumerate(bands(part)):
                values = [part.key.value, part.key.rounded, *(m.value for m in part.key.mistakes)]
                middles = {Decimal(show(cells(v)[at])) for v in values if v is not None}
                for number in (m + Decimal(step) / 10**4 for m in middles for step in range(-2, 3)):
                    # A range cannot tell 0.2380 from 0.238, so any spelling may be right.
                    spellings = [f"{number:.{p}f}" for p in range(5) if round(number, p) == number]
                    verdicts = [
                        mark(problem, part.id, "; ".join([*key[:at], s, *key[at + 1 :]]))
                        for s in spellings
                    ]
                    if len(key) == 1 and verdicts[-1].mistakes:
                        band = band_of(box, number)
                        assert not band.right
                        assert all(m in band.feedback for m in verdicts[-1].feedback.split(" Or: "))
                    else:
                        assert is_right(box, number) == any(v.earns_credit for v in verdicts)


def test_the_tutorials_answers_fall_in_the_right_ranges(tmp_path):
    box = only_box(tmp_path, prevalence="0.04", tpr="0.75", fpr="0.1")  # 5/21 = 0.238095...
    for typed in ("0.2381", "0.238", "0.238095", "0.23809523809524"):
        assert is_right(box, typed)
    assert not is_right(box, "0.2382")
    assert "more digits" in band_of(box, "0.24").feedback
    assert "Type a decimal" in band_of(box, "23.81").feedback
    assert not band_of(box, "0.8824").right
    assert band_of(box, "0.5") is None


def test_an_answer_on_the_edge_is_right_and_the_next_is_not(tmp_path):
    box = only_box(tmp_path, prevalence="0.2", tpr="0.6", fpr="0.05")  # 0.12 / 0.16
    assert is_right(box, "0.7499")
    assert is_right(box, "0.7501")
    assert not is_right(box, "0.74989999")
    assert not is_right(box, "0.75010001")


def test_a_mistake_that_equals_the_keys_first_three_digits_earns_nothing(tmp_path):
    path = family_file(tmp_path, ('{ false_alarms = "fpr" }', '{ precision = "0.313" }'))
    (box,) = bands(pinned(path, prevalence="0.2", tpr="0.2", fpr="0.11").parts[0])  # 5/16
    assert is_right(box, "0.3125")
    assert not is_right(box, "0.313")
