"""Drawing the numbers for one problem, and planning a whole sheet."""
