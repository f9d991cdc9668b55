"""What can be wrong with one drawn problem. Each fault is a kind, and the detail of this case."""

import re
from collections.abc import Iterator

from sympy import Rational

from drill.audit.arithmetic import false_lines
from drill.errors import DrillError
from drill.marking.mark import mark
from drill.problems.document import Block, Bullets, Inlines, Paragraph, Styled
from drill.problems.keys import EXACT_STYLES, cells, is_numeric
from drill.problems.names import as_answer
from drill.problems.part import Part
from drill.problems.pins import solver_for
from drill.problems.problem import Problem
from drill.problems.rules import RETRY, RIGHT
from drill.problems.solved import Solved
from drill.problems.values import Point, Value, round_to
from drill.solver.matrix import Matrices
from drill.solver.numbers import approximately
from drill.solver.quantities import QUANTITIES
from drill.solver.rounding import PLACES, show

Fault = tuple[str, str]

_POINTS = {"roc_point": ("fpr", "tpr"), "pr_point": ("tpr", "precision")}
_SLIPS = re.compile(
    r"""\b([a-z]+)[ ]\1\b                                       # a doubled word
    | (?<![\d.,/$])\b1[ ](?:[a-z]+[ ])?(?:cases|positives|negatives|pairs|points|ties)\b
    | \ba[ ](?!one|uni|us[eu])[aeiou]\w+ | \b[Aa]n[ ][b-df-gj-np-tv-z][a-z]+
    | \s[,.;](?!\d) | (?<!\.)\.\.(?!\.)                         # stray punctuation
    | [{}]{2} | \$\$ | \\[a-z]{2,}                              # markup that was not read
    """,
    re.VERBOSE,
)


def faults(problem: Problem) -> Iterator[Fault]:
    for solved in {id(part.solved): part.solved for part in problem.parts}.values():
        parts = [part for part in problem.parts if part.solved is solved]
        yield from _against_solver(solved, parts)
        yield from _unprinted(solved, parts)
    for name, value in problem.givens.items():
        if any(isinstance(cell, Rational) and 10**PLACES % cell.q for cell in cells(value)):
            yield f'the given "{name}" has more than four decimals', _shown(value)
    blocks = [*problem.question, *problem.solution]
    for part in problem.parts:
        yield from _marking(problem, part)
        blocks += [Paragraph(text) for text in (part.ask, *part.hints)]
        blocks += [Paragraph(option.text) for option in part.options]
        blocks += filter(None, map(part.calculation, part.key.mistakes))
    for line in false_lines(blocks):
        yield "a line of maths is not true as printed", line
    for text in _prose(blocks):
        if slip := _SLIPS.search(text):
            yield "the text has a slip", text[max(slip.start() - 20, 0) : slip.end() + 20]


def _shown(value: Value) -> str:
    return as_answer(value, "number") if not isinstance(value, bool) else str(value)


def _same(a: Value, b: Value) -> bool:
    """Equal, allowing for the last of an irrational value's 50 digits."""
    return bool(a == b or round_to(a, 40) == round_to(b, 40))


def _derived(solver: Matrices, name: str) -> Value:
    """The solver's value for a quantity or a point, or None if the givens do not fix it."""
    names = _POINTS.get(name, (name,))
    if not all(each in QUANTITIES and solver.determines(each) for each in names):
        return None
    values = [solver.value(each) for each in names]
    if None in values:
        return None
    return Point(*values) if name in _POINTS else approximately(values[0])


def _against_solver(solved: Solved, parts: list[Part]) -> Iterator[Fault]:
    givens, values, variant = parts[0].givens, solved.values, solved.variant
    try:
        solver = solver_for(variant, givens)
    except DrillError as error:
        yield "the solver refuses the printed givens", str(error)
        return
    for name in dict.fromkeys((*variant.steps, *solved.asked, *variant.checks, *givens)):
        value = values.get(name)
        if name in QUANTITIES and name in values and not isinstance(value, Rational):
            yield f'"{name}" is the name of one number', f'call a column "{name}s"'
            continue
        expected = None if name in givens or value is None else _derived(solver, name)
        checked = [variant.checks[name].run(values)] if name in variant.checks else []
        for other in [*checked, *([] if expected is None else [expected])]:
            if not _same(value, other):
                yield f'"{name}" disagrees with the solver', f"{_shown(value)}, not {_shown(other)}"
        needs_proof = name in (*QUANTITIES, "auc", "average_precision") and name in solved.asked
        if (
            needs_proof
            and name in values
            and name not in givens
            and expected is None
            and not checked
        ):
            yield (
                f'the solver cannot derive "{name}" from the printed givens',
                "print more, give the givens the solver's names, or add it to [check]",
            )


def _unprinted(solved: Solved, parts: list[Part]) -> Iterator[Fault]:
    """An answer rests on printed numbers only, and is not itself printed."""
    steps, givens = solved.variant.steps, parts[0].givens
    for part in parts:
        if not part.spec.has_value:
            continue
        if part.id in givens and part.id in steps and not part.options:
            yield f'the question prints the answer to "{part.id}"', _shown(part.key.value)
        waiting, seen = [part.id], set(givens)
        while waiting:
            if (name := waiting.pop()) in seen:
                continue
            seen.add(name)
            if name in steps:
                waiting += steps[name].uses
            elif is_numeric(solved.values[name]):
                yield (
                    f'"{part.id}" needs "{name}", which is not printed',
                    _shown(solved.values[name]),
                )


def _three_digits(value: Value, style: str) -> str:
    """The shortest answer that still fits."""
    if style in EXACT_STYLES:
        return as_answer(value, style)
    texts = []
    for cell in cells(value):
        options = (show(cell, places) for places in range(PLACES + 1))
        texts.append(
            next((t for t in options if len(t.replace(".", "").lstrip("-0")) >= 3), show(cell))
        )
    return "; ".join(texts)


def _marking(problem: Problem, part: Part) -> Iterator[Fault]:
    if part.options:
        if len({option.text for option in part.options}) < len(part.options):
            yield f'two options of "{part.id}" are alike', str(part.options[0].text[0])
        if sum(option.right for option in part.options) != 1:
            yield f'"{part.id}" has not exactly one right option', part.shown
    if part.kind in ("choice", "written"):
        return
    for typed in dict.fromkeys((part.shown, _three_digits(part.key.value, part.style))):
        if (verdict := mark(problem, part.id, typed)).status != RIGHT:
            yield f'the key to "{part.id}" is not marked right', f"{typed}: {verdict.feedback}"
    for mistake in part.key.mistakes:
        forms = as_answer(mistake.value, part.style), _three_digits(mistake.value, part.style)
        for typed in dict.fromkeys(forms):
            verdict = mark(problem, part.id, typed, strict=True)
            if verdict.status in (RIGHT, RETRY) or mistake.id not in verdict.mistakes:
                yield f'the mistake "{mistake.id}" is not named in "{part.id}"', typed


def _words(content: Inlines) -> str:
    inner = (_words(i.content) if isinstance(i, Styled) else i for i in content)
    return "".join(inline if isinstance(inline, str) else "X" for inline in inner)


def _prose(blocks: list[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield _words(block.content)
        elif isinstance(block, Bullets):
            yield from map(_words, block.items)
