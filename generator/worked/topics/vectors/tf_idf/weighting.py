"""The formulas of tf-idf, and the numbers that they give. Nothing here writes a step."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import NamedTuple

from worked.kit import Setting, Work
from worked.kit.maths import Bindings, Expr, Formula, Sym, Term, Value, call, fraction_of, root, value_of
from worked.topics.vectors.tf_idf.inputs import Inputs

C, LENGTH, GREATEST, N = Sym("c"), Sym("n"), Sym(r"c_{\max}"), Sym("N")
TF, DF, IDF = Sym(r"\text{tf}"), Sym(r"\text{df}"), Sym(r"\text{idf}")
DOT, QUERY_NORM, NORM = Sym(r"q \cdot d"), Sym(r"\lVert q \rVert"), Sym(r"\lVert d \rVert")
WEIGHT = Formula(Sym("w"), TF * IDF)
COSINE = Formula(Sym(r"\cos(q, d)"), DOT / (QUERY_NORM * NORM))
TAKES_LOG, COUNTS_DOCUMENTS, NORMALISES = Setting(True), Setting(True), Setting(True)
ZERO = value_of(0)

Vector = dict[str, Value]  # a word that is absent weighs 0


def _log(base: str, term: Expr) -> Expr:
    return call("ln" if base == "e" else f"log{base}", term)


@cache
def tf_formula(tf: str, base: str) -> Formula:
    forms = {
        "raw": C,
        "log": 1 + _log(base, C),
        "log-plus-one": _log(base, 1 + C),
        "relative": C / LENGTH,
        "binary": call("min", C, 1),
        "max": C / GREATEST,
    }
    return Formula(TF, forms[tf], "c > 0" if tf == "log" else "")


@cache
def idf_formula(idf: str, base: str, takes_log: bool = True) -> Formula:
    rarity = (1 + N) / (1 + DF) if idf == "smooth" else N / DF
    logged = _log(base, rarity) if takes_log else rarity
    return Formula(IDF, logged + 1 if idf == "smooth" else logged)


def idf_of_each(work: Work[Inputs]) -> Vector:
    inputs = work.inputs
    if inputs.idf == "none":
        return dict.fromkeys(inputs.frequencies, value_of(1))
    frequencies: Mapping[str, int] = inputs.frequencies
    if not work.peek(COUNTS_DOCUMENTS):
        frequencies = sum(inputs.bags.values(), Counter[str]())
    right = idf_formula(inputs.idf, inputs.log_base, work.peek(TAKES_LOG)).right
    by_df = {df: work.value(right, {N: inputs.size, DF: df}) for df in set(frequencies.values())}
    return {word: by_df[frequencies[word]] for word in inputs.frequencies}


def scale_of(inputs: Inputs, bag: Counter[str], length: int | None) -> int:
    """What tf divides each count by."""
    if inputs.tf == "relative":
        return length or bag.total()
    return max(bag.values(), default=1) if inputs.tf == "max" else 1


def tf_numbers(count: int, scale: int) -> Bindings:
    return {C: count, LENGTH: scale, GREATEST: scale}


def _weigher(work: Work[Inputs]) -> Callable[[int, int, Value], Value]:
    """A large collection has few different weights, so each is computed once."""
    right = tf_formula(work.inputs.tf, work.inputs.log_base).right
    tf = cache(lambda count, scale: work.value(right, tf_numbers(count, scale)))
    return cache(lambda count, scale, idf: work.value(WEIGHT.right, {TF: tf(count, scale), IDF: idf}))


def _weighted(work: Work[Inputs], bag: Counter[str], length: int | None = None) -> Vector:
    idfs, weight, scale = work.need(idf_of_each), work.need(_weigher), scale_of(work.inputs, bag, length)
    return {word: weight(count, scale, idfs[word]) for word, count in bag.items()}


def document_vectors(work: Work[Inputs]) -> dict[str, Vector]:
    return {name: _weighted(work, bag, work.inputs.lengths.get(name)) for name, bag in work.inputs.bags.items()}


def query_vector(work: Work[Inputs]) -> Vector:
    inputs = work.inputs
    if inputs.query_weights == "alike":
        return _weighted(work, inputs.sought)
    return {word: value_of(c if inputs.query_weights == "counts" else 1) for word, c in inputs.sought.items()}


def norm(work: Work[Inputs], vector: Vector) -> Term:
    """The root of a rational is left standing, since it may cancel."""
    squares = sum((times * weight * weight for weight, times in Counter(vector.values()).items()), ZERO)
    length = work.value(root(squares, 2))
    return root(squares, 2) if squares.is_Integer and not length.is_Rational else length


class Match(NamedTuple):
    numbers: Bindings  # of the cosine's formula
    score: Value


def matches(work: Work[Inputs]) -> dict[str, Match]:
    query, found = work.need(query_vector), {}
    query_norm = norm(work, query)
    for name, vector in work.need(document_vectors).items():
        dot = sum((query[word] * weight for word, weight in vector.items() if word in query), ZERO)
        numbers: dict[Expr, Term] = {DOT: dot}
        if dot.is_zero or work.inputs.score == "dot" or not work.peek(NORMALISES):
            found[name] = Match(numbers, _tidied(dot))
        else:
            numbers |= {QUERY_NORM: query_norm, NORM: norm(work, vector)}
            found[name] = Match(numbers, _tidied(work.value(COSINE.right, numbers)))
    return found


def _tidied(score: Value) -> Value:
    """Where the logarithms cancel, 40 digits only come near to the fraction."""
    near = fraction_of(score).limit_denominator(10**6)
    return value_of(near) if abs(fraction_of(score) - near) < Fraction(1, 10**30) else score


def places(work: Work[Inputs]) -> list[list[str]]:
    """Best first, with the documents that tie in one list."""
    keys = {name: -round(fraction_of(match.score), 25) for name, match in work.need(matches).items()}
    return [list(tied) for _, tied in groupby(sorted(keys, key=keys.__getitem__), keys.__getitem__)]


def winner_without_idf(work: Work[Inputs]) -> str | None:
    """The document that would be first with no idf, if it alone would be and it is not first now."""
    best, *ties = places(Work(work.inputs.model_copy(update={"idf": "none"}), (), work.digits))[0]
    return None if ties or best in work.need(places)[0] else best
