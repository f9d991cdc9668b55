"""Families of a few lines, used through the public API."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import drill


@contextmanager
def small_family(settings, **draws):
    """The path of a family with these settings. Each draw is one value, or several with commas."""
    lists = "\n".join(f"{name} = [{values}]" for name, values in draws.items())
    givens = ", ".join(f"{name} is {{{{ {name} }}}}" for name in draws)
    text = (
        f'+++\nformat = 1\ntitle = "Typed answers"\nstory = false\n[draw]\n{lists}\n{settings}+++\n'
        f"# Question\nHere {givens}.\n\n# Solution\nWork from the givens.\n"
    )
    with TemporaryDirectory() as folder:
        path = Path(folder, "typed.md")
        path.write_text(text, encoding="utf-8")
        yield path


def asking(*parts, style="number", more="", **steps):
    """Settings that ask for these steps, which have one style. `more` goes into the last part."""
    return (
        "[steps]\n"
        + "".join(f'{name} = "{formula}"\n' for name, formula in steps.items())
        + "[names]\n"
        + "".join(f'{name}.style = "{style}"\n' for name in steps)
        + "".join(f'[parts.{name}]\nask = "Find {name}."\n' for name in parts)
        + f"{more}\n"
    )


def problem_with(settings, *, choices=False, seed=1, **pins):
    with small_family(settings, **pins) as path:
        return drill.problem(path, seed=seed, choices=choices, **pins)
