"""Finding which families, variants and parts can be set on a user's data, and why others cannot.

Each is tried before any sheet is drawn, with a stream of its own. So the outcome depends only on
the data, and a problem that one student's paper has can be drawn for the rest of the class too.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from drill.errors import DrillError, listed
from drill.formula.data_functions import READING
from drill.formula.random_functions import RANDOM
from drill.formula.random_stream import Stream
from drill.formula.tree import Call, ValuesWithStream
from drill.problems.bank import lookup
from drill.problems.bank.lookup import What
from drill.problems.bank.toml_entry import FamilyFile
from drill.problems.family.model import Family, Variant
from drill.problems.family.read_data import takes_data
from drill.problems.family.read_family import read_data_form
from drill.problems.generate.draw import Request, draws_fairly
from drill.problems.generate.pins import drawn_name, variant_for
from drill.problems.key.flaws import Flaw, FlawKind
from drill.solver.data_set import DataSet
from drill.solver.rounding import show

# A variant whose parts cannot all be asked at once is tried with at most this many choices of them.
_MOST_ASKS = 8

# Outside this range, the AUC is the likely reason that a family's conditions fail.
_POOR_AUC, _NEAR_PERFECT_AUC = 0.6, 0.98

_CAUSES = {
    FlawKind.MISTAKE_LOOKS_RIGHT: "a common mistake would give the right answer",
    FlawKind.TOO_SMALL: "an answer would be under 0.001",
    FlawKind.ROUNDING_MATTERS: "some rates are too small to work with at four decimals",
}


class Unfit(NamedTuple):
    """Why a family cannot be set on this data. The cause follows the family's name."""

    cause: str


class Serving(NamedTuple):
    families: dict[Path, Family]
    notes: tuple[str, ...]  # the families that were left out, and why


def families_for_data() -> list[str]:
    """The bank's families that have a [data] table."""
    return [
        id for id, path in lookup.family_paths().items() if takes_data(lookup.family_file(path))
    ]


def serving(what: Sequence[What], paths: Iterable[Path], data: DataSet) -> Serving:
    """The families of `paths` that can be set on the data. Each name in `what` must keep one."""
    files = {path: lookup.family_file(path) for path in paths}
    tried = {
        path: _fitted(Request(with_data(file, data)), data)
        for path, file in files.items()
        if takes_data(file)
    }
    families = {path: one.family for path, one in tried.items() if isinstance(one, Request)}
    unfit = {path: one for path, one in tried.items() if isinstance(one, Unfit)}
    named = {str(name): [p for p in lookup.find(name) if p in files] for name in what}
    for name, group in (named or {"": list(files)}).items():
        if group and families.keys().isdisjoint(group):
            reasons = {files[path].id: unfit[path] for path in group if path in unfit}
            raise _unfit_error(reasons, data) if reasons else _takes_no_data(name)
    if not unfit:
        return Serving(families, ())
    reasons = {files[path].id: why for path, why in unfit.items()}
    return Serving(families, (f"Left out, as {_explained(reasons, data)}",))


def with_data(file: FamilyFile, data: DataSet) -> Family:
    if not takes_data(file):
        raise _takes_no_data(file.id)
    return replace(read_data_form(file), data=data)


def on_data(request: Request, data: DataSet) -> Request:
    """A set's entry, or a user's choice of numbers, as a request on the data."""
    family = with_data(request.family.file, data)
    name = request.variant
    if name is not None and name not in family.variants:
        raise DrillError(
            f'variant "{name}" of {family.id} cannot be set on your own data. '
            f"Use {listed(family.variants, 'or')}."
        )
    if not any(set(request.ask) <= variant.parts.keys() for variant in family.variants.values()):
        raise DrillError(f"{family.id} cannot ask {listed(request.ask)} on your own data.")
    if name is None and request.pins:
        name = variant_for(family, request.pins, request.ask).name
    if name is not None:
        _check_facts(request, family.variants[name])
    fitted = _fitted(request._replace(family=family, variant=name), data)
    if isinstance(fitted, Unfit):
        raise _unfit_error({family.id: fitted}, data)
    return fitted


