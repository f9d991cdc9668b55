"""A family's text: Markdown with Jinja's `{{ }}` and `{% if %}`.

Jinja only parses the text. This module then evaluates the few kinds of node that a family may use:
names, conditions and calls to drill's helpers. No code is generated, so a file from someone else
cannot loop or run Python, and conditions compare exact numbers.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from jinja2 import Environment, TemplateSyntaxError, nodes

from drill.document.blocks import Block, Blocks, Inlines, Paragraph
from drill.document.markdown import Filling, Numeral, fill, hole
from drill.document.tex_reader import MathError
from drill.errors import DrillError, FileError, quoted
from drill.formula.values import OPERATORS, Operator, Value, is_true
from drill.solver.numbers import exact

T = TypeVar("T")

NOT_ONE_PARAGRAPH = "this text has to be one paragraph, with no table, list or working."

_JINJA = Environment()
_ALLOWED = {
    *(nodes.Output, nodes.TemplateData, nodes.If, nodes.CondExpr),
    *(nodes.Name, nodes.Const, nodes.Getattr, nodes.Neg),
    *(nodes.Call, nodes.Filter, nodes.Keyword),
    *(nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not),
}
_COMPARISONS: dict[str, Operator] = {
    "eq": "==",
    "ne": "!=",
    "lt": "<",
    "lteq": "<=",
    "gt": ">",
    "gteq": ">=",
}
# A line of nothing but tags. Its line break moves inside the last tag, so it leaves no blank line.
_TAGS_ONLY = re.compile(r"^[ \t]*((?:\{%[^%\n]*%\})*\{%[^%\n]*?)(-?%\})[ \t]*\n", re.MULTILINE)


class Named(NamedTuple):
    """A value together with its name in the text. The name decides how it is printed."""

    name: str
    value: Value


# What an expression in a text can give: a value, a formatted number, or blocks such as a table.
TextValue: TypeAlias = Value | Named | Numeral | list[Block]


class TextContext(Protocol):
    """What a text needs in order to be filled in: one problem's values, and the helpers."""

    def look_up(self, name: str) -> TextValue: ...

    def call(
        self, helper: str, args: list[TextValue], keywords: dict[str, TextValue]
    ) -> TextValue: ...

    def filling(self, value: TextValue) -> Filling: ...


def bare(value: TextValue) -> Value:
    """The plain value, without its name."""
    if isinstance(value, Named):
        return value.value
    if isinstance(value, list):
        raise DrillError(
            "working, a table or a figure cannot go inside another helper or a comparison."
        )
    return value.text if isinstance(value, Numeral) else value


