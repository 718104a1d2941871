"""Numbers read exactly as people type them."""

import re
from fractions import Fraction
from functools import lru_cache
from unicodedata import normalize, numeric

from worked.errors import Refusal, quoted

MOST_DIGITS = 100
LARGEST_EXPONENT = 1000

_DECIMAL = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+))(?:(?:[eE]| ?[x×*] ?10\^)[{(]?([+-]?\d+)[})]?)?")
# 20,000 and 20 000, and the Indian 1,00,000.
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:,\d{2})*,\d{3}|(?:[, _]\d{3})+)(?:\.\d+)?")
_DECIMAL_COMMA = re.compile(r"[+-]?\d*,\d+(?:[eE][+-]?\d+)?")
_SIGNS = str.maketrans("−–⁄％", "--/%")
_MIXED = re.compile(r"(\d*) ?([¼-¾⅐-⅞])")
_RAISED = re.compile("⁻?[⁰¹²³⁴-⁹]+")


@lru_cache(maxsize=4096)
def read_number(typed: str, *, count: bool = False) -> Fraction:
    """`0.1`, `.1`, `0,1`, `1/10`, `1e-1`, `10⁻¹`, `10%` or `2½`; and `20,000` where a count is expected."""
    text = " ".join(typed.split()).translate(_SIGNS)
    if sum(map(str.isdigit, text)) > MOST_DIGITS:
        raise Refusal(f"{quoted(typed)} is past the limit of {MOST_DIGITS} digits; shorten it")
    if mixed := _MIXED.fullmatch(text):
        return int(mixed[1] or 0) + Fraction(numeric(mixed[2])).limit_denominator(10)
    text = _RAISED.sub(lambda raised: "^" + normalize("NFKC", raised[0]).translate(_SIGNS), text)
    if text.endswith("%"):
        return _decimal(text[:-1].strip(), typed, count=False) / 100
    top, slash, bottom = text.partition("/")
    if not slash:
        return _decimal(text, typed, count=count)
    divisor = _decimal(bottom.strip(), typed, count=True)
    if not divisor:
        raise Refusal(f"{quoted(typed)} divides by zero; give a denominator above 0")
    return _decimal(top.strip(), typed, count=True) / divisor


def _decimal(text: str, typed: str, *, count: bool) -> Fraction:
    if _GROUPED.fullmatch(text):
        if not count and _DECIMAL_COMMA.fullmatch(text):
            raise Refusal(
                f"the comma in {quoted(typed)} could mean thousands or decimals; "
                f"write {text.replace(',', '')} or {text.replace(',', '.')}"
            )
        text = re.sub("[, _]", "", text)
    elif count and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise Refusal(f"the point in {quoted(typed)} could mean thousands or decimals; write digits alone")
    elif _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    match = _DECIMAL.fullmatch("1×" + text if text.startswith("10^") else text)
    if not match:
        raise Refusal(f"{quoted(typed)} is not a number; write it like 20, 0.1, 1/10, 1e-1 or 10%")
    exponent = int(match[2] or 0)
    if abs(exponent) > LARGEST_EXPONENT:
        raise Refusal(f"{quoted(typed)} is past the limit of ±{LARGEST_EXPONENT} on an exponent; use a smaller one")
    return Fraction(match[1]) * Fraction(10) ** exponent
