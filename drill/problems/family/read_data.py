"""Reading a family's [data] table, which says how the family sets problems on a user's data.

The table changes the family in the way that a variant does, so the steps, mistakes and text are
written once.
"""

from collections.abc import Sequence

from drill.problems.bank.error_list import ErrorList
from drill.problems.bank.toml_entry import Entry, FamilyFile
from drill.problems.family.read_parts import merged


def takes_data(file: FamilyFile) -> bool:
    return "data" in file.header


def data_layers(
    errors: ErrorList, top: Entry, variants: Sequence[Entry], keys: Sequence[str]
) -> dict[str, list[Entry]]:
    """For each variant that takes data, its tables of settings. Later ones override earlier ones.

    `keys` are the settings that a variant shares with its family.
    """
    if "data" not in top:
        return {}
    data = top["data"].corrected(errors, "needs", "variants", *keys)
    ordinary = {entry.name: [entry] for entry in variants}
    own = {
        name: [entry.corrected(errors, "needs", *keys)]
        for name, entry in merged(errors, [data], "variants").items()
    }
    return {
        name: [top, *ordinary.get(name, ()), data, *own.get(name, ())]
        for name in own or ordinary or [""]
    }
