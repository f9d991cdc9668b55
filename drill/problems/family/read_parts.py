"""Reading the parts of a family file: what is asked, the hints, the mistakes and the options."""

import re
from collections.abc import Collection

from drill.errors import quoted, suggestion
from drill.problems.bank.misconceptions import Misconception, catalogue, misconception
from drill.problems.bank.toml_entry import Entry
from drill.problems.family.model import MistakeSpec, OptionSpec, PartSpec, Step
from drill.problems.family.read_steps import check_names, read_step
from drill.problems.family.template import Text

MAX_OPTIONS = 8
MAX_MISTAKES = 20

_KEYS = ("ask", "hint", "mistakes", "follows", "rows", "options", "show", "model", "rubric")


class PartReader:
    """Reads the parts of one family, in which `every_name` is defined by some variant."""

    def __init__(self, top: Entry, every_name: Collection[str]) -> None:
        self.every_name = every_name
        self.own = {entry.name: _own_mistake(entry) for entry in top.entries("mistakes")}
        self.texts: dict[tuple[str | int, ...], Text] = {}

    def read(self, id: str, layers: list[Entry], known: Collection[str]) -> PartSpec:
        """The part as one variant has it, where the names in `known` are defined."""
        tables = [
            e.only(*_KEYS) for layer in layers for e in layer.entries("parts") if e.name == id
        ]
        keys = {entry.name: entry for table in tables for entry in table.entries()}
        mistakes = {entry.name: entry for table in tables for entry in table.entries("mistakes")}
        routes = {entry.name: entry for table in tables for entry in table.entries("follows")}
        if len(mistakes) > MAX_MISTAKES:
            raise keys["mistakes"].error(f"a part may have at most {MAX_MISTAKES} mistakes.")

        def items(key: str) -> list[Entry]:
            return keys[key].items() if key in keys else []

        def formula(key: str) -> Step | None:
            return check_names(read_step(keys[key]), known) if key in keys else None

        by_column = "options" in keys and isinstance(keys["options"].data, str)
        options = [] if by_column else [self.option(item) for item in items("options")]
        specs = (self.mistake(entry) for entry in mistakes.values() if entry.data is not False)
        follows = {source: self.route(entry) for source, entry in routes.items()}
        part = PartSpec(
            id=id,
            entry=tables[-1],
            ask=self.text(keys.get("ask") or tables[-1]["ask"]),
            hints=tuple(map(self.text, items("hint"))),
            mistakes=tuple(spec for spec in specs if _names_in(spec) <= set(known)),
            follows={
                source: route
                for source, route in follows.items()
                if {source, *route}.union(*(step.uses for step in route.values())) <= set(known)
            },
            rows=formula("rows"),
            among=formula("options") if by_column else None,
            options=tuple(o for o in options if _names_in_option(o) <= set(known)),
            show=keys["show"].of(int) if "show" in keys else 5,
            model=self.text(keys["model"]) if "model" in keys else None,
            rubric=tuple(self.option(item) for item in items("rubric")),
        )
        _check(part, known, bool(mistakes))
        return part

    def text(self, entry: Entry) -> Text:
        if entry.path not in self.texts:
            self.texts[entry.path] = Text(entry.of(str), entry.file, lambda: entry.line)
        return self.texts[entry.path]

    def formula(self, entry: Entry) -> Step:
        return check_names(read_step(entry), self.every_name)

    def optional(self, table: Entry, key: str) -> Step | None:
        return self.formula(table[key]) if key in table else None

    def check_defined(self, entry: Entry) -> None:
        if entry.name not in self.every_name:
            hint = suggestion(entry.name, self.every_name)
            raise entry.error(f"{quoted(entry.name)} is not a draw or a step.{hint}")

    def misconception(self, id: str, entry: Entry) -> Misconception:
        if found := self.own.get(id) or misconception(id):
            return found
        raise entry.error(
            f"the mistake {quoted(id)} is not in the catalogue. Describe it in a table "
            f"[mistakes.your-id] with name, why and remedy.{suggestion(id, catalogue() | self.own)}"
        )

    def mistake(self, entry: Entry) -> MistakeSpec:
        replaced = [step for step in entry.entries() if step.name != "when"]
        replace = self.replacements(entry, replaced)
        return MistakeSpec(
            self.misconception(entry.name, entry), replace, self.optional(entry, "when")
        )

    def route(self, entry: Entry) -> dict[str, Step]:
        self.check_defined(entry)
        return self.replacements(entry, list(entry.entries()))

    def replacements(self, entry: Entry, replaced: list[Entry]) -> dict[str, Step]:
        if not replaced:
            raise entry.error(
                f'{quoted(entry.name)} replaces nothing. Write {{ step = "formula" }}.'
            )
        for step in replaced:
            self.check_defined(step)
        return {step.name: self.formula(step) for step in replaced}

    def option(self, entry: Entry) -> OptionSpec:
        if isinstance(entry.data, str):
            return OptionSpec((self.text(entry),))
        entry.only("text", "right", "when", "mistake", "why")
        id = entry.get("mistake", "")
        return OptionSpec(
            tuple(map(self.text, entry["text"].items() or [entry["text"]])),
            self.optional(entry, "right"),
            self.optional(entry, "when"),
            self.misconception(id, entry["mistake"]) if id else None,
            self.text(entry["why"]) if "why" in entry else None,
        )


def _own_mistake(entry: Entry) -> Misconception:
    entry.only("name", "why", "remedy")
    if not re.fullmatch("[a-z][a-z0-9-]{0,59}", entry.name):
        raise entry.error(
            f"{quoted(entry.name)} cannot be an id. Use lowercase letters, digits and -."
        )
    texts = entry["name"].of(str), entry["why"].of(str), entry.get("remedy", "")
    return Misconception(entry.name, *(" ".join(text.split()) for text in texts))


def _names_in(mistake: MistakeSpec) -> set[str]:
    """The names that a mistake uses. It exists only in the variants that define them all."""
    steps = filter(None, (*mistake.replace.values(), mistake.when))
    return set(mistake.replace).union(*(step.uses for step in steps))


def _names_in_option(option: OptionSpec) -> set[str]:
    return {name for step in (option.right, option.when) if step for name in step.uses}


def _check(part: PartSpec, known: Collection[str], has_mistakes: bool) -> None:
    if not re.fullmatch("[a-z][a-z0-9_]{0,39}", part.id):
        fault = "cannot be a part's id. Use lowercase letters, digits and _."
    elif part.has_value and part.id not in known:
        fault = "has no answer. Add a step with this name, options, or a model answer."
        fault += suggestion(part.id, known)
    elif (part.model is None) == bool(part.rubric) or (part.model and part.options):
        fault = "needs both a model and a rubric, and no options, to be a written part."
    elif part.options and not any(option.right for option in part.options):
        fault = "has no right option. Add right = true, or a condition, to one."
    elif has_mistakes and not part.has_value:
        fault = 'has no value for mistakes to change. Give an option mistake = "its-id" instead.'
    elif part.follows and not part.has_value:
        fault = "has no value for follows to lead to. Use the earlier part in an option's right."
    elif not 2 <= part.show <= MAX_OPTIONS:
        fault = f"can show 2 to {MAX_OPTIONS} options."
    else:
        return
    raise part.entry.error(f"part {quoted(part.id)} {fault}")
