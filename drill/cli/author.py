"""The commands for writing families: new and check."""

from pathlib import Path
from typing import Annotated

import typer

from drill.cli import console
from drill.cli import options as o


def new(
    file: Annotated[Path, typer.Argument(help="Such as mine.md; mine.toml starts a set.")],
    force: o.Force = False,
) -> None:
    """Start your own family, or set, from a commented example."""
    from drill.files import write_files
    from drill.problems.bank.lookup import starter

    path, content = starter(file)
    write_files({path: content}, force=force)
    console.tell(f'Wrote {path}. Try "drill sheet {path}", edit it, and run "drill check {path}".')


def check(
    what: o.What = None,
    seeds: Annotated[int, typer.Option(help="How many problems to draw from each family.")] = 200,
) -> None:
    """Audit families: their keys, working, mistakes and formats."""
    from drill.audit.audit import audits
    from drill.render.formats.text import TEXT
    from drill.render.layout import Layout

    passed = True
    for report in audits(list(what or ()), seeds):
        print(
            Layout(TEXT).page("text/audit.text", report=report, in_full=bool(what)),
            end="",
            flush=True,
        )
        passed = passed and report.passed
    raise typer.Exit(0 if passed else 1)
