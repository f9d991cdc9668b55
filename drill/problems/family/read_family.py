"""Reading a family file. Built-in and users' families share this one loader."""

import re
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from functools import lru_cache, partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from drill.document.math_tree import MathError, read_tex
from drill.errors import FileError, listed, quoted, suggestion
from drill.problems.bank import lookup
from drill.problems.bank.toml_entry import Entry, FamilyFile
from drill.problems.family.display import Name, default_name
from drill.problems.family.model import Family, LineSpec, PanelSpec, ReviewValues, Step, Variant
from drill.problems.family.read_parts import PartReader
from drill.problems.family.read_steps import check_names, read_draw, read_step
from drill.problems.family.template import Text
from drill.solver.number_style import NumberStyle
from drill.subject import AXES, STORY_KINDS, STORY_RANGES, Axes

MAX_NAMES = 100
MAX_VARIANTS = 20
MAX_PARTS = 26

_SHARED = "draw", "steps", "require", "prefer", "check", "names", "parts", "ask", "figures", "story"
_RESERVED = ("story", "variant", "true", "false")


def load_family(path: Path) -> Family:
    file = lookup.family_file(path)
    for item in file.header.items("reviews"):
        item.one_of(lookup.family_paths())
    return read_family(file)


def built_in(id: str) -> Family:
    return load_family(lookup.find_family(id))


@lru_cache(maxsize=1024)
def read_family(file: FamilyFile) -> Family:
    top = file.header.only("format", "title", "level", "reviews", "variants", "mistakes", *_SHARED)
    file.title, file.level  # noqa: B018 - reading them checks them
    layers = [entry.only("weight", *_SHARED) for entry in top.entries("variants")]
    if len(layers) > MAX_VARIANTS:
        raise top["variants"].error(f"a family may have at most {MAX_VARIANTS} variants.")
    reviews = tuple(item.of(str) for item in top.items("reviews"))
    supplied = ReviewValues._fields if reviews else ()
    every_name = {
        entry.name
        for layer in (top, *layers)
        for section in ("draw", "steps")
        for entry in layer.entries(section)
    }.union(supplied)
    reader = _VariantReader(PartReader(top, every_name), supplied)
    variants = {layer.name: reader.variant(layer.name, [top, layer]) for layer in layers}
    variants = variants or {"": reader.variant("", [top])}
    question, solution = _sections(file, {id for v in variants.values() for id in v.parts})
    return Family(file, variants, question, solution, reviews)


def _merged(layers: Iterable[Entry], section: str) -> dict[str, Entry]:
    return {entry.name: entry for layer in layers for entry in layer.entries(section)}


