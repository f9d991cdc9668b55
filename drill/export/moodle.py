"""Moodle XML: a category per pool, and an embedded-answers (cloze) question per problem."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from drill.errors import listed
from drill.export.bands import FINEST, Band, bands, how_to_type, written
from drill.export.hosted import Hosted
from drill.export.pools import Pool
from drill.problems.keys import EXACT_STYLES, cells
from drill.problems.part import Part
from drill.problems.problem import Problem
from drill.render.layout import environment, macros
from drill.solver.rounding import PLACES, exactly, show

# The most marks that a part is given so that its boxes can share them equally.
_MOST_MARKS = 60

# Moodle decodes the entities in a gap once, and then drops the backslash before } and #.
_IN_GAP = str.maketrans({"&": "&amp;", "}": r"\}", "#": r"\#", "~": r"&amp;\#126;"})
# Outside a gap, what Moodle would take for the start of one, or for its own placeholder.
_LIKE_A_GAP = re.compile(r"\{(?=\d*:|#)")


class Text(NamedTuple):
    """Some HTML and, in base 64, the image files that it uses."""

    html: str
    files: dict[str, str]


class Question(NamedTuple):
    name: str
    text: Text
    solution: Text
    essay_marks: int  # zero unless every part is written, which makes it an essay question


class Gap(NamedTuple):
    marks: int
    type: str
    answers: list[tuple[bool, str, str]]  # whether it is right, the answer, and its feedback


def question_bank(pools: Sequence[Pool], title: str) -> bytes:
    # Moodle serves SVG as a download, which an <img> shows all the same. PNG is far slower to make.
    out = Hosted("@@PLUGINFILE@@/", "svg")
    categories = ((_category(title, pool), pool.title, _questions(pool, out)) for pool in pools)
    template = environment().get_template("moodle/quiz.xml")
    return template.render(categories=categories).encode()


def caveat(pools: Sequence[Pool]) -> str:
    """What an instructor has to know of the written parts; empty if there are none."""
    writing = {p.name: {part.kind == "written" for part in p.problems[0].parts} for p in pools}
    essays = listed(name for name, kinds in writing.items() if kinds == {True})
    mixed = listed(name for name, kinds in writing.items() if len(kinds) == 2)
    sentences = (
        essays and f"Essay questions, for you to mark: {essays}.",
        mixed and f"Moodle shows the written parts of {mixed}, but collects no answer to them.",
    )
    return " ".join(filter(None, sentences))


def _category(title: str, pool: Pool) -> str:
    """A slash within a name is doubled, and a space keeps it apart from those between names."""
    names = (f" {name.replace('/', '//')} " if "/" in name else name for name in (title, pool.name))
    return "/".join(("$course$", "top", "drill", *names))


def _questions(pool: Pool, out: Hosted) -> Iterator[Question]:
    # Marks are whole numbers. Every part gets as many, however many boxes share them.
    sizes = {len(part.boxes) for problem in pool.problems for part in problem.parts}
    marks = lcm(*sizes) if lcm(*sizes) <= _MOST_MARKS else max(sizes)
    for number, problem in enumerate(pool.problems, 1):
        is_essay = all(part.kind == "written" for part in problem.parts)
        yield Question(
            f"{pool.name} {number:03}",
            _with_files(_posed(problem, marks, is_essay, out), out),
            _with_files(out.blocks(problem.solution), out),
            len(problem.parts) if is_essay else 0,
        )


def _with_files(html: str, out: Hosted) -> Text:
    figures = out.take_figures().items()
    return Text(html, {name: b64encode(image.svg).decode() for name, image in figures})


def _posed(problem: Problem, marks: int, is_essay: bool, out: Hosted) -> str:
    layout = macros("moodle/question.html")
    parts = [
        (
            part,
            _no_gaps(out.inline(part.ask)),
            [_no_gaps(out.text(box)) for box in part.boxes],
            list(_gaps(part, marks, out)),
        )
        for part in problem.parts
    ]
    stem = _no_gaps(out.blocks(problem.question))
    return str(layout.question(stem, parts, is_essay, how_to_type(problem.parts)))


def _no_gaps(html: str) -> str:
    return _LIKE_A_GAP.sub("&#123;", html)


@lru_cache(maxsize=4096)
def _in_gap(html: str) -> str:
    # A last backslash would hide the sign that ends the text.
    return re.sub(r"\\$", "&#92;", html).translate(_IN_GAP)


def _gaps(part: Part, marks: int, out: Hosted) -> Iterator[Gap]:
    if part.options:
        answers = [
            (o.right, _in_gap(f"({o.letter}) {out.inline(o.text)}"), _in_gap(out.feedback(o)))
            for o in part.options
        ]
        # Radio buttons, as a drop-down list cannot show maths.
        yield Gap(marks, "MULTICHOICE_V", answers)
    elif part.kind != "written":
        each, spare = divmod(marks, len(part.boxes))
        for at, (key, box) in enumerate(zip(cells(part.key.value), bands(part), strict=True)):
            share = each + (at < spare)
            if key is None:
                yield Gap(share, "SHORTANSWER", [(True, "undefined", "")])
                continue
            # Moodle prints the first right answer as the key.
            is_exact = part.style in EXACT_STYLES and 10**PLACES % key.q == 0
            shown = exactly(key) if is_exact else show(key)
            ranges = [(b.right, _range(b), _in_gap(out.text(b.feedback))) for b in box]
            first = (True, shown, ranges[0][2])
            yield Gap(share, "NUMERICAL", list(dict.fromkeys([first, *ranges])))


def _range(band: Band) -> str:
    """A middle and a tolerance, which take one more decimal than the bounds."""
    middle = written(5 * (band.low + band.high), finest=FINEST + 1)
    tolerance = written(5 * (band.high - band.low), finest=FINEST + 1)
    return middle if band.low == band.high else f"{middle}:{tolerance}"
