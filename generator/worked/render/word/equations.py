"""Word's own equations (OMML), printed from MathML."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple
from xml.etree.ElementTree import Element

from worked.errors import Refusal, quoted
from worked.render.embedded import printable
from worked.render.math_tree import INVISIBLE, SCRIPTS, math_tree, text_of

_OPENING, _CLOSING = "([{⟨⌊⌈", ")]}⟩⌋⌉"
_LARGE = "∑∏∫⋃⋂"
_ENDS_A_TERM = "=≈≠<>≤≥+−,"
_BETWEEN_OPERANDS = "=≈≠<>≤≥+−×÷⋅→⇒∈∣"
_SPANNING = {"⏟": "bot", "⏞": "top"}
_COMBINING = {"ˆ": "\u0302", "¯": "\u0305", "˜": "\u0303", "˙": "\u0307", "¨": "\u0308", "→": "\u20d7", "ˇ": "\u030c"}
_IS_TALL = re.compile("<m:(f|m|nary|rad|limLow)>").search
_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/>{}</w:rPr>'


class _Item(NamedTuple):
    """A printed piece of a row, with its sign if it is an operator."""

    xml: str
    sign: str = ""


@lru_cache(maxsize=8192)
def word_maths(latex: str) -> str:
    try:
        return f"<m:oMath>{_row(math_tree(latex))}</m:oMath>"
    except NotImplementedError as error:
        raise Refusal(f"the maths {quoted(latex)} uses {error}, which Word cannot show; write it another way") from None


def _run(text: str, style: str = "", face: str = "") -> str:
    own = f"<m:rPr>{style}</m:rPr>" if style else ""
    return f'<m:r>{own}{_FONT.format(face)}<m:t xml:space="preserve">{escape(printable(text), False)}</m:t></m:r>'


def _text(text: str, face: str = "") -> str:
    # LibreOffice reads such a run between quotes of its own.
    return _run(text.replace('"', "”"), "<m:nor/>", face)


def _node(tag: str, settings: str = "", **arguments: str) -> str:
    inside = "".join(f"<m:{name}>{xml}</m:{name}>" for name, xml in arguments.items())
    return f"<m:{tag}>" + (f"<m:{tag}Pr>{settings}</m:{tag}Pr>" if settings else "") + f"{inside}</m:{tag}>"


def _set(**values: str) -> str:
    return "".join(f'<m:{name} m:val="{escape(value)}"/>' for name, value in values.items())


def _sign(element: Element) -> str:
    """Of an operator, with or without scripts."""
    base = element[0] if element.tag in SCRIPTS else element
    return text_of(base) if base.tag == "mo" else ""


def _row(elements: Iterable[Element]) -> str:
    """Brackets that pair up become one item, which a power then takes whole as its base."""
    open_: list[tuple[str, list[Element | _Item]]] = [("", [])]
    for element in elements:
        sign = _sign(element)
        if sign and sign in _OPENING and element.tag == "mo":
            open_.append((sign, []))
        elif sign and sign in _CLOSING + "\u2063" and open_[1:] and (sign != "\u2063" or element.get("rspace")):
            opening, inside = open_.pop()
            whole = _bracketed(opening, _terms(inside), sign.strip(INVISIBLE), is_base=element.tag in SCRIPTS)
            open_[-1][1].append(_Item(_scripted(element, whole) if element.tag in SCRIPTS else whole))
        else:
            open_[-1][1].append(element)
    while open_[1:]:
        opening, inside = open_.pop()
        open_[-1][1].extend([_Item(_text(opening)), *inside])
    return _terms(open_[0][1])


def _bracketed(opening: str, inside: str, closing: str, *, is_base: bool) -> str:
    """Brackets grow only where they must, since LibreOffice draws those that can too thin."""
    if opening + closing in ("()", "[]") and not is_base and not _IS_TALL(inside):
        return _run(opening) + inside + _run(closing)
    return _node("d", _set(begChr=opening, endChr=closing), e=inside)


def _terms(row: Sequence[Element | _Item]) -> str:
    """An operator that lacks an operand is written as text, since LibreOffice would mark it as an error."""
    items: list[_Item] = []
    for at, one in enumerate(row):
        if isinstance(one, _Item):
            items.append(one)
        elif (sign := _sign(one)) and sign in _LARGE:
            signs = [_sign(later) if isinstance(later, Element) else "" for later in row]
            end = next((to for to in range(at + 1, len(row)) if signs[to] and signs[to] in _ENDS_A_TERM), len(row))
            rest = [_Item(_large(one, _terms(row[at + 1 : end]))), *row[end:]]
            return _terms([*items, *rest])
        elif xml := _print(one):
            items.append(_Item(xml, sign if one.tag == "mo" and sign in _BETWEEN_OPERANDS else ""))
    written = []
    for at, (xml, sign) in enumerate(items):
        has_left = sign in "+−" or (at > 0 and not items[at - 1].sign)
        has_right = at + 1 < len(items) and items[at + 1].sign in "+−"
        spaced = sign if at + 1 == len(items) else f"{sign} "
        written.append(xml if not sign or (has_left and has_right) else _text(spaced))
    return "".join(written) or _text("\u200b")


def _large(element: Element, term: str) -> str:
    limits = dict(zip(SCRIPTS.get(element.tag, ""), (_row([script]) for script in element[1:]), strict=True))
    hidden = {name: "1" for side, name in (("b", "subHide"), ("t", "supHide")) if side not in limits}
    settings = _set(chr=_sign(element), limLoc="undOvr", **hidden)
    return _node("nary", settings, sub=limits.get("b", ""), sup=limits.get("t", ""), e=term)


def _print(element: Element) -> str:
    text = text_of(element) if element.tag in ("mn", "mi", "mo", "mtext") else ""
    match element.tag:
        case "mn" if text.replace(".", "", 1).isdigit():
            return _run(text)
        case "mi" if len(text) == 1 and text.isalpha() and element.get("mathvariant") != "normal":
            is_bold = "BOLD" in unicodedata.name(text, "")
            return _run(unicodedata.normalize("NFKC", text), _set(sty="b")) if is_bold else _run(text)
        case "mo" if text and text in _BETWEEN_OPERANDS + ",":
            return _run(text)
        case "mo" if text in INVISIBLE:
            return _text("\u2009") if element.get("lspace") not in (None, "0") else ""
        case "mn" | "mi" | "mo" | "mtext":
            return _text(text, "".join(f"<w:{inner.tag}/>" for inner in element[:1] if inner.tag in ("b", "i")))
        case "mspace":
            ems = float(width.removesuffix("em")) if (width := element.get("width", "")).endswith("em") else 0
            return _text("\u2003" * round(ems) or "\u2009") if ems > 0 else ""
        case "mrow" | "mpadded" | "mstyle":
            return _row(element) if any(map(text_of, element)) else ""
        case "mphantom":
            return _text("\u2003")
        case "menclose":
            is_struck = "strike" in element.get("notation", "")
            struck = _set(hideTop="1", hideBot="1", hideLeft="1", hideRight="1", strikeBLTR="1")
            return _node("borderBox", struck if is_struck else "", e=_row(element))
        case "mfrac":
            bare = _set(type="noBar") if element.get("linethickness") == "0" else ""
            return _node("f", bare, num=_row(element[:1]), den=_row(element[1:]))
        case "msqrt":
            return _node("rad", _set(degHide="1"), deg="", e=_row(element))
        case "mroot":
            return _node("rad", deg=_row(element[1:]), e=_row(element[:1]))
        case "mtable":
            longest = max(map(len, element), default=0)
            rows = ([*map(_row, row), *[_row([])] * (longest - len(row))] for row in element)
            return "<m:m>" + "".join(f"<m:mr><m:e>{'</m:e><m:e>'.join(row)}</m:e></m:mr>" for row in rows) + "</m:m>"
        case tag if tag in SCRIPTS:
            return _scripted(element, _row(element[:1]))
    raise NotImplementedError(f"<{element.tag}>")


def _scripted(element: Element, base: str) -> str:
    first, *rest = (_row([script]) for script in element[1:])
    if "true" in (element.get("accent"), element.get("accentunder")):
        mark, side = text_of(element[1]), "bot" if element.tag == "munder" else "top"
        if mark in "\u0332‾":
            return _node("bar", _set(pos=side), e=base)
        if mark in _SPANNING or side == "bot":
            return _node("groupChr", _set(chr=mark, pos=side), e=base)
        return _node("acc", _set(chr=_COMBINING.get(mark, mark)), e=base)
    match element.tag:
        case "msub":
            return _node("sSub", e=base, sub=first)
        case "msup":
            return _node("sSup", e=base, sup=first)
        case "msubsup":
            return _node("sSubSup", e=base, sub=first, sup=rest[0])
        case "mover":
            return _node("limUpp", e=base, lim=first)
    under = _node("limLow", e=base, lim=first)
    return _node("limUpp", e=under, lim=rest[0]) if rest else under
