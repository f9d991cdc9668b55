"""A QTI 1.2 package for Canvas: one quiz, with a pick-one group per pool.

A Canvas question has one part, and nothing ties one group's pick to another's. So the pools have
to be drawn by part: no question then shares its numbers with another that could give it away.
Only a problem's last part is marked.
"""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from drill.errors import listed
from drill.export.archive import zipped
from drill.export.bands import STEP, Band, bands, how_to_type, written
from drill.export.hosted import Hosted, digest
from drill.export.pools import Pool
from drill.problems.keys import EXACT_STYLES
from drill.problems.names import as_answer
from drill.problems.part import Part
from drill.problems.problem import Problem
from drill.render.layout import environment, macros, picture
from drill.solver.rounding import PLACES

_FOLDER = "images/"
_PPI = 144


class Choice(NamedTuple):
    id: int
    text: str
    right: bool = True
    feedback: str = ""


class Item(NamedTuple):
    id: str
    title: str
    type: str
    text: str
    solution: str
    if_wrong: str = ""
    ranges: Sequence[tuple[str, str]] = ()
    options: Sequence[Choice] = ()
    blanks: Sequence[Sequence[Choice]] = ()  # for each blank, the texts that it accepts


def package(pools: Sequence[Pool], title: str) -> bytes:
    out = Hosted(f"%24IMS-CC-FILEBASE%24/{_FOLDER}", "png")
    # Canvas overwrites whatever has the same id, which has to be this quiz and no other.
    recipes = [[problem.recipe.as_data() for problem in pool.problems] for pool in pools]
    id = f"drill{digest(title, recipes)}"
    groups = [
        (
            pool.name,
            [
                _item(f"{id}g{group}q{at}", f"{pool.name} {at:03}", problem, out)
                for at, problem in enumerate(pool.problems, 1)
            ],
        )
        for group, pool in enumerate(pools, 1)
        if pool.problems
    ]
    images = {_FOLDER + name: picture(one.figure, _PPI) for name, one in out.figures.items()}
    layouts = {
        "imsmanifest.xml": "manifest.xml",
        f"{id}/{id}.xml": "quiz.xml",
        f"{id}/assessment_meta.xml": "settings.xml",
    }
    values = {"id": id, "title": title, "groups": groups, "images": images}
    documents = {
        name: environment().get_template(f"canvas/{layout}").render(values).encode()
        for name, layout in layouts.items()
    }
    return zipped(documents | images)


def caveat(pools: Sequence[Pool]) -> str:
    """What an instructor has to know of the parts that are not one number or a choice."""
    kinds = {pool.name: pool.problems[0].parts[-1].kind for pool in pools if pool.problems}
    essays = listed(name for name, kind in kinds.items() if kind == "written")
    sentences = (
        essays and f"Essay questions, for you to mark: {essays}.",
        "Canvas compares points and tables as text, so those questions ask for four decimals at "
        "most." * bool({"point", "table"}.intersection(kinds.values())),
    )
    return " ".join(filter(None, sentences))


def _item(id: str, title: str, problem: Problem, out: Hosted) -> Item:
    part = problem.parts[-1]
    boxes = [_accepted(box) for box in bands(part)] if part.rules and not part.options else []
    # Only text can say "undefined", and only blanks can take several numbers.
    has_blanks = len(boxes) > 1 or not all(boxes)
    layout = macros("canvas/question.html")
    text = layout.question(out, problem, part, has_blanks, how_to_type((part,)))
    item = Item(id, title, "essay_question", str(text), out.blocks(problem.solution))
    ids = count(1)
    if part.options:
        options = [
            Choice(next(ids), f"({o.letter}) {out.inline(o.text)}", o.right, out.feedback(o))
            for o in part.options
        ]
        return item._replace(type="multiple_choice_question", options=options)
    if not boxes:
        return item
    # Canvas gives full marks for any answer that it is told of, so mistakes go in the feedback.
    mistakes = [(as_answer(m.value, part.style), m.misconception) for m in part.key.mistakes]
    item = item._replace(if_wrong=str(layout.mistakes(mistakes)))
    if has_blanks:
        blanks = [[Choice(next(ids), text) for text in _spellings(box, part)] for box in boxes]
        return item._replace(type="fill_in_multiple_blanks_question", blanks=blanks)
    ranges = [(written(span[0]), written(span[-1])) for span in boxes[0]]
    return item._replace(type="numerical_question", ranges=ranges)


def _accepted(box: list[Band]) -> list[range]:
    """The right answers that have four decimals, as Canvas rounds an entry to that many."""
    spans = (range(-(-b.low // STEP) * STEP, b.high + 1, STEP) for b in box if b.right)
    return sorted(filter(None, spans), key=len, reverse=True)


def _spellings(accepted: list[range], part: Part) -> list[str]:
    """The ways to type these numbers: 0.7500, 0.75 and .75, or 1200 and 1,200."""
    texts = []
    is_exact = part.style in EXACT_STYLES
    for units in (units for span in accepted for units in span):
        for places in range(3) if is_exact else range(PLACES, -1, -1):
            text = written(units, places)
            sign, digits = "-" * (units < 0), text.removeprefix("-")
            whole, point, decimals = digits.partition(".")
            texts += [text, f"{sign}{int(whole):,}{point}{decimals}"]
            texts += [f"{sign}.{decimals}"] if whole == "0" and decimals else []
    return list(dict.fromkeys(texts)) or ["undefined"]
