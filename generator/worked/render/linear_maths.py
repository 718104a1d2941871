"""Maths on one line of plain text, for a terminal and for text alternatives."""

import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element

from worked.render.math_tree import INVISIBLE, math_tree, text_of

_RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SPACED = set("=≈≠<>≤≥+−×÷⋅→⇒⟺∣∈")
_SIMPLE = re.compile(r"[\w.*′⁰-⁹]+(\([^()]*\))?|\([^()]*\)")


@lru_cache(maxsize=4096)
def linear_maths(latex: str) -> str:
    return re.sub(r" +", " ", _row(math_tree(latex))).replace("∣", "|").strip()


def _row(element: Element) -> str:
    parts = [_print(child) for child in element]
    for index, child in enumerate(element):
        before = next(filter(None, map(str.strip, reversed(parts[:index]))), "(")
        if parts[index] == " − " and (before in _SPACED or before in ("(", ",")):
            parts[index] = "−"
        if parts[index] == " " and before == "−" and parts[index - 1] == "−":
            parts[index] = ""
        if before == "ln" and parts[index][:1].isalnum():
            parts[index] = " " + parts[index]
        after = text_of(element[index + 1]) if index + 1 < len(element) else "="
        if child.tag == "mfrac" and not (before[-1:] in {*"=≈<>+−,("} and after in {*"=≈<>+−,)×"}):
            parts[index] = f"({parts[index]})"
    return "".join(parts)


def _grouped(element: Element) -> str:
    text = _print(element).strip()
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _script(element: Element, mark: str, small: dict[int, int]) -> str:
    text = _print(element).strip()
    if text in ("*", "′", "′′"):
        return text
    return text.translate(small) if all(ord(character) in small for character in text) else mark + _grouped(element)


def _print(element: Element) -> str:
    match element.tag:
        case "mo":
            sign = text_of(element).replace("∗", "*")
            return f" {sign} " if sign in _SPACED else ", " if sign == "," else "" if sign in INVISIBLE else sign
        case "mi":
            return unicodedata.normalize("NFKC", text_of(element))
        case "mn" | "mtext":
            return text_of(element)
        case "mspace":
            return " " if element.get("width") else ""
        case "mfrac":
            return f"{_grouped(element[0])}/{_grouped(element[1])}"
        case "msqrt":
            return f"√({_row(element)})"
        case "mroot":
            return f"{_grouped(element[0])}^(1/{_grouped(element[1])})"
        case "msup" | "mover":
            return _print(element[0]) + _script(element[1], "^", _RAISED)
        case "msub" | "munder":
            gap = " " if text_of(element[0]) in ("log", "max", "min", "argmax", "∑", "∏") else ""
            return _print(element[0]) + _script(element[1], "_", _LOWERED) + gap
        case "msubsup" | "munderover":
            return _print(element[0]) + _script(element[1], "_", _LOWERED) + _script(element[2], "^", _RAISED) + " "
        case "mtable":
            return "; ".join(" ".join(map(_row, row)) for row in element)
    return _row(element)
