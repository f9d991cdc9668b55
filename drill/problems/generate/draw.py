"""Drawing one problem: sample, solve, and draw again until it makes a fair question."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from drill.errors import DrillError, listed, quoted
from drill.formula.parser import STREAM, constant
from drill.formula.random_functions import RANDOM
from drill.formula.random_stream import Stream
from drill.formula.values import Values
from drill.formula.work_limit import limited_effort
from drill.problems.bank.stories import fitting
from drill.problems.bank.topics import USER_TOPIC
from drill.problems.family.display import Notation
from drill.problems.family.model import Family, Step, Variant
from drill.problems.generate.pins import read_pins, variant_for
from drill.problems.generate.solver_check import opinions
from drill.problems.instance.build import build, built_in, plantable, review_values, solve_steps
from drill.problems.instance.problem import Problem
from drill.problems.instance.recipe import Recipe
from drill.problems.key.answer_key import Key, cells, find_key
from drill.problems.key.marking_rules import is_possible
from drill.solver.number_style import NumberStyle

MAX_DRAWS = 1000


class Request(NamedTuple):
    """What to draw. Whatever is left empty is chosen at random."""

    family: Family
    variant: str | None = None
    ask: tuple[str, ...] = ()
    pins: Mapping[str, object] = {}
    draws: Mapping[str, Step] = {}  # in place of the family's own
    prefer: tuple[Step, ...] = ()
    story: bool = True
    notation: Notation | None = None
    choices: bool = False
    reviewed: "Request | None" = None
    favorites: tuple[str, ...] = ()  # stories to use if they fit, so that a sheet's problems differ


def shaped(request: Request, stream: Stream) -> Request:
    """The request with its variant and parts settled, so that only the numbers are left to draw."""
    family = request.family
    if request.variant is not None:
        variant = family.variants[request.variant]
    elif request.pins:
        variant = variant_for(family, request.pins, request.ask)
    else:
        able = [v for v in family.variants.values() if _can_serve(v, request)]
        variant = stream.pick([variant for variant in able for _ in range(variant.weight)] or able)
    if request.pins:  # whoever gives the numbers gets all that can be asked about them
        ask = request.ask or tuple(id for group in variant.ask for id in group)
    else:
        ask = request.ask or tuple(map(stream.pick, variant.ask))
    reviewed = request.reviewed or (_to_review(family, stream) if family.reviews else None)
    return request._replace(variant=variant.name, ask=ask, reviewed=reviewed)


def _can_serve(variant: Variant, request: Request) -> bool:
    return set(request.ask) <= variant.parts.keys() and request.draws.keys() <= variant.draws.keys()


def _to_review(family: Family, stream: Stream) -> Request:
    """One part of a reviewed family that is a single rate with two or more named mistakes."""
    other = built_in(stream.pick(family.reviews))
    able = [
        Request(other, variant.name, (id,))
        for variant in other.variants.values()
        for id, part in variant.parts.items()
        if variant.name_of(id).style is NumberStyle.RATE
        and id in variant.steps
        and variant.steps[id].formula.op == "/"
        and sum(not m.when and variant.reaches(m.replace, id) for m in part.mistakes) >= 2
        and not (other.reviews or part.rows or part.among)
    ]
    if not able:
        raise family.file.header["reviews"].error(
            f'"{other.id}" asks for no ratio with two or more named mistakes to plant.'
        )
    return stream.pick(able)


def draw(request: Request, stream: Stream, flaws: Counter[str] | None = None) -> Problem:
    """A problem for the request. `flaws` counts the reasons for which draws were thrown away."""
    request = shaped(request, stream)
    family, flaws = request.family, Counter() if flaws is None else flaws
    variant = family.variants[request.variant or ""]
    reviewed, planted = _review(request, stream) if request.reviewed else (None, "")
    with limited_effort():
        values, keys = _fair_draw(request, variant, review_values(reviewed, planted), stream, flaws)
    story = reviewed.recipe.story if reviewed else ""
    if request.story and variant.story_kind is not None and not reviewed:
        sizes = {name: step.run(values) for name, step in variant.story_ranges.items()}
        able = [story.id for story in fitting(variant.story_kind, sizes)] or [""]
        story = stream.pick(able)
        story = next((id for id in request.favorites if id in able), story)
    recipe = Recipe(
        family=family.id,
        variant=variant.name,
        ask=request.ask,
        draws={name: values[name] for name in variant.draws},
        story=story,
        notation=request.notation or stream.pick((Notation.PERCENT, Notation.DECIMAL)),
        shuffle=stream.below(2**32),
        choices=request.choices,
        reviewed=reviewed.recipe if reviewed else None,
        planted=planted,
    )
    problem = build(family, recipe, values, keys, reviewed)
    if family.file.topic == USER_TOPIC:
        _verify(problem)
    return problem


def _verify(problem: Problem) -> None:
    """A user's family may never have been audited, and a wrong key must not go out."""
    first = problem.parts[0]
    with limited_effort():
        for opinion in opinions(first.solved, first.givens):
            if not opinion.agrees:
                variant = first.solved.variant
                step = variant.steps.get(opinion.name) or variant.checks.get(opinion.name)
                raise (step.entry if step else problem.family.file.header).error(
                    f'"{opinion.name}" disagrees with the solver: {opinion.difference}. '
                    "Mend its formula, or rename it if it is another quantity."
                )


