"""What marking hands back: the gradebook, each student's feedback, and the class's mistakes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sympy import Rational

from drill.classroom.register import Sitter
from drill.classroom.scripts import BLANK, BY_HAND, PENDING, Result
from drill.classroom.stored import Question
from drill.problems.catalogue import Misconception
from drill.problems.document import Block, Inline, Paragraph, Styled, strong
from drill.problems.part import Part
from drill.problems.problem import Problem
from drill.problems.rules import FOLLOWS, RIGHT, WRONG
from drill.render.paper import Item, Paper
from drill.solver.numbers import Number
from drill.solver.rounding import places_needed, show

_VERDICTS = {
    RIGHT: "Right",
    FOLLOWS: "Follows through",
    WRONG: "Wrong",
    BLANK: "No answer",
    BY_HAND: "Marked by your instructor",
    PENDING: "Not marked yet",
}
_UNDIAGNOSED = "That is not the answer."
_LONGEST_ANSWER = 2000


class Grade(NamedTuple):
    """A row of the gradebook. `marks` is empty for an absentee, and has None for a waiting part."""

    version: int
    name: str
    id: str
    marks: Mapping[str, Number | None]

    @property
    def score(self) -> Number | None:
        return sum(filter(None, self.marks.values()), Rational(0)) if self.marks else None

    @property
    def waiting(self) -> int:
        return sum(mark is None for mark in self.marks.values())

    @property
    def out_of(self) -> int:
        """The parts marked so far."""
        return len(self.marks) - self.waiting

    @property
    def status(self) -> str:
        return "absent" if not self.marks else "to review" if self.waiting else "marked"


class CommonMistake(NamedTuple):
    id: str
    name: str
    students: int
    answers: int
    parts: tuple[str, ...]
    remedy: str


def grade(sitter: Sitter, results: Mapping[Question, Result]) -> Grade:
    return Grade(*sitter.cells, {q.heading: result.mark for q, result in results.items()})


def number(mark: Number | None) -> str:
    places = None if mark is None else places_needed(mark, 4)
    return "" if mark is None else show(mark, 4 if places is None else places)


def gradebook(grades: Iterable[Grade], headings: Sequence[str]) -> Iterator[Sequence[object]]:
    yield ("Version", "Name", "ID", "Score", "Out of", "Percent", "Status", *headings)
    for one in grades:
        score = one.score
        percent = "" if score is None or one.waiting else show(100 * score / one.out_of, 1)
        totals = number(score), one.out_of if one.marks else "", percent, one.status
        yield (
            one.version,
            one.name,
            one.id,
            *totals,
            *(number(one.marks.get(h)) for h in headings),
        )


class Tally:
    """The class's named mistakes. An answer that fits two counts for both."""

    def __init__(self, known: Sequence[Mapping[str, Misconception]]) -> None:
        self._known = known
        self._students: Counter[str] = Counter()
        self._answers: defaultdict[str, Counter[Question]] = defaultdict(Counter)

    def add(self, results: Mapping[Question, Result]) -> None:
        self._students.update({id for result in results.values() for id in result.mistakes})
        for question, result in results.items():
            for id in result.mistakes:
                self._answers[id][question] += 1

    def commonest(self) -> list[CommonMistake]:
        mistakes = []
        for id, answers in self._answers.items():
            known = self._known[min(answers).problem - 1][id]
            parts = tuple(question.heading for question in sorted(answers))
            students = self._students[id]
            mistakes.append(
                CommonMistake(id, known.name, students, answers.total(), parts, known.remedy)
            )
        return sorted(mistakes, key=lambda mistake: (-mistake.students, -mistake.answers))


def mistake_table(mistakes: Iterable[CommonMistake]) -> Iterator[Sequence[object]]:
    yield "Mistake", "Students", "Answers", "Parts", "Remedy", "Id"
    yield from (
        (m.name, m.students, m.answers, " ".join(m.parts), m.remedy, m.id) for m in mistakes
    )


def feedback(
    title: str, problems: Sequence[Problem], results: Mapping[Question, Result], total: Grade
) -> Paper:
    """A student's marks. It has their own key's answers, and neither the seed nor the working."""
    if not results:
        return Paper(f"{title}: feedback", (Paragraph(("No answers were received.",)),))
    items = []
    for at, problem in enumerate(problems, 1):
        blocks = (b for p in problem.parts for b in _on_part(p, results[Question(at, p.label)]))
        items.append(Item(at, problem.family.file.title, (*problem.question, *blocks)))
    waiting = f" Not marked yet: {total.waiting} more." if total.waiting else ""
    score = strong(f"Score: {number(total.score)} out of {total.out_of}.")
    return Paper(f"{title}: feedback", (Paragraph((score, waiting)),), tuple(items))


def _on_part(part: Part, result: Result) -> Iterator[Block]:
    label = (strong(f"({part.label})"), " ") if part.label else ()
    yield Paragraph((*label, Styled("em", part.ask)), "part")
    earned = "" if result.mark is None else f" ({number(result.mark)} of 1)"
    line: list[Inline] = [strong(f"{_VERDICTS[result.status]}{earned}.")]
    if result.answer:
        cut = "…" if len(result.answer) > _LONGEST_ANSWER else ""
        line += [" You wrote “", result.answer[:_LONGEST_ANSWER], f"{cut}”."]
    if result.status != RIGHT and part.kind != "written":
        line += [" The answer is ", *part.answer, "" if part.spec.options else "."]
    yield Paragraph(tuple(filter(None, line)), "answer")
    if result.status in (WRONG, FOLLOWS) and result.feedback != _UNDIAGNOSED:
        yield Paragraph((result.feedback,), "mistake")
    if result.comment:
        yield Paragraph((strong("Comment."), f" {result.comment}"), "mistake")
