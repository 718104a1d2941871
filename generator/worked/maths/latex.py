"""The one printer: expressions and words to LaTeX. Every other notation is converted from this."""

import re
from enum import IntEnum
from typing import NamedTuple

from worked.maths.expressions import Expr, Num, Op, Sym, entries_of, leaves, nodes
from worked.maths.numbers import DIGITS, is_finite, shown
from worked.maths.operators import OPERATORS

# Each means the character itself in pdflatex's text mode.
TEXT_ESCAPES = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    "|": r"\textbar{}",
}
_IS_RAISED = re.compile(r"(\^(\*|\w|\{[^{}]*\})|')(_(\w|\{[^{}]*\}))?$").search
_ESCAPE = str.maketrans(TEXT_ESCAPES)


def words(text: str) -> str:
    """A user's words inside maths, as typed."""
    return rf"\text{{{' '.join(text.split()).translate(_ESCAPE)}}}"


class _Binding(IntEnum):
    SUM = 1
    PRODUCT = 2
    FRACTION = 3
    ATOM = 4


class _Printed(NamedTuple):
    pieces: list[str]
    binding: _Binding

    def within(self, binding: _Binding) -> str:
        text = " ".join(self.pieces)
        if self.binding >= binding:
            return text
        return rf"\left({text}\right)" if r"\frac" in text else f"({text})"


def pieces(expr: Expr, digits: int = DIGITS) -> list[str]:
    """The LaTeX in pieces, between which a line may break. Each later piece opens with its operator."""
    return _print(expr, digits).pieces


def latex(expr: Expr, digits: int = DIGITS) -> str:
    return " ".join(pieces(expr, digits))


