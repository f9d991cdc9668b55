r"""Where math and code start and end in Markdown, including math in \( \) and \[ \]."""

import re

FENCE = r"(?m:^ {0,3}(?P<fence>```+|~~~+)[^`\n]*\n(?s:.*?)(?:^ {0,3}(?P=fence)[`~]*|\Z))"
CODE = r"(?<!`)(?P<ticks>`+)(?!`)(?s:.+?)(?<!`)(?P=ticks)(?!`)"
DOLLAR_MATH = r"(?s:\$\$.+?\$\$|(?<!\d)\$(?!\s)(?:\\.|[^$\\])+(?<!\s)\$(?!\d))"
_IN_PARENTHESES = r"\\\((?:[^\\]|\\[^()])+\\\)"
_IN_BRACKETS = r"\\\[(?:[^\\]|\\[^][])+\\\]"
BRACKET_MATH = f"{_IN_PARENTHESES}|{_IN_BRACKETS}"

_SIGN_OF_MATH = re.compile(r"[\\^_=<>+]")
_SPANS = re.compile(rf"{FENCE}|{CODE}|{DOLLAR_MATH}|(?P<math>{BRACKET_MATH})|\\.")


def is_math(span: str) -> bool:
    r"""Whether a match of BRACKET_MATH is math, and not escaped text such as \[1\]."""
    inside = span[2:-2]
    if _SIGN_OF_MATH.search(inside):
        return True
    return not re.search("[a-z]{3}", inside) and (span[1] == "(" or inside[0].isspace())


def with_math_unwrapped(markdown: str) -> str:
    r"""The text with each \( \) and \[ \] on one line, where a minus sign cannot start a list."""

    def unwrapped(span: re.Match[str]) -> str:
        stays = not span["math"] or not is_math(span[0]) or "\n\n" in span[0]
        return span[0] if stays else span[0].replace("\n", " ")

    return _SPANS.sub(unwrapped, markdown) if re.search(r"\\[(\[]", markdown) else markdown
