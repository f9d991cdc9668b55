"""Cutting an author's TeX into tokens, with one spelling for all that means the same."""

import re
import unicodedata

from drill.document.math_symbols import CLOSING, COMBINING, LOOK_ALIKES, OPENING, SYMBOLS

# Their argument is plain words, and is part of their token.
TEXT_COMMANDS = (
    *("text", "textbf", "textit", "textrm", "textsf", "texttt", "textnormal", "mbox"),
    *("mathrm", "mathit", "mathsf", "mathtt", "operatorname"),
)
_TOKEN = re.compile(
    rf"\\(?:{'|'.join(TEXT_COMMANDS)}|begin|end)\*?\s*\{{[^{{}}]*\}}"
    r"|\\\\(?:\[[\d.]+[a-z]{2}\])?|\\[a-zA-Z]+|\\.|[0-9]+(?:\{,\}[0-9]{3})*(?:\.[0-9]+)?|\S",
    re.DOTALL,
)
_OTHER_NAMES = """leq le leqslant le geq ge geqslant ge neq ne dots ldots dotsc ldots dotsb cdots
    dfrac frac tfrac frac dbinom binom tbinom binom rightarrow to longrightarrow to gets leftarrow
    implies Rightarrow Longrightarrow Rightarrow iff Leftrightarrow Longleftrightarrow
    Leftrightarrow land wedge lor vee lnot neg varnothing emptyset intercal top bot perp
    backslash setminus bm boldsymbol pmb boldsymbol mathbbm mathbb mathds mathbb mathscr mathcal
    stackrel overset qquad quad thinspace , enspace , ; , : , Vert | cr \\""".split()  # noqa: SIM905
SPELLINGS = {
    **{f"\\{a}": f"\\{b}" for a, b in zip(_OTHER_NAMES[::2], _OTHER_NAMES[1::2], strict=True)},
    **{atom.text: f"\\{name}" for name, atom in SYMBOLS.items()},
    **{
        f"\\{unicodedata.name(greek).split()[-1].title()}": rf"\mathrm{{{latin}}}"
        for greek, latin in LOOK_ALIKES.items()
    },
    **{greek: rf"\mathrm{{{latin}}}" for greek, latin in LOOK_ALIKES.items()},
    **{sign: command for sign, command in (OPENING | CLOSING).items() if sign in "⟨⟩⌊⌋⌈⌉"},
    **{r"\omicron": "o", "ο": "o", "µ": r"\mu", "∆": r"\Delta", "⋅": r"\cdot", "⊥": r"\perp"},
    **{"[": r"\lbrack", "]": r"\rbrack", r"\{": r"\lbrace", r"\}": r"\rbrace", "‖": r"\|"},
    **{r"\vert": "|", r"\lt": "<", r"\gt": ">", r"\colon": ":", "*": r"\ast", "-": "−"},
    **{"\\ ": r"\,", "\\\n": r"\,", "~": r"\,", "√": r"\sqrt"},
}
# drill chooses the sizes of brackets and the places of limits itself.
_IGNORED = re.compile(
    r"\\(?:left|right|middle|[bB]igg?[lrm]?|(?:display|text)style|(?:no)?limits|nonumber|notag|!)"
)
# Tokens that mean something else as a pair.
_PAIRS = {
    **{(r"\left", "|"): r"\lvert", (r"\right", "|"): r"\rvert", (r"\middle", "|"): r"\mid"},
    **{(r"\left", r"\|"): r"\lVert", (r"\right", r"\|"): r"\rVert"},
    **{(r"\left", "."): r"\left.", (r"\right", "."): r"\right."},
    **{(r"\not", "="): r"\ne", (r"\not", r"\in"): r"\notin", (r"\not", r"\sim"): r"\nsim"},
}
_REWRITES = (
    (r"(?<=\s)~(?=\s)", "∼"),  # TeX's ~ is a space, but nobody puts one between two spaces
    (r"(?<!\\)\|\|([^|]+)\|\|", r"\\lVert \1\\rVert "),
)
_SMALL = {"_": "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₜ", "^": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"}


def tokens_of(tex: str) -> list[str]:
    for pattern, replacement in _REWRITES:
        tex = re.sub(pattern, replacement, tex)
    tokens: list[str] = []
    for written in _TOKEN.findall(tex):
        token = r"\\" if written.startswith(r"\\") else SPELLINGS.get(written, written)
        if tokens and (tokens[-1], token) in _PAIRS:
            tokens[-1] = _PAIRS[tokens[-1], token]
        elif len(token) == 1 and not token.isascii():
            _add_character(token, tokens)
        else:
            tokens.append(token)
    return [token for token in tokens if not _IGNORED.fullmatch(token)]


def _add_character(character: str, tokens: list[str]) -> None:
    """Add a typed character as the TeX that it stands for: ² as ^{2}, and ŷ as \\hat y."""
    letter, *marks = list(unicodedata.normalize("NFKD", character))
    script = next((sign for sign, small in _SMALL.items() if character in small), None)
    if script:
        tokens += [script, "{", letter, "}"]
    elif character in COMBINING and tokens:
        tokens.insert(-1, f"\\{COMBINING[character]}")
    elif len(marks) == 1 and marks[0] in COMBINING and letter.isalpha():
        tokens += [f"\\{COMBINING[marks[0]]}", letter]
    else:
        tokens.append(character)
