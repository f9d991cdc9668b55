"""The quiz, the study history, and the tutor that chooses problems from it."""
