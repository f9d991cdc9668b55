"""Exporting pools of problems to a web page, Moodle, Canvas or Anki."""

import time
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from drill.api.arguments import as_names
from drill.errors import DrillError, listed, quoted, suggestion
from drill.export.pools import Grouping, Pool, draw_pools, shortfall, title_of
from drill.files import as_path, write_files
from drill.problems.bank.lookup import What
from drill.problems.generate.sheet_plan import read_seed, read_title

# Importers go by a file's extension. The first is the usual one.
EXTENSIONS = {
    "web": (".html", ".htm"),
    "moodle": (".xml",),
    "canvas": (".zip",),
    "anki": (".apkg",),
}

_GROUPINGS = {"moodle": Grouping.WRITTEN_APART, "canvas": Grouping.BY_PART}

# With new numbers, a deck exported again would add cards and correct none. It keeps no secrets.
ANKI_SEED = "anki"


class Export(NamedTuple):
    """What was written."""

    path: Path
    seed: str
    pools: dict[str, int]  # how many problems each holds
    notes: tuple[str, ...]  # pools that ran short, and parts that the target cannot mark

    @property
    def summary(self) -> str:
        problems, pools = sum(self.pools.values()), len(self.pools)
        return (
            f"Wrote {self.path}: {problems:,} problem{'s' * (problems != 1)} in {pools} "
            f"pool{'s' * (pools != 1)}, with seed {self.seed}."
        )


def export_pools(
    target: str,
    *what: What | Iterable[What],
    path: str | PathLike[str],
    variants: int = 30,
    seed: object = None,
    level: int | None = None,
    choices: bool = False,
    title: str | None = None,
    force: bool = False,
) -> Export:
    """Write a pool of problems per family or set entry for "web", "moodle", "canvas" or "anki"."""
    target, place = _checked(target, as_path(path))
    names, heading = as_names(what), read_title(title)
    text = read_seed(ANKI_SEED if seed is None and target == "anki" else seed)
    grouping = _GROUPINGS.get(target, Grouping.ANY)
    pools = draw_pools(names, variants, text, level=level, choices=choices, grouping=grouping)
    content, remarks = _content(target, pools, heading or title_of(names, pools), place)
    write_files({place: content}, force=force)
    notes = tuple(filter(None, (shortfall(pools, variants), *remarks)))
    return Export(place, text, {pool.name: len(pool.problems) for pool in pools}, notes)


def _checked(target: object, path: Path) -> tuple[str, Path]:
    name = str(target).lower()
    if name not in EXTENSIONS:
        hint = suggestion(name, EXTENSIONS, f"Use {listed(EXTENSIONS, 'or')}.")
        raise DrillError(f"{quoted(target)} is not a target.{hint}")
    if path.suffix.lower() not in EXTENSIONS[name]:
        raise DrillError(f"{path} will not do for {name}. End its name in {EXTENSIONS[name][0]}.")
    return name, path


def _content(target: str, pools: list[Pool], title: str, path: Path) -> tuple[bytes, list[str]]:
    """The file, and what its user has to know. Each target is imported when it is wanted.

    None is given the seed, from which a student could make every answer.
    """
    if target == "web":
        from drill.export.web import web_page

        return web_page(pools, title), []
    if target == "moodle":
        from drill.export import moodle

        return moodle.question_bank(pools, title), [_essays(pools)]
    if target == "canvas":
        from drill.export import canvas

        package = canvas.package(pools, title)
        return package.content, [_essays(pools), package.note]
    from drill.export import anki

    return anki.deck(pools, title, int(time.time()), earlier=path), []


def _essays(pools: list[Pool]) -> str:
    names = [p.name for p in pools if p.problems and p.problems[0].parts[-1].kind.is_written]
    return f"Essay questions, for you to mark: {listed(names)}." if names else ""
