import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import FAMILY, ROOT, family_file
from sympy import Rational

import drill

PINS = {"prevalence": "0.04", "tpr": "0.75", "fpr": "0.10"}
QUESTION = "Prevalence is {{ prevalence }}."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"prevalence * tpr"',
            '"prevalance * tpr"',
            'line 11: step "hits" uses "prevalance", which is .*Did you mean "prevalence"',
        ),
        ('"prevalence * tpr"', '"prevalence * (tpr"', "line 11: .*not a formula"),
        ('"prevalence * tpr"', '"precision"', "line 1[13]: .*circle"),
        ('"prevalence * tpr"', '"pick([1, 2])"', r"line 11: .*only \[draw\] may be random"),
        ('"Precision from rates"', "“Precision”", "line 3: this is not TOML"),
        ("format = 1", "format = 2", "line 2: .*Upgrade drill"),
        ("hint =", "hnit =", 'line 17: .*Did you mean "hint"'),
        ("base-rate-neglect", "base-rate", 'line 18: .*Did you mean "base-rate-neglect"'),
        (", step = 0.005", "", "line 6: .*needs a step"),
        ("{{ tpr }}", "{{ trp }}", 'line 22: "trp" is not defined. Did you mean "tpr"'),
        ("{{ tpr }}", "{{ tpr", "line 22: "),
        ("{{ tpr }}", '{{ work("hits") }}', "line 22: .*belongs in the solution"),
        ("# Solution", "# Answer", "line 24: "),
        ("[parts.precision]", "[parts.precison]", "line 15: .*has no answer"),
        ("[steps]", 'require = ["tpr > 2"]\n[steps]', "line 10: .*Move it above"),
        ("(1 - prevalence)", "(1 + prevalence)", 'line 13: "precision" disagrees with the solver'),
        ("{ from = 0.50, to = 0.98, step = 0.01 }", "[80, 90]", "line 7: .*between 0 and 1"),
        ("format = 1", 'format = 1\nrequire = "tpr > 2"', 'line 3: .*"tpr > 2" fails'),
        ("format = 1", """format = 1\nrequire = '"a" == "b"' """, "line 3: no fair problem"),
        ("format = 1", '''format = 1\nrequire = "'mistake' == 'a'"''', "line 3: .*or fix that"),
        ('"prevalence * tpr"', '"tpr / 0"', 'line 11: .*"hits" is undefined.*or fix that'),
        ('{ false_alarms = "fpr" }', '{ hits = "hits" }', "line 13: .*looks right.*with when ="),
        ('{{ work("hits") }}', "$x$\n\n$a \\tmes b$", 'line 27: .*Did you mean "times"'),
        ('{{ work("hits") }}', "One.\n\n$(a$", "line 27: .*closing"),
        ('{{ work("hits") }}', "$x$\n\n$\\text{\\a}$", "line 27: .*only plain words"),
    ],
)
def test_an_error_gives_the_file_the_line_and_the_mend(tmp_path, old, new, message):
    with pytest.raises(drill.DrillError, match=rf"mine\.md.*{message}"):
        drill.problem(family_file(tmp_path, (old, new)), seed=1).render()


@pytest.mark.parametrize(
    "text",
    [
        "{{ ''.__class__.__mro__ }}",
        "{{ work.__globals__ }}",
        "{{ cycler.__init__ }}",
        "{{ tpr | attr('p') }}",
        "{% include 'secret.txt' %}",
        "{% import 'os' as os %}",
        "{% for i in range(9) %}x{% endfor %}",
        "{% set x = 1 %}",
        "{{ 9 ** 9 ** 9 }}",
        "{{ pad(tpr, 999999999) }}",
        r"$\input{secret.txt}$",
        r"$\text{\input{secret.txt}}$",
        r"$\href{javascript:x}{y}$",
        "${}$",
        "\x1b[2J",
    ],
)
def test_a_colleagues_file_cannot_run_code_or_read_files(tmp_path, text):
    with pytest.raises(drill.DrillError, match="line 22"):
        drill.problem(family_file(tmp_path, (QUESTION, text)), seed=1)


def test_raw_html_tex_and_typst_stay_text(tmp_path):
    raw = r'<script>x</script> ![a](http://a.example/b) \input{secret} #read("secret")'
    escaped = re.sub(r"[<\[\\]", r"\\\g<0>", raw)
    problem = drill.problem(family_file(tmp_path, (QUESTION, escaped)), seed=1)
    assert "<script" not in problem.render("html")
    assert "<img" not in problem.render("html")
    assert r"\input" not in problem.render("tex")
    assert r"\<script\>" in problem.render("md")
    assert raw in problem.render("text", width=200)


def test_a_file_saved_by_notepad_gives_the_same_problem(tmp_path):
    clean = family_file(tmp_path)
    saved = tmp_path / "saved.md.txt"
    saved.write_bytes(b"\xef\xbb\xbf" + FAMILY.replace("\n", "\r\n").encode())
    assert drill.problem(saved, seed=1).solution == drill.problem(clean, seed=1).solution


