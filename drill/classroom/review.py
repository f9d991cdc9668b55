"""The table of what is left for the instructor, in which they also enter their own marks."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from drill.classroom.answers import MOST_BYTES, question_in
from drill.classroom.register import Register, Sitter, UnknownStudentError
from drill.classroom.scripts import BY_HAND, PENDING, Result
from drill.classroom.stored import Question
from drill.classroom.students import Student
from drill.errors import DrillError, FileError, quoted
from drill.solver.numbers import Number, exact
from drill.tables import read_table

HEADINGS = ("Version", "Name", "ID", "Part", "Answer", "Mark", "Comment", "Key", "Why")
NOT_USED = "Not used:"


class Line(NamedTuple):
    """A row of the table. One with no `part` is about a whole row of answers."""

    version: int | str
    name: str
    id: str
    part: str = ""
    answer: str = ""
    mark: str = ""
    comment: str = ""
    key: str = ""
    why: str = ""


class Decision(NamedTuple):
    line: Line
    mark: Number | None  # None where there is only a comment


Decisions = dict[tuple[tuple[int, str], Question], Decision]


def as_text(answer: str) -> str:
    """In quotation marks, so that no spreadsheet makes a date or a number of it."""
    return f"“{answer}”" if answer else ""


def read_decisions(
    path: Path, register: Register, asked: Collection[Question]
) -> tuple[Decisions, list[Line]]:
    """The marks and comments entered so far, and the comments on whole rows."""
    decisions: Decisions = {}
    remarks: list[Line] = []
    if not path.exists():
        return decisions, remarks
    table = read_table(path, HEADINGS, one_column=False, most_bytes=MOST_BYTES)
    for needed in ("Part", "Mark"):
        table.column(needed)
    places = [table.find(heading) for heading in HEADINGS]
    if extra := [at for at, name in enumerate(table.columns) if name and at not in places]:
        message = f'marking rewrites this file without {table.describe(extra)}. Use "Comment".'
        raise FileError(path, table.header.line, message)
    for row in table.rows():
        line = Line(*("" if at is None else row.cells[at] for at in places))
        if not (line.mark or line.comment) or row.cells == table.columns:
            continue
        if not (line.part or line.mark):
            remarks.append(line)
            continue
        try:
            question = question_in(line.part, asked)
            if question is None or question not in asked:
                example = next(iter(asked)).heading
                raise DrillError(f"{quoted(line.part)} is not a part. Write it like {example}.")
            sitter = register.find(Student(line.name, line.id), str(line.version))
            if (sitter.key, question) in decisions:
                raise DrillError("this student's part is also on an earlier row. Delete one.")
            decisions[sitter.key, question] = Decision(line, _mark(line.mark))
        except UnknownStudentError as error:
            raise FileError(path, row.line, f"whose mark is this? {error}") from None
        except DrillError as error:
            raise FileError(path, row.line, str(error)) from None
    return decisions, remarks


def _mark(text: str) -> Number | None:
    try:
        if not text or 0 <= exact(text) <= 1:
            return exact(text) if text else None
    except DrillError:
        pass
    raise DrillError(f"a mark is a number from 0 to 1, such as 0.5, not {quoted(text)}.")


def _gist(answer: str) -> str:
    """What is left of an answer after a spreadsheet has saved it in any encoding."""
    return re.sub(r"[^!#->@-~]", "", answer)


def decided(
    sitter: Sitter, question: Question, result: Result, key: str, decision: Decision | None
) -> tuple[Result, Line | None]:
    """The result once the instructor has had their say, and its row in the table, if it has one."""
    line = Line(*sitter.cells, question.heading, as_text(result.answer), key=as_text(key))
    line = line._replace(why=result.feedback if result.status == PENDING else "Your own mark.")
    if decision is None:
        return result, line if result.status == PENDING else None
    entered = decision.line
    if entered.answer and _gist(entered.answer) != _gist(line.answer):
        why = f"{NOT_USED} the answer is now {line.answer or 'blank'}. To use it, clear its Answer."
        return result, entered._replace(why=why)
    line = line._replace(mark=entered.mark, comment=entered.comment)
    if decision.mark is not None:
        result = Result(result.answer, BY_HAND, decision.mark)
    return result._replace(comment=entered.comment), line
