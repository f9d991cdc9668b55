"""The symbols of drill's math: each one's TeX command and its Unicode character.

The TeX reader, the output formats and the list in the manual all come from these tables.
"""

import string
import unicodedata
from functools import cache
from typing import NamedTuple

from drill.document.math_tree import Atom, AtomKind


def _atoms(kind: AtomKind, pairs: str) -> dict[str, Atom]:
    """The atoms of a text in which each command is followed by its character."""
    words = pairs.split()
    return {name: Atom(kind, text) for name, text in zip(words[::2], words[1::2], strict=True)}


GREEK = _atoms(
    "letter",
    """alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι
    kappa κ varkappa ϰ lambda λ mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ
    upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω
    Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω""",
)
SIGNS = _atoms(
    "sign",
    """times × cdot · div ÷ pm ± mp ∓ ast ∗ star ⋆ circ ∘ cap ∩ cup ∪ setminus ∖ wedge ∧ vee ∨
    oplus ⊕ otimes ⊗ odot ⊙""",
)
RELATIONS = _atoms(
    "relation",
    """approx ≈ le ≤ ge ≥ ne ≠ ll ≪ gg ≫ equiv ≡ sim ∼ nsim ≁ simeq ≃ cong ≅ doteq ≐ triangleq ≜
    propto ∝ in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ prec ≺ succ ≻ mid ∣ parallel ∥
    perp ⟂ to → leftarrow ← leftrightarrow ↔ mapsto ↦ uparrow ↑ downarrow ↓ Rightarrow ⇒
    Leftarrow ⇐ Leftrightarrow ⇔""",
)
LARGE_OPERATORS = _atoms("mark", "sum ∑ prod ∏ int ∫ iint ∬ bigcup ⋃ bigcap ⋂")
OTHER_SYMBOLS = _atoms("letter", "infty ∞ partial ∂ nabla ∇ ell ℓ emptyset ∅ top ⊤") | _atoms(
    "mark", "forall ∀ exists ∃ neg ¬ prime ′ ldots … cdots ⋯ vdots ⋮ ddots ⋱ % %"
)
SYMBOLS = GREEK | SIGNS | RELATIONS | LARGE_OPERATORS | OTHER_SYMBOLS

FUNCTIONS = (
    *("ln", "log", "exp", "min", "max", "arg", "argmin", "argmax", "lim", "sup", "inf", "Pr"),
    *("det", "sin", "cos", "tan", "arcsin", "arctan", "tanh"),
)

# Greek letters that look like Latin ones. TeX has no commands for them.
LOOK_ALIKES = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))


class Accent(NamedTuple):
    combining: str  # the character that puts it on the letter before
    alone: str
    typst: str


ACCENTS = {
    "hat": Accent("\u0302", "ˆ", "hat"),
    "widehat": Accent("\u0302", "^", "hat"),
    "bar": Accent("\u0304", "¯", "macron"),
    "overline": Accent("\u0304", "¯", "overline"),
    "tilde": Accent("\u0303", "˜", "tilde"),
    "widetilde": Accent("\u0303", "~", "tilde"),
    "dot": Accent("\u0307", "˙", "dot"),
    "ddot": Accent("\u0308", "¨", "dot.double"),
    "vec": Accent("\u20d7", "\u20d7", "arrow"),
}
# The accent that each combining character stands for. The narrow one is listed first, and wins.
COMBINING = {accent.combining: name for name, accent in reversed(ACCENTS.items())}

# These are commands, because Markdown ends a table cell at |, reads [a](b) as a link, and drops
# the backslash of \{.
OPENING = {
    **{"(": "(", "[": r"\lbrack", "{": r"\lbrace", "|": r"\lvert", "‖": r"\lVert"},
    **{"⟨": r"\langle", "⌊": r"\lfloor", "⌈": r"\lceil"},
}
CLOSING = {
    **{")": ")", "]": r"\rbrack", "}": r"\rbrace", "|": r"\rvert", "‖": r"\rVert"},
    **{"⟩": r"\rangle", "⌋": r"\rfloor", "⌉": r"\rceil"},
}

# Each alphabet's name in Unicode, and the letters that pdflatex has in it.
_ALPHABETS = {
    "mathbf": ("BOLD", string.ascii_letters),
    "boldsymbol": ("BOLD ITALIC", string.ascii_letters + "".join(a.text for a in GREEK.values())),
    "mathbb": ("DOUBLE-STRUCK", string.ascii_uppercase + "1"),
    "mathcal": ("SCRIPT", string.ascii_uppercase),
}
ALPHABETS = tuple(_ALPHABETS)


@cache
def alphabet(command: str) -> dict[str, str]:
    """Each plain letter's character in this alphabet, such as ℝ for R in "mathbb"."""
    style, letters = _ALPHABETS[command]
    characters = {}
    for letter in letters:
        name = unicodedata.name(letter)
        for word in ("LATIN ", "GREEK ", "LETTER ", "LUNATE "):
            name = name.replace(word, "")
        # As in TeX, Greek capitals are upright.
        full = f"{'BOLD' if 'Α' <= letter <= 'Ω' else style} {name}"
        try:
            characters[letter] = unicodedata.lookup(f"MATHEMATICAL {full}")
        except KeyError:  # a few, such as ℝ, were in Unicode before the rest
            characters[letter] = unicodedata.lookup(full)
    return characters


@cache
def styled_letters() -> dict[str, tuple[str, str]]:
    """The alphabet and the plain letter of each character such as ℝ."""
    return {
        character: (command, letter)
        for command in ALPHABETS
        for letter, character in alphabet(command).items()
    }


_COMMANDS = {atom.text: f"\\{name}" for name, atom in SYMBOLS.items() if not atom.text.isascii()}


def tex_of(character: str) -> str | None:
    """The TeX for a symbol outside ASCII, in math mode; None if it is not one of drill's."""
    if character.isascii():
        return None
    if character in _COMMANDS:
        return _COMMANDS[character]
    if character in LOOK_ALIKES:
        return rf"\mathrm{{{LOOK_ALIKES[character]}}}"
    if character not in styled_letters():
        return None
    command, letter = styled_letters()[character]
    # A basic TeX has no double-struck digits, and an indicator is also written as a bold 1.
    return rf"\{'mathbf' if letter == '1' else command}{{{_COMMANDS.get(letter, letter)}}}"