def _print(expr: Expr, digits: int) -> _Printed:
    if isinstance(expr, Sym):
        return _Printed([expr.latex], _Binding.ATOM)
    if isinstance(expr, Num):
        return _number(expr, digits)
    assert isinstance(expr, Op)
    parts = [_print(operand, digits) for operand in expr.operands]
    bare = [part.within(_Binding.SUM) for part in parts]
    match expr.operator:
        case "add":
            return _sum(expr, parts)
        case "negate":
            return _Printed(["-" + parts[0].within(_Binding.PRODUCT)], _Binding.SUM)
        case "multiply":
            return _product(expr, parts)
        case "divide" if any(r"\frac" in text for text in bare):
            # The divisor would be read as a part of each factor of a ∏.
            top = parts[0].within(_Binding.FRACTION if r"\prod" in bare[0] else _Binding.PRODUCT)
            return _Printed([top, rf"\div {parts[1].within(_Binding.FRACTION)}"], _Binding.PRODUCT)
        case "divide":
            return _Printed([rf"\frac{{{bare[0]}}}{{{bare[1]}}}"], _Binding.FRACTION)
        case "power":
            return _Printed([f"{_raisable(parts[0])}^{{{bare[1]}}}"], _Binding.FRACTION)
        case "root":
            index = "" if bare[1] == "2" else f"[{bare[1]}]"
            return _Printed([rf"\sqrt{index}{{{bare[0]}}}"], _Binding.FRACTION)
        case "exp" if bare == ["1"]:
            return _Printed(["e"], _Binding.ATOM)
        case "factorial":
            return _Printed([parts[0].within(_Binding.ATOM) + "!"], _Binding.FRACTION)
        case "transpose":
            return _Printed([_raisable(parts[0]) + r"^{\top}"], _Binding.FRACTION)
        case "log":
            return _Printed([rf"\log_{{{bare[0]}}} {parts[1].within(_Binding.FRACTION)}"], _Binding.PRODUCT)
        case "index" | "each":
            base = parts[0].within(_Binding.ATOM)
            lowered = ",".join(bare[1:]) or "i"
            return _Printed(
                [(f"({base})" if "_" in base and base[-1] != ")" else base) + f"_{{{lowered}}}"], _Binding.ATOM
            )
        case "sum" | "product":
            index = "_i" if any(isinstance(node, Op) and node.operator == "each" for node in nodes(expr)) else ""
            return _Printed(
                [f"{OPERATORS[expr.operator].latex}{index} {parts[0].within(_Binding.PRODUCT)}"], _Binding.PRODUCT
            )
        case "vector":
            return _Printed([_bracketed(bare)], _Binding.ATOM)
        case "matrix":
            rows = (" & ".join(latex(entry, digits) for entry in entries_of(row)) for row in expr.operands)
            return _Printed([r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"], _Binding.ATOM)
    operator = OPERATORS[expr.operator]
    if operator.form == "prefix":
        return _Printed([f"{operator.latex} {parts[0].within(_Binding.FRACTION)}"], _Binding.PRODUCT)
    if operator.form == "call":
        is_a_list = len(bare) == 1 and isinstance(only := expr.operands[0], Op) and only.operator == "vector"
        return _Printed([operator.latex + (bare[0] if is_a_list else _bracketed(bare))], _Binding.ATOM)
    if operator.form == "closed":
        return _Printed([operator.latex % tuple(bare)], _Binding.ATOM)
    if len(parts) == 1:
        return _Printed([operator.latex % bare[0]], _Binding.FRACTION)
    first = _raisable(parts[0]) if expr.operator == "inner" else parts[0].within(_Binding.FRACTION)
    return _Printed([operator.latex % (first, parts[1].within(_Binding.FRACTION))], _Binding.PRODUCT)


def _raisable(base: _Printed) -> str:
    """c^* has a superscript already, and LaTeX takes only one."""
    text = base.within(_Binding.ATOM)
    return f"({text})" if _IS_RAISED(text) else text


def _bracketed(items: list[str]) -> str:
    return _Printed([r",\, ".join(items)], _Binding.SUM).within(_Binding.ATOM)


def _number(number: Num, digits: int) -> _Printed:
    text = shown(number.value, digits).latex
    if text.startswith("-") or number.value.is_Add:
        return _Printed([text], _Binding.SUM)
    if r"\times" in text or not (is_finite(number.value) or number.value.is_Atom):
        return _Printed([text], _Binding.PRODUCT)
    return _Printed([text], _Binding.FRACTION if r"\frac" in text else _Binding.ATOM)


def _sum(expr: Op, parts: list[_Printed]) -> _Printed:
    printed = list(parts[0].pieces)
    for term, part in zip(expr.operands[1:], parts[1:], strict=True):
        if isinstance(term, Op) and term.operator == "negate":
            printed.append("- " + part.pieces[0][1:])
        else:
            first, *rest = part.pieces if part.binding > _Binding.SUM else [part.within(_Binding.PRODUCT)]
            printed += [f"+ {first}", *rest]
    return _Printed(printed, _Binding.SUM)


def _product(expr: Op, parts: list[_Printed]) -> _Printed:
    printed = [parts[0].within(_Binding.FRACTION)]
    for factor, part in zip(expr.operands[1:], parts[1:], strict=True):
        is_log = isinstance(factor, Op) and OPERATORS[factor.operator].form == "prefix" and factor is expr.operands[-1]
        text = part.within(_Binding.PRODUCT if is_log else _Binding.FRACTION)
        # Letters stand side by side; a number after another factor needs the sign.
        lettered = not text[0].isdigit() and any(isinstance(leaf, Sym) for leaf in leaves(factor))
        like_mixed_number = printed[-1][-1].isdigit() and text.startswith(r"\frac")
        # Two words side by side would be read as one name.
        has_word = any(isinstance(one, Sym) and one.latex.startswith(r"\text{") for one in expr.operands)
        if lettered and len(parts) <= 3 and not (like_mixed_number or has_word):
            printed[-1] += text if len(printed[-1]) == len(text) == 1 else rf"\,{text}"
        else:
            printed.append(rf"\times {text}")
    return _Printed(printed, _Binding.PRODUCT)
