"""One draw of a family with all its steps worked out, and the state kept while printing it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sympy import Rational

from drill.document.blocks import Block, Equation
from drill.document.markdown import Filling, Numeral
from drill.errors import DrillError, listed, suggestion
from drill.formula.tree import Formula, constant
from drill.formula.values import Point, Value, Values
from drill.problems.bank.stories import Story
from drill.problems.family.display import Notation, as_answer, as_given, as_result
from drill.problems.family.model import Family, Variant
from drill.problems.family.template import Named, TextValue, bare
from drill.problems.writing.data_words import rounding_note
from drill.problems.writing.working import Working
from drill.solver.data_set import DataOrigin
from drill.solver.number_style import NumberStyle
from drill.subject import is_never_percent


class Solved(NamedTuple):
    family: Family
    variant: Variant
    values: Values
    asked: tuple[str, ...]
    story: Story
    notation: Notation
    # Finished text that the family may print by name, such as the problem under review.
    passages: Mapping[str, list[Block]] = {}
    # The ids of mistakes that the family's own solution explains, so they need no warning.
    explained: tuple[str, ...] = ()
    is_story_given: bool = False  # the user chose the story, and drill did not
    data: DataOrigin | None = None

    def formula(self, name: str) -> Formula:
        step = self.variant.steps.get(name)
        return step.formula if step else constant(self.values[name])

    @property
    def working(self) -> Working:
        return Working(self.variant, self.values)


# The names that every text can use, besides its family's values and its story's words.
OWN_NAMES: dict[str, Callable[[Solved], Value]] = {
    "story": lambda solved: bool(solved.story.id),
    "story.is_given": lambda solved: solved.is_story_given,
    "data": lambda solved: solved.data is not None,
    "data.set": lambda solved: "data set" if solved.data else "test set",
    "data.rounding": lambda solved: rounding_note(solved.data),
    "variant": lambda solved: solved.variant.name,
}


@dataclass
class Page:
    """Keeps track of what has been printed while a question or a solution is written."""

    solved: Solved
    helpers: Mapping[str, Callable[..., TextValue]]
    is_question: bool
    # In a question, the values it has printed. In a solution, those given or worked out so far.
    printed: dict[str, None] = field(default_factory=dict)

    def look_up(self, name: str) -> TextValue:
        solved = self.solved
        if name in solved.values:
            return Named(name, solved.values[name])
        if name.startswith("story.") and name[6:] in solved.story.words:
            return Named(name, solved.story.words[name[6:]])
        if name in OWN_NAMES:
            return OWN_NAMES[name](solved)
        if name in solved.passages:
            return solved.passages[name]
        own = *OWN_NAMES, *solved.passages
        known = [*solved.values, *own, *(f"story.{word}" for word in solved.story.words)]
        where = f' in variant "{solved.variant.name}"' if solved.variant.name else ""
        hint = suggestion(name, known, "Add it to [draw] or [steps].")
        raise DrillError(f'"{name}" is not defined{where}.{hint}')

    def call(self, helper: str, args: list[TextValue], keywords: dict[str, TextValue]) -> TextValue:
        if helper not in self.helpers:
            hint = suggestion(helper, self.helpers, f"The helpers are {listed(self.helpers)}.")
            raise DrillError(f'"{helper}" is not a helper.{hint}')
        try:
            return self.helpers[helper](self, *args, **keywords)
        except TypeError:
            raise DrillError(f"{helper}(...) was given the wrong arguments.") from None

    def use(self, value: TextValue) -> Value:
        """The plain value. If this is a question, the value is recorded as one of its givens."""
        if self.is_question and isinstance(value, Named) and value.name in self.solved.values:
            self.printed[value.name] = None
        return bare(value)

    def style(self, value: TextValue) -> NumberStyle:
        if not isinstance(value, Named) or value.name not in self.solved.values:
            return NumberStyle.NUMBER
        style = self.solved.variant.name_of(value.name).style
        if self.is_question and style is NumberStyle.RATE and is_never_percent(value.name):
            return NumberStyle.SCORE
        return style

    def filling(self, value: TextValue) -> Filling:
        if isinstance(value, Numeral | list):
            return value
        return self.printed_as(self.use(value), self.style(value))

    def printed_as(self, value: Value, style: NumberStyle) -> str | Numeral:
        if isinstance(value, Rational):
            if self.is_question:
                return Numeral(as_given(value, style, self.solved.notation))
            return as_result(value, style)
        if isinstance(value, tuple):
            # A point's coordinates are never percentages.
            if isinstance(value, Point) and style is NumberStyle.RATE:
                style = NumberStyle.SCORE
            rows = [self.printed_as(row, style) for row in value]
            texts = [row if isinstance(row, str) else row.text for row in rows]
            if not isinstance(value, Point):
                return listed(texts)
            exact = all(isinstance(row, str) or row.exact for row in rows)
            return Numeral(f"({', '.join(texts)})", exact)
        return ("yes" if value else "no") if isinstance(value, bool) else as_answer(value, style)

    def work(self, name: str, row: int | None = None) -> list[Block]:
        """A step's line of working, after the lines of any steps it uses that are not yet shown."""
        solved, lines = self.solved, []
        formula = solved.formula(name)
        if name in self.printed and row is None:
            if name not in solved.asked:
                return []
            formula = constant(solved.values[name])
        for used in solved.working.shown_names(formula):
            if used in solved.variant.steps and isinstance(solved.values[used], Rational):
                lines += [] if used in self.printed else self.work(used)
        if row is None:
            self.printed[name] = None
        answer = name in solved.asked
        return [*lines, Equation(solved.working.line(name, formula, answer=answer, row=row))]
