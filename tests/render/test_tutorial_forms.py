import re
from itertools import pairwise

import pytest
from render_support import every_variant

import drill
from drill.document.blocks import Bullets, Paragraph, strong
from drill.problems.bank import lookup
from drill.problems.instance.brief import briefs
from drill.problems.instance.example import worked_example
from drill.problems.writing.asking import Asks
from drill.render.formats.text import TEXT
from drill.render.layout import Layout


def items(markdown):
    return re.findall(r"^\d+\. (.*)", markdown, re.MULTILINE)


def openings(markdown):
    return [" ".join(item.split()[:2]) for item in items(markdown)]


def test_cyu_has_the_tutorials_form():
    text = drill.cyu().render()
    heading, instruction, *questions = text.strip().split("\n\n")
    assert heading == "## Check Your Understanding"
    assert "four decimal places" in instruction
    assert [question.partition(" (Answer: ")[2] for question in questions] == [
        r"ROC point \((0.1000, 0.7500)\); precision \(0.2381\))",
        r"recall \(0.7500\); precision \(0.2308\); FPR \(0.0510\))",
        r"precision \(0.3125\); PR baseline \(0.0100\))",
        r"PR baseline \(0.0120\); ROC point \((0.6000, 0.6000)\))",
        r"precision \(0.5208\); ROC point \((0.0400, 0.5000)\))",
    ]
    assert all(item.count(". ") == 2 for item in items(text))
    assert drill.cyu().render(math="dollar") == re.sub(r"\\[()]", "$", text)


def test_fresh_wording_follows_the_seed_and_no_two_questions_open_alike():
    starts = [openings(drill.cyu(seed=seed).render()) for seed in (1, 2, 3, 4, 1)]
    assert all(len(set(one)) == 5 for one in starts)
    assert starts[0] == starts[4]
    assert len(set(map(tuple, starts))) == 4


def test_a_family_with_one_wording_gets_lead_ins(tmp_path):
    path = tmp_path / "set.toml"
    entry = '[[problems]]\nfamily = "rates-to-counts"\nvariant = "counts"\nask = ["tp"]\n'
    path.write_text(f"format = 1\nbrief = true\nstory = false\n{entry * 5}")
    text = drill.sheet(path, seed=1).render(answers="inline")
    assert len(set(openings(text))) == 5
    assert len(re.findall(r"\(Answer: true positives [\d,]+\)", text)) == 5


def test_a_short_wording_may_not_leave_out_a_given(tmp_path):
    source = lookup.find_family("precision-from-rates").read_text(encoding="utf-8")
    (tmp_path / "mine.md").write_text(source.replace("Suppose that TPR is {{ tpr }},", ""), "utf-8")
    path = tmp_path / "set.toml"
    entry = '[[problems]]\nfamily = "mine.md"\nvariant = "rates"\n'
    path.write_text(f"format = 1\nbrief = true\nstory = false\n{entry}")
    with pytest.raises(drill.DrillError, match="Only one of them prints tpr"):
        drill.sheet(path, seed=1).render()
    (report,) = drill.check(tmp_path / "mine.md", seeds=6)
    assert "Only one of them prints tpr" in str(report.faults)


@pytest.mark.parametrize(
    ("asks", "sentence"),
    [
        (["Give the lift at R.", "Calculate the gain at R."], "Find the lift and the gain at R."),
        (["Give the AUC.", "Which is best?"], "Find the AUC. Which is best?"),
        (["Give the AUC.", "Explain why."], "Find the AUC, and explain why."),
        (["Draw it.", "Is it convex?"], "Draw it. Is it convex?"),
        (
            ["Give the AUC.", "Scores double. Give the AP."],
            "Find the AUC. Scores double. Find the AP.",
        ),
        (["Give the t that is best.", "Give the AP."], "Find the t that is best, and the AP."),
        (["Log loss:", "Give the AP."], "Log loss: Find the AP."),
    ],
)
def test_asks_are_joined_only_where_that_keeps_their_meaning(asks, sentence):
    assert Asks([(ask,) for ask in asks]).sentences("Find {}.") == (sentence,)


def test_every_family_labels_its_answers_apart_and_puts_options_right_after_their_ask():
    out = Layout(TEXT)
    for problem in (problem for family in every_variant() for problem in family):
        (brief,) = briefs([problem])
        labels = [out.inline(label) for label in brief.labels]
        assert len(set(labels)) == len(labels), labels
        blocks = brief.answered()
        texts = [out.inline(b.content) if isinstance(b, Paragraph) else "" for b in blocks]
        asks = [
            texts[at - 1]
            for at, block in enumerate(blocks)
            if isinstance(block, Bullets) or texts[at].startswith("(A) ")
        ]
        choices = [part for part in problem.parts if part.options]
        for part in choices:
            if not part.spec.short:
                assert any(ask.endswith(out.inline(part.ask)) for ask in asks), asks
        assert not any(text.startswith("(A) ") and "(Answer:" in text for text in texts)

        steps = worked_example(problem, brief)
        for before, block in pairwise(steps):
            if isinstance(block, Paragraph) and block.content[0] == strong("Substitution."):
                assert not isinstance(before, Paragraph) or out.inline(before.content)[-1] != ":"


def test_the_data_is_introduced_once_and_no_lead_in_says_that_it_changes(tmp_path):
    data, path = tmp_path / "cases.csv", tmp_path / "set.toml"
    rows = (f"{'Poor' if at % 7 < at / 20 else 'Good'},{at / 100}\n" for at in range(100))
    data.write_text("outcome,risk\n" + "".join(rows))
    path.write_text("format = 1\nbrief = true\n" + '[[problems]]\nfamily = "f-beta"\n' * 6)
    sheet = drill.sheet(path, seed=1, data=data, label="outcome", score="risk", positive="Poor")
    text = sheet.render()
    assert text.count("cases.csv") == 1
    assert text.index("cases.csv") < text.index("1. ")
    assert not re.search("different|another example|new case|This time", text)


def test_a_worked_example_has_the_tutorials_steps_and_one_mistake():
    text = drill.sheet("worked-examples", seed=1).render(answers="inline")
    steps = ["Method", "Substitution", "Result", "Common mistake", "Correction"]
    assert re.findall(r"^\*\*([\w ]+)[.:]\*\*", text, re.MULTILINE) == steps * 3
    assert "Multiplying FPR by the positives gives 5 for false positives, not 995." in text
