"""LaTeX to MathML, which is also the check that an author's LaTeX is sound."""

from functools import lru_cache

from math_core import LatexError, LatexToMathML

from worked.errors import Refusal, quoted
from worked.maths.latex import TEXT_ESCAPES

_CONVERTER = LatexToMathML(fancy_error=False)
# The converter lacks or restyles these, so each passes through it as a private-use character.
_STAND_INS = {character: chr(0xF700 + index) for index, character in enumerate("~^`'")}
_RESTORE = str.maketrans({stand_in: character for character, stand_in in _STAND_INS.items()})


@lru_cache(maxsize=8192)
def mathml(latex: str, *, display: bool = False) -> str:
    source = latex
    if r"\text" in source:
        for character, stand_in in _STAND_INS.items():
            source = source.replace(TEXT_ESCAPES[character], stand_in)
    try:
        converted = _CONVERTER.convert_with_local_state(source, displaystyle=display)
    except LatexError as error:
        reason = str(error).split(":", 1)[-1].strip().rstrip(".")
        raise Refusal(
            rf"the maths {quoted(latex)} cannot be read ({reason}); mend it, or write a dollar sign as \$"
        ) from None
    converted = converted.translate(_RESTORE).replace("&ApplyFunction;", "\u2061").replace("&nbsp;", "\xa0")
    # Display style, but on the line, so that the pieces of an equation can stand side by side.
    return converted.replace('<math display="block">', '<math displaystyle="true">')