class Text:
    """Text from a family file. `line` is called only for an error, as finding it takes time."""

    def __init__(self, source: str, file: str, line: Callable[[], int]) -> None:
        self.source, self.file, self.line = source, file, line

    def blocks(self, page: TextContext, *, inline: bool = False) -> Blocks:
        markdown: list[str] = []
        fillings: list[Filling] = []
        if "{" in self.source:
            self._write(self.tree.body, page, markdown, fillings)
        else:
            markdown.append(self.source)
        try:
            return fill("".join(markdown), fillings, inline=inline)
        except MathError as error:
            raise self._error(self._line_of(error), str(error)) from None
        except DrillError as error:
            raise self._error(1, str(error)) from None

    def _line_of(self, error: MathError) -> int:
        """Parsed Markdown has no line numbers, so find the bad token, or else the first math."""
        is_found = error.token and error.token in self.source
        start = self.source.find(error.token if is_found else "$")
        return self.source.count("\n", 0, max(start, 0)) + 1

    def inlines(self, page: TextContext) -> Inlines:
        match self.blocks(page, inline=True):
            case ():
                return ()
            case (Paragraph(content),):
                return content
        raise self._error(1, NOT_ONE_PARAGRAPH)

    def error(self, message: str) -> FileError:
        return self._error(1, message)

    def _error(self, line: int, message: str) -> FileError:
        return FileError(self.file, self.line() + line - 1, message)

    @cached_property
    def tree(self) -> nodes.Template:
        try:
            tree = _JINJA.parse(_TAGS_ONLY.sub("\\1\n\\2", self.source))
            banned = [node for node in tree.find_all(nodes.Node) if type(node) not in _ALLOWED]
        except TemplateSyntaxError as error:
            message = quoted(str(error.message).rstrip("."), 200)[1:-1] + "."
            if "{{{" in self.source:
                message += r" In math, keep braces apart: \frac{ {{ a }} }{2}."
            raise self._error(error.lineno, message) from None
        except (RecursionError, ValueError):
            raise self._error(1, "this text is too deeply nested, or a number too long.") from None
        if banned:
            raise self._error(
                banned[0].lineno or 1,
                "text may hold names, helpers and {% if %}, but no loops or arithmetic. "
                "Calculate the number in [steps], and print its name.",
            )
        return tree

    def _write(
        self,
        body: Sequence[nodes.Node],
        page: TextContext,
        markdown: list[str],
        fillings: list[Filling],
    ) -> None:
        """Add the text to `markdown`, with a hole for each value, and the values to `fillings`."""
        for node in body:
            match node:
                case nodes.TemplateData():
                    markdown.append(node.data)
                case nodes.Output():
                    self._write(node.nodes, page, markdown, fillings)
                case nodes.If():
                    branches = (node, *node.elif_)
                    taken = (b.body for b in branches if self._evaluate(_holds, b.test, page))
                    self._write(next(taken, node.else_), page, markdown, fillings)
                case _:
                    fillings.append(self._evaluate(_printed, node, page))
                    markdown.append(hole(len(fillings) - 1))

    def _evaluate(
        self, read: Callable[[nodes.Node, TextContext], T], node: nodes.Node, page: TextContext
    ) -> T:
        """Evaluate the node with `read`, and give any error the node's file and line."""
        try:
            return read(node, page)
        except FileError:
            raise
        except DrillError as error:
            raise self._error(node.lineno, _with_final_stop(str(error))) from None
        except RecursionError:
            raise self._error(node.lineno, "this text is too deeply nested.") from None


def _with_final_stop(sentence: str) -> str:
    return sentence if sentence.endswith((".", "?")) else f"{sentence}."


def _printed(node: nodes.Node, page: TextContext) -> Filling:
    return page.filling(_value(node, page))


def _holds(node: nodes.Node, page: TextContext) -> bool:
    value = _value(node, page)
    return bool(value) if isinstance(value, list) else is_true(bare(value))


def _value(node: nodes.Node, page: TextContext) -> TextValue:
    match node:
        case nodes.Name():
            return page.look_up(node.name)
        case nodes.Getattr(node=nodes.Name() as owner):
            return page.look_up(f"{owner.name}.{node.attr}")
        case nodes.Const(value=str() as word) if not word.isprintable():
            raise DrillError("a word in quotes holds a control character")
        case nodes.Const():
            return node.value if isinstance(node.value, str | bool | None) else exact(node.value)
        case nodes.Call(node=nodes.Name() as helper):
            return _call(helper.name, node.args, node.kwargs, page)
        case nodes.Filter(node=nodes.Expr() as first):
            return _call(node.name, [first, *node.args], node.kwargs, page)
        case nodes.Compare() if all(operand.op in _COMPARISONS for operand in node.ops):
            sides = [bare(_value(side, page)) for side in (node.expr, *(o.expr for o in node.ops))]
            tests = (OPERATORS[_COMPARISONS[operand.op]] for operand in node.ops)
            return all(is_true(test(*sides[at : at + 2])) for at, test in enumerate(tests))
        case nodes.And():
            return _holds(node.left, page) and _holds(node.right, page)
        case nodes.Or():
            return _holds(node.left, page) or _holds(node.right, page)
        case nodes.Not():
            return not _holds(node.node, page)
        case nodes.Neg():
            return OPERATORS["neg"](bare(_value(node.node, page)))
        case nodes.CondExpr():
            branch = node.expr1 if _holds(node.test, page) else node.expr2
            return "" if branch is None else _value(branch, page)
    raise DrillError("text may compare with == != < <= > >=, and call only drill's helpers")


def _call(
    helper: str,
    args: Sequence[nodes.Expr],
    keywords: Sequence[nodes.Keyword | nodes.Pair],  # Jinja declares a filter's keywords as pairs
    page: TextContext,
) -> TextValue:
    values = [_value(arg, page) for arg in args]
    return page.call(helper, values, {str(k.key): _value(k.value, page) for k in keywords})
