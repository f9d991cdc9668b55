"""The words of a problem that is set on a user's data."""

from drill.errors import DrillError, quoted
from drill.problems.bank.stories import PLAIN, Story
from drill.solver.data_set import DataOrigin

_LONGEST_LABEL = 24
_LONGEST_NAME = 60
_LABELS = "positive_label", "negative_label"


def rounding_note(origin: DataOrigin | None) -> str:
    """What a question says of the scores in a sample, if they are not printed in full."""
    return "The scores are rounded. Use them as printed." if origin and origin.is_rounded else ""


def data_story(origin: DataOrigin, given: Story | None) -> Story:
    """The user's story, or else plain words. The data's labels name classes that have no name."""
    words = dict(given.words if given else {**PLAIN.words, "model": "classifier"})
    labels = origin.positive, origin.negative
    named = [words[key] for key in _LABELS]
    is_unnamed = named == [PLAIN.words[key] for key in _LABELS]
    if not is_unnamed and [*map(str.casefold, named)] == [*map(str.casefold, reversed(labels))]:
        raise DrillError(
            f"the story has {quoted(named[0])} as its positive class, but the data is read with "
            f"{quoted(labels[0])} as positive. Change the story's labels, or --positive."
        )
    if is_unnamed and all(map(_reads_well, labels)):
        words |= zip(_LABELS, labels, strict=True)
        said = f'The label "{origin.positive}" is positive, and "{origin.negative}" is negative.'
        words["intro"] = f"{words['intro']} {said}".strip()
    if given:
        return given._replace(words=words)
    if all(map(_is_printable, (origin.score, origin.file))):
        source = f'The scores are the column "{origin.score}" of {origin.file}.'
        words["intro"] = f"{source} {words['intro']}".strip()
    return Story("data", words | {"owner": "the team", "manager": "the project lead"})


def _is_printable(name: str) -> bool:
    return 0 < len(name) <= _LONGEST_NAME and name.isprintable()


def _reads_well(label: str) -> bool:
    """Whether it is a short word. A label such as 0 would clash with the 1 and 0 of a table."""
    return sum(map(str.isalpha, label)) > 1 and len(label) <= _LONGEST_LABEL and label.isprintable()
