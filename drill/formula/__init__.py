"""A family's formulas: reading them, and evaluating them in exact numbers."""
