"""Finding the errors in a text's names and tags, in every branch, without drawing a problem."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from inspect import Signature, signature
from typing import NamedTuple

from jinja2 import nodes

from drill.errors import FileError, listed, quoted, suggestion
from drill.problems.bank.error_list import ErrorList
from drill.problems.bank.stories import PLAIN
from drill.problems.family.template import Text
from drill.problems.writing.context import OWN_NAMES
from drill.problems.writing.template_functions import HELPERS, WORK_IN_QUESTION

# A comment, a tag, or a value. One that is not closed ends with its line.
_PIECE = re.compile(
    r"\{#.*?(?:#\}|\Z)|\{%(?:(?!\{[{%]).)*?%\}|\{\{(?:(?!\{[{%]).)*?\}\}|\{\{+[^\n{]*|\{%[^\n{]*",
    re.DOTALL,
)
_TAG = re.compile(r"\{%[-+]?\s*(\w*)")
# These tags are refused. They change what the rest of a text means, so it is not checked.
_DEFINING_TAGS = ("for", "set", "macro", "with", "raw", "import", "from")
# What each tag needs before and after it to be read on its own.
_AROUND: dict[str | None, tuple[str, str]] = {
    "if": ("", "{% endif %}"),
    "elif": ("{% if 1 %}", "{% endif %}"),
    "else": ("{% if 1 %}", "{% endif %}"),
    "endif": ("{% if 1 %}", ""),
}


class Vocabulary(NamedTuple):
    """What a family's texts can name, in any of its variants."""

    values: Collection[str]
    passages: Collection[str]
    parts: Collection[str]
    figures: Collection[str]
    variants: Collection[str]


def parsed(text: Text, errors: ErrorList) -> nodes.Template | None:
    """The text's tree. Each piece that cannot be read is recorded and left out."""
    try:
        return text.tree
    except FileError as error:
        first_error = error

    def part_of(source: str, lines_before: int = 0) -> Text:
        return Text(source, text.file, lambda: text.line() + lines_before)

    def readable(piece: re.Match[str]) -> str:
        tag = found[1] if (found := _TAG.match(piece[0])) else None
        before, after = _AROUND.get(tag, ("", ""))
        alone = part_of(before + piece[0] + after, text.source.count("\n", 0, piece.start()))
        if errors.attempt(None, lambda: alone.tree):
            return piece[0]
        stand_in = {None: "{{ 1 }}", "if": "{% if 1 %}", "elif": "{% elif 1 %}"}.get(tag)
        stand_in = stand_in or (f"{{% {tag} %}}" if tag in _AROUND else "")
        brace = "{ " if piece[0].startswith("{{{") else ""  # TeX's, as in \frac{{{ a }}}{2}
        return brace + stand_in + "\n" * piece[0].count("\n")

    tags = {tag[1] for piece in _PIECE.findall(text.source) if (tag := _TAG.match(piece))}
    if not tags.isdisjoint(_DEFINING_TAGS):
        errors.add(first_error)
        return None
    source = _PIECE.sub(readable, text.source)
    if source.count("$") != text.source.count("$"):
        return None  # A piece that was never closed ran into math, so the rest cannot be paired.
    # An unknown tag may be a misspelled {% endif %}, so the others cannot be paired.
    if tags <= _AROUND.keys() and (tree := errors.attempt(None, lambda: part_of(source).tree)):
        return tree
    untagged = _PIECE.sub(lambda p: "\n" * p[0].count("\n") if _TAG.match(p[0]) else p[0], source)
    return errors.attempt(None, lambda: part_of(untagged).tree)


