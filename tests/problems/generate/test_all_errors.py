import re
import time

import pytest
from support import ROOT, family_file, run

import drill
from drill.problems.bank.toml_entry import read_toml, split_family
from drill.problems.family.read_family import read_family

TWO_VARIANTS = ("+++\n# Q", "[variants.a]\n[variants.b]\n+++\n# Q")
NEVER = "{%% if tpr > 2 %%}%s{%% endif %%}Prevalence is"


def errors_of(path):
    with pytest.raises(drill.DrillError) as caught:
        drill.sheet(path, n=1, seed=1)
    assert str(caught.value).split("\n") == caught.value.messages
    return [message.removeprefix(f"{path}, line ") for message in caught.value.messages]


def assert_errors(path, *expected):
    found = errors_of(path)
    assert len(found) == len(expected), found
    for message, pattern in zip(found, expected, strict=True):
        assert re.match(pattern, message), message


def test_every_error_is_reported_once_in_line_order(tmp_path):
    path = family_file(
        tmp_path,
        ("title =", "titel ="),
        ("[draw]", "[draw]\nodd = “text”"),
        ('"prevalence * tpr"', '"prevalence * (tpr"'),
        ("(1 - prevalence) * fpr", "(1 - prevalance) * rate * odd"),
        ("from both classes.", "{{ hits | pecrent }}"),
        ("base-rate-neglect", "my-own"),
        ("Prevalence is", NEVER % "{{ typo }}\n$\\nope + \\tmes$ {{ tpr }\n"),
        ('work("hits")', 'work("hit")'),
        ("# Solution", "# Solutoin"),
        TWO_VARIANTS,
    )
    assert_errors(
        path,
        '3: .*"titel"',
        "6: this is not TOML",
        "12: .*not a formula",
        '13: .*"prevalance"',
        '13: .*"rate"',
        '18: .*Did you mean "percent"',
        '19: .*"my-own"',
        '25: "typo"',
        "26: unexpected",
        "26: .*nope",
        "26: .*tmes",
        '29: "# Solutoin"',
        '30: "hit" is not a step',
    )
    done = run("check", path)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [f"drill: {path}, line {e}" for e in errors_of(path)]


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("[steps]", "[step]", '10: .*Did you mean "steps"'),
        ("[steps]", "[working]", '10: .*no setting "working"'),
        ("[steps]", "[[steps]]", "10: .*has to be a table"),
        ('"prevalence * tpr"', "prevalence * tpr", "11: this is not TOML"),
        ("to = 0.98", "too = 0.98", '7: .*Did you mean "to"'),
        ("ask =", "aks =", '16: .*Did you mean "ask"'),
        ("[parts.precision]", "[parts.precison]", "15: .*has no answer"),
        ("format = 1", 'ask = ["precison"]', "2: ask cannot be"),
        ('"Flags come from both classes."', '"""\nOne.\n{{ two }}"""', '19: "two"'),
        ("# Solution", "# Answer", "24: "),
        ("Flags come", "One.\\n\\nFlags come", "17: .*one paragraph"),
        (
            "[parts.precision]",
            'odd = "n"\n[variants.a]\ndraw.n = [9]\n[variants.b]\n[variants.c]\n[parts.precision]',
            "15: .*Only some variants",
        ),
        ("Prevalence is", "{% if tpr %}a{% endfi %}", "22: .*endfi"),
        ("Prevalence is", "{% for x in tpr %}{{ x }}{% endfor %}", "22: .*no loops"),
        ("Prevalence is", NEVER % r"$\frac{{{ tpr }}}{2}$", "22: .*keep braces apart"),
        ("Prevalence is", NEVER % "$(a$ ", "22: .*closing"),
        ("Prevalence is", NEVER % "{{ story.csae }}", '22: .*"story.case"'),
        ("Prevalence is", NEVER % "{{ count(tpr) }}", "22: .*wrong arguments"),
        ("Prevalence is", NEVER % '{{ figure("roc") }}', "22: there is no figure"),
        ("Prevalence is", NEVER % '{{ asked("recall") }}', "22: there is no part"),
        ("Prevalence is", NEVER % '{{ variant == "b" }}', "22: there is no variant"),
    ],
)
def test_one_error_causes_no_others(tmp_path, old, new, error):
    section = ('{{ work("precision") }}', '\n## precision\n{{ work("precision") }}')
    assert_errors(family_file(tmp_path, section, (old, new)), error)


