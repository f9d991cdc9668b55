"""Choosing what to ask from the history: what is due, then repeated mistakes, then what is new."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain, cycle, islice
from typing import NamedTuple

from drill.errors import DrillError
from drill.formula.random_stream import Stream
from drill.problems.bank import lookup
from drill.problems.bank.toml_entry import FamilyFile
from drill.problems.family.model import PartSpec
from drill.problems.family.read_family import read_family
from drill.problems.generate.draw import Request, draw
from drill.problems.generate.sheet_plan import DEFAULT_PROBLEMS
from drill.problems.instance.problem import Problem
from drill.study.attempt import misconceptions
from drill.study.log import file_of
from drill.study.progress import Progress
from drill.study.schedule import due_date, recall

# Problems aimed at repeated mistakes: at most this many in a sitting, and two for each mistake.
_AIMED = 4
_DRAWS_TO_AIM = 8


class Pick(NamedTuple):
    file: FamilyFile
    reason: str
    aims: Sequence[str] = ()  # mistakes that the problem should give a chance to show


def picks(
    progress: Progress,
    today: date,
    exam: date | None,
    level: int | None,
    size: int = DEFAULT_PROBLEMS,
) -> Iterator[Pick]:
    """Families in order of use, without end. A file is read when its turn comes.

    However much is due, a fifth of a sitting of this size is kept for repeated mistakes and a fifth
    for new families. A student who keeps missing a few would otherwise never see the rest.
    """
    standings, repeated = progress.families, progress.repeated
    studied = sorted(standings, key=lambda name: standings[name].mastery(today))
    unseen = [name for name in lookup.family_paths() if name not in standings]
    asked: list[str] = []

    def files(names: Sequence[str]) -> Iterator[FamilyFile]:
        return (f for name in names if (f := file_of(name)) and level in (None, f.level))

    def aimed() -> Iterator[Pick]:
        for id in repeated:
            # A search of the text spares building the families that cannot have the mistake.
            if able := [file for file in files(studied) if id in file.text]:
                file = min(able, key=lambda file: asked.count(file.id))
                yield Pick(file, "on a mistake you have repeated", (id,))

    due = (Pick(file, "due for review", repeated) for file in files(_due(progress, today, exam)))
    fifth = size // 5
    most_due = size - fifth - min(fifth, len(repeated))
    reviews = chain(islice(due, most_due), islice(chain(aimed(), aimed()), _AIMED), due)
    new = (Pick(f, "new", repeated) for at in (1, 2, 3) for f in files(unseen) if f.level == at)
    for pick in chain(islice(reviews, size - fifth), islice(new, fifth), reviews, new):
        asked.append(pick.file.id)
        yield pick
    if not (ahead := sorted(files([*studied, *unseen]), key=lambda file: file.id in asked)):
        raise DrillError(f'no family has level {level}. "drill list" shows levels.')
    yield from (Pick(file, "more practice", repeated) for file in cycle(ahead))


def _due(progress: Progress, today: date, exam: date | None) -> list[str]:
    """First where a repeated mistake was last made, then from the likeliest to be forgotten."""
    memories = {name: standing.memory for name, standing in progress.families.items()}
    due = (name for name, memory in memories.items() if due_date(memory, today, exam) <= today)
    troubled = progress.troubled
    return sorted(due, key=lambda name: (name not in troubled, recall(memories[name], today)))


def aimed_problem(pick: Pick, stream: Stream, *, choices: bool) -> Problem:
    """A problem of the family that, if one can, gives one of the aims a chance to show."""
    request = Request(read_family(pick.file), choices=choices)
    for aim in stream.shuffled(pick.aims):
        places = [
            (variant, part.id)
            for variant in request.family.variants.values()
            for part in variant.parts.values()
            if variant.weight and aim in _named(part)
        ]
        for _ in range(_DRAWS_TO_AIM if places else 0):
            variant, id = stream.pick(places)
            ask = tuple(id if id in group else stream.pick(group) for group in variant.ask)
            problem = draw(request._replace(variant=variant.name, ask=ask), stream)
            if aim in misconceptions(problem.part(id)):
                return problem
    return draw(request, stream)


def _named(part: PartSpec) -> set[str]:
    statements = (option.mistake for option in (*part.options, *part.rubric) if option.mistake)
    return {known.id for known in (*statements, *(spec.misconception for spec in part.mistakes))}
