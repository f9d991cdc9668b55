"""Choosing what to ask from the history: what is due, then repeated mistakes, then what is new."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain, cycle, islice
from typing import NamedTuple

from drill.errors import DrillError
from drill.problems import bank
from drill.problems.draw import Request, draw
from drill.problems.family import read_family
from drill.problems.problem import Problem
from drill.problems.source import FamilyFile
from drill.problems.spec import PartSpec
from drill.problems.stream import Stream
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


def picks(progress: Progress, today: date, exam: date | None, level: int | None) -> Iterator[Pick]:
    """Families in order of use, without end. A file is read when its turn comes."""
    memories = {name: standing.memory for name, standing in progress.families.items()}
    repeated = progress.repeated
    troubled = {progress.habits[id].family for id in repeated}
    studied = sorted(memories, key=lambda name: progress.families[name].mastery(today))
    due = [name for name in studied if due_date(memories[name], today, exam) <= today]
    due.sort(key=lambda name: (name not in troubled, recall(memories[name], today)))
    asked: list[str] = []

    def files(names: Sequence[str]) -> Iterator[FamilyFile]:
        return (f for name in names if (f := file_of(name)) and level in (None, f.level))

    for file in files(due):
        asked.append(file.id)
        yield Pick(file, "due for review", repeated)

    def aimed() -> Iterator[Pick]:
        for id in repeated:
            # A search of the text spares building the families that cannot have the mistake.
            if able := [file for file in files(studied) if id in file.text]:
                file = min(able, key=lambda file: asked.count(file.id))
                asked.append(file.id)
                yield Pick(file, "on a mistake you have repeated", (id,))

    yield from islice(chain(aimed(), aimed()), _AIMED)

    unseen = [name for name in bank.family_paths() if name not in memories]
    for easiest in (1, 2, 3):
        yield from (Pick(file, "new", repeated) for file in files(unseen) if file.level == easiest)
    if not (ahead := sorted(files([*studied, *unseen]), key=lambda file: file.id in asked)):
        raise DrillError(f'no family has level {level}. "drill list" shows levels.')
    yield from (Pick(file, "more practice", repeated) for file in cycle(ahead))


def aimed_problem(pick: Pick, stream: Stream, *, choices: bool) -> Problem:
    """A problem of the family that, if one can, gives one of the aims a chance to show."""
    request = Request(read_family(pick.file), choices=choices)
    for aim in pick.aims:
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
