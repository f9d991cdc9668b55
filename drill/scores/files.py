"""Reading a file of labels, scores and perhaps weights into curves. No row is left out."""

from itertools import islice
from os import PathLike

import numpy as np

from drill.errors import FileError, quoted
from drill.scores.columns import ChosenColumns, ColumnNames, choose_columns
from drill.scores.commas import check_commas
from drill.scores.doubts import check_choice
from drill.scores.labels import Classes, Scored, label_key
from drill.scores.names import LABEL_NAMES, SCORE_NAMES
from drill.scores.numbers import NumberColumn, is_number
from drill.scores.weights import first_bad_weight, from_floats
from drill.solver.scores import Scores, Weights, sweep
from drill.tables import CsvTable, read_table


def read_scores(
    path: str | PathLike[str],
    label: str | None = None,
    score: str | None = None,
    positive: str | None = None,
    weight: str | None = None,
) -> Scored:
    """The curves of a file. A column or class that is not named is inferred if that is safe."""
    named = ColumnNames(label, score, weight)
    table = read_table(path, {*LABEL_NAMES, *SCORE_NAMES, *filter(None, named)}, one_column=False)
    check_commas(table, named)
    choice = choose_columns(table, named)
    file, label_name = table.file, choice.label.name
    classes = Classes(
        where=lambda line: f"line {line}",
        refuse=lambda line, text: FileError(file, line, f"in column {quoted(label_name)}, {text}"),
    )
    codes, scores, weights = _read_cases(table, choice, classes)
    _check_titles(table, choice, classes)
    del table  # Free the file's bytes before sorting.

    code = classes.positive(positive, "--positive")
    is_positive = np.frombuffer(codes, np.uint8) == code
    classes.check_weights(code, is_positive, weights)
    curves = sweep(is_positive, scores, weights)
    negative = classes.names[1 - code]
    check_choice(file, named, choice, curves, negative)
    weight_name = choice.weight.name if choice.weight else None
    return Scored(curves, classes.names[code], negative, label_name, choice.score.name, weight_name)


def _read_cases(
    table: CsvTable, choice: ChosenColumns, classes: Classes
) -> tuple[bytearray, Scores, Weights | None]:
    codes = bytearray()
    spellings: dict[str, int] = {}
    scores = NumberColumn(table, choice.score.place, "score")
    weights = choice.weight and NumberColumn(table, choice.weight.place, "weight", beside=scores)
    for lines, columns in table.blocks():
        labels = columns[choice.label.place]
        try:
            codes += bytes(map(spellings.__getitem__, labels))
        except KeyError:
            for line, text in zip(lines, labels, strict=True):
                if text not in spellings:
                    spellings[text] = classes.code(text, line)
                codes.append(spellings[text])
        scores.extend(lines, columns[scores.place])
        if weights:
            weights.extend(lines, columns[weights.place])
    return codes, np.frombuffer(scores.values), _exact_weights(weights) if weights else None


def _exact_weights(column: NumberColumn) -> Weights:
    values, table = np.frombuffer(column.values), column.table
    if bad := first_bad_weight(values):
        place, fault = bad
        line, cells = next(islice(table.rows(), place, None))
        where = f"{quoted(cells[column.place])} in column {table.describe([column.place])}"
        raise FileError(table.file, line, f"the weight {where} {fault}")
    return from_floats(values)


def _check_titles(table: CsvTable, choice: ChosenColumns, classes: Classes) -> None:
    label, score = choice.label.place, choice.score.place
    for line, cells in table.titles:
        fits = len(cells) > max(label, score) and is_number(cells[score])
        if fits and label_key(cells[label]) in classes.keys:
            message = f"this case is above the header on line {table.header.line}. Move it."
            raise FileError(table.file, line, message)
