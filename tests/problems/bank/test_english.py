import pytest

from drill.problems.bank.english import plural_noun, plural_verb, sentence_case, with_article


@pytest.mark.parametrize(
    "phrase",
    [
        *("a patient", "an email", "an hour", "a user", "a unit", "an uninfected person"),
        *("a urine sample", "an ulcer", "an MRI scan", "a CT scan", "an X-ray", "a UTI"),
        *("an mRNA sample", "a NASA probe", "a European", "a one-time buyer", "an honest claim"),
        *("an 8%", "an 11,000", "a 110", "an 18.5%", "an émigré", "an e-mail", "an aSAH patient"),
        *("an unusual claim", "a house", "an upgrade"),
    ],
)
def test_the_article_follows_the_first_sound(phrase):
    assert with_article(phrase.split(" ", 1)[1]) == phrase


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("biopsy", "biopsies"),
        ("X-ray", "X-rays"),
        ("batch", "batches"),
        ("diagnosis", "diagnoses"),
        ("sick child", "sick children"),
        ("patient with a poor outcome", "patients with a poor outcome"),
        ("student who later drops out", "students who later drop out"),
        ("loan paid in full", "loans paid in full"),
        ("patient admitted to the ICU", "patients admitted to the ICU"),
        ("flower bed in a park", "flower beds in a park"),
    ],
)
def test_the_main_noun_takes_the_plural(one, many):
    assert plural_noun(one) == many


def test_a_verb_agrees_with_several_cases():
    ones = "has a fever", "dies", "applies", "passes", "does not pay", "would default", "relapsed"
    many = ["have a fever", "die", "apply", "pass", "do not pay", "would default", "relapsed"]
    assert list(map(plural_verb, ones)) == many


def test_a_word_with_its_own_capitals_keeps_them():
    assert [sentence_case(text) for text in ("aSAH cases", "a case")] == ["aSAH cases", "A case"]
