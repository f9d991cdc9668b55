"""Finding the columns of a table that hold answers, and which parts they answer."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from drill.classroom.stored import Question
from drill.classroom.student_columns import NamedColumns, read_heading
from drill.errors import FileError, listed
from drill.problems.instance.part import Part
from drill.tables import CsvTable, Row

# "Q3b", "3b", "3.b" or "Problem 3 (b)", before whatever a form's title goes on to say.
_QUESTION = re.compile(
    r"(?:q|question|problem|answer|response)?[ ._#]*(\d{1,4})"
    r"(?:([a-z])\b|[ ._,-]*(?:part )?\(?([a-z])(?:[).:]|\s*$|\s+[-–(])|(?![\w/%]|[.,]\d))"
)
# A quiz in Google Forms or Microsoft Forms adds these columns to each question, and Moodle adds
# the right answer or the marks.
_ABOUT_A_QUESTION = re.compile(
    r".*\[(?:score|feedback)\]|(?:points|feedback) - .*|(?:right answer|richtige antwort) \d+"
    r"|q\. \d+ ?/[\d.,]+",
    re.IGNORECASE | re.DOTALL,
)
_MOODLE_RESPONSE = re.compile(r"(?:response|answer|antwort|réponse|respuesta) (\d+)", re.IGNORECASE)
_MOODLE_GAP = re.compile(r"(?:^|; ?)part \d+: ?")
_FORM_ITEM = re.compile(r"\d\d?[.)] (.*)", re.DOTALL)
_CANVAS_QUESTION = re.compile(r"(\d+): (.*)", re.DOTALL)


class QuestionColumns(NamedTuple):
    parts: Mapping[int, tuple[Question, ...]]  # by place; a column may hold a whole problem
    titles: Sequence[str]  # what each other column asks; "" where that is of no interest
    notes: Sequence[str]


def question_in(heading: str, asked: Collection[Question]) -> Question | None:
    """The question that a heading starts with, whether or not the papers have it."""
    found = _QUESTION.match(heading.lower())
    if not found:
        return None
    question = Question(int(found[1]), found[2] or found[3] or "")
    whole = Question(question.problem, "")
    return whole if question.letter == "a" and whole in asked else question


def find_question_columns(
    table: CsvTable, rows: Sequence[Row], asked: Collection[Question], named: NamedColumns
) -> QuestionColumns:
    titles, numbered = _titles(table, rows)
    for name in filter(None, (*named.name, named.id, named.version)):
        titles[table.column(name)] = ""
        numbered = [at for at in numbered if at != table.column(name)]
    labels = {
        at: question
        for at, title in enumerate(titles)
        # The text of a site's question may well start with a number that is no label.
        if (at not in numbered or not re.match(r"\d+(?:\s+[^\s(]|,)", title))
        and (question := question_in(title, asked))
    }
    unlabeled = [at for at in numbered if not _asks_who(titles[at])]
    if unlabeled and not labels:
        parts = _by_position(table, unlabeled, asked)
        pairs = (
            f"{table.describe([at])} for {'+'.join(question.heading for question in questions)}"
            for at, questions in parts.items()
        )
        notes = [f"Took the answers in order: {listed(islice(pairs, 3))}, and so on."]
    else:
        parts, notes = _by_label(table, labels, asked)
    return QuestionColumns(parts, ["" if at in parts else t for at, t in enumerate(titles)], notes)


def _asks_who(title: str) -> bool:
    heading = read_heading(title)
    return heading is not None and (heading.is_plain or len(title) < 60)


def _is_labeled(text: str) -> bool:
    """Whether the number before this text only counts a form's items: "1. Your ID", "2. Q1a"."""
    heading = read_heading(text)
    return bool(re.match(r"Q\d", text)) or (heading is not None and heading.is_plain)


