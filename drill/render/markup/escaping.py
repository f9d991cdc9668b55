"""Escaping text, so that no format mistakes it for markup."""

import re
import unicodedata
from html import escape

from drill.document.math_symbols import COMBINING, tex_of

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

# Square brackets become entities, because some Markdown readers take \[ for the start of math.
_MARKDOWN = str.maketrans(
    {sign: f"\\{sign}" for sign in "\\`*_<>|$#&~^@{}"} | {"[": "&#91;", "]": "&#93;"}
)

_TEX = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "−": "$-$",
    "√": r"$\surd$",
    **{small: f"$_{digit}$" for digit, small in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    "ᵢ": "$_i$",
    "…": r"\dots{}",
    "\u00a0": "~",
    "\u2003": r"\quad{}",
}
_TEX_TABLE = str.maketrans(_TEX)
# A character outside ASCII, or a letter with an accent of its own, as in p̂.
_SYMBOL = re.compile(f"([a-zA-Zα-ω])([{''.join(COMBINING)}])|[^\0-\x7f]")


def printable(text: str) -> str:
    """The text with a space in place of each line break or control character."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def html_text(text: str) -> str:
    return escape(printable(text))


def markdown_text(text: str) -> str:
    # GitHub reads even an escaped dollar sign as math, unless it is in a <span> or before a digit.
    return re.sub(r"\\\$(?!\d)", r"<span>\g<0></span>", printable(text).translate(_MARKDOWN))


def markdown_line(markdown: str) -> str:
    """Escaped text made safe to start a line, where "1." or "- " would start a list."""
    return re.sub(r"^(?:\(?(\w{1,9})[.)](?= |$)|[-+=:%])", _guarded, markdown)


def _guarded(found: re.Match[str]) -> str:
    word = found[1] or ""
    is_marker = len(word) < 2 or word.isdigit() or set(word.lower()) <= set("ivxl")
    return f"{found[0][:-1]}&#{ord(found[0][-1])};" if is_marker else found[0]


def tex_text(text: str) -> str:
    text = unicodedata.normalize("NFC", printable(text)).translate(_TEX_TABLE).replace("--", "-{}-")
    return text if text.isascii() else _SYMBOL.sub(_as_math, text.replace("ȳ", "y\u0304"))


def _as_math(symbol: re.Match[str]) -> str:
    if letter := symbol[1]:
        return rf"$\{COMBINING[symbol[2]]}{{{tex_of(letter) or letter}}}$"
    return f"${command}$" if (command := tex_of(symbol[0])) else symbol[0]


def typst_string(text: str) -> str:
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def curled(text: str) -> str:
    """The text with curly quotation marks, and with true minus signs in place of hyphens."""
    if "'" in text or '"' in text:
        text = re.sub(r'(?:^|(?<=[\s(]))"(?=\S)', "“", text).replace('"', "”").replace("'", "’")
    return re.sub(r"(?<![^\s(])-(?=\$?\d)", "−", text) if "-" in text else text
