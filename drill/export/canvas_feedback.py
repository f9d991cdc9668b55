"""A Canvas question's feedback, short enough that Canvas will save the question after an edit."""

from typing import NamedTuple

from drill.document.blocks import Blocks, Paragraph, strong
from drill.export.hosted import Hosted
from drill.problems.family.display import as_answer
from drill.problems.instance.part import Part
from drill.problems.instance.problem import Problem
from drill.problems.instance.solution import worked_solution

# Canvas allows 5,120 characters of HTML in each of a question's comments. It measures them after
# its importer and editor have added to them: longer image links, <tbody> tags and the like.
_ROOM = 4600

_GAP = Paragraph(("(Something too long for Canvas is left out here.)",), "note")


class Feedback(NamedTuple):
    html: str
    is_whole: bool = True


def working(problem: Problem, out: Hosted) -> Feedback:
    """The whole solution if it fits, or else the solution of only the part that is marked."""
    html = out.blocks(problem.solution)
    if len(html) <= _ROOM:
        return Feedback(html)
    (alone,) = worked_solution(problem.parts[-1:]).values()
    return _fitted(alone, out)


def mistakes(part: Part, out: Hosted) -> Feedback:
    """A list of common wrong answers. Canvas cannot match one without giving it full credit."""
    named = tuple(
        Paragraph((strong(as_answer(m.value, part.style)), f": {m.misconception.explained}"))
        for m in part.key.mistakes
    )
    return _fitted(named and (Paragraph(("Is your answer one of these?",)), *named), out)


def _fitted(blocks: Blocks, out: Hosted) -> Feedback:
    """Leaves out whole blocks until the rest fits: the longest first, and the answer last."""
    texts = [out.block(block) for block in blocks]
    size = sum(len(text) + 1 for text in texts)
    if size <= _ROOM:
        return Feedback("\n".join(texts))
    gap, left_out = out.block(_GAP), set[int]()
    answers = {at for at, b in enumerate(blocks) if isinstance(b, Paragraph) and b.role == "answer"}
    for at in sorted(range(len(texts)), key=lambda at: (at in answers, -len(texts[at]))):
        if size <= _ROOM:
            break
        # One note stands for a whole run of blocks that are left out.
        notes = 1 - len(left_out & {at - 1, at + 1})
        size += notes * (len(gap) + 1) - (len(texts[at]) + 1)
        left_out.add(at)
    kept = (
        gap if at in left_out else text
        for at, text in enumerate(texts)
        if not {at - 1, at} <= left_out
    )
    return Feedback("\n".join(kept), is_whole=False)