def _check_facts(request: Request, variant: Variant) -> None:
    """Refuse to replace a number that comes from the data, since it would then be false."""
    facts = set(variant.steps)
    for name, step in variant.draws.items():
        calls = {node.function for node in step.formula.walk() if isinstance(node, Call)}
        if calls & READING.keys() or (step.uses & facts and calls.isdisjoint(RANDOM)):
            facts.add(name)
    for typed in (*request.pins, *request.draws):
        if (name := drawn_name(typed, variant)) in facts:
            raise DrillError(
                f"{request.family.id} takes {name} from the data, so it cannot be chosen. Leave "
                "it out. For a set, --fresh leaves out the pinned numbers."
            )
    for step in request.prefer:
        if missing := step.uses - {*variant.draws, *variant.steps}:
            raise step.entry.error(f'on your own data, this family has no "{min(missing)}".')


def _fitted(request: Request, data: DataSet) -> Request | Unfit:
    """The request, with its family cut down to the variants and parts that the data suits."""
    family = request.family
    variants = [v for v in family.variants.values() if set(request.ask) <= v.parts.keys()]
    if request.variant is not None:
        variants = [family.variants[request.variant]]
    tried = [
        _fitted_variant(request, v, data) for v in [v for v in variants if v.weight] or variants
    ]
    if kept := {variant.name: variant for variant in tried if isinstance(variant, Variant)}:
        return request._replace(family=replace(family, variants=kept))
    return next(one for one in tried if isinstance(one, Unfit))


def _fitted_variant(request: Request, variant: Variant, data: DataSet) -> Variant | Unfit:
    facts = ValuesWithStream({}, Stream("needs"), data)
    for words, condition in variant.needs.items():
        if not condition.holds(facts):
            return Unfit(f"it needs {words}")
    if request.pins:  # drawing accepts any pinned numbers that are possible
        return variant
    flaws: Counter[Flaw] = Counter()
    for place, ask in enumerate(_asks(request, variant)):
        if draws_fairly(request._replace(variant=variant.name, ask=ask), flaws):
            return replace(variant, ask=tuple((id,) for id in ask)) if place else variant
    return Unfit(_cause(flaws.most_common(1)[0][0], data))


def _cause(flaw: Flaw, data: DataSet) -> str:
    """What it is about the data that gives so many draws this flaw."""
    auc = data.curves.auc
    if flaw.kind in _CAUSES:
        return _CAUSES[flaw.kind]
    if flaw.kind is FlawKind.CONDITION_FAILS and auc > _NEAR_PERFECT_AUC:
        return f"the scores separate the classes too well, with an AUC of {show(auc)}"
    if flaw.kind is FlawKind.CONDITION_FAILS and auc < _POOR_AUC:
        return f"the scores separate the classes too poorly, with an AUC of {show(auc)}"
    return "there are too few cases or different scores for a fair question"


def _asks(request: Request, variant: Variant) -> Iterator[tuple[str, ...]]:
    """All the parts that may be asked, and then each choice among them."""
    yield request.ask or tuple(id for group in variant.ask for id in group)
    if not request.ask and any(len(group) > 1 for group in variant.ask):
        yield from islice(product(*variant.ask), _MOST_ASKS)


def _explained(reasons: dict[str, Unfit], data: DataSet) -> str:
    by_cause: dict[Unfit, list[str]] = {}
    for id, why in reasons.items():
        by_cause.setdefault(why, []).append(id)
    each = "; ".join(f"{listed(ids)} ({why.cause})" for why, ids in by_cause.items())
    return f"{data.origin.name} has {data.size}: {each}."


def _unfit_error(reasons: dict[str, Unfit], data: DataSet) -> DrillError:
    if len(reasons) > 1:
        return DrillError(f"no problem can be set, as {_explained(reasons, data)}")
    ((id, why),) = reasons.items()
    return DrillError(
        f"{id} cannot be set on {data.origin.name}, which has {data.size}: {why.cause}."
    )


def _takes_no_data(name: str) -> DrillError:
    return DrillError(
        f"{name} cannot be set on your own data. These families can: "
        f"{listed(families_for_data())}. A family of your own needs a [data] table."
    )
