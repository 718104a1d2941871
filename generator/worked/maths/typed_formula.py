"""A formula in one letter, such as `1-p`, read without ever being evaluated as code."""

import ast
import re

from worked.errors import Refusal, quoted
from worked.maths.expressions import Expr, Sym, expression, leaves
from worked.maths.typed import read_number

_FORMULA = re.compile(r"[\d.+\-*/()^ a-zA-Z]{1,60}")
_IMPLIED_PRODUCT = re.compile(r"(?<=[\d)]) *(?=[a-zA-Z(])|(?<=[a-zA-Z]) *(?=\()")
_HIGHEST_POWER = 6


def read_formula(typed: str) -> Expr:
    text = typed.strip().translate(str.maketrans("−–×·", "--**"))
    source = _IMPLIED_PRODUCT.sub("*", text).replace("^", "**")

    def built(node: ast.expr, *, under_power: bool = False) -> Expr:
        match node:
            case ast.Name(letter) if len(letter) == 1:
                return Sym(letter)
            case ast.Constant(int() | float()):
                return expression(read_number(source[node.col_offset : node.end_col_offset]))
            case ast.BinOp(base, ast.Pow(), ast.Constant(int(power))) if power <= _HIGHEST_POWER and not under_power:
                return built(base, under_power=True) ** power
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div() as sign, right):
                a, b = built(left, under_power=under_power), built(right, under_power=under_power)
                return {ast.Add: a + b, ast.Sub: a - b, ast.Mult: a * b, ast.Div: a / b}[type(sign)]
        raise SyntaxError

    try:
        formula = built(ast.parse(source, mode="eval").body) if _FORMULA.fullmatch(text) else None
    except SyntaxError:
        formula = None
    if formula is None or len(letters_in(formula)) != 1:
        raise Refusal(f"{quoted(typed)} is not a probability; write a number, or a formula in one letter such as 1-p")
    return formula


def letters_in(formula: Expr) -> set[Sym]:
    return {leaf for leaf in leaves(formula) if isinstance(leaf, Sym)}
