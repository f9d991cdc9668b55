"""Building a problem from its recipe. The same recipe always gives the same problem."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from string import ascii_lowercase

from drill.document.blocks import Block, Paragraph, Styled
from drill.errors import DrillError
from drill.formula.random_stream import Stream
from drill.formula.values import Values
from drill.problems.bank import lookup
from drill.problems.bank.stories import PLAIN, stories
from drill.problems.family.model import Family, Variant
from drill.problems.family.read_family import load_family
from drill.problems.instance import options
from drill.problems.instance.part import Option, Part
from drill.problems.instance.problem import Problem
from drill.problems.instance.recipe import Recipe
from drill.problems.key.answer_key import Key, Mistake, could_be_confused, find_key
from drill.problems.writing.context import Page, Solved
from drill.problems.writing.template_functions import HELPERS

# The part of a reviewing family that stands for the reviewed problem's own.
CORRECTION = "correct"
# What the text of a reviewing family may print of the problem under review.
PASSAGES = ("original", "task", "calculation")


def built_in(id: str) -> Family:
    return load_family(lookup.find_family(id))


def solve_steps(variant: Variant, draws: Mapping[str, object]) -> Values:
    values = dict(draws)
    for name, step in variant.steps.items():
        values[name] = step.run(values)
    return values


def rebuild(recipe: Recipe, family_of: Callable[[str], Family] = built_in) -> Problem:
    """The problem that a stored recipe stands for, from the families that `family_of` gives."""
    family = family_of(recipe.family)
    variant = family.variants.get(recipe.variant)
    if (
        variant is None
        or not variant.draws.keys() <= recipe.draws.keys()
        or not (recipe.ask and set(recipe.ask) <= variant.parts.keys())
        or bool(family.reviews) != bool(recipe.reviewed)
    ):
        raise DrillError(f'the family "{family.id}" has changed since this problem was drawn.')
    reviewed = rebuild(recipe.reviewed, family_of) if recipe.reviewed else None
    values = solve_steps(variant, {**recipe.draws, **review_values(reviewed, recipe.planted)})
    keys = [find_key(variant, variant.parts[id], values, thorough=True) for id in recipe.ask]
    return build(family, recipe, values, keys, reviewed)


def build(
    family: Family, recipe: Recipe, values: Values, keys: list[Key], reviewed: Problem | None
) -> Problem:
    variant, story = family.variants[recipe.variant], stories().get(recipe.story, PLAIN)
    passages = _passages(reviewed, recipe.planted) if reviewed else {}
    solved = Solved(family, variant, values, recipe.ask, story, recipe.notation, passages)
    page = Page(solved, HELPERS, is_question=True)
    question = family.question.blocks(page)
    asks = [variant.parts[id].ask.inlines(page) for id in recipe.ask]
    givens = {name: values[name] for name in page.printed}
    parts = []
    for label, id, ask, key in zip(ascii_lowercase, recipe.ask, asks, keys, strict=False):
        part = Part(
            id, label if len(asks) > 1 else "", ask, key, (), variant.parts[id], solved, givens
        )
        if reviewed and id == CORRECTION:
            part = replace(reviewed.parts[0], label=part.label, ask=ask)
        if chosen := _options(part, recipe, reviewed):
            part = replace(part, options=options.lettered(chosen))
        parts.append(part)
    if reviewed:
        givens = {**reviewed.givens, **givens}
    return Problem(family, recipe, question, givens, tuple(parts))


def _options(part: Part, recipe: Recipe, reviewed: Problem | None) -> list[Option]:
    spec = part.spec
    if not (spec.options or spec.among or (recipe.choices and spec.has_value)):
        return []
    page = part.page()
    if spec.among:
        return options.rows(spec.among, part.key, part.style, page)
    stream = Stream("options", recipe.shuffle, part.id)
    if not spec.options:
        return options.numbers(part.key, part.style, stream)
    mistakes = plantable(reviewed) if reviewed else []
    style = reviewed.parts[0].style if reviewed else part.style
    diagnoses = [options.diagnosis(mistake, recipe.planted, style) for mistake in mistakes]
    return options.statements(spec, page, stream, diagnoses)


def plantable(problem: Problem) -> list[Mistake]:
    """The mistakes that could be planted in a one-part problem and told from all the others."""
    part = problem.parts[0]
    mistakes = part.key.mistakes
    return [
        mistake
        for mistake in mistakes
        if sum(could_be_confused(mistake.value, other.value) for other in mistakes) == 1
        and options.is_plausible(mistake, part.style)
        and part.calculation(mistake, symbols=False)
    ]


def _planted(reviewed: Problem, planted: str) -> Mistake | None:
    mistake = next((m for m in reviewed.parts[0].key.mistakes if m.id == planted), None)
    if planted and mistake is None:
        raise DrillError(f'the family "{reviewed.family.id}" no longer has the planted mistake.')
    return mistake


def review_values(reviewed: Problem | None, planted: str) -> Values:
    """The names that a reviewing family gets from the problem under review."""
    if reviewed is None:
        return {}
    correct, mistake = reviewed.parts[0].key.value, _planted(reviewed, planted)
    return {
        "planted": planted,
        "correct": correct,
        "reported": mistake.value if mistake else correct,
    }


def _passages(reviewed: Problem, planted: str) -> dict[str, str | list[Block]]:
    part = reviewed.parts[0]
    calculation = part.calculation(_planted(reviewed, planted), symbols=False)
    return {
        "original": list(reviewed.question),
        "task": [Paragraph((Styled("em", part.ask),))],
        "calculation": [calculation] if calculation else [],
    }
