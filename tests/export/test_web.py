"""The self-marking page in Chromium: its marking against Python's, and a student's use of it."""

import random
import re
from contextlib import ExitStack
from fractions import Fraction
from functools import cache

import pytest
from small_families import problem_with
from support import family_file
from typed_answers import (
    CHOICE,
    KEYS,
    TABLE,
    WRITTEN,
    name_of,
    one_value,
    pinned,
    problem_for,
    rates,
)

from drill.export.pools import Pool, draw_pools
from drill.export.web import web_page
from drill.marking.mark import mark

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}

# Marks [pool, problem, part, the text of its boxes, strict] by the page's own data and script.
MARK_ALL = """async (answers) => {
  const problems = await Promise.all(pools.map(unpack));
  return answers.map(([pool, problem, id, texts, strict]) => {
    const part = problems[pool][problem].parts.find((part) => part.id === id);
    return markBoxes(part, part.boxes.map((_, at) => texts[at] ?? ""), strict);
  });
}"""


@pytest.fixture(scope="module")
def tabs(browser):
    """Gives the desktop's tab or the phone's. Tests share them, as a new tab is slow to open."""
    with ExitStack() as contexts:

        @cache
        def tab(phone):
            context = browser.new_context(offline=True, **(PHONE if phone else {}))
            return contexts.enter_context(context).new_page()

        yield tab


@pytest.fixture
def open_page(tabs, tmp_path):
    """Opens a page of pools, and fails the test if its script fails or asks for another file."""
    path, faults = tmp_path / "practice.html", []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url),
    }

    def opened(pools, title="Practice", address="", phone=False):
        path.write_bytes(web_page(pools, title))
        page = tabs(phone)
        for event, listener in listeners.items():
            page.on(event, listener)
            listening.callback(page.remove_listener, event, listener)
        listening.callback(page.evaluate, "0")  # delivers the events that are still on their way
        page.goto(path.as_uri() + address)
        page.locator("#problem").wait_for()
        return page

    with ExitStack() as listening:
        yield opened
    assert not faults


@pytest.fixture(scope="module")
def bank():
    return draw_pools([], 2, "web")


def alone(*problems):
    return [Pool("typed", "Typed answers", problems)]


def answer(page, label, text):
    """Types into the first box of a part, presses Enter, and returns the part."""
    part = page.get_by_role("form", name=f"({label})")
    part.get_by_role("textbox").first.fill(text)
    page.keyboard.press("Enter")
    return part


def summary(verdict):
    return verdict.status, verdict.feedback, list(verdict.mistakes)


# Marking


def test_the_page_gives_each_typed_answer_its_verdict(open_page):
    keys = list(KEYS)
    page = open_page(alone(*(problem_for(key)[0] for key in keys)))
    table = [row for row in TABLE if row.key != "B"]
    answers = [(0, keys.index(row.key), KEYS[row.key][1], [row.typed], False) for row in table]
    for row, got in zip(table, page.evaluate(MARK_ALL, answers), strict=True):
        status = row.status if row.on_page else "unread"
        assert got["status"] == ("retry" if status == "unread" else status), name_of(row)
        assert bool(got["readAs"]) == (status != "unread"), name_of(row)
        if row.on_page:
            assert row.says in got["feedback"], name_of(row)
            assert tuple(got["mistakes"]) == row.mistakes, name_of(row)


