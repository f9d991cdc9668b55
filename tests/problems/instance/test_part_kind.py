"""mypy lists the Python code that a new kind of part needs. It cannot see the web page."""

import re

from drill.folders import TEMPLATES
from drill.problems.instance.part_kind import PartKind


def test_the_web_pages_script_declares_every_kind():
    script = (TEMPLATES / "web/parts.js").read_text(encoding="utf-8")
    types = " ".join(re.findall(r"@typedef.*(?:kind:|NumberKind).*", script))
    assert set(re.findall(r'"(\w+)"', types)) == set(PartKind)
