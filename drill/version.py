"""The release, which every key names."""

__version__ = "0.2.0"
