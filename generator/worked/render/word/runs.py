"""Running text as Word's runs, and an equation as the lines that it takes."""

from dataclasses import dataclass
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element

from worked.document.inline import Inline, Math, Styled, Text
from worked.document.widths import ems_of
from worked.render.dialects import Dialect, is_numeral
from worked.render.embedded import printable
from worked.render.math_tree import INVISIBLE, SCRIPTS, math_tree, text_of
from worked.render.scripts import in_token_order
from worked.render.word.equations import word_maths

# In the order that Word requires.
_STYLES = {
    "link": '<w:rStyle w:val="Hyperlink"/>',
    "code": '<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/>',
    "strong": "<w:b/>",
    "emphasis": "<w:i/>",
    "struck": "<w:strike/>",
    "lowered": '<w:vertAlign w:val="subscript"/>',
    "raised": '<w:vertAlign w:val="superscript"/>',
}
_SPACED = tuple("=≈≠<>≤≥+−×÷⋅→⇒∈∣")
LINE_EMS = 30


def _run(words: str, styles: frozenset[str] = frozenset()) -> str:
    own = "".join(xml for style, xml in _STYLES.items() if style in styles)
    text = escape(printable(in_token_order(words)), quote=False)
    return f'<w:r>{own and f"<w:rPr>{own}</w:rPr>"}<w:t xml:space="preserve">{text}</w:t></w:r>' if words else ""


def _inline(math: Math) -> str:
    """LibreOffice cannot break a line inside an equation, so a long one is several."""
    if is_numeral(math):
        return _run(math.latex)
    return _run(" ").join(map(word_maths, equation_lines(math, LINE_EMS / 2)))


def _in_small_type(math: Math) -> str:
    """LibreOffice sets every equation at 12 points, and a cell cuts it off. So what needs no stacking is text."""
    written = []
    for piece in (piece for line in math.lines for piece in line):
        try:
            written.append(_flat(math_tree(piece), frozenset()))
        except NotImplementedError:
            written.append(word_maths(piece))
    # A short statement stays on one line, and a long one breaks before a sign.
    return _run(" " if _ems(math.latex) > LINE_EMS / 2 else "\xa0").join(written)


def _flat(element: Element, styles: frozenset[str], before: str = "(") -> str:
    text, is_script = text_of(element), not styles.isdisjoint(("lowered", "raised"))
    match element.tag:
        case "mi" if len(text) == 1 and element.get("mathvariant") != "normal":
            return _run(text, styles | {"emphasis"})
        case "mo" if text in _SPACED and not (is_script or (text == "−" and before in (*_SPACED, "("))):
            return _run(("" if not before else "\xa0") + text.replace("∣", "|") + "\xa0", styles)
        case "mo":
            return _run({",": ", ", "∗": "*", "∣": "|"}.get(text, text.strip(INVISIBLE)), styles)
        case "mi" | "mn" | "mtext":
            return _run(text, styles)
        case "mspace":
            return _run(" " if element.get("width") else "", styles)
        case "msub" | "msup" | "msubsup" if not is_script:
            base, *scripts = element
            sides = zip(SCRIPTS[element.tag], scripts, strict=True)
            return _flat(base, styles) + "".join(_flat(own, _placed(side, own)) for side, own in sides)
        case "math" | "mrow" | "mpadded" | "mstyle":
            return "".join(
                _flat(inner, styles, text_of(element[at - 1]) if at else "(") for at, inner in enumerate(element)
            )
    raise NotImplementedError


def _placed(side: str, script: Element) -> frozenset[str]:
    """A star and a prime stand high already."""
    return frozenset(["lowered"] if side == "b" else [] if text_of(script) in "∗′" else ["raised"])


def equation_lines(math: Math, room: float = LINE_EMS) -> list[str]:
    """The LaTeX of each line. It breaks between links, or else between the pieces of one."""
    lines: list[list[str]] = [[]]
    for pieces in math.lines:
        whole = " ".join(pieces)
        for piece in [whole] if _ems(whole) <= room else pieces:
            if lines[-1] and sum(map(_ems, [*lines[-1], piece])) > room:
                lines.append([])
            lines[-1].append(piece)
    return list(map(" ".join, lines))


@lru_cache(maxsize=4096)
def _ems(latex: str) -> float:
    def width(element: Element) -> float:
        if element.tag in ("mfrac", "mtable"):
            return max(map(width, element), default=0) + 0.3
        if len(element):
            return sum(map(width, element))
        return 2 if element.get("width") == "2em" else ems_of(text_of(element)) + 0.5 * (text_of(element) in _SPACED)

    return width(math_tree(latex))


@dataclass(frozen=True, eq=False)
class _Runs(Dialect):
    """Runs do not nest, so each carries all its styles."""

    def write(self, text: Text | Inline, styles: frozenset[str] = frozenset()) -> str:
        match text:
            case str():
                return _run(text, styles)
            case Math():
                return self.math(text)
            case Styled("link", inner, url):
                runs = self.write(inner, styles | {"link"})
                return f'<w:fldSimple w:instr="HYPERLINK &quot;{escape(self.url(url))}&quot;">{runs}</w:fldSimple>'
            case Styled(style, inner):
                return self.write(inner, styles | {style})
        return "".join(self.write(span, styles) for span in text.spans)


WORD = _Runs(_run, _inline, {})
SMALL_TYPE = _Runs(_run, _in_small_type, {})
