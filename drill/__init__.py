"""Exam drills on classification metrics, with exact answer keys.

Each public name is imported on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from drill.errors import DrillError
from drill.version import __version__ as __version__

if TYPE_CHECKING:
    from drill.api.curves import Curves, curves, read_curves
    from drill.api.sheets import Problem, Sheet, cyu, problem, sheet
    from drill.audit.audit import check
    from drill.marking.mark import Verdict
    from drill.solver.matrix import solve

__all__ = [
    "Curves",
    "DrillError",
    "Problem",
    "Sheet",
    "Verdict",
    "check",
    "curves",
    "cyu",
    "problem",
    "read_curves",
    "sheet",
    "solve",
]

_HOMES = {
    **dict.fromkeys(("Problem", "Sheet", "cyu", "problem", "sheet"), "drill.api.sheets"),
    **dict.fromkeys(("Curves", "curves", "read_curves"), "drill.api.curves"),
    "Verdict": "drill.marking.mark",
    "check": "drill.audit.audit",
    "solve": "drill.solver.matrix",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'drill' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
