"""Each measure's formula, and the steps that apply it."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from worked.kit import Setting, Work, cell, writes
from worked.kit.maths import (
    UNDEFINED,
    Expr,
    Formula,
    Link,
    Sym,
    Term,
    Value,
    call,
    chain,
    evaluate,
    expression,
    fraction_of,
    root,
    shown_in_full,
    substitute,
    total,
    value_of,
    vector,
    words,
)
from worked.kit.page import Equation, Figure, Figures, Math, Paragraph, Table, Text, math, plain
from worked.topics.vectors.similarity.angle import Angle
from worked.topics.vectors.similarity.inputs import MOST_VECTORS_SHOWN, Inputs, Vector

MOST_TERMS = 16

U, V, A, B, C, T = (Sym(rf"\mathbf{{{letter}}}", is_array=True) for letter in "uvabct")
DOT, LENGTH_U, LENGTH_V = call("dot", U, V), call("norm", U), call("norm", V)
SQUARES = Sym(r"\sum_i (u_i - v_i)^2")
SHARED, SIZE_U, SIZE_V = (Sym(rf"\lvert {name} \rvert") for name in (r"U \cap V", "U", "V"))

COSINE = Formula(Sym(r"\cos(\mathbf{u}, \mathbf{v})"), DOT / (LENGTH_U * LENGTH_V))
PRODUCTS = Formula(Sym(r"\mathbf{u} \cdot \mathbf{v}"), Sym(r"\sum_i u_i v_i"))
LENGTH = Formula(Sym(r"\lVert \mathbf{v} \rVert"), root(Sym(r"\sum_i v_i^2"), 2))
DISTANCE = Formula(Sym(r"d(\mathbf{u}, \mathbf{v})"), root(SQUARES, 2))
JACCARD = Formula(Sym("J(U, V)"), SHARED / (SIZE_U + SIZE_V - SHARED))
DICE = Formula(Sym(r"\operatorname{Dice}(U, V)"), 2 * SHARED / (SIZE_U + SIZE_V))
ANALOGY = Formula(T, B - A + C)
KEEPS_COUNTS, COUNTS_ONCE, STEPS_FORWARD = Setting(True), Setting(True), Setting(True)


class Method(NamedTuple):
    name: str
    formula: Formula
    function: str
    columns: dict[str, Expr]  # the working that a table shows


_SET_COLUMNS: dict[str, Expr] = {"Size": SIZE_V, "Shared": SHARED}
METHODS = {
    "cosine": Method("cosine similarity", COSINE, r"\cos", {"Dot product": DOT, "Length": LENGTH_V}),
    "dot": Method("dot product", PRODUCTS, "", {}),
    "euclidean": Method("Euclidean distance", DISTANCE, "d", {"Sum of squares": SQUARES}),
    "jaccard": Method("Jaccard similarity", JACCARD, "J", _SET_COLUMNS),
    "dice": Method("Dice similarity", DICE, r"\operatorname{Dice}", _SET_COLUMNS),
}


def symbol(name: str) -> Sym:
    return Sym(rf"\mathbf{{v}}_{{{words(name)}}}")


def target_symbol(inputs: Inputs) -> Sym:
    return T if inputs.analogy else symbol(inputs.target)


def label(inputs: Inputs, other: str) -> Sym:
    if inputs.measure == "dot":
        return Sym(rf"{target_symbol(inputs).latex} \cdot {symbol(other).latex}")
    first = T.latex if inputs.analogy else words(inputs.target)
    return Sym(f"{METHODS[inputs.measure].function}({first}, {words(other)})")


def written(name: Sym, entries: Vector) -> Math:
    """With no entry rounded. A line may break after any comma."""
    listed = "(" + ",\n".join(shown_in_full(value_of(entry)) for entry in entries) + ")"
    return Math((Link("", (name.latex,)), Link("=", tuple(listed.split("\n")))))


def dot_of(u: Vector, v: Vector) -> Fraction:
    """Products with the same denominator are added as integers, which is far faster than adding fractions."""
    tops: defaultdict[int, int] = defaultdict(int)
    for a, b in zip(u, v, strict=True):
        tops[a.denominator * b.denominator] += a.numerator * b.numerator
    return sum((Fraction(top, bottom) for bottom, top in tops.items()), Fraction(0))


def rows_used(work: Work[Inputs]) -> dict[str, Vector]:
    inputs = work.inputs
    if inputs.texts and not inputs.is_on_sets:
        work.begin("Count the words")
        _show_counts(work)
        if not work.use(KEEPS_COUNTS):
            return {name: [Fraction(bool(entry)) for entry in row] for name, row in inputs.rows.items()}
    return inputs.rows


@writes
def _show_counts(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if not inputs.is_small:
        work.show(
            Paragraph(work.text("Each text has a count for each of the @n different words.", n=len(inputs.columns)))
        )
        return
    work.say("The vectors have a place for each word, in this order: *@words*.", words=", ".join(inputs.columns))
    work.show(*(Equation(written(symbol(name), row)) for name, row in inputs.rows.items()))


def target_vector(work: Work[Inputs]) -> Vector:
    inputs, rows = work.inputs, work.need(rows_used)
    if not inputs.analogy:
        return rows[inputs.target]
    work.begin("Form the analogy's vector")
    work.cite(ANALOGY)
    a, b, c = inputs.analogy
    work.say("Take the step that leads from *@a* to *@b*, and add it to *@c*.", a=a, b=b, c=c)
    if len(inputs.columns) <= MOST_TERMS:
        _show_analogy(work, rows[a], rows[b], rows[c])
    else:
        work.show(Paragraph(work.text("Do so in each of the @n places.", n=len(inputs.columns))))
    if not work.use(STEPS_FORWARD):
        a, b = b, a
    return [y - x + z for x, y, z in zip(rows[a], rows[b], rows[c], strict=True)]


@writes
def _show_analogy(work: Work[Inputs], *rows: Vector) -> None:
    names = dict[Expr, Term](zip((A, B, C), map(symbol, work.inputs.analogy or ()), strict=True))
    entries = (substitute(ANALOGY.right, {A: a, B: b, C: c}) for a, b, c in zip(*rows, strict=True))
    worked = chain(T, substitute(ANALOGY.right, names), vector(entries), digits=work.digits, brief=True)
    work.show(Equation(Math.of(worked)))


def _parts(work: Work[Inputs], u: Vector, v: Vector) -> dict[Expr, Term]:
    """The numbers that go into the measure's formula."""
    measure = work.inputs.measure
    if measure == "cosine":
        return {DOT: dot_of(u, v), LENGTH_U: root(work.need(_target_square), 2), LENGTH_V: root(dot_of(v, v), 2)}
    if measure == "dot":
        return {PRODUCTS.right: dot_of(u, v)}
    if measure == "euclidean":
        apart = [a - b for a, b in zip(u, v, strict=True)]
        return {SQUARES: dot_of(apart, apart)}
    size = (lambda row: sum(map(bool, row))) if work.peek(COUNTS_ONCE) else sum
    return {SHARED: sum(bool(a and b) for a, b in zip(u, v, strict=True)), SIZE_U: size(u), SIZE_V: size(v)}


