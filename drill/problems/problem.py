"""A finished problem and its parts. What a sheet does not print is worked out on first use."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sympy import Rational

from drill.errors import DrillError, listed, quoted, suggestion
from drill.problems.catalogue import Misconception
from drill.problems.document import (
    Block,
    Blocks,
    Bullets,
    Equation,
    Inline,
    Inlines,
    Maths,
    Paragraph,
    Styled,
    strong,
)
from drill.problems.formula import Formula, substitute
from drill.problems.functions import IRRATIONAL
from drill.problems.helpers import HELPERS
from drill.problems.keys import Key, Mistake, cells
from drill.problems.names import as_answer
from drill.problems.recipe import Recipe
from drill.problems.rules import Rule, make_rules
from drill.problems.solved import Page, Solved
from drill.problems.spec import Family, PartSpec
from drill.problems.values import Point, Value, Values
from drill.solver.quantities import own_name

# A wrong calculation with more pieces than this is too long to be worth showing.
_LONGEST_CALCULATION = 80


class Option(NamedTuple):
    """An option of a choice, or a point of a rubric, where `mistakes` is what missing it shows."""

    letter: str
    text: Inlines
    right: bool = False
    mistakes: tuple[Misconception, ...] = ()
    why: Inlines = ()
    value: Value = None  # what it stands for, when the part has a value


@dataclass(frozen=True, eq=False)
class Part:
    id: str
    label: str  # "a", "b", ...; empty when it is the problem's only part
    ask: Inlines
    key: Key
    options: tuple[Option, ...]
    spec: PartSpec
    solved: Solved
    givens: Mapping[str, Value]

    @property
    def kind(self) -> str:
        """One of count, number, point, table, choice and written. Money is a number."""
        if self.options or self.spec.model:
            return "choice" if self.options else "written"
        if isinstance(self.key.value, tuple):
            return "point" if isinstance(self.key.value, Point) else "table"
        return "count" if self.style == "count" else "number"

    @property
    def style(self) -> str:
        return self.solved.variant.name_of(self.id).style

    @property
    def is_rational(self) -> bool:
        """False when a root or a logarithm went into the value, which then has 50 digits."""
        variant = self.solved.variant
        nodes = (n for name in variant.route(self.id) for n in variant.steps[name].formula.walk())
        return not any(node.op in (*IRRATIONAL, "^", "solve") for node in nodes) or all(
            not isinstance(cell, Rational) or cell.q < 10**30 for cell in cells(self.key.value)
        )

    @property
    def right_option(self) -> Option:
        return next(option for option in self.options if option.right)

    @property
    def shown(self) -> str:
        """The answer as a student could type it; empty for a written part."""
        if self.kind in ("choice", "written"):
            return self.right_option.letter if self.options else ""
        return as_answer(self.key.value, self.style)

    @property
    def answer(self) -> Inlines:
        """The answer as a key prints it."""
        if self.options:
            return (f"({self.shown}) ", *self.right_option.text)
        return (self.shown or "see the model answer",)

    @cached_property
    def boxes(self) -> tuple[str, ...]:
        """What to call each number of a point or table; one empty name for any other answer."""
        value = self.key.value
        if self.kind not in ("point", "table"):
            return ("",)
        if self.spec.rows:
            page, rows = self._page(), self.spec.rows
            named = rows.formula.op == "name"
            style = self.solved.variant.name_of(rows.formula.value).style if named else "number"
            labels = (page.printed_as(row, style) for row in cells(rows.run(self.solved.values)))
            boxes = tuple(label if isinstance(label, str) else label.text for label in labels)
            if len(boxes) != len(value):
                raise rows.entry.error(
                    f"rows names {len(boxes)} rows of an answer with {len(value)}."
                )
            return boxes
        if isinstance(value, Point):
            return ("x", "y")
        names = self.components
        if all(names):
            return tuple(self.solved.variant.name_of(name).heading for name in names)
        return tuple(f"Row {row}" for row in range(1, len(value) + 1))

    @property
    def components(self) -> tuple[str, ...]:
        """For each number of the answer, the draw or step that it is, or an empty name."""
        formula, size = self.solved.formula(self.id), len(cells(self.key.value))
        args = formula.args if formula.op in ("point", "join") else (formula,)
        names = tuple(arg.value if arg.op == "name" else "" for arg in args)
        return names if len(names) == size else ("",) * size

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """How a typed number, point or table is marked. A choice's options are its rules."""
        if not self.spec.has_value or self.spec.among:
            return ()
        rerun, values = self.solved.variant.rerun, self.solved.values
        return make_rules(self.key, self.style, lambda places: rerun(values, self.id, {}, places))

    @cached_property
    def hints(self) -> tuple[Inlines, ...]:
        """From a nudge to the first step, which stops short of its result."""
        hints = [hint.inlines(self._page()) for hint in self.spec.hints]
        solved = self.solved
        for name in solved.variant.route(self.id) if self.spec.has_value else ():
            if name in self.givens or not isinstance(solved.values[name], Rational):
                continue
            if name in solved.asked and name != self.id:  # an earlier part has covered it
                continue
            formula = solved.formula(name)
            # Its numbers must not be the answers to other parts.
            secret = solved.variant.reaches(set(solved.asked) - {name, *self.givens}, name)
            if row := solved.working.set_up(name, formula, numbers=not secret):
                hints.append(("Start with ", Maths(row), "."))
                break
        return tuple(filter(None, hints))

    @cached_property
    def model(self) -> Blocks:
        return self.spec.model.blocks(self._page()) if self.spec.model else ()

    @cached_property
    def rubric(self) -> tuple[Option, ...]:
        points = (p for p in self.spec.rubric if not p.when or p.when.holds(self.solved.values))
        return tuple(
            Option(
                str(number),
                point.wordings[0].inlines(self._page()),
                mistakes=(point.mistake,) if point.mistake else (),
            )
            for number, point in enumerate(points, 1)
        )

    def calculation(self, mistake: Mistake | None, *, symbols: bool = True) -> Equation | None:
        """The sum that a student with this mistake did, in one line; None if it has no such form.

        Without `symbols` it is only numbers, and starts from the givens.
        """
        solved, replace = self.solved, mistake.spec.replace if mistake else {}
        value = mistake.value if mistake else self.key.value
        if self.spec.among or not isinstance(value, Rational | Point):
            return None
        budget = iter(range(_LONGEST_CALCULATION))

        def expanded(name: str, *, faulty: bool = True) -> Formula | None:
            if next(budget, None) is None:
                raise OverflowError
            if faulty and name in replace:
                formula = replace[name].formula
                return formula if symbols else substitute(formula, plainly)
            if faulty and name in solved.variant.steps and solved.variant.reaches(replace, name):
                return substitute(solved.formula(name), expanded)
            if symbols or name in self.givens or name not in solved.variant.steps:
                return None
            return substitute(solved.formula(name), plainly)

        def plainly(name: str) -> Formula | None:
            return expanded(name, faulty=False)

        try:
            formula = expanded(self.id) or solved.formula(self.id)
        except OverflowError:
            return None
        if sum(1 for _ in solved.working.numbers(formula, None).walk()) > _LONGEST_CALCULATION:
            return None
        return Equation(solved.working.line(self.id, formula, answer=True, symbols=symbols))

    def following(self, replaced: Values) -> Value:
        """This part's value when it is worked out from other values of earlier steps."""
        variant = self.solved.variant
        own = {name: value for name, value in replaced.items() if name != self.id}
        if not self.spec.has_value or not variant.reaches(own, self.id):
            return None
        return variant.rerun(self.solved.values, self.id, own)

    def _page(self) -> Page:
        return Page(self.solved, HELPERS, is_question=False, printed=dict.fromkeys(self.givens))