def decimal(units, places):
    digits = str(abs(units)).rjust(places + 1, "0")
    return "-" * (units < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def around(value):
    """Ways to type a value, its roundings, their neighbours, and the edges of 0.0001 from it."""
    if value is None:
        return ["undefined", "0", "0.5"]
    value, texts = Fraction(str(value)), []
    for places in range(7):
        for units in range(int(value * 10**places) - 1, int(value * 10**places) + 3):
            texts.append(decimal(units, places))
            if places >= 2:
                texts += [decimal(units, places - 2), f"{decimal(units, places - 2)}%"]
    if value.denominator < 10**12:
        gaps = [Fraction(1, 10**4) + Fraction(hair, 10**20) for hair in (-1, 0, 1)]
        texts += [str(value + gap) for gap in (0, *gaps, *(-gap for gap in gaps))]
    return texts


def near_the_edges(part, chance, each):
    """For each value in each rule, answers that differ from the rule's values in that one box."""
    for rule in part.rules:
        base = [str(tests[0].value) if tests[0].value is not None else "0" for tests in rule.cells]
        base = [text if len(text) < 40 else f"{float(Fraction(text)):.9f}" for text in base]
        for at, tests in enumerate(rule.cells):
            texts = [text for test in tests for text in around(test.value)]
            for text in chance.sample(texts, min(max(each // len(base), 1), len(texts))):
                yield [*base[:at], text, *base[at + 1 :]]


def test_the_page_and_python_agree_near_the_edges_of_every_rule(open_page, bank):
    pools = [*alone(*dict.fromkeys(problem_for(key)[0] for key in KEYS)), *bank]
    chance = random.Random(6)
    answers = [
        (p, n, part.id, texts, chance.random() < 0.3)
        for p, pool in enumerate(pools)
        for n, problem in enumerate(pool.problems)
        for part in problem.parts
        if not part.options
        for texts in near_the_edges(part, chance, 3 if p else 40)
    ]
    statuses = []
    for (p, n, id, texts, strict), got in zip(
        answers, open_page(pools).evaluate(MARK_ALL, answers), strict=True
    ):
        verdict = mark(pools[p].problems[n], id, "; ".join(texts), strict=strict)
        assert (got["status"], got["feedback"], got["mistakes"]) == summary(verdict), (id, texts)
        statuses.append("named" if verdict.mistakes else verdict.status)
    assert all(statuses.count(status) > 200 for status in ("right", "named", "wrong", "retry"))


def test_whatever_the_page_reads_it_marks_as_python_does(open_page):
    keys = [key for key in KEYS if key != "B"]
    page = open_page(alone(*(problem_for(key)[0] for key in keys)))
    chance, answers = random.Random(6), []
    pieces = [*"0015.,,/%-+$  ;:=()e²½−x·'≈", "000", " = 0.2", "tp", ", ", "\u00a0", "0/0"]
    starts = [row for row in TABLE if row.key != "B" and len(row.typed) < 40]
    for row in chance.choices(starts, k=10000):
        text = list(row.typed)
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(text))
            text[at : at + chance.randint(0, 1)] = [chance.choice(pieces)]
        answers.append((0, keys.index(row.key), KEYS[row.key][1], ["".join(text)], False))
    marked = zip(answers, page.evaluate(MARK_ALL, answers), strict=True)
    read = [(keys[n], text, got) for (_, n, _, (text,), _), got in marked if got["readAs"]]
    assert len(read) > 1000
    differences = [
        (key, text, got["readAs"])
        for key, text, got in read
        if (got["status"], got["feedback"], got["mistakes"])
        != summary(mark(*problem_for(key), text))
    ]
    assert not differences


# A student's use


def test_a_named_mistake_shows_its_calculation_and_leaves_a_second_try(open_page):
    page = open_page(alone(rates()))
    part = answer(page, "c", "88.24%")
    status = part.get_by_role("status")
    expect(status).to_contain_text(rates().part("precision").key.mistakes[0].misconception.name)
    expect(status).to_contain_text("Read as 0.8824")
    expect(status.locator(".equation")).to_contain_text(re.compile(r"0\.75.*0\.10?.*0\.8824"))
    assert "0.2381" not in page.locator("main").inner_text()
    expect(page.locator("#score")).to_have_text("Score: 0 of 1")
    answer(page, "c", "5/21")
    expect(part.locator(".result")).to_contain_text("Right Read as about 0.2381")
    expect(page.locator("#score")).to_have_text("Score: 0 of 1 · 1 more on a second try")


def test_a_second_wrong_answer_ends_the_part_but_a_repeated_one_does_not(open_page):
    page = open_page(alone(rates()))
    for typed in ("0.5", "0.5", "abc", "0.5"):
        part = answer(page, "c", typed)
        expect(part.get_by_role("textbox")).to_be_enabled()
    answer(page, "c", "0.6")
    expect(part.locator(".result")).to_contain_text("The answer is 0.2381")
    expect(part.get_by_role("textbox")).to_be_disabled()


def test_another_spelling_of_the_same_answer_uses_no_try(open_page):
    page = open_page(alone(rates()))
    for typed in ("0.97", "0.9700", "97%"):
        part = answer(page, "c", typed)
    expect(part.get_by_role("textbox")).to_be_enabled()


def test_a_box_takes_its_own_label_and_no_other(open_page):
    page = open_page(alone(rates()))
    answers = [(0, 0, "roc_point", texts, True) for texts in (["x=.1", "y=.75"], ["y=.1", "x=.75"])]
    own, swapped = page.evaluate(MARK_ALL, answers)
    assert (own["status"], swapped["status"], swapped["readAs"]) == ("right", "retry", "")


def test_a_nearly_right_answer_is_free_once_and_an_unreadable_one_always(open_page):
    page = open_page(alone(rates()))
    for typed in ("", "1+1", "0.24", "0.24", "1/0", "0.2381"):
        answer(page, "c", typed)
    expect(page.locator("#score")).to_have_text("Score: 1 of 1")
    for typed in ("0.13", "12.6"):
        part = answer(page, "b", typed)
    expect(part.get_by_role("status")).to_contain_text("one more try")
    expect(page.locator("#score")).to_have_text("Score: 1 of 2")


def test_a_problem_can_be_done_by_keyboard_alone(open_page):
    page = open_page(alone(rates(), rates("0.02", "0.8", "0.04")), address="#typed/1")
    press, focused = page.keyboard.press, page.locator(":focus")
    press("Tab")
    expect(focused).to_have_accessible_name("x")
    expect(focused).to_have_accessible_description("(a) Give the ROC point.")
    for part in (["0,1", "0,75"], ["12.6%"], ["5/21"], ["30/83"]):
        for text in part:
            page.keyboard.type(text)
            press("Enter")
        expect(focused).to_contain_text("Right")
        press("Tab")
    expect(page.locator("#score")).to_have_text("Score: 4 of 4")
    expect(focused).to_have_text("Show the working")
    press("Enter")
    expect(focused).to_have_text("Working")
    expect(page.locator("#working")).to_contain_text("Answer: 0.2381")
    press("Tab")
    expect(focused).to_have_text("Another like this")
    press("Enter")
    expect(focused).to_have_text("Typed answers")
    expect(page.locator("#question")).to_contain_text(re.compile(r"prevalence is (2%|0\.02)"))
    expect(page.locator("#working")).to_be_hidden()


def test_hints_come_one_at_a_time(open_page):
    part = open_page(alone(rates())).get_by_role("form", name="(c)")
    part.get_by_role("button", name="Hint").click()
    expect(part.locator("[aria-live]")).to_have_text("Flags come from both classes.")
    part.get_by_role("button", name="Next hint").click()
    expect(part.locator("[aria-live] p").last).to_have_text("Weight each rate by its class.")


def test_seeing_the_working_gives_up_the_open_parts(open_page):
    page = open_page(alone(rates()))
    answer(page, "c", "0.2381")
    page.get_by_role("button", name="Give up and show the working").click()
    expect(page.locator("#score")).to_have_text("Score: 1 of 4")
    expect(page.locator("input:enabled")).to_have_count(0)


def test_showing_the_answer_keeps_the_mistake_on_screen(open_page):
    part = answer(open_page(alone(rates())), "c", "0.75")
    part.get_by_role("button", name="Show answer").click()
    expect(part.locator(":focus")).to_contain_text(mark(rates(), "precision", "0.75").feedback)
    expect(part.locator(":focus")).to_contain_text("The answer is 0.2381")


def test_an_option_is_chosen_with_the_arrow_keys_and_its_mistake_is_named(open_page):
    problem = pinned(CHOICE, a=4)
    page = open_page(alone(problem))
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".feedback")).to_contain_text("Choose an option.")
    page.get_by_role("radiogroup", name="Which threshold?").get_by_label("(C) 0.60").check()
    page.keyboard.press("Enter")
    expect(page.locator(".feedback")).to_contain_text(mark(problem, "threshold", "C").feedback)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator(":focus")).to_have_text("Right")


