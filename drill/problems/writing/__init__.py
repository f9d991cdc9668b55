"""Writing a problem's text and working from its values."""