@dataclass(frozen=True, eq=False)
class Problem:
    family: Family
    recipe: Recipe
    question: Blocks
    givens: Mapping[str, Value]  # the values that the question prints, and no others
    parts: tuple[Part, ...]

    def part(self, id: str) -> Part:
        """The part with this id or label. "recall" finds "tpr"."""
        for part in self.parts:
            if str(id) == part.id:
                return part
        for part in self.parts:
            if own_name(str(id)) in (part.id, part.label):
                return part
        ids = [part.id for part in self.parts]
        hint = suggestion(str(id), ids, f"It has {listed(ids)}.")
        raise DrillError(f"this problem has no part {quoted(id)}.{hint}")

    @cached_property
    def fingerprint(self) -> int:
        """Equal for two problems with the same numbers, whatever their story. Not for storing."""
        statements = (o.text for part in self.parts if part.spec.options for o in part.options)
        numbers = {(name, _plain(v)) for name, v in self.givens.items() if not _is_word(v)}
        wording = (self.recipe.variant, self.recipe.ask, *self.givens.values(), *statements)
        return hash((self.family.id, frozenset(numbers or wording)))

    @cached_property
    def solution(self) -> Blocks:
        """The worked solution: each part's method, working, answer and commonest mistake."""
        return tuple(block for blocks in self.solution_by_part.values() for block in blocks)

    @cached_property
    def solution_by_part(self) -> dict[str, Blocks]:
        """The same, cut up by part. A part may lean on working shown for those before it."""
        sections: dict[str, Blocks] = {}
        page: Page | None = None
        warned: set[str] = set()
        for part in self.parts:
            blocks: list[Block] = []
            if part.label:
                title = (strong(f"({part.label})"), " ", Styled("em", part.ask))
                blocks.append(Paragraph(title, "part"))
            if page is None or page.solved is not part.solved:
                # What all parts share comes first. A part under review brings its own.
                opening = page is None
                page = part._page()
                shared = part.solved.family.solution[""].blocks(page)
                blocks = [*shared, *blocks] if opening else [*blocks, *shared]
            sections[part.id] = (*blocks, *_worked(part, page), *_warning(part, warned))
        return sections


