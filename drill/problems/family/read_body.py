"""Cutting the body of a family file into its question and its solution."""

import re
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from drill.errors import FileError, closest, quoted, suggestion
from drill.problems.bank.error_list import ErrorList
from drill.problems.bank.toml_entry import FamilyFile
from drill.problems.family.template import Text

_MAIN = ("question", "solution")


class Body(NamedTuple):
    question: Text
    solution: dict[str, Text]  # by part id; the key "" holds the text before the parts
    misplaced: list[Text]  # under headings that are not allowed


def read_body(file: FamilyFile, parts: Collection[str], errors: ErrorList) -> Body:
    """The body's "# Question", its "# Solution", and the "## part" sections of that."""
    name = file.header.file
    headings = list(re.finditer(r"^(##?)[ \t]+(.*)$", file.body, re.MULTILINE))
    ends = [heading.start() for heading in headings[1:]] + [len(file.body)]
    sections: dict[str, Text] = {}
    misplaced: list[Text] = []
    # Whether a bad heading may have been meant as "# Question" or "# Solution".
    in_doubt, line = False, file.body_line + file.body.count("\n", 0, _start(headings))
    for heading, end in zip(headings, ends, strict=False):
        level, title = heading[1], heading[2].strip(" \t").lower()
        text = Text(file.body[heading.end() : end], name, partial(int, line))
        in_solution = "#solution" in sections or in_doubt
        wanted = _MAIN if level == "#" else parts if in_solution else ()
        if title in wanted and level + title not in sections:
            sections[level + title] = text
        else:
            message = (
                f'{quoted(heading[0])} is not allowed here. The headings are "# Question", '
                '"# Solution", and after that "## part" once for any part.'
            )
            errors.add(FileError(name, line, message + suggestion(title, wanted)))
            misplaced.append(text)
            in_doubt = in_doubt or level == "#" or title in _MAIN or bool(closest(title, _MAIN))
        line += text.source.count("\n")
    is_whole = in_doubt or {"#question", "#solution"} <= sections.keys()
    if not is_whole or file.body[: _start(headings)].strip():
        message = 'after the second +++ come "# Question" and "# Solution".'
        errors.add(FileError(name, file.body_line, message))
    missing = Text("", name, int)
    solution = {key[2:]: text for key, text in sections.items() if key.startswith("##")}
    solution = {"": sections.get("#solution", missing), **solution}
    return Body(sections.get("#question", missing), solution, misplaced)


def _start(headings: list[re.Match[str]]) -> int:
    return headings[0].start() if headings else 0
