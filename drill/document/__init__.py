"""What questions and solutions are made of, in no particular format: blocks, text and math."""
