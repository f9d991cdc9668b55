"""Loading a family from its path. A user's file is checked in full before anything is drawn."""

from functools import lru_cache
from pathlib import Path

from drill.problems.bank import lookup
from drill.problems.bank.toml_entry import FamilyFile
from drill.problems.family.model import Family
from drill.problems.family.read_family import FamilyReader, read_family


def load_family(path: Path) -> Family:
    file = lookup.family_file(path)
    return read_family(file) if lookup.is_built_in(path) else checked_family(file)


@lru_cache(maxsize=256)
def checked_family(file: FamilyFile) -> Family:
    """The family, unless it has errors, which are all raised together.

    A stored family gets only `read_family`, as it has to open whatever its unused branches hold.
    """
    reader = FamilyReader(file)
    for item in file.header.items("reviews"):
        reader.errors.attempt("", item.one_of, lookup.family_paths())
    reader.errors.raise_any()
    return reader.family
