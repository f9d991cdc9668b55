"""Reading formulas: arithmetic, comparisons and calls, in exact numbers.

Python's parser reads the text, and only the kinds of node named here are accepted. Nothing is
executed, and number literals are read from their text, so 0.1 is exactly 1/10.
"""

import ast
import warnings
from collections.abc import Mapping
from typing import NamedTuple

from drill.errors import DrillError, FormulaError, quoted, suggestion
from drill.formula.functions import FUNCTIONS, join
from drill.formula.random_functions import RANDOM
from drill.formula.tree import Formula, call, constant, operation, variable
from drill.formula.values import Operator
from drill.solver.numbers import exact

MAX_LENGTH = 500
MAX_DEPTH = 40

_SIGNS: dict[type, Operator] = {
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
# What other languages call these functions.
_OTHER_NAMES = {
    "log": " Use ln, log2 or log10.",
    **dict.fromkeys(("pnorm", "phi", "φ", "normcdf", "norm_cdf"), " Use normal_cdf."),
    **dict.fromkeys(("qnorm", "probit", "norminv", "invnorm"), " Use normal_quantile."),
}


def parse(text: str, functions: Mapping[str, object] = FUNCTIONS) -> Formula:
    """The formula in this text, which may call these functions. Its errors end with a period."""
    source, tree = _syntax(text)
    return _FormulaReader(source.encode(), functions).read(tree, 0)


def words_in(text: str) -> tuple[list[str], list[str]]:
    """The functions and the other names in a formula that `parse` may refuse."""
    try:
        nodes = list(ast.walk(_syntax(text)[1]))
    except FormulaError:
        return [], []
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    names = [n for n in nodes if isinstance(n, ast.Name) and n.id not in ("true", "false")]
    if any(isinstance(node, ast.Attribute | ast.comprehension | ast.Lambda) for node in nodes):
        return [], []  # such names are Python's, as in math.log(x), and not the family's
    return [n.id for n in names if n in called], [n.id for n in names if n not in called]


def _syntax(text: str) -> tuple[str, ast.expr]:
    """The formula as Python would write it, and its tree."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"it is longer than {MAX_LENGTH} characters.")
    source = " ".join(text.split()).replace("^", "**")
    try:
        with warnings.catch_warnings(action="ignore"):
            return source, ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise FormulaError(
            f"{quoted(text)} is not a formula. Check its parentheses and signs."
        ) from None


class _FormulaReader(NamedTuple):
    source: bytes
    functions: Mapping[str, object]

    def text(self, node: ast.expr) -> str:
        return self.source[node.col_offset : node.end_col_offset].decode()

    def read(self, node: ast.expr, depth: int) -> Formula:
        if depth > MAX_DEPTH:
            raise FormulaError(f"it is nested more than {MAX_DEPTH} deep.")

        def read_all(*nodes: ast.expr) -> tuple[Formula, ...]:
            return tuple(self.read(child, depth + 1) for child in nodes)

        def on(operator: Operator, *nodes: ast.expr) -> Formula:
            return operation(operator, read_all(*nodes))

        match node:
            case ast.Constant(value=str() | bool() as value):
                if isinstance(value, str) and not value.isprintable():
                    raise FormulaError("a word in it holds a control character.")
                return constant(value)
            case ast.Constant(value=int() | float()):
                try:
                    return constant(exact(self.text(node)))
                except DrillError:
                    raise FormulaError(f"{quoted(self.text(node))} is not a number.") from None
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
                # In a < b < c, both comparisons use b. Counting extra depth limits the doubling.
                sides = [self.read(side, depth + 8) for side in (node.left, *rest)]
                tests = [
                    operation(_SIGNS[type(op)], (*sides[i : i + 2],)) for i, op in enumerate(ops)
                ]
                return tests[0] if len(tests) == 1 else operation("and", tuple(tests))
            case ast.IfExp(test=test, body=yes, orelse=no):
                return on("if", test, yes, no)
            case ast.List(elts=rows) if "join" in self.functions:
                return call("join", read_all(*rows)) if rows else constant(join())
            case ast.Call(func=ast.Name(id=name), args=args, keywords=keywords):
                if name not in self.functions:
                    hint = _OTHER_NAMES.get(name.lower()) or suggestion(name, self.functions)
                    where = " here: only [draw] may be random" if name in RANDOM else ""
                    raise FormulaError(f'"{name}" is not a function{where}.{hint}')
                names = tuple(keyword.arg or "" for keyword in keywords)
                return call(name, read_all(*args, *(keyword.value for keyword in keywords)), names)
        raise FormulaError(
            f"{quoted(self.text(node))} is not allowed. A formula has numbers, names, + - * / ^, "
            "comparisons and calls."
        )
