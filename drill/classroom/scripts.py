"""Marking one student's answers by exam rules. Each part is worth one mark."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sympy import Rational

from drill.classroom.stored import Question
from drill.marking.mark import mark
from drill.marking.verdict import Verdict
from drill.problems.keys import EXACT_STYLES
from drill.problems.part import Part
from drill.problems.problem import Problem
from drill.problems.rules import RETRY
from drill.solver.numbers import Number
from drill.solver.rounding import PLACES

# Besides a verdict's "right", "follows" and "wrong".
BLANK, PENDING, BY_HAND = "blank", "pending", "by hand"

# What a spreadsheet makes of 5/21: 21-May, May-21, 5/21/2027, 2027-05-21 or 21.05.2027.
_DATE = re.compile(
    r"(?:\d{1,2}([/.-])\d{1,2}\1(?:19|20)\d\d|(?:19|20)\d\d([/.-])\d\d?\2\d\d?"
    r"|\d\d?[-. ]+(?:jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])\S*"
    r"|(?:jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])\w*[-. ]+\d+)"
    r"(?:[ t]\d\d?:[\d:]+)?"
)
# These could also be sums: a date with a short year, and a count of days from 1930 to 2064.
_MAYBE_DATE = re.compile(r"\d\d?/\d\d?/\d\d|[1-5]\d{4}")
_AS_DATE = "A spreadsheet seems to have turned this into a date. Enter it again as text."


class Result(NamedTuple):
    """How one part went. `mark` is None while it waits for the instructor."""

    answer: str
    status: str
    mark: Number | None
    feedback: str = ""  # for the student or, while the part waits, for the instructor
    mistakes: tuple[str, ...] = ()
    comment: str = ""  # the instructor's


def mark_script(
    problems: Sequence[Problem], answers: Mapping[Question, str]
) -> dict[Question, Result]:
    results = {}
    for number, problem in enumerate(problems, 1):
        earlier: dict[str, Verdict] = {}
        for part in problem.parts:
            question = Question(number, part.label)
            results[question] = _result(problem, part, answers.get(question), earlier)
    return results


def _result(
    problem: Problem, part: Part, answer: str | None, earlier: dict[str, Verdict]
) -> Result:
    if part.kind == "written":  # even an empty cell, as the answer may be on the paper
        return Result(answer or "", PENDING, None, "A written answer. Mark it by the key's rubric.")
    if answer is None:
        return Result("", PENDING, None, "The table has no column for this part.")
    if not answer:
        return Result("", BLANK, Rational(0))
    if _DATE.fullmatch(answer.lower()):
        return Result(answer, PENDING, None, _AS_DATE)
    verdict = _verdict(problem, part, answer, earlier)
    is_exact = part.style in EXACT_STYLES
    if not (verdict.earns_credit or verdict.mistakes or is_exact) and _MAYBE_DATE.fullmatch(answer):
        return Result(answer, PENDING, None, _AS_DATE)
    if verdict.status == RETRY:
        return Result(answer, PENDING, None, verdict.feedback)
    earlier[part.id] = verdict
    earned = Rational(int(verdict.earns_credit))
    return Result(answer, verdict.status, earned, verdict.feedback, verdict.mistakes)


def _verdict(problem: Problem, part: Part, answer: str, earlier: dict[str, Verdict]) -> Verdict:
    """A spreadsheet saves 0.0450 as 0.045, so an answer is not blamed for its missing zeros."""
    verdict = mark(problem, part.id, answer, earlier, strict=True)
    short = re.fullmatch(r"(-?\d+|0?(?=\.))(?:\.(\d{1,3})|(?<=^0),(\d{1,3}))?", answer)
    if verdict.earns_credit or verdict.mistakes or not short or part.style in EXACT_STYLES:
        return verdict
    padded = f"{short[1]}.{(short[2] or short[3] or '').ljust(PLACES, '0')}"
    again = mark(problem, part.id, padded, earlier, strict=True)
    return again if again.earns_credit or again.mistakes else verdict
