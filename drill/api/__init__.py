"""The Python API: objects that can be marked, written to files and shown in a notebook."""
