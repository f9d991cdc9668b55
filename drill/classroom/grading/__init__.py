"""Marking each student's answers, and writing the gradebook and the feedback."""
