"""HTML for another program's page, where maths is left to MathJax and pictures are files."""

import re
from base64 import b64decode
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from worked.document.inline import Math
from worked.render.dialects import HTML, Dialect, for_mathjax
from worked.render.templating import environment, filled

# XML cannot hold these, and one of them parts Anki's fields.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")
# What opens a blank, a sound, LaTeX or a file's address. Moodle and Anki look for them before entities are read.
_OPENERS_IN_WORDS = re.compile(r"[{}[@\\$]")
_OPENERS_IN_MATHS = re.compile(r"[:[@]|(?<=\\)[{}]")
_DELIMITER_OR_TAG = re.compile(r"&#92;|&#36;(?=&#36;)|<[^>]*>")
_PICTURE = re.compile(r"<svg .*?</svg>", re.DOTALL)
_IMAGE = re.compile(r'<img src="data:image/(png|jpeg);base64,([^"]*)"')
_FITS_A_PHONE = 36  # characters of LaTeX


class Fragment(NamedTuple):
    html: str
    pictures: dict[str, bytes]


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def _escaped(text: str, openers: re.Pattern[str]) -> str:
    return openers.sub(lambda match: f"&#{ord(match[0])};", escape(printable(text)))


def _is_short(pieces: list[str]) -> bool:
    return sum(map(len, pieces)) <= _FITS_A_PHONE


def _maths(math: Math, style: str = "") -> str:
    """MathJax does not break a line, so each piece of a long formula is a formula of its own."""
    lines = [[math.latex]] if _is_short([math.latex]) else [[" ".join(p)] if _is_short(p) else p for p in math.lines]
    links = [
        "<wbr>".join(rf"\({style}{_escaped(for_mathjax(piece), _OPENERS_IN_MATHS)}\)" for piece in pieces)
        for pieces in lines
    ]
    return "<wbr>".join(f'<span class="link">{link}</span>' for link in links) if len(links) > 1 else links[0]


_DIALECT = Dialect(lambda word: _escaped(word, _OPENERS_IN_WORDS), _maths, HTML.styles, HTML.url)


@cache
def _environment(overrides: Path | None) -> Environment:
    jinja = environment("html", overrides, first="export", dialect=_DIALECT)
    jinja.filters["display_html"] = lambda math: Markup(_maths(math, r"\displaystyle "))
    return jinja


def template(name: str, overrides: Path | None, /, **context: Any) -> str:
    return filled(_environment(overrides), name, **context).strip()


def fragment(name: str, overrides: Path | None, folder: str = "", /, **context: Any) -> Fragment:
    """A filled template, with its drawings as files that it looks for in `folder`."""
    pictures: dict[str, bytes] = {}

    def image(svg: re.Match[str]) -> str:
        file = f"worked-{sha256(svg[0].encode()).hexdigest()[:16]}.svg"
        pictures[file] = svg[0].encode()
        attributes = dict(re.findall(r' ([\w-]+)="([^"]*)"', svg[0].partition(">")[0]))
        return f'<img src="{folder}{file}" alt="{attributes["aria-label"]}" style="width:{attributes["width"]}">'

    def held(source: re.Match[str]) -> str:
        file = f"worked-{sha256(source[2].encode()).hexdigest()[:16]}.{source[1]}"
        pictures[file] = b64decode(source[2])
        return f'<img src="{folder}{file}"'

    html = _PICTURE.sub(image, _IMAGE.sub(held, template(name, overrides, **context)))
    return Fragment(_DELIMITER_OR_TAG.sub(_set_apart, html), pictures)


def _set_apart(match: re.Match[str]) -> str:
    """MathJax sees through entities, but finds no delimiter that is split between elements."""
    return match[0] if match[0].startswith("<") else f'<span class="apart">{match[0]}</span>'
