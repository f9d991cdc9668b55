"""The list command."""

import json

from drill.cli import options as o


def list_bank(format: o.TextOrJson = o.ListFormat.TEXT) -> None:
    """List the topics, families and sets."""
    from drill.problems.bank import lookup
    from drill.problems.bank.topics import topics

    families, sets = lookup.families(), lookup.sets()
    if format is o.ListFormat.JSON:
        data = {"families": [f._asdict() for f in families], "sets": [s._asdict() for s in sets]}
        print(json.dumps(data, indent=2))
        return
    for topic in topics():
        print(f"{topic:<33}level")
        for family in (family for family in families if family.topic == topic):
            print(f"  {family.id:<31}{family.level}  {family.title}")
        print()
    print(f"{'sets':<33}problems")
    for summary in sets:
        print(f"  {summary.id:<31}{summary.problems:<3}{summary.title}")