class _VariantReader:
    """Builds each variant. A variant's own settings override those of the whole family."""

    def __init__(self, parts: PartReader, supplied: Collection[str]) -> None:
        self.parts, self.supplied = parts, supplied

    def variant(self, name: str, layers: list[Entry]) -> Variant:
        draws, steps = self.values(layers)
        known = {*draws, *steps, *self.supplied}

        def formula(entry: Entry) -> Step:
            return check_names(read_step(entry), known)

        def conditions(key: str) -> tuple[Step, ...]:
            return tuple(formula(item) for layer in layers for item in layer.items(key))

        def last(key: str) -> Entry | None:
            return next((layer[key] for layer in reversed(layers) if key in layer), None)

        ids = list(_merged(layers, "parts"))
        ask = self.ask(last("ask"), ids, layers[0])
        asked = [id for id in ids if any(id in group for group in ask)]
        checks = _merged(layers, "check")
        for entry in checks.values():
            self.parts.check_defined(entry)
        story_kind, story_ranges = _story(last("story"), known)
        if not 0 <= (weight := layers[-1].get("weight", 1)) <= 100:
            raise layers[-1]["weight"].error("weight is a whole number from 0 to 100.")
        return Variant(
            name=name,
            weight=weight,
            draws=draws,
            steps=steps,
            require=conditions("require"),
            prefer=conditions("prefer"),
            checks={name: formula(entry) for name, entry in checks.items() if name in known},
            names={name: self.name(entry) for name, entry in _merged(layers, "names").items()},
            parts={id: self.parts.read(id, layers, known) for id in asked},
            ask=ask,
            figures={
                name: self.figure(entry) for name, entry in _merged(layers, "figures").items()
            },
            story_kind=story_kind,
            story_ranges=story_ranges,
        )

    def values(self, layers: list[Entry]) -> tuple[dict[str, Step], dict[str, Step]]:
        draws: dict[str, Step] = {}
        steps: dict[str, Step] = {}
        for layer in layers:
            for entry in layer.entries("draw"):
                steps.pop(_identifier(entry), None)
                draws[entry.name] = read_draw(entry)
            for entry in layer.entries("steps"):
                if "draw" in layer and entry.name in layer["draw"]:
                    raise entry.error(f'"{entry.name}" is both drawn and a step. Rename one.')
                draws.pop(_identifier(entry), None)
                steps[entry.name] = read_step(entry)
        if len(draws) + len(steps) > MAX_NAMES:
            raise layers[-1].error(f"a family may have at most {MAX_NAMES} draws and steps.")
        for step in draws.values():
            if used := step.uses & steps.keys():
                raise step.entry.error(
                    f'draw "{step.entry.name}" uses the step "{min(used)}". Draws come first: move '
                    "that step to [draw]."
                )
        known = {*draws, *steps, *self.supplied}
        return in_order(draws, known), in_order(steps, known)

    def ask(self, entry: Entry | None, ids: list[str], top: Entry) -> tuple[tuple[str, ...], ...]:
        groups: tuple[tuple[str, ...], ...] = tuple((id,) for id in ids)
        if entry is not None:
            groups = tuple(tuple(i.one_of(ids) for i in group.items()) for group in entry.items())
        asked = [id for group in groups for id in group]
        if not groups or not all(groups) or len(asked) > MAX_PARTS or len(set(asked)) < len(asked):
            raise (entry or top).error(
                f"a family asks 1 to {MAX_PARTS} different parts, each a table like "
                '[parts.precision] with ask = "...".'
            )
        return groups

    def name(self, entry: Entry) -> Name:
        self.parts.check_defined(entry)
        name = default_name(entry.name)
        entry.only("symbol", "heading", "style")
        if "symbol" in entry:
            try:
                name = name._replace(symbol=read_tex(entry["symbol"].of(str)))
            except MathError as error:
                raise entry["symbol"].error(str(error)) from None
        style = entry["style"].one_of(NumberStyle) if "style" in entry else name.style
        return name._replace(heading=entry.get("heading", name.heading), style=style)

    def figure(self, entry: Entry) -> tuple[PanelSpec, ...]:
        if not 1 <= len(entry.items()) <= 2:
            raise entry.error("a figure has one panel, or two side by side.")
        return tuple(self.panel(panel) for panel in entry.items())

    def panel(self, entry: Entry) -> PanelSpec:
        entry.only("axes", "lines", "baseline", "grid", "x_max")
        axes = entry["axes"].one_of(AXES)
        if len(entry.items("lines")) > 4:
            raise entry["lines"].error("a panel has at most four lines.")
        lines = tuple(self.line(line, AXES[axes]) for line in entry.items("lines"))
        grid, x_max = entry.data.get("grid", Decimal("0.1")), entry.data.get("x_max", 1)
        if str(grid) not in ("0.05", "0.1", "0.2", "0.25"):
            raise entry["grid"].error("grid is 0.05, 0.1, 0.2 or 0.25.")
        if str(x_max) not in ("0.1", "0.2", "0.5", "1") or (x_max != 1 and not AXES[axes].zooms):
            zoomed = listed((f'"{id}"' for id, kind in AXES.items() if kind.zooms), "or")
            raise entry["x_max"].error(f"x_max is 0.1, 0.2, 0.5 or 1, with axes = {zoomed}.")
        baseline = self.parts.optional(entry, "baseline")
        return PanelSpec(axes, lines, baseline, float(grid), float(x_max))

    def line(self, entry: Entry, axes: Axes) -> LineSpec:
        entry.only("x", "y", "labels", "name", "join", "shade")
        return LineSpec(
            self.parts.formula(entry["x"]),
            self.parts.formula(entry["y"]),
            self.parts.optional(entry, "labels"),
            entry.get("name", ""),
            entry["join"].one_of(axes.joins) if "join" in entry else axes.join,
            entry.get("shade", False),
        )


