"""Class sets: a version of a sheet for each student, its record, and marking from that record."""