def _review(request: Request, stream: Stream) -> tuple[Problem, str]:
    """A problem to review, and the mistake to plant in it. One report in five has none."""
    assert request.reviewed is not None
    wanted = request.reviewed._replace(story=request.story, notation=request.notation)
    for _ in range(50):
        problem = draw(wanted, stream)
        if mistakes := plantable(problem):
            return problem, stream.pick(mistakes).id if stream.below(5) else ""
    raise DrillError(f'no mistake can be planted in "{wanted.family.id}" and told from the others.')


def _fair_draw(
    request: Request, variant: Variant, supplied: Values, stream: Stream, flaws: Counter[str]
) -> tuple[Values, list[Key]]:
    draws = {**variant.draws, **request.draws}
    pins = read_pins(request.family, variant, request.pins) if request.pins else {}
    for name, value in pins.items():
        draws[name] = Step(constant(value), draws[name].entry, frozenset())
    conditions = (*variant.require, *(() if pins else (*variant.prefer, *request.prefer)))
    early = [step for step in conditions if step.uses <= draws.keys()]
    late = [step for step in conditions if not step.uses <= draws.keys()]
    # Pinned numbers are never redrawn, so the first sound draw serves if no fair one turns up.
    sound: Values | None = None
    attempts = MAX_DRAWS if not pins else MAX_DRAWS // 4 if _is_random(variant, draws) else 1
    for _ in range(attempts):
        values = {**supplied, STREAM: stream}
        flaw = _sample(draws, values) or _unmet(early, values)
        del values[STREAM]
        flaw = flaw or _impossible(variant, values)
        if not flaw:
            values = solve_steps(variant, values)
            flaw = _impossible(variant, values, variant.steps) or _unmet(late, values)
        if not flaw:
            sound = sound or values
            keys = []
            flaw = _undefined(variant, values) or (_unmet(variant.prefer, values) if pins else "")
            for id in request.ask:
                if not flaw:
                    keys.append(find_key(variant, variant.parts[id], values, thorough=False))
                    flaw = keys[-1].flaw
            if not flaw:
                return values, keys
        flaws[flaw] += 1
    if pins and sound:
        return sound, [
            find_key(variant, variant.parts[id], sound, thorough=True) for id in request.ask
        ]
    cause = flaws.most_common(1)[0][0]
    if pins:
        given = listed(f"{name}={value}" for name, value in request.pins.items())
        raise DrillError(
            f"{request.family.id} cannot be set with {quoted(given, 200)[1:-1]}: {cause}."
        )
    # The line to look at is that of the first name or condition in the cause.
    steps = {**{str(s.entry.data): s for s in conditions}, **draws, **variant.steps}
    named = (steps[word].entry for word in cause.split('"')[1::2] if word in steps)
    mend = 'limit the mistake with when = "..."' if "mistake" in cause else "mend that"
    raise next(named, request.family.file.header).error(
        f"no fair problem turned up in {MAX_DRAWS} draws. Most often, {cause}. Change the draws, "
        f"or {mend}."
    )


def _is_random(variant: Variant, draws: Mapping[str, Step]) -> bool:
    """Whether any number that the steps use is still left to chance."""
    needed = set(variant.parts).union(*(step.uses for step in variant.steps.values()))
    for name, step in reversed(list(draws.items())):
        if name in needed:
            if any(node.op in RANDOM for node in step.formula.walk()):
                return True
            needed |= step.uses
    return False


def _sample(draws: Mapping[str, Step], values: Values) -> str:
    for name, step in draws.items():
        values[name] = step.run(values)
        if any(cell is None for cell in cells(values[name])):
            return f'"{name}" has nothing to be drawn from'
    return ""


def _unmet(conditions: list[Step] | tuple[Step, ...], values: Values) -> str:
    unmet = (step for step in conditions if not step.holds(values))
    return next((f"the condition {quoted(step.entry.data, 120)} fails" for step in unmet), "")


def _undefined(variant: Variant, values: Values) -> str:
    return next((f'"{name}" is undefined' for name in variant.steps if values[name] is None), "")


def _impossible(variant: Variant, values: Values, names: Mapping[str, object] | None = None) -> str:
    for name in values if names is None else names:
        style = variant.name_of(name).style
        if not is_possible(values[name], style):
            kind = (
                "a whole number, zero or more" if style is NumberStyle.COUNT else "between 0 and 1"
            )
            return f'the {style} "{name}" is not {kind}'
    return ""