def test_two_options_allow_one_try(open_page):
    page = open_page(alone(pinned(CHOICE.replace("0.2, ", ""), a=4)))
    page.get_by_label("(B) 0.60").check()
    page.keyboard.press("Enter")
    expect(page.locator(".result")).to_contain_text("The answer is (A) 0.40")


def test_a_written_part_is_scored_by_ticking_its_rubric(open_page):
    page = open_page(alone(pinned(WRITTEN, a=1)))
    assert "Accuracy hides" not in page.locator("main").inner_text()
    page.get_by_label("Your answer").fill("The rare class is missed.")
    page.get_by_role("button", name="Compare with the model answer").click()
    expect(page.locator(":focus")).to_contain_text("Accuracy hides the rare class.")
    page.get_by_label("Names the rare class.").check()
    page.keyboard.press("Enter")
    expect(page.locator("#score")).to_contain_text("written points: 1 of 2")


def test_the_keypad_types_what_a_phones_number_pad_lacks(open_page):
    page = open_page(alone(one_value("number", -5, 32)), phone=True)
    box = page.get_by_role("textbox", name="Answer")
    page.get_by_role("button", name="Type undefined").tap()
    expect(box).to_have_value("undefined")
    box.fill("15.6")
    page.get_by_role("button", name="percent sign").tap()
    expect(box).to_have_value("15.6%")
    box.fill("")
    for key, digits in (("minus sign", "5"), ("fraction bar", "32")):
        page.get_by_role("button", name=key).tap()
        page.keyboard.type(digits)
    page.get_by_role("button", name="Check").tap()
    expect(page.locator("#score")).to_have_text("Score: 1 of 1")


