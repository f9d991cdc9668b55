"""An example of each variant of a family, with the set file's entry that gives it."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sympy import Rational

from drill.errors import DrillError
from drill.formula.random_stream import Stream
from drill.formula.values import Value, Values
from drill.problems.bank.topics import USER_TOPIC
from drill.problems.family.model import Family, Variant
from drill.problems.family.read_family import built_in
from drill.problems.generate.draw import Request, draw
from drill.problems.instance.build import rebuild
from drill.problems.instance.problem import Problem
from drill.solver.rounding import exactly, places_needed

# A set of pins has to give a problem with this many seeds, as other draws are still random.
_TRIALS = 4
_MAX_PLACES = 12


class Example(NamedTuple):
    draws: Values  # a value for everything that can be pinned
    problem: Problem  # with those values, asking every part
    entry: str  # a [[problems]] table


def example_of(family: Family, variant: Variant) -> Example:
    request = Request(family, variant.name, story=False)
    recipe = draw(request, Stream("example")).recipe
    draws = {name: value for name, value in recipe.draws.items() if value != ()}
    problem = rebuild(
        recipe._replace(ask=tuple(variant.parts)),
        lambda id: family if id == family.id else built_in(id),
    )
    # Most other draws are only a means to these, so an entry is clearer without them.
    steps = (*variant.steps.values(), *variant.require)
    needed = {*problem.givens, *variant.parts}.union(*(step.uses for step in steps))
    subsets = needed, problem.givens, draws
    choices = ({name: draws[name] for name in draws if name in names} for names in subsets)
    working = (p for p in choices if _always_draws(request._replace(ask=recipe.ask, pins=p)))
    return Example(draws, problem, _entry(family, variant.name, recipe.ask, next(working, {})))


def _always_draws(request: Request) -> bool:
    try:
        for trial in range(_TRIALS):
            draw(request, Stream("trial", trial))
    except DrillError:
        return False
    return True


def name_in_set(family: Family) -> str:
    """What a set calls the family. A user's file has to be beside the set."""
    return Path(family.file.header.file).name if family.file.topic == USER_TOPIC else family.id


def _entry(family: Family, variant: str, ask: Iterable[str], pins: Values) -> str:
    settings: Values = {"family": name_in_set(family)}
    settings |= {"variant": variant} if variant else {}
    settings |= {"ask": tuple(ask), **{f"pin.{name}": value for name, value in pins.items()}}
    return "[[problems]]\n" + "".join(f"{key} = {as_toml(v)}\n" for key, v in settings.items())


def as_toml(value: Value) -> str:
    """A value as a set file writes it. A number with no short decimal is a fraction in quotes."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(as_toml, value))}]"
    if isinstance(value, Rational):
        return f'"{value}"' if places_needed(value, _MAX_PLACES) is None else exactly(value)
    return json.dumps(value, ensure_ascii=False)
