"""A solution as a tutorial's worked example: method, substitution, result and one mistake."""

from collections import Counter
from collections.abc import Iterator, Sequence

from drill.document.blocks import Block, Blocks, Equation, Inlines, Paragraph, Table, strong
from drill.problems.instance.brief import Brief, as_math
from drill.problems.instance.part import Part
from drill.problems.instance.problem import Problem
from drill.problems.instance.solution import working
from drill.problems.writing.asking import SENTENCE_END


def worked_example(problem: Problem, brief: Brief) -> Blocks:
    blocks = [block for shared, own in working(problem.parts) for block in (*shared, *own)]
    first = problem.parts[0]
    if method := first.solved.variant.method:
        # The family's short method stands in for the text and figures between its lines of working.
        lines = [block for block in blocks if isinstance(block, Equation | Table)]
        blocks = [*method.blocks(first.page()), *lines]
    method_text, substitution = _split(blocks)
    reasons = (Paragraph(p.right_option.why) for p in problem.parts if _has_reason(p))
    return (
        *_headed("Method.", method_text),
        *_headed("Substitution.", substitution),
        Paragraph((strong("Result:"), " ", *brief.answers, "."), "answer"),
        *brief.more,
        *reasons,
        *_mistake(problem.parts, brief.labels),
    )


def _split(blocks: Sequence[Block]) -> tuple[Sequence[Block], Sequence[Block]]:
    """What comes before the working, and the working with any sentence that leads into it."""
    start = next(
        (at for at, b in enumerate(blocks) if isinstance(b, Equation | Table)), len(blocks)
    )
    match blocks[:start]:
        case (*before, Paragraph((*_, str() as end) as text)) if end.endswith(":"):
            earlier, last = _last_sentence(text)
            kept = [Paragraph(earlier)] if earlier else []
            return [*before, *kept], [Paragraph(last), *blocks[start:]]
    return blocks[:start], blocks[start:]


def _last_sentence(text: Inlines) -> tuple[Inlines, Inlines]:
    """The text before its last sentence, and that sentence."""
    for at, piece in reversed(list(enumerate(text))):
        if isinstance(piece, str) and len(sentences := SENTENCE_END.split(piece)) > 1:
            return (*text[:at], " ".join(sentences[:-1])), (sentences[-1], *text[at + 1 :])
    return (), text


def _has_reason(part: Part) -> bool:
    return bool(part.spec.options and part.right_option.why)


def _headed(heading: str, blocks: Sequence[Block]) -> Blocks:
    match blocks:
        case ():
            return ()
        case (Paragraph(content), *rest):
            return (Paragraph((strong(heading), " ", *content)), *rest)
    return (Paragraph((strong(heading),), "part"), *blocks)


def _mistake(parts: Sequence[Part], labels: Sequence[Inlines]) -> Iterator[Block]:
    """The mistake that spoils the most parts, what it gives in the first of them, and its fix."""
    named = [m.misconception for part in parts for m in part.key.mistakes] or [
        known for part in parts for o in (*part.options, *part.rubric) for known in o.mistakes
    ]
    for known, _ in Counter(named).most_common(1):
        effects = (
            (" gives ", *as_math(mistake.value, part.style), " for ", *label, ", not ", *right)
            for part, label in zip(parts, labels, strict=True)
            for mistake in part.key.mistakes
            if mistake.id == known.id and not part.spec.among
            for right in [as_math(part.key.value, part.style)]
        )
        text = (" ", known.name, *next(effects, ()), f". {known.why}")
        yield Paragraph((strong("Common mistake."), *text), "mistake")
        if known.remedy:
            yield Paragraph((strong("Correction."), f" {known.remedy}"), "mistake")