def test_every_version_comes_before_any_repeats_and_a_repeat_is_not_scored(open_page):
    page = open_page(alone(*(one_value("count", 6, b) for b in (1, 2, 3))))
    places = []
    for turn in range(4):
        places.append(page.locator("#place").inner_text())
        page.get_by_role("textbox", name="Answer").fill(
            str(6 // int(places[-1].split()[1])) if turn else "0"
        )
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Another like this").click()
        expect(page.locator("#place")).not_to_have_text(places[-1])
    assert sorted(places[:3]) == [f"Version {number} of 3" for number in (1, 2, 3)]
    assert places[3].endswith("seen before")
    expect(page.locator("#score")).to_have_text("Score: 2 of 3")


def test_the_menu_keeps_to_a_topic_or_a_family(open_page, bank):
    page = open_page(bank, address=f"#{bank[-2].name}")
    expect(page.locator("#title")).to_have_text(bank[-2].title)
    titles = [pool.title for pool in bank if pool.problems[0].family.file.topic == "confusion"]
    page.get_by_label("Practice").select_option(label=bank[-1].title)
    expect(page.locator("#title")).to_have_text(bank[-1].title)
    page.get_by_label("Practice").select_option(label="Confusion matrices, mixed")
    shown = [bank[-1].title]
    for _ in titles:
        expect(page.locator("#title")).not_to_have_text(shown[-1])
        shown.append(page.locator("#title").inner_text())
        page.get_by_role("button", name="Next problem").click()
    assert sorted(shown[1:]) == sorted(titles)


# Answers each part on screen from its key, shows the working, and reports what went wrong.
SIT = """async ([pool, number, keys]) => {
  await show(pools[pool], number);
  const faults = [];
  const measure = (when) => {
    if (document.documentElement.scrollWidth > 360) faults.push(`too wide ${when}`);
  };
  for (const [at, form] of [...document.forms].entries()) {
    const fields = [...form.querySelectorAll("input, textarea")];
    if (fields.some((field) => !field.labels[0].innerText.trim())) faults.push(`no label in ${at}`);
    for (const _ of "123") form.querySelector(".hint").click();
    for (const [box, field] of fields.entries()) {
      if (field.type === "radio") field.checked = field.value === keys[at][0];
      else field.value = keys[at][box];
    }
    measure("as asked");
    form.requestSubmit();
    const ending = keys[at][0] ? "right" : "shown";
    if (form.dataset.ended !== ending) faults.push(`refused ${keys[at]}`);
  }
  document.getElementById("reveal").click();
  measure("with its working");
  return document.getElementById("steps").innerText ? faults : [...faults, "no working"];
}"""


def as_typed(part):
    """The printed answer, box by box."""
    if len(part.boxes) == 1:
        return [part.shown]
    return re.split("; " if ";" in part.shown else ", ", part.shown.strip("()"))


@pytest.mark.parametrize("choices", [False, True])
def test_every_family_takes_its_printed_key_and_fits_a_phone(open_page, bank, choices):
    pools = draw_pools([], 1, "web", choices=True) if choices else bank
    page = open_page(pools, phone=True)
    faults = {
        f"{pool.name}/{number}": page.evaluate(SIT, [at, number, [*map(as_typed, problem.parts)]])
        for at, pool in enumerate(pools)
        for number, problem in enumerate(pool.problems, 1)
    }
    assert not {name: found for name, found in faults.items() if found}


# The file


def test_users_text_stays_text(open_page, tmp_path, monkeypatch):
    # Loading refuses this HTML, but the page must not depend on that.
    for check in ("wrong_markup", "markup_in_settings"):
        monkeypatch.setattr(f"drill.problems.generate.family_file.{check}", lambda _: ())
    text = "</script><!--<img src=x> & </title>"
    path = family_file(
        tmp_path,
        ("Precision from rates", text),
        ("Calculate the precision.", text),
        ("Flags come from both classes.", text),
        ("At one threshold,", text),
        ("mistakes.base-rate-neglect", "mistakes.own"),
        ("[steps]", f'[mistakes.own]\nname = "{text}"\nwhy = "So."\nremedy = "No."\n[steps]'),
        name="a&b é#%.md",
    )
    pools = draw_pools([path], 1, "7")
    page = open_page(pools, title=text)
    page.get_by_role("button", name="Hint").click()
    for typed in (text, str(pools[0].problems[0].parts[0].key.mistakes[0].value)):
        page.get_by_role("textbox", name="Answer").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".feedback")).to_contain_text(text)
    for place in ("h1", "#title", "#menu", "#question", ".asked", ".hints"):
        expect(page.locator(place)).to_contain_text(text)
    assert page.title() == text
    assert page.locator("img").count() == 0


def test_the_same_seed_gives_the_same_file():
    first, second = (web_page(draw_pools(["prevalence"], 2, "7"), "Practice") for _ in "12")
    assert first == second


def test_what_versions_share_is_not_stored_for_each():
    few, many = (web_page(draw_pools(["bands-to-curves"], n, "7"), "") for n in (1, 21))
    assert (len(many) - len(few)) / 20 < 4500  # unpacked, a version is about 30,000 bytes


def test_the_score_goes_by_each_parts_points(open_page, set_points):
    set_points(threshold=3)
    (problem,) = problem_with(CHOICE.replace("0.2, ", ""), a=4).sheet.drawn  # `pinned` is cached
    page = open_page(alone(problem))
    page.get_by_label("(A) 0.40").check()
    page.keyboard.press("Enter")
    expect(page.locator("#score")).to_have_text("Score: 3 of 3")
