"""Typst maths, printed from MathML. Words are string literals, so none of them can become code."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from worked.errors import Refusal, quoted
from worked.render.math_tree import INVISIBLE, SCRIPTS, math_tree, text_of

_SPANNING = {"⏟": "underbrace", "⏞": "overbrace", "\u0332": "{}line", "‾": "overline"}
_ACCENTS = {"ˆ": "hat", "¯": "macron", "˜": "tilde", "˙": "dot", "¨": "dot.double", "→": "arrow", "ˇ": "caron"}
_FACES = {"b": "bold", "i": "italic", "code": "mono"}
_LITERAL = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "", "\t": " "})


def literal(text: str) -> str:
    return f'"{text.translate(_LITERAL)}"'


@lru_cache(maxsize=8192)
def typst_maths(latex: str) -> str:
    try:
        return _row(math_tree(latex))
    except NotImplementedError as error:
        raise Refusal(
            f"the maths {quoted(latex)} uses {error}, which a PDF cannot show; write it another way"
        ) from None


def _row(element: Element) -> str:
    written = ""
    for part in filter(None, map(_print, element)):
        # Typst keeps a space that is typed beside a string or a bar, and needs one between names.
        touching = not written or written[-1] in '"|' or part[0] == '"' or part.startswith(r"\|")
        written += part if touching else " " + part
    return written or '""'


def _symbols(text: str) -> str:
    return " ".join(c if c.isalnum() else "\\" + c for c in text if c not in INVISIBLE and not c.isspace())


def _argument(element: Element) -> str:
    return _print(element) or '""'


def _print(element: Element) -> str:
    text = text_of(element) if element.tag in ("mn", "mi", "mo", "mtext") else ""
    match element.tag:
        case "mn" if text.replace(".", "", 1).isdigit() and text[0] != "." != text[-1]:
            return text
        case "mi" | "mo" if len(text) > 1 and text.isalpha():
            return f"op({literal(text)})"
        case "mi" if element.get("mathvariant") == "normal":
            return f"upright({_symbols(text)})"
        case "mo" if text == "/" or element.get("lspace") == element.get("rspace") == "0":
            return f'class("normal", {_symbols(text)})'
        case "mn" | "mi" | "mo":
            return _symbols(text)
        case "mtext" if len(element):
            face = _FACES.get(element[0].tag, "upright")
            return f"{face}({literal(text)})"
        case "mtext":
            return literal(text) if text.isascii() else f"#word({literal(text)});"
        case "mspace":
            width = element.get("width", "")
            return f"#h({float(width.removesuffix('em')):.2f}em);" if width.endswith("em") else ""
        case "mrow" if colour := re.search(r"color: ?(#[0-9A-Fa-f]{6})", element.get("style", "")):
            return f'#std.text(fill: rgb("{colour[1]}"), ${_row(element)}$);'
        case "mrow" if len(element) > 2 and _stretches(element[0]) and _stretches(element[-1]):
            return f"lr({_row(element)})"
        case "mrow" | "mpadded" | "mstyle" | "mtd":
            return _row(element)
        case "mphantom":
            return f"#hide(${_row(element)}$);"
        case "menclose" if "strike" in element.get("notation", ""):
            is_up, is_down = (f"{way}diagonal" in element.get("notation", "") for way in ("up", "down"))
            option = ", cross: #true" if is_up and is_down else ", inverted: #true" if is_down else ""
            return f"cancel({_row(element)}{option})"
        case "menclose":
            return f"#box(stroke: 0.5pt, inset: 3pt, baseline: 3pt, ${_row(element)}$);"
        case "mfrac":
            top, bottom = map(_argument, element)
            return f"{'vec(delim: #none, ' if element.get('linethickness') == '0' else 'frac('}{top}, {bottom})"
        case "msqrt":
            return f"sqrt({_row(element)})"
        case "mroot":
            return f"root({_argument(element[1])}, {_argument(element[0])})"
        case "mtable":
            rows = " ; ".join(", ".join(map(_argument, row)) for row in element)
            return f"mat(delim: #none, align: #left, {_ruling(element)}{rows})"
        case tag if tag in SCRIPTS:
            return _scripted(element)
    raise NotImplementedError(f"<{element.tag}>")


def _ruling(table: Element) -> str:
    """The lines between an array's rows and columns."""
    across = [at for at, row in enumerate(table) if at and len(row) and "border-top" in row[0].get("style", "")]
    down = [
        at for at, cell in enumerate(table[0][:-1] if len(table) else (), 1) if "border-right" in cell.get("style", "")
    ]
    lines = ("".join(f"{at}," for at in places) for places in (across, down))
    return "augment: #(hline: ({}), vline: ({})), ".format(*lines) if across or down else ""


def _stretches(element: Element) -> bool:
    return element.tag == "mo" and element.get("stretchy") != "false" and text_of(element) in "()[]{}|‖⟨⟩⌊⌋⌈⌉\u2063"


def _scripted(element: Element) -> str:
    base, *scripts = element
    if "true" in (element.get("accent"), element.get("accentunder")):
        mark = text_of(scripts[0])
        name = _SPANNING.get(mark, "").format(element.tag[1:]) or _ACCENTS.get(mark)
        if element.tag == "munder" and mark not in _SPANNING:
            return f"attach(limits({_argument(base)}), b: stretch({_symbols(mark)}))"
        return f"{name}({_argument(base)})" if name else f"std.math.accent({_argument(base)}, {literal(mark)})"
    if element.tag == "msup" and set(text_of(scripts[0])) == {"′"}:
        return f"attach({_argument(base)}, tr: primes(#{len(text_of(scripts[0]))}))"
    stacked = element.tag.startswith(("munder", "mover")) and text_of(base) not in "∑∏"
    sides = ", ".join(
        f"{side}: {_argument(script)}" for side, script in zip(SCRIPTS[element.tag], scripts, strict=True)
    )
    return f"attach({f'limits({_argument(base)})' if stacked else _argument(base)}, {sides})"