def _target_square(work: Work[Inputs]) -> Fraction:
    return dot_of(work.need(target_vector), work.need(target_vector))


def _score(work: Work[Inputs], parts: dict[Expr, Term], v: Vector) -> Value:
    if work.inputs.measure != "cosine" or work.is_rerun:
        return work.value(work.peek(METHODS[work.inputs.measure].formula), parts)
    # Under one root, a rational cosine is exact and equal cosines tie, however long the vectors are.
    dot, squares = parts[DOT], work.need(_target_square) * dot_of(v, v)
    assert isinstance(dot, Fraction)
    if not squares:
        return UNDEFINED
    size = evaluate(root(dot * dot / squares, 2))
    return -size if dot < 0 else size


def scores(work: Work[Inputs]) -> dict[str, Value]:
    inputs, rows, u = work.inputs, work.need(rows_used), work.need(target_vector)
    method = METHODS[inputs.measure]
    parts = {name: _parts(work, u, rows[name]) for name in inputs.others}
    found = {name: _score(work, parts[name], rows[name]) for name in inputs.others}
    first, *rest = sorted(found, key=lambda name: found[name] is UNDEFINED)
    if inputs.measure == "cosine":
        _cosine_steps(work, first, parts[first])
    elif inputs.is_on_sets:
        _set_steps(work, first, parts[first])
        work.note_use(COUNTS_ONCE)
    else:
        _sum_step(work, first, parts[first])
    work.cite(method.formula)
    if rest:
        work.begin("Do the same for the rest", weight=2)
        work.cite(method.formula)
        _show_rest(work, rest, parts, found)
    if UNDEFINED in found.values():
        why = "Two empty sets give 0/0" if inputs.is_on_sets else "A vector of zeros has length 0 and no direction"
        work.conclude("@why, so the @measure is undefined there.", why=why, measure=method.name)
    return found


def _show(work: Work[Inputs], *forms: Term) -> None:
    work.show(Equation(Math.of(chain(*map(expression, forms), digits=work.digits))))


def _products(u: Vector, v: Vector) -> Term:
    return call("dot", vector(u), vector(v)) if len(u) <= MOST_TERMS else dot_of(u, v)


