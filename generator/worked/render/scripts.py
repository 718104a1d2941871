"""What it takes to typeset characters beyond the Latin alphabet."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from worked.errors import Refusal

_CJK = ("Noto Serif CJK SC", "Noto Sans CJK SC", "Songti SC", "PingFang SC", "SimSun", "Microsoft YaHei")
_OTHER_FONTS = {
    "Arabic": ("Noto Naskh Arabic", "Noto Sans Arabic", "Amiri", "Geeza Pro", "Arial"),
    "Hebrew": ("Noto Serif Hebrew", "Noto Sans Hebrew", "Arial Hebrew", "Arial"),
    "Hangul": ("Noto Serif CJK KR", "Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"),
    "Han": _CJK,
    "Hiragana": _CJK,
    "Katakana": _CJK,
}
_INDIC = (
    "Devanagari",
    "Bengali",
    "Gujarati",
    "Gurmukhi",
    "Kannada",
    "Malayalam",
    "Oriya",
    "Sinhala",
    "Tamil",
    "Telugu",
)
_ELSEWHERE = ("Thai", "Lao", "Khmer", "Myanmar", "Tibetan", "Ethiopic", "Georgian", "Armenian")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")

_TEX_SYMBOLS = dict(
    re.findall(
        r"(\S)(\S+)",
        "→to ←leftarrow ↔leftrightarrow ⇒Rightarrow ≈approx ≠neq ≤leq ≥geq −mathord- ∞infty ∈in ∑sum ∏prod √surd "
        "′prime ∣mid ⟨langle ⟩rangle ✓checkmark ⋅cdot ϵepsilon εvarepsilon ϕphi φvarphi",
    )
)
_TEX_GREEK = "αβγδζηθικλμνξπρστυχψωΓΔΘΛΞΠΣΦΨΩ"
_TEX_NATIVE = "–—‘’‚“”„†‡•…‰‹›€™"
_TEX_LACKS = "ĦħĸĿŀŉŦŧſ"


class Script(NamedTuple):
    name: str  # as Unicode has it
    fonts: tuple[str, ...]  # the best first


@cache
def _script_of(character: str) -> Script | None:
    first = unicodedata.name(character, "?").replace("-", " ").split()[0].title()
    name = "Han" if first in ("Cjk", "Ideographic", "Fullwidth") else first
    if name in _OTHER_FONTS:
        return Script(name, _OTHER_FONTS[name])
    on_mac_or_windows = (f"{name} Sangam MN", "Nirmala UI") if name in _INDIC else ()
    is_known = name in _INDIC or name in _ELSEWHERE
    return Script(name, (f"Noto Serif {name}", f"Noto Sans {name}", *on_mac_or_windows)) if is_known else None


def scripts_in(text: str) -> list[Script]:
    """The scripts that need a font of their own."""
    return sorted(filter(None, {_script_of(character) for character in set(text) if character > "\u052f"}))


def in_token_order(text: str) -> str:
    """Arabic or Hebrew words run from the right, which would set `<s>` by the last word and turn a rule round."""
    is_sequence = any(mark in text for mark in ("<s>", "</s>", "→"))
    return text.replace(" ", "\u200e ") if is_sequence and _RIGHT_TO_LEFT.search(text) else text


def is_common(character: str) -> bool:
    """Whether the fonts that come with the typesetter are sure to have it."""
    return character <= "ſ" or character in _TEX_SYMBOLS or character in _TEX_GREEK + _TEX_NATIVE + "∗∙∏⟺↖↑‖\u2002"


def tex_characters(text: str) -> list[tuple[str, str]]:
    """The code and the LaTeX of each character in the text that pdflatex must be taught."""
    taught = []
    for character in sorted(set(text)):
        if (character <= "ž" and character not in _TEX_LACKS) or character in _TEX_NATIVE:
            continue
        name = unicodedata.name(character, "?").split()
        if character in _TEX_SYMBOLS:
            latex = rf"\ensuremath{{\{_TEX_SYMBOLS[character]}}}"
        elif character in _TEX_GREEK:
            letter = name[-1].lower().replace("lamda", "lambda")
            latex = rf"\ensuremath{{\{letter.title() if character.isupper() else letter}}}"
        elif name[0] in ("SUBSCRIPT", "SUPERSCRIPT") and character.isdigit():
            latex = rf"\text{name[0].lower()}{{{unicodedata.digit(character)}}}"
        elif character.isspace():
            latex = r"\enspace"
        else:
            raise Refusal(f"pdflatex cannot set '{character}'; build this sheet as pdf or typ, without tex")
        taught.append((f"{ord(character):04X}", latex))
    return taught