def test_the_same_error_in_two_branches_is_reported_at_both_lines(tmp_path):
    text = "{% if tpr %}$(a$\n{% else %}$(a$\n{% endif %}"
    assert_errors(family_file(tmp_path, ("Prevalence is", text)), "22: .*closing", "23: .*closing")


def test_one_formula_can_have_several_errors(tmp_path):
    path = family_file(tmp_path, ("prevalence * tpr", "sqr(prevalence) * lg(trp)"))
    assert_errors(path, '11: .*"sqr"', '11: .*"lg"', '11: .*"trp"')


def test_a_name_that_a_variant_lacks_is_found_whichever_variant_is_drawn(tmp_path):
    variants = "[variants.a]\ndraw.n = [9]\n[variants.b]\nweight = 0\n[variants.c]\nweight = 0\n"
    text = '{% if variant == "a" %}{{ n }}{% else %}\n{{ n | words }}{% endif %}'
    path = family_file(tmp_path, ("+++\n# Q", f"{variants}+++\n# Q"), ("Prevalence is", text))
    assert_errors(path, '29: "n" is not defined in variant "b"')


def test_branches_that_are_never_taken_together_are_no_error(tmp_path):
    math = "${% if tpr %}({% endif %} x {% if not tpr %}{% else %}){% endif %}$ costs $5 or $6."
    assert "(x)" in str(drill.problem(family_file(tmp_path, ("Prevalence is", math)), seed=1))


def test_a_stored_family_opens_with_an_error_in_a_branch_that_is_never_taken(tmp_path):
    text = family_file(tmp_path, ("Prevalence is", NEVER % "{{ typo }}")).read_text()
    assert read_family(split_family(text, "mine", "yours", "record.json")).id == "mine"


def test_a_sets_errors_come_first_and_then_those_of_its_families(tmp_path):
    family_file(tmp_path, ("hint =", "hnit ="), ("{{ tpr }}", "{{ trp }}"))
    (path := tmp_path / "week.toml").write_text(
        'brief = "yes"\n'
        '[[problems]]\nfamily = "mine.md"\n'
        '[[problems]]\nfamily = "mine.md"\nprefer = "1 +"\n'
        '[[problems]]\nfamly = "precision-from-rates"\nask = ["precision", "nothing"]\n'
        'pin = { tpr = 2, fpr = "x", size = 1 }\n'
        '[[problems]]\nfamily = "precision-from-rates"\nvariant = "none"\n'
    )
    assert_errors(
        path,
        '1: "brief"',
        "6: .*not a formula",
        '7: .*"size"',
        "7: tpr",
        "7: fpr",
        '8: .*"famly"',
        '9: .*"nothing"',
        "13: variant",
        '.*mine.md, line 17: .*"hnit"',
        '.*mine.md, line 22: "trp"',
    )


@pytest.mark.parametrize(
    ("place", "line"),
    [
        ("[draw]", "unknown_{0} = 1\n"),
        ("# Solution", "{{{{ x{0} }}}} $\\no$\n"),
        ("[draw]", "k{0} = ?\n"),
    ],
)
def test_a_file_full_of_errors_gets_a_short_list_quickly(tmp_path, place, line):
    path = family_file(tmp_path, (place, "".join(map(line.format, range(4500))) + place))
    start = time.process_time()
    assert len(errors_of(path)) == 51
    assert time.process_time() - start < 5


def test_an_entrys_line_is_the_first_that_a_reader_needs_to_find_it():
    toml = (
        "# [not] = 'a table'\n\"a.b\" = '''x\n[y]\n''''\nc . 'd' = [ # ]\n 1979-05-27 07:32:00,\n"
        ' { e = "\\"#", f = [] },\n]\n[[g]]\n[g.h]\n[[g]]\n[[g.i]]\n[g.h]\nj = """\\"""" \nk = 1'
    )
    top = read_toml("file", toml)
    items, second = top["c"]["d"].items(), top["g"].items()[1]
    entries = top["a.b"], top["c"], items[0], items[1]["f"], second, second["i"], second["h"]["k"]
    assert [entry.line for entry in entries] == [2, 5, 6, 7, 11, 12, 15]


def test_each_key_in_the_bank_is_found_on_a_line_that_holds_it():
    def walk(entry):
        for child in entry.entries():
            yield child
            if isinstance(child.data, dict):
                yield from walk(child)

    for path in (ROOT / "problem_bank" / "curves").glob("*.md"):
        toml = path.read_text(encoding="utf-8").split("+++\n")[1]
        lines = toml.split("\n")
        assert all(e.name in lines[e.line - 1] for e in walk(read_toml("file", toml)))