def _is_word(value: Value) -> bool:
    return isinstance(value, str | bool)


def _plain(value: Value) -> object:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return (value.p, value.q) if isinstance(value, Rational) else value


def _worked(part: Part, page: Page) -> Iterator[Block]:
    if section := part.solved.family.solution.get(part.id):
        yield from section.blocks(page)
    elif isinstance(part.key.value, Rational | Point) and part.id not in page.printed:
        yield from page.work(part.id)
    if part.kind == "written":
        yield Paragraph((strong("Model answer."),), "answer")
        yield from part.model
        yield Paragraph((strong("Give yourself a mark for each point that your answer makes:"),))
        yield Bullets(tuple(point.text for point in part.rubric))
        return
    why = part.right_option.why if part.options else ()
    stop = " " if str(part.answer[-1]).endswith((".", "?", '"')) else ". "
    yield Paragraph((strong("Answer:"), " ", *part.answer, *(why and (stop, *why))), "answer")
    others = [(option, _why_not(option)) for option in part.options if not option.right]
    if part.spec.options and (reasons := [(f"({o.letter}) ", *why) for o, why in others if why]):
        yield Paragraph(("Why not the others:",), "part")
        yield Bullets(tuple(reasons))


def _why_not(option: Option) -> tuple[Inline, ...]:
    return option.why or tuple(f"{known.name}. {known.why}" for known in option.mistakes[:1])


def _warning(part: Part, warned: set[str]) -> Iterator[Block]:
    """The part's first mistake that this solution has not yet warned of."""
    for mistake in part.key.mistakes:
        if mistake.id in warned:
            continue
        warned.add(mistake.id)
        known = mistake.misconception
        wrong = as_answer(mistake.value, part.style)
        if part.spec.among:
            texts = (option.text for option in part.options if option.value == mistake.value)
            wrong = str(next(texts, (wrong,))[0])
            wrong = f'"{wrong}"' if isinstance(mistake.value, str) else wrong
        text = f" {known.name} gives {wrong}. {known.why} {known.remedy}".rstrip()
        yield Paragraph((strong("Common mistake."), text), "mistake")
        return
