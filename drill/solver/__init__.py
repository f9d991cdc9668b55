"""Exact mathematics: quantities, curves and rounding."""