def _titles(table: CsvTable, rows: Sequence[Row]) -> tuple[list[str], list[int]]:
    """What each column asks, and which columns are questions that a course site has numbered."""
    columns = table.columns
    places = {heading.casefold(): at for at, heading in enumerate(columns)}
    titles = ["" if _is_about_a_question(heading, places) else heading for heading in columns]
    numbered = []
    for at, heading in enumerate(columns):
        if response := _MOODLE_RESPONSE.fullmatch(heading):
            numbered.append(at)
            titles[at] = ""
            texts = (
                places.get(f"{word} {response[1]}") for word in ("question", "frage", "pregunta")
            )
            if (text := next((place for place in texts if place is not None), None)) is not None:
                cells = (row.cells[text] for row in rows)
                titles[at], titles[text] = next((c for c in cells if c not in ("", "-")), ""), ""
        elif (item := _FORM_ITEM.fullmatch(heading)) and _is_labeled(item[1]):
            titles[at] = titles[at] and item[1]
        elif question := _CANVAS_QUESTION.fullmatch(heading):
            # Canvas follows each question with a column that is headed by its points.
            has_points = any(re.fullmatch(r"[\d.,]+", after) for after in columns[at + 1 : at + 2])
            if has_points or len(question[1]) > 4:
                numbered.append(at)
                titles[at] = question[2]
            if has_points:
                titles[at + 1] = ""
    return titles, numbered


def _is_about_a_question(heading: str, headings: Collection[str]) -> bool:
    """Google Forms translates "[Feedback]", but always puts it after another column's heading."""
    question, bracket, _ = heading.casefold().rpartition(" [")
    return bool(_ABOUT_A_QUESTION.fullmatch(heading) or (bracket and question in headings))


def _by_position(
    table: CsvTable, places: list[int], asked: Collection[Question]
) -> dict[int, tuple[Question, ...]]:
    """A site's questions, in order, are either the papers' parts or their problems."""
    problems = [tuple(parts) for _, parts in groupby(asked, key=lambda part: part.problem)]
    if len(places) == len(asked):
        return {at: (question,) for at, question in zip(places, asked, strict=True)}
    if len(places) == len(problems):
        return dict(zip(places, problems, strict=True))
    raise FileError(
        table.file,
        table.header.line,
        f"it has {len(places)} columns of answers, such as {table.describe(places[:1])}, but the "
        f"papers have {len(asked)} parts. Start each heading with its part ({_examples(asked)}), "
        "or name the others with --version-column, --id-column and --name-column.",
    )


def _by_label(
    table: CsvTable, labels: Mapping[int, Question], asked: Collection[Question]
) -> tuple[dict[int, tuple[Question, ...]], list[str]]:
    places: dict[Question, int] = {}
    for at, question in labels.items():
        if question in asked and places.setdefault(question, at) != at:
            both = table.describe([places[question], at])
            message = f"{both} both stand for {question.heading}. Rename or delete one."
            raise FileError(table.file, table.header.line, message)
    others = [at for at, question in labels.items() if question not in asked]
    if not places or (others and len(places) < len(asked)):
        cause = f"these papers have no {table.describe(others[:3], 'or')}" if others else ""
        raise FileError(
            table.file,
            table.header.line,
            f"{cause or 'no column holds answers'}. Check that the table is for this class set, "
            f"and start its headings with {_examples(asked)}.",
        )
    notes = [f"Ignored {table.describe(others)}, which the papers lack."] if others else []
    return {at: (question,) for question, at in places.items()}, notes


def _examples(asked: Collection[Question]) -> str:
    headings = [question.heading for question in asked]
    return listed([*headings[:4], "so on"] if len(headings) > 4 else headings)


def answers_in(
    table: CsvTable, row: Row, columns: QuestionColumns, asked: Mapping[Question, Part]
) -> dict[Question, str]:
    """The row's answer to each part that the table has a column for."""
    answers: dict[Question, str] = {}
    for at, questions in columns.parts.items():
        cell = "" if row.cells[at] == "-" else row.cells[at]  # Moodle's sign for no answer
        gaps = [gap.strip() for gap in _MOODLE_GAP.split(cell)[1:]]
        boxes = [len(asked[question].boxes) for question in questions]
        if not cell or (len(questions) == 1 and not (gaps and cell.startswith("part"))):
            answers |= dict.fromkeys(questions, cell)
        elif len(gaps) == len(questions):
            answers |= dict(zip(questions, gaps, strict=True))
        elif len(gaps) == sum(boxes):
            left = iter(gaps)
            for question, size in zip(questions, boxes, strict=True):
                answers[question] = "; ".join(filter(None, islice(left, size)))
        elif len(questions) == 1:
            answers[questions[0]] = cell
        else:
            message = (
                f"{table.describe([at])} does not hold an answer to each part of problem "
                f"{questions[0].problem}. Give each part a column: {_examples(asked)}."
            )
            raise FileError(table.file, row.line, message)
    return answers