def wrong_names(
    node: nodes.Node, known: Vocabulary, *, is_question: bool
) -> Iterator[tuple[int, str]]:
    """The line and the message for each unknown name and misused helper in the tree."""
    inside = list(node.iter_child_nodes())
    faults: list[str] = []
    match node:
        case nodes.Name():
            faults += _undefined(node.name, known)
        case nodes.Getattr(node=nodes.Name() as owner):
            faults += _undefined(f"{owner.name}.{node.attr}", known)
            inside = []
        case nodes.Call(node=nodes.Name() as helper):
            faults += _misused(helper.name, node.args, node.kwargs, known, is_question)
            inside = inside[1:]
        case nodes.Filter(node=nodes.Expr() as first):
            faults += _misused(node.name, [first, *node.args], node.kwargs, known, is_question)
        case nodes.Compare(expr=nodes.Name(name="variant")):
            for name in _words([operand.expr for operand in node.ops]):
                if name not in known.variants:
                    faults.append(f"there is no variant {_with_hint(name, known.variants)}")
    yield from ((node.lineno, fault) for fault in faults)
    for child in inside:
        yield from wrong_names(child, known, is_question=is_question)


def always_printed(body: Sequence[nodes.Node], variant: str) -> Iterator[nodes.Name]:
    """The names that the text needs in every problem of this variant."""
    for node in body:
        match node:
            case nodes.Name():
                yield node
            case nodes.Output():
                yield from always_printed(node.nodes, variant)
            case nodes.Call():
                yield from always_printed(node.args, variant)
            case nodes.Filter(node=nodes.Expr() as first):
                yield from always_printed([first, *node.args], variant)
            case nodes.If():
                yield from always_printed(_sure_branch(node, variant), variant)


def _sure_branch(choice: nodes.If, variant: str) -> Sequence[nodes.Node]:
    """The branch that this variant takes. It is empty if that depends on more than the variant."""
    for branch in (choice, *choice.elif_):
        match branch.test:
            case nodes.Compare(
                expr=nodes.Name(name="variant"),
                ops=[nodes.Operand(op="eq" | "ne" as op, expr=nodes.Const(value=name))],
            ):
                if (name == variant) == (op == "eq"):
                    return branch.body
            case _:
                return ()
    return choice.else_


def _undefined(name: str, known: Vocabulary) -> Iterator[str]:
    if name in known.values:
        return
    others = [*OWN_NAMES, *known.passages, *(f"story.{word}" for word in PLAIN.words)]
    if name not in others:
        advice = "Add it to [draw] or [steps]."
        if name.startswith("story."):
            advice = f"A story has {listed(PLAIN.words)}."
        hint = suggestion(name, [*known.values, *others], advice)
        yield f"{quoted(name)} is not defined.{hint}"


def _misused(
    helper: str,
    args: Sequence[nodes.Expr],
    keywords: Sequence[nodes.Keyword | nodes.Pair],
    known: Vocabulary,
    is_question: bool,
) -> Iterator[str]:
    if helper not in HELPERS:
        hint = suggestion(helper, HELPERS, f"The helpers are {listed(HELPERS)}.")
        yield f"{quoted(helper)} is not a helper.{hint}"
        return
    try:
        signature_of(helper).bind("page", *args, **{str(k.key): k.value for k in keywords})
    except TypeError:
        yield f"{helper}(...) was given the wrong arguments."
    if helper == "work" and is_question:
        yield WORK_IN_QUESTION
    for name in _words(args if helper == "table" else args[:1]):
        if helper in ("work", "table") and name not in known.values:
            yield f"{quoted(name)} is not a step.{suggestion(name, known.values)}"
        elif helper == "figure" and name not in known.figures:
            yield f"there is no figure {_with_hint(name, known.figures)}"
        elif helper == "asked" and name not in known.parts:
            yield f"there is no part {_with_hint(name, known.parts)}"


@cache
def signature_of(helper: str) -> Signature:
    return signature(HELPERS[helper])


def _words(args: Sequence[nodes.Expr]) -> list[str]:
    """The arguments that are words in quotes."""
    return [a.value for a in args if isinstance(a, nodes.Const) and isinstance(a.value, str)]


def _with_hint(name: str, known: Collection[str]) -> str:
    return f"{quoted(name)}.{suggestion(name, known)}"
