"""Reading a file of labels and scores into curves. No row is left out."""

import re
from os import PathLike

import numpy as np

from drill.errors import FileError, quoted
from drill.scores.columns import LABEL_NAMES, SCORE_NAMES, choose_columns
from drill.scores.labels import Classes, Scored, label_key
from drill.scores.numbers import ScoreColumn, is_number
from drill.solver.scores import sweep
from drill.tables import Table, read_table


def read_scores(
    path: str | PathLike[str],
    label: str | None = None,
    score: str | None = None,
    positive: str | None = None,
) -> Scored:
    """The curves of a file. A column or class that is not named is inferred if that is safe."""
    known = {*LABEL_NAMES, *SCORE_NAMES, *filter(None, (label, score))}
    table = read_table(path, known, one_column=False)
    label_place, score_place = choose_columns(table, label, score)
    file = table.file
    label_name, score_name = table.columns[label_place], table.columns[score_place]
    classes = Classes(
        where=lambda line: f"line {line}",
        refuse=lambda line, text: FileError(file, line, f"in column {quoted(label_name)}, {text}"),
    )
    codes, scores = _read_cases(table, label_place, score_place, classes)

    for line, cells in table.titles:
        fits = len(cells) > max(label_place, score_place) and is_number(cells[score_place])
        if fits and label_key(cells[label_place]) in classes.keys:
            message = f"this case stands above the header on line {table.header.line}. Move it."
            raise FileError(file, line, message)
    del table  # Frees the file's bytes before sorting.

    code = classes.positive(positive, "--positive")
    negative = classes.names[1 - code]
    # tidymodels and caret name each class's probability after it: ".pred_No", "No".
    if score is None and label_key(re.split(r"[_. ]", score_name)[-1]) == classes.keys[1 - code]:
        message = (
            f"{quoted(score_name)} looks like the score for {quoted(negative)}, the negative "
            "class. Change that with --positive, or confirm the column with --score."
        )
        raise FileError(file, None, message)
    curves = sweep(np.frombuffer(codes, np.uint8) == code, np.frombuffer(scores, np.float64))
    return Scored(curves, classes.names[code], negative, label_name, score_name)


def _read_cases(
    table: Table, label_place: int, score_place: int, classes: Classes
) -> tuple[bytearray, memoryview]:
    codes = bytearray()
    spellings: dict[str, int] = {}
    scores = ScoreColumn(table, score_place)
    for lines, columns in table.blocks():
        labels = columns[label_place]
        try:
            codes += bytes(map(spellings.__getitem__, labels))
        except KeyError:
            for line, text in zip(lines, labels, strict=True):
                if text not in spellings:
                    spellings[text] = classes.code(text, line)
                codes.append(spellings[text])
        scores.extend(lines, columns[score_place])
    return codes, memoryview(scores.values)