@writes
def _cosine_steps(work: Work[Inputs], other: str, parts: dict[Expr, Term]) -> None:
    inputs, u, v = work.inputs, work.need(target_vector), work.need(rows_used)[other]
    names = target_symbol(inputs), symbol(other)
    work.begin("Take the dot product with *@other*", other=other)
    work.cite(PRODUCTS)
    work.say("Multiply the entries place by place, and add.")
    _show(work, call("dot", *names), _products(u, v))
    work.begin("Find the two lengths")
    work.cite(LENGTH)
    for name, row in zip(names, (u, v), strict=True):
        _show(
            work, call("norm", name), call("norm", vector(row)) if len(row) <= MOST_TERMS else root(dot_of(row, row), 2)
        )
    work.begin("Divide by the lengths")
    cosine = work.compute(COSINE, parts, {COSINE.left: label(inputs, other)}, numbers_only=True)
    if cosine is not UNDEFINED:
        angle = Angle("t" if inputs.analogy else inputs.target, other, float(cosine))
        work.show(Figures((Figure(angle),)), role="teaching")


@writes
def _sum_step(work: Work[Inputs], other: str, parts: dict[Expr, Term]) -> None:
    inputs, u, v = work.inputs, work.need(target_vector), work.need(rows_used)[other]
    formula = METHODS[inputs.measure].formula
    if inputs.measure == "dot":
        work.begin("Take the dot product with *@other*", weight=2, other=other)
        work.say("Multiply the entries place by place, and add.")
        parts = {formula.right: _products(u, v)}
    else:
        work.begin("Find the distance to *@other*", weight=2, other=other)
        work.say("Square the difference in each place, add, and take the root.")
        if len(u) <= MOST_TERMS:
            parts = {SQUARES: total((expression(a) - b) ** 2 for a, b in zip(u, v, strict=True))}
    work.compute(formula, parts, {formula.left: label(inputs, other)}, numbers_only=True)


def _members(inputs: Inputs, names: Iterable[str]) -> str:
    held = zip(inputs.columns, *(inputs.rows[name] for name in names), strict=True)
    return "{" + ", ".join(column for column, *entries in held if all(entries)) + "}"


@writes
def _set_steps(work: Work[Inputs], other: str, parts: dict[Expr, Term]) -> None:
    inputs, formula = work.inputs, METHODS[work.inputs.measure].formula
    work.begin("Compare the sets of *@u* and *@v*", weight=2, u=inputs.target, v=other)
    work.note_use(COUNTS_ONCE)
    work.say("A word counts once, however often it occurs." if inputs.texts else "List the places that are not 0.")
    sets = (
        (work.text("$U$, of @name", name=inputs.target), [inputs.target], SIZE_U),
        (work.text("$V$, of @name", name=other), [other], SIZE_V),
        (math(r"U \cap V"), [inputs.target, other], SHARED),
    )
    rows = tuple(
        (name, plain(_members(inputs, names) if inputs.is_small else "…"), plain(str(parts[size])))
        for name, names, size in sets
    )
    work.show(Table(tuple(map(plain, ("Set", "Members", "Size"))), rows, "lwr"))
    work.begin("Divide the overlap by the union" if inputs.measure == "jaccard" else "Divide by the two sizes")
    work.compute(formula, parts, {formula.left: label(inputs, other)}, numbers_only=True)


def _cell(work: Work[Inputs], term: Term) -> Text:
    value = evaluate(expression(term))
    if isinstance(term, Expr) and not value.is_Rational:
        return math(chain(term, digits=work.digits, brief=True))
    return plain("undefined") if value is UNDEFINED else cell(value, work.digits)


@writes
def _show_rest(
    work: Work[Inputs], rest: list[str], parts: dict[str, dict[Expr, Term]], found: dict[str, Value]
) -> None:
    method = METHODS[work.inputs.measure]
    if len(rest) > MOST_VECTORS_SHOWN:
        work.say("These are the nearest @some of the other @n.", some=MOST_VECTORS_SHOWN, n=len(rest))
        rest = ranked(work.inputs, {name: found[name] for name in rest})[:MOST_VECTORS_SHOWN] or rest[:1]
    rows = tuple(
        (plain(name), *(_cell(work, parts[name][part]) for part in method.columns.values()), _cell(work, found[name]))
        for name in rest
    )
    head = ("Compared with", *method.columns, method.name.removesuffix(" similarity").capitalize())
    work.show(Table(tuple(map(plain, head)), rows, "l" + "r" * (len(head) - 1)))


def ranked(inputs: Inputs, found: dict[str, Value]) -> list[str]:
    """The nearest first, and none whose score is undefined."""
    defined = {name: fraction_of(value) for name, value in found.items() if value is not UNDEFINED}
    return sorted(defined, key=defined.__getitem__, reverse=inputs.measure != "euclidean")
