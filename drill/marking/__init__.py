"""Reading a typed answer, and applying a part's rules to it."""
