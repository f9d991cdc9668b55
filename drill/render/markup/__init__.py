"""The pieces that formats are written with: escaped text, math, and layout for narrow screens."""
