"""Finding markup that drill would otherwise print as it was typed.

Each pattern is narrow enough to leave ordinary text alone, such as a < b, [0, 1] or $5.
"""

import re
from collections.abc import Iterator

from drill.document.math_spans import BRACKET_MATH, CODE, DOLLAR_MATH, FENCE, is_math
from drill.document.math_tree import FIRST_HOLE, LAST_HOLE
from drill.document.tex_reader import COMMANDS, MathError, read_tex
from drill.errors import quoted

_DIGIT = rf"[\d{FIRST_HOLE}-{LAST_HOLE}]"
_TAGS = (
    "a|b|big|blockquote|br|center|code|del|details|div|em|font|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|"
    "p|pre|s|script|small|span|strong|style|sub|summary|sup|table|td|th|tr|tt|u|ul"
)
_TARGET = r"""\((?:[a-zA-Z#/<]|\.\.?/)[^\s()]*(?: ["'][^\n()]*)?\)"""
_MATH_NAMES = "|".join(sorted(name[1:] for name in COMMANDS if name[1:].isalpha()))
_QUOTE = "starts a block quote, which drill cannot print. Write an ordinary paragraph."
_IN_TEXT = {
    r"!\[[^][]*\](?:\([^()\n]*\)|\[[^][]*\])": (
        "is an image, which drill cannot print. For a plot, use [[figures.NAME]]."
    ),
    r"\[\^[^][\s]+\]|(?<=[\w.,]{2})\^\[(?=[a-zA-Z]+ [a-zA-Z])": (
        "is a footnote, which drill cannot print. Put the note in the sentence."
    ),
    rf"(?<!\w)\[[^][]+\](?:{_TARGET})|<(?:https?://[^\s<>]+|[\w.+-]+@[\w.-]+)>"
    r"|(?m:^ {0,3}\[[^][\n]+\]: *(?:\w+://|www\.|[./#<]\S*[a-z])\S*)": (
        "is a link, which drill cannot print. Write the address as plain text."
    ),
    "<!--": "starts an HTML comment, which would be printed. Write {# a comment #}.",
    rf"(?i:</[a-z][a-z0-9]*>|<(?:{_TAGS}) ?/?>|<[a-z][a-z0-9]* +[a-z-]+=[^<>]*>)": (
        "is HTML, which drill cannot print. Use Markdown or math, or put it in `backticks`."
    ),
    r"&(?:[a-zA-Z]{2,10}\d?|#\d{1,7}|#[xX][\da-fA-F]{1,6});(?<!&[A-Z]{2};)": (
        "is an HTML entity. Type the character itself."
    ),
    r"~~(?=[^\s~])[^~]+(?<=\S)~~": "is strikethrough, which drill cannot print. Say it in words.",
    r"(?m:^ *(?:[-+*]|\d+[.)]) +\[[ xX]\](?= ))": "starts a task list. Use a plain list.",
    r"(?m:^ {0,3}(?:(?:- *){3,}|(?:\* *){3,}|={3,} *|___)$)": (
        "is a rule or an underlined heading. Remove it, or start the heading with ###."
    ),
    r"(?m:^ {0,3}> ?(?=[*_>]|\[!|[A-Z][a-z]+\b.* [a-z]))": _QUOTE,
    r"(?m:^:::+)": "starts a pandoc or Quarto block. Write an ordinary paragraph.",
    r"(?m:^ {0,3}```+ *math\b)": "would print its TeX as code. Put the math between $$ and $$.",
    # After a letter or a colon, a backslash is more likely to be in a Windows path.
    rf"\\(?:[a-zA-Z]+(?=\{{)|(?:{_MATH_NAMES})(?![a-zA-Z]))|(?<![\w:.])\\[a-zA-Z]{{2,}}": (
        "is TeX outside math. Put math between $ and $, and use Markdown for the rest."
    ),
    rf"\$\$(?![$]|{_DIGIT})|(?<![\w$])\$(?!(?:[kKMB]|bn|USD?)\b[),.])(?=[^\W\d_]|[\\({{|])"
    rf"(?!\({_DIGIT}[\d,.]*\))|(?<!\d)(?<!\d )\$(?: [a-zA-Z] ?|[^$=^_]*[=^_][^$]*)\$"
    rf"(?![\w\\]| ?{_DIGIT})|\\\((?![a-z]{{3}})|\\\[(?=\s)": (
        "starts math that is not closed. Write $x$ with no space just inside, \\$ for a dollar "
        "sign, and \\vert for | in a table."
    ),
}
_ADVICE = list(_IN_TEXT.values())
# It takes a while to compile, so that is left until a user's file needs it.
_SCANNER = (
    rf"(?! *```+ *math\b){FENCE}|(?!```+ *math\b){CODE}|(?P<dollars>{DOLLAR_MATH})"
    rf"|(?P<math>{BRACKET_MATH})|"
    + "".join(f"(?P<fault{at}>{pattern})|" for at, pattern in enumerate(_IN_TEXT))
    + r"\\[^a-zA-Z]"
)
_QUOTED_PARAGRAPH = re.compile(r"\s*(>) ?(?=[^\W\d]|\$[^\W\d]|\$\\)")
_TABLE_RULE = re.compile(r"^(?=.*\|)[ |:]*-[ |:-]*$", re.MULTILINE)
_MARKDOWN = re.compile(r"`[^`]+`|\{\{.*?\}\}|(?<![\w*])\*\*?[a-zA-Z][^*]*(?<=\S)\*\*?(?![\w*])")


def unsupported_markup(paragraph: str, *, is_whole_text: bool = False) -> Iterator[tuple[int, str]]:
    """The position and the message for each piece of it. An option may start with a > sign."""
    if not is_whole_text and (quote := _QUOTED_PARAGRAPH.match(paragraph)):
        yield quote.start(1), f'">" {_QUOTE}'
    for found in re.finditer(_SCANNER, paragraph):
        group = found.lastgroup or ""
        if group.startswith("fault"):
            yield found.start(), f"{_shown(found[0])} {_ADVICE[int(group.removeprefix('fault'))]}"
        elif group == "math" and is_math(found[0]):
            try:
                read_tex(found[0][2:-2])
            except MathError as error:
                yield found.start() + max(found[0].find(error.token), 0), str(error)
        if group in ("math", "dollars") and _is_cut_by_table(found[0], paragraph):
            yield found.start(), r"a | ends a table's cell, even in math. Write \vert or \mid."


def _is_cut_by_table(math: str, paragraph: str) -> bool:
    # Two cells of money, such as |$|$|, have no letters.
    has_bar = re.search(r"(?<!\\)\|", math) and re.search("[a-zA-Z]", math) and "\n" not in math
    return bool(has_bar and _TABLE_RULE.search(paragraph))


def _shown(markup: str) -> str:
    return quoted(re.sub(f"[{FIRST_HOLE}-{LAST_HOLE}]", "...", markup.strip()), 40)


def markup_in_plain_text(text: str) -> str | None:
    """The first markup in a text that is printed as it is, such as a title."""
    if re.fullmatch(r"[\w ,.:'()-]*", text):
        return None
    for found in re.finditer(_SCANNER, text):
        group = found.lastgroup or ""
        if (
            group == "dollars"
            or group.startswith("fault")
            or (group == "math" and is_math(found[0]))
        ):
            return found[0]
    return markdown[0] if (markdown := _MARKDOWN.search(text)) else None
