"""One finished problem, and building it from the numbers that were drawn."""
