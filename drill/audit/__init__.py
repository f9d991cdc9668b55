"""The audit of a family: the rules that every problem obeys, checked over many seeds."""
