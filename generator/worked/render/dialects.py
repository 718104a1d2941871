"""How each format writes a word, a formula and an emphasis."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby
from urllib.parse import quote

from worked.document.inline import Inline, Math, Styled, Text
from worked.document.widths import LONGEST_UNBROKEN, without_commands
from worked.maths.latex import TEXT_ESCAPES
from worked.maths.mathml import mathml
from worked.render.linear_maths import linear_maths
from worked.render.phone_pieces import phone_pieces
from worked.render.scripts import in_token_order
from worked.render.typst_maths import literal, typst_maths


@dataclass(frozen=True, eq=False)
class Dialect:
    word: Callable[[str], str]
    math: Callable[[Math], str]
    styles: Mapping[str, str]  # with {text} and {url}
    url: Callable[[str], str] = lambda url: quote(url, safe=":/?=&#%@+,;")

    def write(self, text: Text | Inline) -> str:
        match text:
            case str():
                return self.word(text)
            case Math():
                return self.math(text)
            case Styled(style, inner, url):
                return self.styles.get(style, "{text}").format(text=self.write(inner), url=self.url(url))
        runs = groupby(text.spans, lambda span: isinstance(span, str))
        return "".join(
            self.word("".join(map(str, run))) if words else "".join(map(self.write, run)) for words, run in runs
        )


def html_math(math: Math, *, display: bool = False) -> str:
    """A browser cannot break inside <math>, so each piece is an element of its own."""
    lines = ([part for piece in pieces for part in phone_pieces(piece)] for pieces in math.lines)
    links = ["<wbr>".join(mathml(part, display=display) for part in line) for line in lines]
    inside = "<wbr>".join(f'<span class="link">{link}</span>' for link in links) if len(links) > 1 else links[0]
    inside = inside.replace("<mo>′</mo></msup>", '<mo class="prime">′</mo></msup>')
    return f'<span class="math" data-latex="{escape(math.latex)}">{inside}</span>'


_TEXT = re.compile(r"\\text\{(?:[^{}\\]|\\.|\{\})*\}")


def for_mathjax(latex: str) -> str:
    """MathJax lacks LaTeX's names for a few characters in text, and takes the characters themselves."""
    # As Moodle and Anki set it up, it would print the backslash of these too.
    latex = _TEXT.sub(lambda text: re.sub(r"\\[#%&_]", r"}\g<0>\\text{", text[0]), latex)
    for character in "'|":
        latex = latex.replace(TEXT_ESCAPES[character], character)
    for character, symbol in {"\\": r"\backslash", "~": r"{\sim}", "^": r"\hat{\ }", "`": r"\grave{\ }"}.items():
        latex = latex.replace(TEXT_ESCAPES[character], rf"}}{symbol}\text{{")
    return latex


_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|$#~&]|^[-+=](?=\s|$)|(?<=^\d)[.)](?=\s|$)|(?<=^\d\d)[.)](?=\s|$)")
_TEX = str.maketrans(
    TEXT_ESCAPES
    | {"<": r"\textless{}", ">": r"\textgreater{}", '"': r"\textquotedbl{}", "[": "{[}", "]": "{]}", "\n": " "}
)
_IS_VAST = re.compile(r"\d{60}").search  # a number that cannot break, and may not fit a line
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def is_numeral(math: Math) -> bool:
    """It needs no typesetting, which costs far more than plain digits do."""
    return math.latex.replace(".", "").isdigit()


def _markdown_math(math: Math) -> str:
    if is_numeral(math):
        return math.latex
    # A bare bar would end a table's cell.
    return "$`" + for_mathjax(math.latex.replace("|", r"\vert ")).replace("|", r"\|") + "`$"


def _typst_math(math: Math) -> str:
    if is_numeral(math):
        return f"#{literal(math.latex)};"
    # Typst would break after any operator, even inside 5 × 10⁻⁷. Only a long piece is left free to.
    pieces = ((piece, f"${typst_maths(piece)}$") for line in math.lines_within(45) for piece in line)
    return "".join(
        f"#box({written});"
        if len(piece) < 50 or len(without_commands(piece)) <= LONGEST_UNBROKEN
        else f"#box(fit({written}));"
        if _IS_VAST(piece)
        else written
        for piece, written in pieces
    )


HTML = Dialect(
    lambda word: escape(in_token_order(word)),
    html_math,
    {
        "strong": "<strong>{text}</strong>",
        "emphasis": "<em>{text}</em>",
        "code": "<code>{text}</code>",
        "whole": '<span class="link">{text}</span>',
        "link": '<a href="{url}">{text}</a>',
    },
    escape,
)
MARKDOWN = Dialect(
    lambda word: _MARKDOWN_MARKS.sub(r"\\\g<0>", word).replace("\n", " "),
    _markdown_math,
    {"strong": "**{text}**", "emphasis": "*{text}*", "code": "<code>{text}</code>", "link": "[{text}]({url})"},
)
TEX = Dialect(
    lambda word: re.sub(r"([-,])(?=\1)", r"\1{}", word.translate(_TEX)),
    lambda math: f"${math.latex}$",
    {
        "strong": r"\textbf{{{text}}}",
        "emphasis": r"\emph{{{text}}}",
        "code": r"\texttt{{{text}}}",
        "link": r"\href{{{url}}}{{{text}}}",
    },
    lambda url: re.sub(r"[%#&]", r"\\\g<0>", quote(url, safe=":/?=&#%@+,;")),
)
TYPST = Dialect(
    lambda word: f"#{literal(in_token_order(word))};" if word else "",
    _typst_math,
    {
        "strong": "#strong[{text}];",
        "emphasis": "#emph[{text}];",
        "code": "#mono[{text}];",
        "link": "#link({url})[{text}];",
    },
    literal,
)
PLAIN = Dialect(lambda word: _CONTROL.sub(" ", word), lambda math: linear_maths(math.latex), {"link": "{text} ({url})"})
TERMINAL = replace(PLAIN, styles={**PLAIN.styles, "emphasis": "\x1b[3m{text}\x1b[23m"})
WITH_LATEX = Dialect(lambda word: word, lambda math: f"${math.latex}$", {"link": "{text} ({url})"})

DIALECTS = {"html": HTML, "md": MARKDOWN, "tex": TEX, "typ": TYPST, "txt": PLAIN}
