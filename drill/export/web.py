"""The self-marking page: pools of problems, with their marking rules, in one offline HTML file."""

import json
import zlib
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, assert_never

from drill.export.pools import Pool
from drill.folders import TEMPLATES
from drill.marking.mark import mark
from drill.problems.bank.topics import topics
from drill.problems.instance.part import Part
from drill.problems.instance.part_kind import PartKind
from drill.problems.instance.problem import Problem
from drill.problems.key.marking_rules import INSTRUCTIONS, Rule
from drill.render.formats.html import HTML
from drill.render.layout import Layout
from drill.render.templates import environment
from drill.version import __version__

_OUT = Layout(HTML)
_SCRIPTS = ("numbers", "notation", "reading", "marking", "parts", "page")


class _Entry(NamedTuple):
    """A pool as the page lists it. `packed` is decoded only when one of its problems is shown."""

    name: str
    title: str
    topic: str
    packed: str


def web_page(pools: Sequence[Pool], title: str) -> bytes:
    page = environment().get_template("web/page.html")
    return page.render(
        title=title,
        pools=list(_entries(pools)),
        topics=topics(),
        script="\n".join((TEMPLATES / f"web/{name}.js").read_text("utf-8") for name in _SCRIPTS),
        instructions=INSTRUCTIONS,
        version=__version__,
    ).encode()


def _entries(pools: Sequence[Pool]) -> Iterator[_Entry]:
    """A set may use one family several times, so a repeated title is numbered."""
    seen: Counter[str] = Counter()
    for pool in (pool for pool in pools if pool.problems):
        seen[pool.title] += 1
        title = f"{pool.title} ({seen[pool.title]})" if seen[pool.title] > 1 else pool.title
        yield _Entry(pool.name, title, pool.problems[0].family.file.topic, _pack(pool))


def _pack(pool: Pool) -> str:
    """The pool as deflated JSON in base64, which has no character that HTML acts on.

    A pool's problems differ in little but their numbers, so deflating stores their sentences,
    feedback and figure frames as short references to earlier copies.
    """
    text = json.dumps([_problem(problem) for problem in pool.problems], separators=(",", ":"))
    return b64encode(zlib.compress(text.encode())).decode()


def _problem(problem: Problem) -> dict[str, Any]:
    return {
        "question": _OUT.blocks(problem.question),
        "parts": [_part(problem, part) for part in problem.parts],
        "working": _OUT.blocks(problem.solution),
    }


def _part(problem: Problem, part: Part) -> dict[str, Any]:
    """A part for the script. Ids, labels, boxes and feedback are plain text; other text is HTML."""
    data = {
        "id": part.id,
        "kind": part.kind,
        "points": part.points,
        "label": part.label,
        "ask": _OUT.inline(part.ask),
        "hints": [_OUT.inline(hint) for hint in part.hints],
    }
    match part.kind:
        case PartKind.COUNT | PartKind.NUMBER | PartKind.POINT | PartKind.TABLE:
            rules = [_rule(rule) for rule in part.rules]
            return {**data, **_key(part), "style": part.style, "boxes": part.boxes, "rules": rules}
        case PartKind.CHOICE:
            return {**data, **_key(part), "options": _options(problem, part)}
        case PartKind.WRITTEN:
            rubric = [_OUT.inline(point.text) for point in part.rubric]
            return {**data, "model": _OUT.blocks(part.model), "rubric": rubric}
        case _:
            assert_never(part.kind)


def _key(part: Part) -> dict[str, Any]:
    """The right answer, and the calculation behind each wrong one."""
    lines = {mistake.id: part.calculation(mistake) for mistake in part.key.mistakes}
    return {
        "answer": _OUT.inline(part.answer),
        "calculations": {id: _OUT.block(line) for id, line in lines.items() if line},
    }


def _options(problem: Problem, part: Part) -> list[dict[str, Any]]:
    options = []
    for option in part.options:
        verdict = mark(problem, part.id, option.letter)
        options.append(
            {
                "letter": option.letter,
                "text": _OUT.inline(option.text),
                "status": verdict.status,
                "feedback": verdict.feedback,
                "mistakes": verdict.mistakes,
            }
        )
    return options


def _rule(rule: Rule) -> dict[str, Any]:
    """Values go as text such as "5/21", since a number in JSON would be read as a float."""
    cells = [
        [(name, None if value is None else str(value)) for name, value in tests]
        for tests in rule.cells
    ]
    return {**rule._asdict(), "cells": cells}
