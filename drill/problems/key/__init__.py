"""A part's right and wrong values, and the rules for marking an answer against them."""
