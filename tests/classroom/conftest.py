"""A small class whose answers can be worked out by hand."""

import csv
from pathlib import Path

import pytest

import drill

# TP 30, FP 90, so 120 are flagged and the precision is 0.25. Only `tn` varies between papers.
FIXED = """+++
format = 1
title = "Flags"
story = false

[draw]
tp = 30
fp = 90
fn = 20
tn = { from = 500, to = 5000 }

[steps]
flagged = "tp + fp"
precision = "tp / flagged"

[parts.flagged]
ask = "How many are flagged?"

[parts.precision]
ask = "Calculate the precision."
mistakes.recall-as-precision = { precision = "tp / (tp + fn)" }

[parts.meaning]
ask = "Explain the precision."
model = "One flag in four is right."
rubric = ["Speaks of flags."]
+++
# Question
TP is {{ tp }}, FP is {{ fp }}, FN is {{ fn }} and TN is {{ tn }}.

# Solution
"""

ROSTER = (
    "Name,ID,Email\nAnn Lee,0101,ann@example.org\nAnn Lee,0102,lee@example.org\nJosé Ruiz,0103,\n"
)


class Class:
    def __init__(self, place):
        self.place, self.folder = place, place / "hw"
        self.family = self.file("flags.md", FIXED)

    def file(self, name, text):
        (self.place / name).write_text(text, encoding="utf-8")
        return self.place / name

    def write(self, roster=ROSTER, **options):
        options = {"n": 1, "seed": "secret-seed", "format": "html"} | options
        listing = roster and self.file("class.csv", roster)
        return drill.class_set(self.family, folder=self.folder, roster=listing, **options)

    def mark(self, answers, **options):
        return drill.mark_class(self.folder, self.file("answers.csv", answers), **options)

    def give(self, name, answers, **options):
        return drill.mark_class(self.folder, self.file(name, answers), **options)

    def right(self, version):
        """The right answers to parts (a) and (b) of this version, as two cells."""
        row = self.table("answer-key.csv")[version - 1]
        return f"{row['Q1a']},{row['Q1b']}"

    def table(self, name):
        with (self.folder / name).open(encoding="utf-8-sig", newline="") as lines:
            return list(csv.DictReader(lines))

    def save(self, name, rows):
        with (self.folder / name).open("w", encoding="utf-8", newline="") as lines:
            writer = csv.DictWriter(lines, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)

    def files(self):
        paths = filter(Path.is_file, self.folder.rglob("*"))
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def room(tmp_path):
    return Class(tmp_path)


@pytest.fixture
def varied(room):
    """A class whose papers have different answers: TP + 90 flagged, with TP from 101 to 899."""
    room.family.write_text(FIXED.replace("tp = 30", "tp = { from = 101, to = 899 }"))
    return room
