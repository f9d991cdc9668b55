"""A family's text: Markdown with Jinja's `{{ }}` and `{% if %}`.

Jinja parses it, and this module walks the few kinds of node that a family may use: names,
conditions and helpers. No code is generated, so a colleague's file can neither loop nor reach
Python, and conditions compare exact numbers.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from drill.document.blocks import Blocks, Inlines, Paragraph
from drill.document.markdown import Filling, fill, hole
from drill.errors import DrillError, FileError, quoted, suggestion
from drill.formula.values import OPERATORS, Value, is_true
from drill.solver.numbers import exact

if TYPE_CHECKING:
    from jinja2 import Environment, nodes

_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "lteq": "<=", "gt": ">", "gteq": ">="}
# A line of nothing but tags. Its line break moves inside the last tag, so it leaves no blank line.
_TAGS_ONLY = re.compile(r"^[ \t]*((?:\{%[^%\n]*%\})*\{%[^%\n]*?)(-?%\})[ \t]*\n", re.MULTILINE)


class Named(NamedTuple):
    """A value with the name that the text called it by, which says how to print it."""

    name: str
    value: Value


class TextContext(Protocol):
    """What a text is written onto: one problem's values and helpers."""

    def look_up(self, name: str) -> Value: ...

    def call(self, helper: str, args: list[Any], keywords: dict[str, Any]) -> Value: ...

    def filling(self, value: Value) -> Filling: ...


def bare(value: Value) -> Value:
    return value.value if isinstance(value, Named) else value


@cache
def _jinja() -> "Environment":
    from jinja2 import Environment

    return Environment()


class Text:
    """Text from a family file. `line` is called only for an error, as finding it takes time."""

    def __init__(self, source: str, file: str, line: Callable[[], int]) -> None:
        self.source, self.file, self.line = source, file, line

    def blocks(self, page: TextContext) -> Blocks:
        markdown: list[str] = []
        fillings: list[Filling] = []
        if "{" in self.source:
            self._write(self._tree.body, page, markdown, fillings)
        else:
            markdown.append(self.source)
        try:
            return fill("".join(markdown), fillings)
        except DrillError as error:
            # Markdown keeps no lines, so point at what the message quotes, or at the first maths.
            clues = [*re.findall(r'^"(.+?)"', str(error)), *"$" * ("maths" in str(error)), ""]
            before = self.source[: next(self.source.find(c) for c in clues if c in self.source)]
            raise self._error(before.count("\n") + 1, str(error)) from None

    def inlines(self, page: TextContext) -> Inlines:
        match self.blocks(page):
            case ():
                return ()
            case (Paragraph(content),):
                return content
        raise self._error(1, "this text has to be one paragraph, with no table, list or working.")

    def check(self, names: Collection[str], helpers: Collection[str]) -> None:
        """Refuse an unknown name or helper, even in a branch that no draw has reached."""
        for node in self._nodes(self._tree):
            kind = type(node).__name__
            if kind == "Name" and node.name not in names and node.name not in helpers:
                hint = suggestion(node.name, [*names, *helpers], "Add it to [draw] or [steps].")
                raise self._error(node.lineno, f'"{node.name}" is not defined.{hint}')

    def _nodes(self, node: Any) -> Iterator[Any]:
        for child in node.iter_child_nodes():
            yield child
            yield from self._nodes(child)

    def _error(self, line: int, message: str) -> FileError:
        return FileError(self.file, self.line() + line - 1, message)

    @cached_property
    def _tree(self) -> "nodes.Template":
        from jinja2 import TemplateSyntaxError

        try:
            tree = _jinja().parse(_TAGS_ONLY.sub("\\1\n\\2", self.source))
            kinds = [(type(node).__name__, node.lineno) for node in self._nodes(tree)]
        except TemplateSyntaxError as error:
            mend = r" In maths, keep braces apart: \frac{ {{ a }} }{2}." * ("{{{" in self.source)
            cause = quoted(str(error.message).rstrip("."), 200)[1:-1]
            raise self._error(error.lineno, f"{cause}.{mend}") from None
        except (RecursionError, ValueError):
            raise self._error(1, "this text is too deeply nested, or a number too long.") from None
        for kind, line in kinds:
            if kind not in _ALLOWED:
                raise self._error(
                    line or 1,
                    "text may hold names, helpers and {% if %}, but no loops or arithmetic. "
                    "Work a number out in [steps], and print its name.",
                )
        return tree

    def _write(
        self, body: Sequence[Any], page: TextContext, markdown: list[str], fillings: list[Filling]
    ) -> None:
        for node in body:
            kind = type(node).__name__
            if kind == "TemplateData":
                markdown.append(node.data)
            elif kind == "Output":
                self._write(node.nodes, page, markdown, fillings)
            elif kind == "If":
                taken = (b.body for b in (node, *node.elif_) if self._at(b.test, page, _holds))
                self._write(next(taken, node.else_), page, markdown, fillings)
            else:
                fillings.append(self._at(node, page, _printed))
                markdown.append(hole(len(fillings) - 1))

    def _at(self, node: Any, page: TextContext, read: Callable[[Any, TextContext], Any]) -> Any:
        try:
            return read(node, page)
        except FileError:
            raise
        except DrillError as error:
            raise self._error(
                node.lineno, f"{str(error).rstrip('.')}.".replace("?.", "?")
            ) from None
        except RecursionError:
            raise self._error(node.lineno, "this text is too deeply nested.") from None


_ALLOWED = {
    *("Output", "TemplateData", "If", "Name", "Const", "Getattr", "Call", "Filter", "Keyword"),
    *("Compare", "Operand", "And", "Or", "Not", "CondExpr", "Neg"),
}


def _printed(node: Any, page: TextContext) -> Filling:
    return page.filling(_value(node, page))


def _holds(node: Any, page: TextContext) -> bool:
    return is_true(bare(_value(node, page)))


def _value(node: Any, page: TextContext) -> Value:
    match type(node).__name__:
        case "Name":
            return page.look_up(node.name)
        case "Getattr" if hasattr(node.node, "name"):
            return page.look_up(f"{node.node.name}.{node.attr}")
        case "Const" if isinstance(node.value, str) and not node.value.isprintable():
            raise DrillError("a word in quotes holds a control character")
        case "Const":
            return node.value if isinstance(node.value, str | bool | None) else exact(node.value)
        case "Neg":
            return OPERATORS["neg"](bare(_value(node.node, page)))
        case "Call" | "Filter" as kind if kind == "Filter" or hasattr(node.node, "name"):
            name, first = (node.name, [node.node]) if kind == "Filter" else (node.node.name, [])
            args = [_value(arg, page) for arg in (*first, *node.args)]
            return page.call(name, args, {k.key: _value(k.value, page) for k in node.kwargs})
        case "Compare" if all(operand.op in _COMPARISONS for operand in node.ops):
            sides = [bare(_value(side, page)) for side in (node.expr, *(o.expr for o in node.ops))]
            tests = (OPERATORS[_COMPARISONS[operand.op]] for operand in node.ops)
            return all(is_true(test(*sides[at : at + 2])) for at, test in enumerate(tests))
        case "And":
            return _holds(node.left, page) and _holds(node.right, page)
        case "Or":
            return _holds(node.left, page) or _holds(node.right, page)
        case "Not":
            return not _holds(node.node, page)
        case "CondExpr":
            branch = node.expr1 if _holds(node.test, page) else node.expr2
            return "" if branch is None else _value(branch, page)
    raise DrillError("text may compare with == != < <= > >=, and call only drill's helpers")
