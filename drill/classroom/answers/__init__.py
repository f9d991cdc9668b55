"""A class's answers: reading tables, keeping their rows, and finding whose each row is."""
