"""Reading a set file: families, with the parts to ask, narrower draws and pinned values."""

from pathlib import Path
from typing import NamedTuple

from drill.errors import DrillError, FileError, quoted, suggestion
from drill.problems.bank import lookup
from drill.problems.bank.own_story import story_in_set
from drill.problems.bank.toml_entry import Entry, check_format, read_text, read_toml
from drill.problems.family.display import Notation
from drill.problems.family.model import Family, Step, Variant
from drill.problems.family.read_steps import check_names, read_draw, read_step, read_value
from drill.problems.generate.draw import Request
from drill.problems.generate.family_file import load_family
from drill.problems.generate.pins import read_pins, variant_for

MAX_PROBLEMS = 200


class ProblemSet(NamedTuple):
    title: str
    brief: bool  # printed as a plain numbered list
    requests: tuple[Request, ...]


def load_set(path: Path) -> ProblemSet:
    top = read_toml(str(path), read_text(path))
    check_format(top)
    top.only("format", "title", "brief", "story", "notation", "choices", "problems")
    entries = top["problems"].items()
    if not 1 <= len(entries) <= MAX_PROBLEMS:
        raise top["problems"].error(f"a set has 1 to {MAX_PROBLEMS} [[problems]].")
    story = story_in_set(top["story"], path.parent) if "story" in top else True
    choices = top.get("choices", False)
    notation = top["notation"].one_of(Notation) if "notation" in top else None
    requests = tuple(
        _request(entry, path.parent)._replace(
            story=story_in_set(entry["story"], path.parent) if "story" in entry else story,
            notation=notation,
            choices=choices,
        )
        for entry in entries
    )
    return ProblemSet(top.get("title", path.stem), top.get("brief", False), requests)


def _request(entry: Entry, folder: Path) -> Request:
    entry.only("family", "variant", "ask", "draw", "prefer", "pin", "story")
    try:
        family = _family(entry["family"].of(str), folder)
        every_part = [id for variant in family.variants.values() for id in variant.parts]
        ask = tuple(dict.fromkeys(item.one_of(every_part) for item in entry.items("ask")))
        pins = {pin.name: read_value(pin) for pin in entry.entries("pin")}
        draws = {draw.name: read_draw(draw) for draw in entry.entries("draw")}
        prefer = tuple(map(read_step, entry.items("prefer")))
        if "variant" in entry:
            variant = family.variants[entry["variant"].one_of(family.variants)]
        elif not any(set(ask) <= variant.parts.keys() for variant in family.variants.values()):
            raise entry["ask"].error(f"no variant of {family.id} asks all these parts.")
        elif pins or draws or prefer:
            variant = variant_for(family, [*pins, *draws], ask)
        else:
            return Request(family, ask=ask)
        _check_fit(entry, variant, draws, prefer)
        read_pins(family, variant, pins)
    except FileError:
        raise
    except DrillError as error:
        raise entry.error(str(error)) from None
    return Request(family, variant.name, ask, pins, draws, prefer)


def _family(name: str, folder: Path) -> Family:
    """A family of the bank, or a family file in or below the set's own folder."""
    path = lookup.find_family(name, folder)
    if not lookup.is_built_in(path) and not path.resolve().is_relative_to(folder.resolve()):
        raise DrillError(f"{quoted(name)} is outside the set's folder. Move it beside the set.")
    return load_family(path)


def _check_fit(
    entry: Entry,
    variant: Variant,
    draws: dict[str, Step],
    prefer: tuple[Step, ...],
) -> None:
    for item in entry.items("ask"):
        item.one_of(variant.parts)
    order = list(variant.draws)
    for name, step in draws.items():
        if name not in order:
            raise step.entry.error(f"{quoted(name)} is not drawn here.{suggestion(name, order)}")
        check_names(step, order[: order.index(name)])
    for step in prefer:
        check_names(step, [*order, *variant.steps])
