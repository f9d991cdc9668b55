"""The English that a story's words need: plurals, "a" or "an", and a capital to open a sentence."""

import re
import unicodedata

_IRREGULAR_NOUNS = {
    "person": "people",
    "child": "children",
    "man": "men",
    "woman": "women",
    "mouse": "mice",
    "goose": "geese",
    "foot": "feet",
    "tooth": "teeth",
    "leaf": "leaves",
    "calf": "calves",
    "life": "lives",
    "tomato": "tomatoes",
    "potato": "potatoes",
    "mosquito": "mosquitoes",
    "bacterium": "bacteria",
    "quiz": "quizzes",
    "stomach": "stomachs",
    "sheep": "sheep",
    "fish": "fish",
    "deer": "deer",
    "aircraft": "aircraft",
}
_IRREGULAR_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do"}
_IRREGULAR_VERBS |= {f"{one}n't": f"{many}n't" for one, many in _IRREGULAR_VERBS.items()}

# In "patient with a fever" or "claim paid in full", the noun comes before these words.
_AFTER_NOUN = re.compile(
    r" (?:\(|(?:not )?(?:\w{2,}[^e\W]ed |\w{3,}ing (?=a |an |the )|paid |sent |sold |born )?"
    r"(?:with|without|who|whose|that|which|of|in|on|at|to|from|for|by|under|over|after|a|an|the) )"
)
_ADVERBS = re.compile(r"(?:(?:\w+ly|later|never|still|soon|also|ever|always|already|then) )*")

_CONSONANT_SOUND = re.compile(r"eu|ewe|one\b|once|uni(?![nm]|de|ss)|unanim|u[bfklrstv][aeiou]|ukr")
_VOWEL_SOUND = re.compile(r"[aeiou8]|hour|honest|honou?r|heir|1[18](?!\d)")
# A letter on its own, or capitals that are not read as a word: X-ray, MRI and mRNA, but not NASA.
_SPELLED_OUT = re.compile(r"[A-Za-z](?![^\W\d])|(?![A-Z][AEIOU][A-Z]{2})[A-Za-z][A-Z]")


def with_article(phrase: str) -> str:
    """The phrase after "a" or "an", whichever its first sound takes."""
    start = unicodedata.normalize("NFKD", phrase).lstrip("\"'\u201c\u2018(")
    start = start.encode("ascii", "ignore").decode()
    if _SPELLED_OUT.match(start):
        is_vowel = start[0].upper() in "AEFHILMNORSX"
    else:
        start = start.lower()
        is_vowel = bool(_VOWEL_SOUND.match(start)) and not _CONSONANT_SOUND.match(start)
    return f"{'an' if is_vowel else 'a'} {phrase}"


def sentence_case(phrase: str) -> str:
    """The phrase with a capital, unless its first word has its own, as "mRNA" does."""
    return phrase if phrase[1:2].isupper() else phrase[:1].upper() + phrase[1:]


def _around_noun(phrase: str) -> tuple[str, str, str]:
    """The words before the noun that takes the plural, that noun, and the words after it."""
    found = _AFTER_NOUN.search(phrase)
    end = found.start() if found else len(phrase)
    before, space, noun = phrase[:end].rpartition(" ")
    return before + space, noun, phrase[end:]


def looks_plural(phrase: str) -> bool:
    noun = _around_noun(phrase)[1]
    irregular = noun in _IRREGULAR_NOUNS.values() and noun not in _IRREGULAR_NOUNS
    return irregular or bool(re.search(r"[^isua]s$", noun))


def plural_noun(phrase: str) -> str:
    """The plural by the usual rules: "biopsies", or "patients who have a fever"."""
    before, noun, after = _around_noun(phrase)
    if noun in _IRREGULAR_NOUNS:
        noun = _IRREGULAR_NOUNS[noun]
    elif noun.endswith("sis"):
        noun = f"{noun[:-2]}es"
    elif re.search(r"[^aeou]y$", noun):
        noun = f"{noun[:-1]}ies"
    else:
        noun += "es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s"
    if clause := re.fullmatch(r"( (?:who|that|which) )(.+)", after):
        after = clause[1] + plural_verb(clause[2])
    return before + noun + after


def as_verb(phrase: str, case: str | None) -> str | None:
    """What a noun phrase says of this kind of case: "has a fever" for "patient with a fever"."""
    before, noun, after = _around_noun(phrase)
    link, _, rest = after.strip().partition(" ")
    verbs = {"with": "has ", "without": "does not have ", "who": "", "that": "", "which": ""}
    return verbs[link] + rest if link in verbs and before + noun == (case or noun) else None


def plural_verb(phrase: str) -> str:
    """What several cases do: "have a fever" for "has a fever", but still "would default"."""
    rest = _ADVERBS.sub("", phrase, count=1)
    verb, space, after = rest.partition(" ")
    if verb in _IRREGULAR_VERBS:
        verb = _IRREGULAR_VERBS[verb]
    elif re.search(r"\w\wies$", verb):
        verb = f"{verb[:-3]}y"
    elif verb.endswith(("sses", "xes", "zzes", "ches", "shes", "oes")):
        verb = verb[:-2]
    elif not verb.endswith("ss"):
        verb = verb.removesuffix("s")
    return phrase.removesuffix(rest) + verb + space + after
