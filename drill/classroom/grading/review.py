"""The table of what is left for the instructor, in which they also enter their own marks."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from drill.classroom.answers.answer_table import MOST_BYTES
from drill.classroom.answers.matching import Doubt
from drill.classroom.answers.question_columns import question_in
from drill.classroom.answers.sorting import RowReport, SortedRows
from drill.classroom.grading.results import Result
from drill.classroom.stored import Question
from drill.classroom.students import Clues, Examinee, id_key, loose_key, plain, read_clues
from drill.errors import DrillError, FileError, quoted
from drill.problems.instance.part import Part
from drill.solver.numbers import Number, exact
from drill.tables import read_table

HEADINGS = ("Version", "Name", "ID", "Part", "Answer", "Mark", "Comment", "Key", "Why")
_NO_ANSWER = "(none)"


class ReviewLine(NamedTuple):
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

    @property
    def clues(self) -> Clues:
        return read_clues([self.name], [self.id], str(self.version))


class Decision(NamedTuple):
    """A mark or a comment that the instructor has entered for one answer."""

    line: ReviewLine
    file_line: int
    question: Question
    mark: Number | None  # None where there is only a comment


def as_text(answer: str) -> str:
    """In quotation marks, so that no spreadsheet makes a date or a number of it."""
    return f"“{answer}”" if answer else _NO_ANSWER


def read_review(
    path: Path, asked: Mapping[Question, Part]
) -> tuple[list[Decision], list[ReviewLine]]:
    """The marks and comments on answers, and the lines that are about whole rows."""
    decisions: list[Decision] = []
    remarks: list[ReviewLine] = []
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
        line = ReviewLine(*("" if at is None else row.cells[at] for at in places))
        if not (line.part or line.mark):
            remarks.append(line)
        if not (line.mark or (line.part and line.comment)) or row.cells == table.columns:
            continue
        question, mark = question_in(line.part, asked), _number(line.mark)
        if question is None or question not in asked:
            example = next(iter(asked)).heading
            message = f"{quoted(line.part)} is not a part. Write it like {example}."
            raise FileError(path, row.line, message)
        most = asked[question].points
        if line.mark and (mark is None or not 0 <= mark <= most):
            message = f"a mark is a number from 0 to {most}, such as 0.5, not {quoted(line.mark)}."
            raise FileError(path, row.line, message)
        decisions.append(Decision(line, row.line, question, mark))
    return decisions, remarks


def _number(text: str) -> Number | None:
    try:
        return exact(text)
    except DrillError:
        return None


def _whose(line: ReviewLine, rows: SortedRows) -> Examinee | Doubt:
    if "?" in line.name:  # saved in an encoding that lacks some of the name's letters
        name = re.compile(re.escape(line.name).replace(r"\?", "."))
        on_version = (who for who in rows.students if str(who.version) == str(line.version))
        found = [who for who in on_version if name.fullmatch(who.name)]
        line = line._replace(name=found[0].name) if len(found) == 1 else line
    return rows.matcher.find(line.clues, {})


def tied_to_answers(decisions: Iterable[Decision], before: SortedRows) -> list[Decision]:
    """A mark whose Answer is empty is for the answer that the instructor last saw."""
    tied = []
    for decision in decisions:
        who = None if decision.line.answer else _whose(decision.line, before)
        if isinstance(who, Examinee):
            given = before.students[who].answers if who in before.students else {}
            answer = as_text(given.get(decision.question, ""))
            decision = decision._replace(line=decision.line._replace(answer=answer))
        tied.append(decision)
    return tied


def _is_for(line: ReviewLine, answer: str) -> bool:
    """Whether the line shows this answer, allowing for what a spreadsheet does to either."""
    if line.answer in ("", _NO_ANSWER):
        return not (line.answer and answer)
    shown, given = (plain(text).strip('“”"? ') for text in (line.answer, answer))
    if "?" in shown:  # saved in an encoding that lacks some of its characters
        shown, given = (re.sub(r"[^!#->@-~]", "", text) for text in (shown, given))
    return shown == given or (_number(shown) is not None and _number(shown) == _number(given))


class HandMarks:
    """Applies the instructor's entries, and collects the table's rows for next time."""

    def __init__(
        self, path: Path, decisions: Iterable[Decision], rows: SortedRows, *, has_roster: bool
    ) -> None:
        self._path = path
        self._waiting: defaultdict[tuple[Examinee, Question], list[Decision]] = defaultdict(list)
        self._lines: list[ReviewLine] = []
        self.unused: list[ReviewLine] = []
        for decision in decisions:
            who = _whose(decision.line, rows)
            if isinstance(who, Doubt) and has_roster:
                raise FileError(path, decision.file_line, f"whose mark is this? {who.reason}")
            if isinstance(who, Examinee) and who in rows.students:
                self._waiting[who, decision.question].append(decision)
            else:
                self._set_aside(decision, "there are no answers from this student.")

    def apply(self, who: Examinee, question: Question, result: Result, part: Part) -> Result:
        """The result once the instructor has had their say."""
        current = []
        for decision in self._waiting.get((who, question), ()):
            if _is_for(decision.line, result.answer):
                current.append(decision)
            else:
                now = as_text(result.answer)
                self._set_aside(decision, f"the answer is now {now}. To use it, clear its Answer.")
        if len(current) > 1:
            message = f"this student's part is also on line {current[0].file_line}. Delete one."
            raise FileError(self._path, current[1].file_line, message)
        if not current and result.mark is not None:
            return result
        entered = current[0].line if current else ReviewLine("", "", "")
        key = part.shown and as_text(part.shown)
        cells = as_text(result.answer), entered.mark, entered.comment, key
        why = result.why_waiting or "Your own mark."
        self._lines.append(ReviewLine(*who, question.heading, *cells, why))
        if current and (mark := current[0].mark) is not None:
            # Full marks overrule a diagnosis. Anything less leaves it standing.
            verdict = None if mark == part.points else result.verdict
            result = result._replace(mark=mark, verdict=verdict, by_hand=True)
        return result._replace(comment=entered.comment)

    def _set_aside(self, decision: Decision, why: str) -> None:
        self.unused.append(decision.line._replace(why=f"Not used: {why}"))

    def table(
        self, reports: Iterable[RowReport], remarks: Iterable[ReviewLine]
    ) -> list[ReviewLine]:
        return [*_row_lines(reports, remarks), *self._lines, *self.unused]


def _row_lines(reports: Iterable[RowReport], remarks: Iterable[ReviewLine]) -> Iterator[ReviewLine]:
    """A line for each row to check. A comment stays with its student when the rows move."""

    def student(line: ReviewLine) -> tuple[str, str, str]:
        return id_key(str(line.version)), loose_key(line.name), id_key(line.id)

    comments: defaultdict[tuple[str, str, str], deque[ReviewLine]] = defaultdict(deque)
    for remark in remarks:
        if remark.comment:
            comments[student(remark)].append(remark)
    for report in (report for report in reports if report.note):
        line = ReviewLine(report.version, report.name, report.id, why=report.note)
        own = comments[student(line)]
        yield line._replace(comment=own.popleft().comment) if own else line
    for own in comments.values():
        yield from (remark._replace(why="Kept for your comment.") for remark in own)
