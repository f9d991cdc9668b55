"""Small sets with known answers, for every target."""

import pytest
from export.sites import exported
from support import family_file

PIN = "pin = { prevalence = 0.04, tpr = 0.75, fpr = 0.10 }"

MORE_PARTS = """
[parts.roc_point]
ask = "Give the ROC point."
mistakes.fpr-over-all-cases = { roc_point = "point(tpr, fpr)" }

[parts.odd]
ask = 'Pick one {1:SA:=x} {\\#1} [sound:a.mp3] ]]> \\<b>.'
options = [
    { text = 'a} ~ #1 & \\<i> $\\frac{1}{2}$', right = true, why = 'Yes} ~#\\\\' },
    { text = 'No', why = "It's not." },
]

[parts.why]
ask = "Why is it low?"
model = "Negatives are common."
rubric = ["Names the prevalence."]

[parts.precision]"""


@pytest.fixture(scope="session")
def moodle_bank(tmp_path_factory):
    return exported("moodle", tmp_path_factory.mktemp("moodle"), variants=3)


@pytest.fixture(scope="session")
def canvas_bank(tmp_path_factory):
    return exported("canvas", tmp_path_factory.mktemp("canvas"), variants=1)


@pytest.fixture
def tutorial(tmp_path):
    """Makes a set that asks these parts. Its first problem has precision 5/21."""

    def make(*ask, changes=(), pin=PIN):
        step = ("[steps]", '[steps]\nroc_point = "point(fpr, tpr)"')
        family_file(tmp_path, step, ("[parts.precision]", MORE_PARTS), *changes)
        path = tmp_path / "week.toml"
        entry = f'[[problems]]\nfamily = "mine.md"\nask = {list(ask)}\n{pin}\n'
        path.write_text(f'format = 1\ntitle = "Week 4/5 & <x>"\n{entry}')
        return path

    return make


@pytest.fixture
def plotted(tutorial):
    """A set whose question has a figure."""
    figure = (
        '[[figures.plot]]\naxes = "roc"\nlines = [{ x = "[fpr]", y = "[tpr]" }]\n+++\n# Question'
    )
    return tutorial("precision", changes=[("+++\n# Question", figure + '\n{{ figure("plot") }}\n')])
