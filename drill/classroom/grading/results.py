"""Marking one student's answers by exam rules."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sympy import Rational

from drill.classroom.answers.sorting import StudentAnswers
from drill.classroom.stored import Question
from drill.errors import listed, quoted
from drill.marking.mark import mark
from drill.marking.verdict import Verdict
from drill.problems.instance.part import Part
from drill.problems.instance.problem import Problem
from drill.problems.key.marking_rules import Status
from drill.solver.numbers import Number

# What a spreadsheet makes of 5/21: 21-May, May-21, 5/21/2027, 2027-05-21 or 21.05.2027.
_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])"
_DATE = re.compile(
    r"(?:\d{1,2}([/.-])\d{1,2}\1(?:19|20)\d\d|(?:19|20)\d\d([/.-])\d\d?\2\d\d?"
    rf"|\d\d?[-. ]+{_MONTH}\S*|{_MONTH}\w*[-. ]+\d+)"
    r"(?:[ t]\d\d?:[\d:]+(?: [ap]m)?)?"
)
# These dates could also be arithmetic or a number: 21-5, 21.5., 5/21/27.
_SHORT_DATE = re.compile(r"\d\d?-\d\d?|\d\d?\. ?\d\d?\.|\d\d?([/.-])\d\d?\1\d\d(?:\d\d)?")
# A spreadsheet counts days. This is any date from 1927 to 2064.
_DAY_NUMBER = re.compile(r"[1-5](?:\d{4}|\d[, ]\d{3}(?=\.))(?:[.,]0+)?")
_AS_DATE = "A spreadsheet seems to have turned this into a date. Enter it again as text."


class Result(NamedTuple):
    """How one part went. `mark` is None while it waits for the instructor."""

    answer: str
    mark: Number | None
    verdict: Verdict | None = None  # None for an answer that is missing or was not judged
    why_waiting: str = ""
    by_hand: bool = False
    comment: str = ""  # the instructor's

    @property
    def mistakes(self) -> tuple[str, ...]:
        return self.verdict.mistakes if self.verdict else ()


def mark_paper(problems: Sequence[Problem], given: StudentAnswers) -> dict[Question, Result]:
    results = {}
    for number, problem in enumerate(problems, 1):
        earlier: dict[str, Verdict] = {}
        for part in problem.parts:
            question = Question(number, part.label)
            answer = given.answers.get(question)
            if rivals := given.unsettled.get(question):
                why = f"Two rows say {listed(map(quoted, rivals))}. Which came later is unclear."
                results[question] = Result(answer or "", None, why_waiting=why)
            else:
                results[question] = _result(problem, part, answer, earlier)
            if verdict := results[question].verdict:
                earlier[part.id] = verdict
    return results


def _result(
    problem: Problem, part: Part, answer: str | None, earlier: dict[str, Verdict]
) -> Result:
    def waiting(why: str) -> Result:
        return Result(answer or "", None, why_waiting=why)

    if part.kind.is_written:  # even an empty cell, as the answer may be on the paper
        return waiting("A written answer. Mark it by the key's rubric.")
    if answer is None:
        return waiting("No table has a column for this part.")
    if not answer:
        return Result("", Rational(0))
    verdict = mark(problem, part.id, answer, earlier, strict=True)
    if _is_a_date(answer, part, verdict):
        return waiting(_AS_DATE)
    if verdict.status is Status.RETRY:
        return waiting(verdict.feedback)
    return Result(answer, Rational(part.points if verdict.earns_credit else 0), verdict)


def _is_a_date(answer: str, part: Part, verdict: Verdict) -> bool:
    """Whether a spreadsheet may have made this of a fraction. A right answer is left alone."""
    if _DATE.fullmatch(answer.lower()):
        return True
    if verdict.status is Status.RIGHT:
        return False
    may_be_large = part.style.is_exact or bool(verdict.mistakes)
    return bool(
        _SHORT_DATE.fullmatch(answer) or (_DAY_NUMBER.fullmatch(answer) and not may_be_large)
    )
