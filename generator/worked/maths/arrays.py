"""An operation on vectors or matrices, written out entry by entry."""

from worked.maths.expressions import (
    Expr,
    Op,
    call,
    entries_of,
    evaluate,
    expression,
    on_entries,
    root,
    substitute,
    total,
    vector,
)
from worked.maths.operators import OPERATORS


def written_out(expr: Op) -> Expr:
    first, last = entries_of(expr.operands[0]), entries_of(expr.operands[-1])
    if (spelt := substitute(expr, {})) != expr:
        return spelt
    match expr.operator:
        case "dot" | "inner" | "matmul" if not (entries_of(first[0]) or entries_of(last[0])):
            return total(a * b for a, b in zip(first, last, strict=True))
        case "norm":
            return root(total(entry**2 for entry in first), 2)
        case "softmax" if not entries_of(first[0]):
            return vector(call("exp", entry) for entry in first) / total(call("exp", entry) for entry in first)
        case "matmul" if not entries_of(last[0]) and len(entries_of(first[0])) == len(last):
            return vector(written_out(Op("dot", (row, expr.operands[1]))) for row in first)
    if not OPERATORS[expr.operator].is_entrywise:  # two matrices multiplied in full would fill a page
        return expression(evaluate(expr))
    array = next(operand for operand in expr.operands if isinstance(operand, Op) and entries_of(operand))
    places = range(len(array.operands))
    parts = (
        on_entries(expr.operator, ((entries_of(one) or [one] * len(places))[at] for one in expr.operands))
        for at in places
    )
    return Op(array.operator, tuple(written_out(part) if array.operator == "matrix" else part for part in parts))
