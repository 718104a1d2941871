"""Which parts of an author's formula are lists or matrices, and whether their sizes fit."""

from collections.abc import Mapping, Sequence
from math import prod

from worked.errors import Refusal
from worked.maths.expressions import Expr, Op, Sym, call, entries_of, vector
from worked.maths.operators import OPERATORS
from worked.maths.sizes import MOST_ENTRIES

Shape = tuple[int, ...]  # (), (length,) or (rows, columns). A size of 0 is not known yet, and fits any
_OVER_A_LIST = {"max": "greatest", "min": "least"}


def described(shape: Shape) -> str:
    if len(shape) == 2:
        return f"a {shape[0]} × {shape[1]} matrix" if all(shape) else "a matrix"
    return "a number" if not shape else f"a list of {shape[0]}" if shape[0] else "a list"


def shaped(expr: Expr, shapes: Mapping[Sym, Shape]) -> tuple[Expr, Shape]:
    """The formula as it is written for these shapes, such as with ⊙ between two lists, and the shape of its value."""
    if isinstance(expr, Sym) and shapes.get(expr):
        return Sym(expr.latex, is_array=True), shapes[expr]
    if not isinstance(expr, Op):
        return expr, ()
    parts = [shaped(operand, shapes) for operand in expr.operands]
    operands, inner = tuple(part for part, _ in parts), [shape for _, shape in parts]
    operator = _OVER_A_LIST.get(expr.operator, expr.operator) if len(operands) == 1 else expr.operator
    is_on_a_list = operator == "matmul" and list(map(len, inner)) == [2, 1]
    if is_on_a_list and (number := _row_times_list(operands[0], operands[1], shapes)):
        return number, _shape("inner", [inner[0][1:], inner[1]])
    shape = _shape(operator, inner)
    if prod(shape) > MOST_ENTRIES:
        raise Refusal(f"{described(shape)} is past the limit of {MOST_ENTRIES} entries; use smaller ones")
    if operator == "matrix" and shape[1] == 1:
        return vector(entries_of(row)[0] for row in operands), shape[:1]
    if operator == "matmul" and len(inner[0]) == len(inner[1]) == 1:
        operator = "dot"  # two lists side by side would not say which product is meant
    if operator == "multiply" and sum(map(bool, inner)) > 1:
        return _entry_by_entry(operands, inner), shape
    if operator in ("sum", "product") and len(inner[0]) == 1:
        operands = (_with_an_index(operands[0], shapes) or operands[0],)
    return Op(operator, operands), _column_as_list(shape)


def _row_times_list(row: Expr, column: Expr, shapes: Mapping[Sym, Shape]) -> Expr | None:
    """xᵀy and xᵀWy are numbers, not lists of one."""
    match row:
        case Op("transpose", (own,)) if len(_shape_of(own, shapes)) == 1:
            return call("inner", own, column)
        case Op("matmul", (earlier, last)):
            return _row_times_list(earlier, last @ column, shapes)
    return None


def _shape_of(written: Expr, shapes: Mapping[Sym, Shape]) -> Shape:
    """Of what `shaped` has written. To shape it again would take thrice as long for each sum inside a sum."""
    if not isinstance(written, Op):
        return shapes.get(written, ()) if isinstance(written, Sym) else ()
    return _column_as_list(_shape(written.operator, [_shape_of(operand, shapes) for operand in written.operands]))


def _column_as_list(shape: Shape) -> Shape:
    return shape[:1] if shape[1:] == (1,) else shape


def _entry_by_entry(factors: Sequence[Expr], shapes: Sequence[Shape]) -> Expr:
    built, is_array = factors[0], bool(shapes[0])
    for factor, shape in zip(factors[1:], shapes[1:], strict=True):
        built = call("hadamard", built, factor) if is_array and shape else built * factor
        is_array |= bool(shape)
    return built


def _with_an_index(expr: Expr, shapes: Mapping[Sym, Shape]) -> Expr | None:
    """p log p as p_i log p_i, if each of its entries comes from the same entry of its lists."""
    if not _shape_of(expr, shapes):
        return expr
    if isinstance(expr, Sym):
        return call("each", expr)
    if not (isinstance(expr, Op) and OPERATORS[expr.operator].is_entrywise):
        return None
    if None in (inner := [_with_an_index(operand, shapes) for operand in expr.operands]):
        return None
    return call("multiply" if expr.operator == "hadamard" else expr.operator, *filter(None, inner))


def _fit(one: Shape, other: Shape) -> bool:
    return len(one) == len(other) and all(a == b or not a * b for a, b in zip(one, other, strict=True))


def _shape(operator: str, shapes: Sequence[Shape]) -> Shape:
    listed = " and ".join(map(described, shapes))
    first, arrays = shapes[0] if shapes else (), [shape for shape in shapes if shape]
    if operator == "power" and len(first) == 2:
        raise Refusal("a power of a matrix is in doubt; write W @ W for its product, or W * W or 1 / W for each entry")
    if OPERATORS[operator].is_entrywise:
        if odd := next((shape for shape in arrays if not _fit(shape, arrays[0])), None):
            remedy = (
                "use @ for a matrix product"
                if operator == "multiply" and len(odd + arrays[0]) > 2
                else "give them one size"
            )
            raise Refusal(
                f"{described(arrays[0])} and {described(odd)} differ in size, so they cannot be combined; {remedy}"
            )
        return max(arrays, default=())
    ranks = list(map(len, shapes))
    match operator, *ranks:
        case ["pi"] | ["sum" | "product" | "mean" | "greatest" | "least", 1 | 2] | ["norm", 1]:
            return ()
        case ["vector", *_] if not any(ranks):
            return (len(shapes),)
        case ["matrix", *_] if len(set(shapes)) == 1:
            return len(shapes), *first
        case ["vector" | "matrix", *_]:
            raise Refusal("a list holds numbers, and a matrix holds rows of one length; mend its square brackets")
        case ["softmax" | "each", 1 | 2]:
            return first
        case ["transpose", 1 | 2]:
            return (first[1], first[0]) if first[1:] else (1, first[0])
        case ["index", _, *places] if len(places) <= len(first) and not any(places):
            return first[len(places) :]
        case ["index", *_]:
            raise Refusal(f"{described(first)} has no such entry; write x[1] of a list, and W[1, 2] of a matrix")
        case ["dot" | "inner", 1, 1] if _fit(*shapes):
            return ()
        case ["matmul", 1, 2] if shapes[1][0] == 1 != first[0]:  # a column times a row
            return first[0], shapes[1][1]
        case ["matmul", 1 | 2, 1 | 2] if _fit(first[-1:], shapes[1][:1]):
            return first[:-1] + shapes[1][1:]
        case ["matmul", 1 | 2, 1 | 2]:
            remedy = "the first needs as many columns as the second has rows, so check for a missing transpose"
            raise Refusal(f"the sizes of {listed} do not fit for @; {remedy}")
        case ["matmul", *_]:
            raise Refusal(f"@ multiplies lists and matrices, but has {listed}; use * for a number")
        case ["dot" | "inner", *_]:
            raise Refusal(f"a dot product takes two lists of one size, but has {listed}; mend their sizes")
    name = {"greatest": "max", "least": "min"}.get(operator, operator)
    raise Refusal(f"{name} takes a list, but has {listed}; give it one, such as [1, 2]")
