"""The answers that rest on one formula alone: neither the solver nor a [check] confirms them."""

from collections import defaultdict
from collections.abc import Container
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from drill.audit.same_formula import is_same_formula
from drill.errors import listed
from drill.formula.tree import Variable
from drill.problems.family.model import Family, Variant
from drill.problems.generate.solver_check import solver_opinions
from drill.problems.instance.problem import Problem


class Gap(StrEnum):
    """Why an answer is unchecked."""

    NO_CHECK = "it has no [check]"
    USES_ANSWER = "its [check] uses the answer itself"
    REPEATS = "its [check] repeats its formula"


class Unchecked(NamedTuple):
    """An answer that nothing independent has checked, and the line that would check it."""

    part: str
    variant: str  # empty if it is unchecked in the same way wherever it is asked
    reason: Gap
    table: str  # the heading that the line goes under
    line: str


class UncheckedAnswers:
    """Keeps track of the answers of one family's problems."""

    def __init__(self, family: Family) -> None:
        self._family = family
        # For each part, the variants that asked it, with the reason if it went unchecked there.
        self._gaps = defaultdict[str, dict[str, Gap | None]](dict)
        self._givens: dict[tuple[str, str], list[str]] = {}

    def add(self, problem: Problem) -> None:
        # A part under review belongs to another family, which has its own audit.
        parts = [p for p in problem.parts if p.spec.has_value and p.solved.family is self._family]
        if not parts:
            return
        solved, givens = parts[0].solved, parts[0].givens
        variant = solved.variant
        doubtful = [part.id for part in parts if _gap(variant, part.id)]
        confirmed = {*givens.keys() & variant.draws.keys(), *_second_formulas(variant)}
        if doubtful:
            confirmed |= {opinion.name for opinion in solver_opinions(solved, givens)}
        for part in parts:
            self._gaps[part.id].setdefault(variant.name, None)
        for id in doubtful:
            if id not in confirmed and not _only_lists(variant, id, confirmed):
                self._gaps[id][variant.name] = _gap(variant, id)
                self._givens[id, variant.name] = [g for g in givens if variant.reaches([g], id)]

    def listed(self) -> list[Unchecked]:
        found = []
        for id, gaps in self._gaps.items():
            variants = [v for v in self._family.variants.values() if id in (*v.draws, *v.steps)]
            # A line under [check] applies to every variant that has this name.
            steps = {(v.steps.get(id) or v.draws[id]).entry.path for v in variants}
            checks = {v.checks[id].entry.path[0] for v in variants if id in v.checks}
            is_shared = len(steps) == len(set(gaps.values())) == 1 and "variants" not in checks
            for variant, gap in list(gaps.items())[: 1 if is_shared else None]:
                if gap is None:
                    continue
                givens = listed(self._givens[id, variant]) or "the question's numbers"
                line = f'{id} = "another formula, from {givens}"'
                if is_shared or not variant:
                    found.append(Unchecked(id, "", gap, "[check]", line))
                else:
                    table = f"[variants.{variant}]"
                    found.append(Unchecked(id, variant, gap, table, f"check.{line}"))
        return found


@lru_cache(maxsize=1024)
def _gap(variant: Variant, name: str) -> Gap | None:
    """Why this value has no second formula, or None if it has one."""
    if (check := variant.checks.get(name)) is None:
        return Gap.NO_CHECK
    if any(variant.reaches([name], used) for used in check.uses):
        return Gap.USES_ANSWER
    step = variant.steps.get(name) or variant.draws.get(name)
    return Gap.REPEATS if step and is_same_formula(check.formula, step.formula, variant) else None


def _second_formulas(variant: Variant) -> set[str]:
    return {name for name in variant.checks if not _gap(variant, name)}


def _only_lists(variant: Variant, name: str, confirmed: Container[str]) -> bool:
    """Whether the step calculates nothing, and only lists confirmed values, as [tp, fp] does."""
    if (step := variant.steps.get(name)) is None:
        return False
    items = step.formula.args if step.formula.is_call(("join", "point")) else (step.formula,)
    return all(isinstance(item, Variable) and item.name in confirmed for item in items)
