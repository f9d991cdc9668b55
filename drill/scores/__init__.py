"""A user's own scores: reading them, and choosing what to show of their curves."""

from drill.scores.arrays import read_arrays
from drill.scores.costs import Cheapest, Costs, cheapest, read_costs
from drill.scores.files import read_scores
from drill.scores.labels import Scored
from drill.scores.selection import plot_rows, table_rows

__all__ = [
    "Cheapest",
    "Costs",
    "Scored",
    "cheapest",
    "plot_rows",
    "read_arrays",
    "read_costs",
    "read_scores",
    "table_rows",
]
