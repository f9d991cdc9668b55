"""The commands for studying: quiz and stats."""

from typing import Annotated

import typer

from drill.cli import console
from drill.cli import options as o
from drill.render.options import StatsFormat

ExamDate = Annotated[
    str | None,
    typer.Option(
        metavar="YYYY-MM-DD",
        help='Your exam date. It is saved until you change it; "none" clears it.',
    ),
]


def quiz(
    what: o.What = None,
    n: o.Count = None,
    seed: o.Seed = None,
    exam: Annotated[
        bool, typer.Option("--exam", help="One try, no hints, and no feedback until the end.")
    ] = False,
    minutes: Annotated[float | None, typer.Option(help="Stop after this long.")] = None,
    level: o.Level = None,
    choices: o.Choices = False,
    fresh: o.Fresh = False,
    missed: Annotated[
        bool, typer.Option("--missed", help="Replay problems that you missed, the latest first.")
    ] = False,
    again: Annotated[bool, typer.Option("--again", help="Replay your last quiz.")] = False,
    story: o.Story = None,
    data: o.Data = None,
    label: o.Label = None,
    score: o.Score = None,
    positive: o.Positive = None,
    weight: o.Weight = None,
    exam_date: ExamDate = None,
) -> None:
    """Answer problems, with marking, hints and worked solutions.

    With no arguments, it starts with reviews that are due, then problems on mistakes that you
    repeat, then new families. At any question, type hint, skip or quit.
    """
    from drill.api import study

    study.quiz(
        *what or (),
        n=n,
        seed=seed,
        exam=exam,
        minutes=minutes,
        level=level,
        choices=choices,
        fresh=fresh,
        missed=missed,
        again=again,
        story=story,
        data=data,
        label=label,
        score=score,
        positive=positive,
        weight=weight,
        exam_date=exam_date,
        width=console.width,
    )


def stats(
    format: Annotated[
        StatsFormat | None,
        typer.Option("--format", "-f", case_sensitive=False, help="csv lists every answer."),
    ] = None,
    output: o.Output = None,
    exam_date: ExamDate = None,
    force: o.Force = False,
) -> None:
    """Show your mastery, most common mistakes, trend and reviews due."""
    from drill.api import study

    if exam_date is not None:
        study.set_exam_date(exam_date)
    report = study.stats()
    if output and str(output) != "-":
        console.wrote(report.write(output, format=format, force=force))
    else:
        format = format or StatsFormat.TEXT
        content = report.content(format, console.width())
        console.emit(content, for_reading=format is StatsFormat.TEXT)
