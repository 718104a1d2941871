"""A rule's probability as a formula in one letter."""

import re
from collections.abc import Iterator

from worked.errors import Refusal, quoted
from worked.maths.expressions import Expr, Num, Op, Sym, letters_in, nodes
from worked.maths.typed_formula import SIGNS, parse_formula

_PROBABILITY = re.compile(r"[\d.+\-*/()^ a-zA-Z]{1,60}")
_IMPLIED_PRODUCT = re.compile(r"(?<=[\d)]) *(?=[a-zA-Z(])|(?<=[a-zA-Z]) *(?=\()")
_HIGHEST_POWER = 6


def read_formula(typed: str) -> Expr:
    """A probability in one letter, such as `1-p` or `2p(1-p)`."""
    text = typed.strip().translate(SIGNS)
    try:
        formula = parse_formula(_IMPLIED_PRODUCT.sub("*", text), Sym) if _PROBABILITY.fullmatch(text) else None
    except Refusal:
        formula = None
    if formula is None or [len(letter.latex) for letter in letters_in(formula)] != [1] or any(_unusual(formula)):
        raise Refusal(f"{quoted(typed)} is not a probability; write a number, or a formula in one letter such as 1-p")
    return formula


def _unusual(formula: Expr) -> Iterator[bool]:
    """A power is small and whole, and holds no other."""
    for node in nodes(formula):
        if isinstance(node, Op) and node.operator == "power":
            base, power = node.operands
            yield not (isinstance(power, Num) and power.value.is_Integer and power.value <= _HIGHEST_POWER)
            yield any(isinstance(inner, Op) and inner.operator == "power" for inner in nodes(base))
