"""Reading tables of answers, as people fill them in and as forms export them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from drill.classroom.stored import Question
from drill.classroom.students import HEADINGS, Columns, Student, find_columns, words_of
from drill.errors import FileError, listed
from drill.tables import Row, Table, read_table

MAX_ROWS = 50_000
MOST_BYTES = 100_000_000
VERSION_HEADINGS = ("Version", "Version number", "Paper", "Paper number")

# "Q3b", "3b", "3.b" or "Problem 3 (b)", before whatever a form's title goes on to say. Canvas puts
# its own number for the question first.
_QUESTION = re.compile(
    r"(?:\d{5,}: )?(?:q|question|problem|answer)?[ ._#]*(\d{1,4})"
    r"(?:([a-z])\b|[ ._,-]*(?:part )?\(?([a-z])(?:[).:]|\s*$|\s+[-–(])|(?![\w/%]|\.\d))"
)
# Google Forms adds these beside each question of a quiz.
_ABOUT_A_QUESTION = re.compile(r"\[(?:score|feedback)\]$", re.IGNORECASE)


class Submission(NamedTuple):
    """A row that has at least one answer."""

    place: str  # its file and line
    student: Student
    version: str
    answers: Mapping[Question, str]  # only of the questions that the table has a column for


class Answers(NamedTuple):
    submissions: list[Submission]
    notes: list[str]


def question_in(heading: str, asked: Collection[Question]) -> Question | None:
    """The question that a heading starts with, whether or not the papers have it."""
    found = _QUESTION.match(heading.lower())
    if not found or _ABOUT_A_QUESTION.search(heading):
        return None
    question = Question(int(found[1]), found[2] or found[3] or "")
    whole = Question(question.problem, "")
    return whole if question.letter == "a" and whole in asked else question


def read_answers(paths: Sequence[Path], asked: Collection[Question]) -> Answers:
    answers = Answers([], [])
    for path in paths:
        known = [*HEADINGS, *VERSION_HEADINGS, *(question.heading for question in asked)]
        table = read_table(path, known, one_column=False, most_bytes=MOST_BYTES)
        answers.submissions.extend(_submissions(table, asked, answers.notes))
    return answers


def _submissions(
    table: Table, asked: Collection[Question], notes: list[str]
) -> Iterator[Submission]:
    places = _question_columns(table, asked, notes)
    rows: list[Row] = []
    for row in table.rows():
        if len(rows) == MAX_ROWS:
            raise FileError(table.file, row.line, f"a table has at most {MAX_ROWS:,} rows.")
        if row.cells != table.columns:  # two exports joined into one repeat the header
            rows.append(row)
    rows = [row for row in rows if any(row.cells[at] for at in places.values())]
    if not rows:
        raise FileError(table.file, None, "it has no answers yet. Fill it in, and save it as CSV.")
    columns, version = who_columns(table, rows, places.values())
    for row in rows:
        yield Submission(
            f"{Path(table.file).name}, line {row.line}",
            columns.student(row),
            "" if version is None else row.cells[version],
            {question: row.cells[at] for question, at in places.items()},
        )


def _question_columns(
    table: Table, asked: Collection[Question], notes: list[str]
) -> dict[Question, int]:
    places: dict[Question, int] = {}
    others = []
    for at, heading in enumerate(table.columns):
        question = question_in(heading, asked)
        if question is None:
            continue
        if question not in asked:
            others.append(at)
        elif places.setdefault(question, at) != at:
            both = table.describe([places[question], at])
            message = f"{both} both stand for {question.heading}. Rename or delete one."
            raise FileError(table.file, table.header.line, message)
    headings = [question.heading for question in asked]
    examples = listed([*headings[:4], "so on"] if len(headings) > 4 else headings)
    if not places or (others and len(places) < len(asked)):
        cause = f"these papers have no {table.describe(others[:3], 'or')}" if others else ""
        raise FileError(
            table.file,
            table.header.line,
            f"{cause or 'no column holds answers'}. Check that the table is for this class set, "
            f"and start its headings with {examples}.",
        )
    if others:
        notes.append(f"{table.file}: ignored {table.describe(others)}, which the papers lack.")
    return places


def who_columns(
    table: Table, rows: list[Row], ignored: Collection[int] = ()
) -> tuple[Columns, int | None]:
    """The columns that say whose a row is, and the one with its version."""
    ignored = set(ignored)
    if table.find("Completion time") is not None:  # Microsoft Forms numbers its rows under "ID"
        ignored |= {at for at, heading in enumerate(table.columns[:1]) if heading.lower() == "id"}

    def asking_for(word: str) -> int | None:
        """A form's own wording, such as "What is your name?"."""
        headings = enumerate(table.columns)
        found = [at for at, text in headings if word in words_of(text) and at not in ignored]
        return found[0] if len(found) == 1 else None

    columns, version = find_columns(table, rows, ignored), table.find(*VERSION_HEADINGS)
    if columns.name is None and columns.last is None:
        columns = columns._replace(name=asking_for("name"))
    if columns.id is None:
        columns = columns._replace(id=asking_for("id"))
    version = asking_for("version") if version is None else version
    if not columns.found and version is None:
        message = 'no column says whose answers these are. Add "Version", "ID" or "Name".'
        raise FileError(table.file, table.header.line, message)
    return columns, version