def test_a_file_that_is_not_utf8_or_too_large_is_refused(tmp_path):
    for content, message in ((FAMILY.encode("utf-16"), "UTF-8"), (b"x" * 200_000, "larger")):
        (tmp_path / "mine.md").write_bytes(content)
        with pytest.raises(drill.DrillError, match=message):
            drill.problem(tmp_path / "mine.md")


def test_working_shows_the_formula_its_numbers_and_the_result(tmp_path):
    text = " ".join(drill.problem(family_file(tmp_path), **PINS).render("text").split())
    assert "false alarms = (1 − prevalence) × FPR = (1 − 0.04) × 0.1 = 0.096" in text
    assert "= 0.03 / (0.03 + 0.096) = 0.03 / 0.126 ≈ 0.2381" in text


def test_a_rounded_number_in_working_has_the_digits_to_give_the_result(tmp_path):
    path = family_file(
        tmp_path, ('"prevalence * tpr"', '"prevalence * tpr / 7"'), ("precision", "ratio")
    )
    text = " ".join(drill.problem(path, **PINS).render("text").split())
    hits, result = re.search(r"≈ ([\d.]+) / \([\d.]+ \+ 0.096\) ≈ ([\d.]+)", text).groups()
    assert result == "0.0427" == f"{float(hits) / (float(hits) + 0.096):.4f}"


def test_an_equals_sign_beside_a_rounded_value_becomes_about(tmp_path):
    path = family_file(tmp_path, ('{{ work("hits") }}', "$q = {{ precision }}$, $h = {{ hits }}$"))
    assert "q ≈ 0.2381, h = 0.03" in drill.problem(path, **PINS).render("text")


def test_pins_are_exact_and_impossible_ones_are_refused(tmp_path):
    path = family_file(tmp_path)
    assert drill.problem(path, prevalence=0.04, recall="75%", fpr="1/10").answers == {
        "precision": Rational(5, 21)
    }
    assert "1/3" in drill.problem(path, prevalence="1/3").question
    for pins, message in (
        ({"tpr": 1.2}, "tpr=1.2"),
        ({"trp": 1}, "Did you mean"),
        ({"tpr": "x"}, "tpr"),
    ):
        with pytest.raises(drill.DrillError, match=message):
            drill.problem(path, **pins)


def test_a_set_reads_no_family_outside_its_folder(tmp_path):
    family_file(tmp_path)
    (tmp_path / "sets").mkdir()
    for place, name in ((tmp_path, "mine.md"), (tmp_path / "sets", "../mine.md")):
        (place / "set.toml").write_text(f'[[problems]]\nfamily = "{name}"\n')
    assert drill.sheet(tmp_path / "set.toml")[0].family == "mine"
    with pytest.raises(drill.DrillError, match=r"line 1: .*outside the set's folder"):
        drill.sheet(tmp_path / "sets" / "set.toml")


SOURCES = [
    ROOT / "problem_bank" / name
    for name in (
        "starters/starter.md",
        "starters/starter.toml",
        "curves/bands-to-curves.md",
        "interpretation/spot-the-error.md",
    )
]
SCRAPS = [
    '""',
    "[]",
    "{}",
    "0",
    "-1",
    "1e99",
    "nan",
    "true",
    '"tpr"',
    '"[1, 2]"',
    "[[1]]",
    "1979-05-27",
]
SCRAPS += [
    '"1/0"',
    "tpr",
    "thresholds",
    "story",
    "{{",
    "$",
    "\n",
    "|",
    "work",
    "table",
    "percent",
    "'a'",
]


@given(
    st.sampled_from(SOURCES),
    st.lists(st.tuples(st.integers(0, 9999), st.sampled_from(SCRAPS)), max_size=2),
)
@settings(max_examples=250)
def test_a_mangled_file_gives_problems_or_a_drill_error(tmp_path, source, edits):
    pieces = re.findall(r'"[^"\n]*"|[\w.]+|\s+|.', source.read_text(encoding="utf-8"))
    places = [at for at, piece in enumerate(pieces) if piece.strip()]
    for place, scrap in edits:
        pieces[places[place % len(places)]] = scrap
    path = tmp_path / source.name
    path.write_text("".join(pieces), encoding="utf-8")
    with suppress(drill.DrillError):
        assert drill.sheet(path, n=1, seed=1).render("html", answers="key")


@pytest.mark.parametrize(
    ("name", "printed"),
    [("auction_share", "25%"), ("sauce", "25%"), ("shelf1", "25%"), ("test_auc", "0.25")],
)
def test_only_a_whole_word_of_a_name_makes_a_rate_print_as_an_area(tmp_path, name, printed):
    path = family_file(
        tmp_path,
        ("[steps]", f'{name} = [0.25]\n[names]\n{name}.style = "rate"\n[steps]'),
        ("Prevalence is", f"It is {{{{ {name} }}}}. Prevalence is"),
    )
    texts = [str(problem) for problem in drill.sheet(path, n=8, seed=1)]
    assert all(f"It is {printed}." in text for text in texts if "%" in text)
    assert any("%" in text for text in texts)
