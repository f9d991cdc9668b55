"""Reading and evaluating formulas: arithmetic, comparisons and calls, in exact numbers.

Python's parser reads the text, and only the kinds of node named here are accepted. Nothing is
executed, and number literals are read from their text, so 0.1 is exactly 1/10.
"""

import ast
import warnings
from collections.abc import Callable, Iterator, Mapping
from operator import itemgetter
from typing import NamedTuple

from drill.errors import DrillError, FormulaError, quoted, suggestion
from drill.formula.functions import FUNCTIONS, join
from drill.formula.random_functions import RANDOM
from drill.formula.values import OPERATORS, Value, Values
from drill.solver.numbers import exact

MAX_LENGTH = 500
MAX_DEPTH = 40

# The key under which a draw finds its random stream. No formula can spell it.
STREAM = "<stream>"

_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "^",
    ast.USub: "neg",
    ast.Not: "not",
    ast.And: "and",
    ast.Or: "or",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}


class Formula(NamedTuple):
    """A tree in the order written. `op` is "value", "name", an operator or a function's name."""

    op: str
    args: tuple["Formula", ...]
    value: Value  # a leaf's value or name; a call's keyword names
    run: Callable[[Values], Value]

    def walk(self) -> Iterator["Formula"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def names(self) -> list[str]:
        return list(dict.fromkeys(node.value for node in self.walk() if node.op == "name"))


def constant(value: Value) -> Formula:
    return Formula("value", (), value, lambda _: value)


def variable(name: str) -> Formula:
    return Formula("name", (), name, itemgetter(name))


def apply(op: str, args: tuple[Formula, ...], keywords: tuple[str, ...] = ()) -> Formula:
    """An operator or function on its arguments, the last of which go by the keywords."""
    runs = [arg.run for arg in args]
    if op in OPERATORS and len(runs) == 2:
        operator, (left, right) = OPERATORS[op], runs
        return Formula(op, args, (), lambda values: operator(left(values), right(values)))
    if op in RANDOM:
        runs.insert(0, itemgetter(STREAM))
    function = OPERATORS.get(op) or RANDOM.get(op) or FUNCTIONS[op]
    plain = len(runs) - len(keywords)

    def call(values: Values) -> Value:
        if op == "if" and not isinstance(condition := runs[0](values), tuple):
            return runs[1 if condition else 2](values)
        given = [run(values) for run in runs]
        try:
            if not keywords:
                return function(*given)
            return function(*given[:plain], **dict(zip(keywords, given[plain:], strict=True)))
        except TypeError:
            raise FormulaError(f"{op}(...) was given the wrong arguments") from None
        except FormulaError:
            # A column that could not be drawn leaves undefined all that is made from it.
            if any(value is None for value in given):
                return None
            raise

    return Formula(op, args, keywords, call)


def substitute(formula: Formula, replace: Callable[[str], Formula | None]) -> Formula:
    """The formula with other formulas in place of some of its names."""
    if formula.op == "name":
        return replace(formula.value) or formula
    if formula.op == "value":
        return formula
    return apply(formula.op, tuple(substitute(arg, replace) for arg in formula.args), formula.value)


def parse(text: str, functions: Mapping[str, object] = FUNCTIONS) -> Formula:
    """The formula in this text, which may call these functions."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"it is longer than {MAX_LENGTH} characters")
    source = " ".join(text.split()).replace("^", "**")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise FormulaError(
            f"{quoted(text)} is not a formula. Check its brackets and signs"
        ) from None
    return _FormulaReader(source.encode(), functions).read(tree, 0)


class _FormulaReader(NamedTuple):
    source: bytes
    functions: Mapping[str, object]

    def text(self, node: ast.expr) -> str:
        return self.source[node.col_offset : node.end_col_offset].decode()

    def read(self, node: ast.expr, depth: int) -> Formula:
        if depth > MAX_DEPTH:
            raise FormulaError(f"it is nested more than {MAX_DEPTH} deep")

        def on(op: str, *nodes: ast.expr, keywords: tuple[str, ...] = ()) -> Formula:
            return apply(op, tuple(self.read(child, depth + 1) for child in nodes), keywords)

        match node:
            case ast.Constant(value=str() | bool() as value):
                if isinstance(value, str) and not value.isprintable():
                    raise FormulaError("a word in it holds a control character")
                return constant(value)
            case ast.Constant(value=int() | float()):
                try:
                    return constant(exact(self.text(node)))
                except DrillError:
                    raise FormulaError(f"{quoted(self.text(node))} is not a number") from None
            case ast.Name(id="true" | "false" as word):
                return constant(word == "true")
            case ast.Name(id=name):
                return variable(name)
            case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                return self.read(operand, depth + 1)
            case ast.UnaryOp(op=op, operand=operand) if type(op) in _SIGNS:
                return on(_SIGNS[type(op)], operand)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _SIGNS:
                return on(_SIGNS[type(op)], left, right)
            case ast.BoolOp(op=op, values=values):
                return on(_SIGNS[type(op)], *values)
            case ast.Compare(ops=ops, comparators=rest) if all(type(op) in _SIGNS for op in ops):
                sides = [self.read(side, depth + 8) for side in (node.left, *rest)]
                tests = [apply(_SIGNS[type(op)], (*sides[i : i + 2],)) for i, op in enumerate(ops)]
                return tests[0] if len(tests) == 1 else apply("and", tuple(tests))
            case ast.IfExp(test=test, body=yes, orelse=no):
                return on("if", test, yes, no)
            case ast.List(elts=rows) if "join" in self.functions:
                return on("join", *rows) if rows else constant(join())
            case ast.Call(func=ast.Name(id=name), args=args, keywords=keywords):
                if name not in self.functions:
                    hint = suggestion(name, self.functions).rstrip(".")
                    where = " here: only [draw] may be random" if name in RANDOM else ""
                    raise FormulaError(f'"{name}" is not a function{where}{hint and "."}{hint}')
                names = tuple(keyword.arg or "" for keyword in keywords)
                return on(name, *args, *(keyword.value for keyword in keywords), keywords=names)
        raise FormulaError(
            f"{quoted(self.text(node))} is not allowed. A formula has numbers, names, + - * / ^, "
            "comparisons and calls"
        )
