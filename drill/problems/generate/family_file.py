"""Loading a family from its path. A user's file is checked in full before anything is drawn."""

from functools import lru_cache
from itertools import chain
from pathlib import Path

from drill.errors import FileError, quoted
from drill.problems.bank import lookup
from drill.problems.bank.toml_entry import FamilyFile
from drill.problems.family.model import Family
from drill.problems.family.read_family import FamilyReader, read_family
from drill.problems.family.template import NOT_ONE_PARAGRAPH, Text
from drill.problems.instance.review import supplied_names
from drill.problems.writing.markup_check import is_one_paragraph, markup_in_settings, wrong_markup
from drill.problems.writing.name_check import Vocabulary, always_printed, parsed, wrong_names


def load_family(path: Path) -> Family:
    file = lookup.family_file(path)
    return read_family(file) if lookup.is_built_in(path) else checked_family(file)


@lru_cache(maxsize=256)
def checked_family(file: FamilyFile) -> Family:
    """The family, unless it has errors, which are all raised together.

    A stored family gets only `read_family`, as it has to open whatever its unused branches hold.
    """
    reader = FamilyReader(file, reads_data=True)
    for item in file.header.items("reviews"):
        reader.errors.attempt("", item.one_of, lookup.family_paths())
    _check_texts(reader)
    _check_each_variant(reader)
    for error in markup_in_settings(file.header):
        reader.errors.add(error)
    reader.errors.raise_any()
    return reader.family


def _check_texts(reader: FamilyReader) -> None:
    family, body = reader.family, reader.body
    variants = [*family.variants.values(), *reader.data_variants.values()]
    known = Vocabulary(
        values=reader.steps.every_name,
        passages=supplied_names(family),
        parts=reader.part_ids,
        figures={name for variant in variants for name in variant.figures},
        variants={variant.name for variant in variants},
    )
    questions = {body.question, *(part.ask for v in variants for part in v.parts.values())}
    questions.update(text for variant in variants for text in variant.brief)
    questions.update(part.short for v in variants for part in v.parts.values() if part.short)
    texts = body.question, *body.solution.values(), *body.misplaced, *reader.parts.texts.values()
    inline = {text for path, text in reader.parts.texts.items() if path[-1] != "model"}
    for text in texts:
        if tree := parsed(text, reader.errors):
            names = wrong_names(tree, known, is_question=text in questions)
            for line, message in chain(names, wrong_markup(tree)):
                reader.errors.add(FileError(text.file, text.line() + line - 1, message))
            if text in inline and not is_one_paragraph(tree):
                reader.errors.add(FileError(text.file, text.line(), NOT_ONE_PARAGRAPH))


def _check_each_variant(reader: FamilyReader) -> None:
    """Find the names that a text prints in a variant that lacks them."""
    family, reported = reader.family, set[tuple[Text, int, str]]()
    for variant in family.variants.values():
        missing = {*reader.steps.every_name} - {*variant.draws, *variant.steps, *reader.supplied}
        texts = [family.question, *filter(None, map(family.solution.get, ("", *variant.parts)))]
        for part in variant.parts.values():
            texts += filter(None, (part.ask, part.short, *part.hints, part.model))
        texts += filter(None, (*variant.brief, variant.method))
        for text in texts if missing else ():
            tree = parsed(text, reader.errors)
            for node in always_printed(tree.body if tree else (), variant.name):
                if node.name in missing and (text, node.lineno, node.name) not in reported:
                    reported.add((text, node.lineno, node.name))
                    message = (
                        f"{quoted(node.name)} is not defined in variant {quoted(variant.name)}. "
                        "Define it there, or print it only in the variants that have it."
                    )
                    reader.errors.add(FileError(text.file, text.line() + node.lineno - 1, message))
