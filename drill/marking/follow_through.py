"""Follow-through: a part's values when it is worked from a student's own earlier wrong answers."""

from collections.abc import Iterator, Mapping

from drill.marking.verdict import Verdict
from drill.problems.keys import cells
from drill.problems.part import Part
from drill.problems.problem import Problem
from drill.problems.rules import FOLLOWS, WRONG, is_possible
from drill.problems.values import Value, Values


def followed_values(
    problem: Problem, part: Part, earlier: Mapping[str, Verdict]
) -> Iterator[Value]:
    """This part's values when worked from all the student's own wrong answers, and from each."""
    carried: list[Values] = []
    for before in problem.parts[: problem.parts.index(part)]:
        verdict = earlier.get(before.id)
        if not verdict or verdict.status not in (WRONG, FOLLOWS) or verdict.value is None:
            continue
        if before.solved is not part.solved or not is_possible(verdict.value, before.style):
            continue
        own = dict(zip(before.components, cells(verdict.value), strict=True))
        own[before.id] = verdict.value
        # What the question prints stays as printed, whatever the student made of it.
        steps = part.solved.variant.steps
        carried.append({n: v for n, v in own.items() if n in steps and n not in part.givens})
    together = {name: value for own in carried for name, value in own.items()}
    for replaced in [together, *carried] if len(carried) > 1 else carried:
        if (value := part.following(replaced)) is not None:
            yield value
