"""Marking a class: reading its answers, finding whose they are, and writing the results."""