def _identifier(entry: Entry) -> str:
    if entry.name in ("require", "prefer", "ask", "reviews", "story"):
        raise entry.error(
            f'TOML takes this "{entry.name}" as part of the table above it. Move it above [draw].'
        )
    if not re.fullmatch("[a-z][a-z0-9_]{0,39}", entry.name) or entry.name in _RESERVED:
        raise entry.error(
            f"{quoted(entry.name)} cannot be a name. Use lowercase letters, digits and _, and not "
            f"{listed(_RESERVED, 'or')}."
        )
    return entry.name


def in_order(steps: Mapping[str, Step], known: Collection[str]) -> dict[str, Step]:
    """The steps in the order written, except that each is moved after the steps it uses."""
    uses = {name: check_names(step, known).uses & steps.keys() for name, step in steps.items()}
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        circle = error.args[1]
        raise steps[circle[0]].entry.error(
            f"these depend on each other in a circle: {' uses '.join(reversed(circle))}."
        ) from None
    ordered: dict[str, Step] = {}
    while len(ordered) < len(steps):
        ready = next(name for name in steps if name not in ordered and uses[name] <= ordered.keys())
        ordered[ready] = steps[ready]
    return ordered


def _story(entry: Entry | None, known: Collection[str]) -> tuple[str | None, dict[str, Step]]:
    """The kind of story wanted, and the formulas whose values must be plausible in it."""
    if entry is not None and entry.data is False:
        return None, {}
    given = (
        entry.only("kind", *STORY_RANGES) if entry is not None and entry.data is not True else None
    )
    ranges = {}
    for name in STORY_RANGES:
        if given is not None and name in given:
            ranges[name] = check_names(read_step(given[name]), known)
        elif name in known:
            ranges[name] = read_step(Entry("", "", 0, (name,), name))
    return given["kind"].one_of(
        STORY_KINDS
    ) if given is not None and "kind" in given else "", ranges


def _sections(file: FamilyFile, parts: Collection[str]) -> tuple[Text, dict[str, Text]]:
    """The body's "# Question", its "# Solution", and the "## part" sections of that."""
    name = file.header.file
    headings = list(re.finditer(r"^(##?)[ \t]+(.*?)[ \t]*$", file.body, re.MULTILINE))
    ends = [heading.start() for heading in headings[1:]] + [len(file.body)]
    sections: dict[str, Text] = {}
    for heading, end in zip(headings, ends, strict=False):
        line = file.body_line + file.body.count("\n", 0, heading.start())
        title = heading[2].lower()
        wanted = {"#": ["question", "solution"], "##": parts if "#solution" in sections else []}
        if title not in wanted[heading[1]] or heading[1] + title in sections:
            hint = suggestion(title, set(wanted[heading[1]]) - {title})
            raise FileError(
                name,
                line,
                f'{quoted(heading[0])} is not allowed here. The headings are "# Question", '
                f'"# Solution", and after that "## part" once for any part.{hint}',
            )
        sections[heading[1] + title] = Text(
            file.body[heading.end() : end], name, partial(int, line)
        )
    if (
        not {"#question", "#solution"} <= sections.keys()
        or file.body[: headings[0].start()].strip()
    ):
        raise FileError(
            name, file.body_line, 'after the second +++ come "# Question" and "# Solution".'
        )
    solution = {key[2:]: text for key, text in sections.items() if key.startswith("##")}
    return sections["#question"], {"": sections["#solution"], **solution}
