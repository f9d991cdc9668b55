"""The report on a user's own scores: its figure, its threshold table and its words."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from drill.problems.document import Blocks, Figure, Line, Panel, text_table
from drill.problems.markup import Filling, Numeral, fill, hole
from drill.render.layout import environment
from drill.scores import Costs, Scored, cheapest, plot_rows, table_rows
from drill.solver.rounding import PLACES, exactly, places_needed, show
from drill.solver.scores import ScoreCurves, ThresholdRow

HEADINGS = ("Threshold", "TP", "FP", "FN", "TN", "TPR", "FPR", "Precision")
_LABELLED = 7


def figure(curves: ScoreCurves, costs: Costs | None) -> Figure:
    """ROC and PR side by side, with a few thresholds labelled, the cheapest among them."""
    marked = [cheapest(curves, costs).row] if costs else []
    labelled = {row.place: row for row in (*table_rows(curves, _LABELLED + 1), *marked)}
    if len(curves) > _LABELLED + 1 and curves.row(-1) not in marked:
        del labelled[len(curves) - 1]
    rows = sorted({*plot_rows(curves), *labelled.values()})[1:]
    labels = tuple(threshold(curves, row) if row.place in labelled else "" for row in rows)
    roc = tuple((float(row.fpr), float(row.tpr)) for row in rows)
    pr = tuple((float(row.tpr), float(row.precision or 0)) for row in rows)
    few = len(rows) <= _LABELLED
    return Figure(
        (
            Panel("roc", (Line(roc, labels, join="line", mark_all=few),)),
            Panel("pr", (Line(pr, labels, join="steps", mark_all=few),), float(curves.prevalence)),
        )
    )


def threshold(curves: ScoreCurves, row: ThresholdRow) -> str:
    return curves.threshold_text(row) or "flag nothing"


def _printed(value: object) -> Numeral | str:
    if isinstance(value, Fraction):
        return Numeral(show(value), places_needed(value, PLACES) is not None)
    if isinstance(value, int):
        return Numeral(f"{value:,}")
    return "undefined" if value is None else str(value)


def _cells(curves: ScoreCurves, row: ThresholdRow) -> list[str]:
    printed = map(_printed, (row.tp, row.fp, row.fn, row.tn, row.tpr, row.fpr, row.precision))
    return [threshold(curves, row), *(p if isinstance(p, str) else p.text for p in printed)]


def report(scored: Scored, costs: Costs | None, *, worked: bool) -> Blocks:
    """The counts, areas and thresholds; when `worked`, also the figure and how to read it all."""
    curves = scored.curves
    best = cheapest(curves, costs) if costs else None
    rows: Sequence[ThresholdRow] = table_rows(curves, include=[best.row] if best else [])
    fillings: list[Filling] = []

    def value(item: object) -> str:
        fillings.append(item if isinstance(item, list) else _printed(item))
        return hole(len(fillings) - 1)

    def ratio(top: int, bottom: int) -> str:
        share = Fraction(top, bottom)
        sign = "≈" if places_needed(share, PLACES) is None else "="
        return rf"\frac{{{value(top)}}}{{{value(bottom)}}} {sign} {value(show(share))}"

    markdown = (
        environment()
        .get_template("report/curves.md")
        .render(
            scored=scored,
            curves=curves,
            costs=costs,
            cheapest=best,
            worked=worked,
            rows=rows,
            example=rows[max(len(rows) // 3, 1)],
            table=[text_table([[*HEADINGS], *(_cells(curves, row) for row in rows)], "r" * 8)],
            figure=[figure(curves, costs)] if worked else [],
            threshold=partial(threshold, curves),
            exactly=partial(exactly, commas=True),
            ratio=ratio,
            v=value,
        )
    )
    return fill(markdown, fillings)
