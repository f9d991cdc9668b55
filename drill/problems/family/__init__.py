"""A family: its model, and reading it from a file."""
