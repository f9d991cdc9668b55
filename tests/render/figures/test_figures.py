import re
from itertools import combinations, pairwise

import numpy as np
import pytest

import drill
from drill.document.blocks import Figure, Panel, PlotLine
from drill.render import report
from drill.render.figures import drawing
from drill.render.figures.labels import place_labels
from drill.render.markup import terminal


def test_pr_points_are_joined_as_steps_whose_area_is_the_average_precision():
    line = PlotLine(((0.5, 1.0), (0.5, 0.5), (1.0, 2 / 3)), join="steps")
    path = drawing.course(line, Panel("pr"))
    sides = list(pairwise(path))
    assert all(a[0] == b[0] or a[1] == b[1] for a, b in sides)
    assert sum((b[0] - a[0]) * a[1] for a, b in sides) == pytest.approx(5 / 6)


def test_crowded_labels_do_not_collide():
    spots = [(100 + 2 * k, 100 - k) for k in range(8)]
    placed = place_labels([(spot, "0.25") for spot in spots], spots, [], (0, 0, 200, 200))
    assert len(placed) == 8
    for a, b in combinations((label.box for label in placed), 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_a_point_can_be_read_off_a_terminal_plot():
    figure = Figure((Panel("roc", (PlotLine(((0.2, 0.7),), ("P",), join="none"),)),))
    lines = terminal.plot(figure, 80).splitlines()
    (row,) = (line for line in lines if "oP" in line)
    ticks = next(line for line in lines if "0.1" in line and "0.9" in line)
    assert row.split()[0] == "0.7"
    assert row.index("oP") == ticks.index("0.2") + 1


@pytest.mark.parametrize("family", ["read-roc-plot", "read-pr-plot"])
def test_a_figure_that_a_question_needs_is_in_every_output(tmp_path, family):
    sheet = drill.sheet(family, n=1, seed=1)
    assert "<svg" in sheet.render("html")
    assert "tikzpicture" in sheet.render("tex")
    assert "+--" in sheet.render("text")
    assert "+--" in sheet.render("md")
    assert "data:image/svg+xml" in sheet.data()["problems"][0]["question"]
    sheet.write(tmp_path / "my sheet.md")
    assert "(my%20sheet-figures/figure-1.svg)" in (tmp_path / "my sheet.md").read_text()
    assert (tmp_path / "my sheet-figures" / "figure-1.svg").read_text().startswith("<svg")


def test_figures_are_grey_and_their_alt_text_has_no_values():
    page = drill.sheet("curves", n=24, seed=1).render("html", answers="key")
    pictures = "".join(re.findall("<svg.*?</svg>", page, re.DOTALL))
    colors = set(re.findall('"#([0-9a-f]{6})"', pictures))
    assert colors
    assert all(color == color[:2] * 3 for color in colors)
    assert not any(re.search(r"\d\.\d", alt) for alt in re.findall('aria-label="(.*?)"', pictures))


def scored_cases(seed):
    random = np.random.default_rng(seed)
    labels = random.random(600) < random.choice([0.03, 0.5])
    scores = random.normal(random.choice([0, 1, 4]) * labels)
    return drill.curves(labels, 1 / (1 + np.exp(-random.choice([1, 5]) * scores)))


@pytest.mark.parametrize("seed", range(8))
def test_a_reports_labels_are_rows_of_its_table_and_stand_apart(seed):
    curves = scored_cases(seed).with_costs(1, 5)
    first_cells = {line.split()[0] for line in curves.render(width=200).splitlines() if line}
    for panel in drawing.draw_figure(report.figure(curves.scored.curves, curves.costs)):
        labels = [label for label in panel.data.labels if label.anchor == "middle"]
        assert labels
        assert {label.text for label in labels} <= first_cells
        for a, b in combinations(labels, 2):
            half_widths = 4.45 * (len(a.text) + len(b.text) - 1) / 2  # Helvetica's digits
            assert abs(a.y - b.y) >= 8 or abs(a.x - b.x) >= half_widths + 4


def test_the_cheapest_point_has_its_own_marker_and_a_legend():
    curves = drill.curves([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.2]).with_costs(1, 5)
    roc, pr = report.figure(curves.scored.curves, curves.costs).panels
    assert (roc.lines[1].points, pr.lines[1].points) == (((0.5, 1),), ((1, 2 / 3),))
    assert curves.render("html").count("Cheapest threshold</text>") == 2
