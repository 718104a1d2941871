"""How the model's formulas are written on a page: in general, and for one event."""

from collections.abc import Iterable, Sequence
from functools import cache

from worked.kit import Work, some_of
from worked.kit.maths import (
    UNDEFINED,
    Chain,
    Expr,
    Formula,
    Number,
    Sym,
    Value,
    expression,
    statement,
    substitute,
    total,
    value_of,
    words,
)
from worked.kit.page import Math, Styled, Text, joined, plain
from worked.topics.ngrams.algorithms.corpus import Event, Gram
from worked.topics.ngrams.algorithms.smoothing import (
    ADD_K,
    BACKED_OFF,
    DISCOUNTED,
    KATZ_ROOM,
    KATZ_SEEN,
    KATZ_SHARE,
    RELATIVE,
    RESERVED,
    WITTEN_BELL,
    Estimate,
    T,
    Term,
    c_h,
    c_hw,
    c_w,
    mixture,
    number_of,
)
from worked.topics.ngrams.model.inputs import AnyModel, ModelInputs

CONTINUATION, UNSMOOTHED = r"P_{\text{cont}}", r"P_{\text{ML}}"
_BEFORE_WORD, _ALL_BIGRAMS = Sym(r"N_{1+}(\bullet\,w)"), Sym(r"N_{1+}(\bullet\,\bullet)")


def phrase(gram: Iterable[str]) -> Text:
    return Text((Styled("emphasis", plain(" ".join(gram))),))


def listing(items: Sequence[Text], most: int = 12, last: str = " and ") -> Text:
    return joined(some_of(items, most, "{} more"), last=last)


def word_list(listed: Iterable[str], most: int = 12, last: str = " and ") -> Text:
    items = list(listed)
    return listing([phrase([word]) for word in items], most, ", " if "and" in items[-2:] else last)


def letter(inputs: ModelInputs) -> str:
    return "S" if inputs.smoothing == "stupid-backoff" else "P"


def measure(inputs: ModelInputs, *, plural: bool = False) -> str:
    """Stupid backoff does not give probabilities."""
    if inputs.smoothing == "stupid-backoff":
        return "scores" if plural else "score"
    return "probabilities" if plural else "probability"


def of_words(name: str, gram: Gram) -> Sym:
    return Sym(f"{name}({words(' '.join(gram))})")


def of_event(name: str, event: Event) -> Sym:
    if not event.history:
        return of_words(name, event.gram)
    return Sym(rf"{name}({words(event.word)} \mid {words(' '.join(event.history))})")


def value(estimate: Estimate) -> Value:
    return UNDEFINED if estimate.value is None else value_of(estimate.value)


def stated(work: Work[AnyModel], name: Sym, number: Number) -> Math:
    return Math.of(statement(name, value_of(number), work.digits))


def _letter_of(estimate: Estimate, inputs: ModelInputs) -> str:
    if inputs.smoothing == "interpolation" and estimate.formula is not mixture(inputs.n):
        return UNSMOOTHED
    return CONTINUATION if estimate.by_contexts and not estimate.event.history else letter(inputs)


def name_of(estimate: Estimate, inputs: ModelInputs) -> Sym:
    if estimate.formula in (RESERVED, KATZ_ROOM):
        return of_words(estimate.formula.left.latex.removesuffix("(h)"), estimate.event.history)
    return of_event(_letter_of(estimate, inputs), estimate.event)


@cache
def _written(formula: Formula, name: str, has_history: bool, tokens: str) -> tuple[Formula, dict[Expr, Expr]]:
    """A formula in the letters of its method and its order, and the symbols that were changed for that."""
    if formula in (RESERVED, KATZ_ROOM, BACKED_OFF):
        return formula, {}
    changed: dict[Expr, Expr] = {}
    if not has_history:
        changed = {c_hw: _BEFORE_WORD, c_h: _ALL_BIGRAMS} if name == CONTINUATION else {c_hw: c_w, c_h: Sym(tokens)}
    left = Sym(rf"{name}(w \mid h)" if has_history else f"{name}(w)")
    when = r"c(h\,w) > 0" if name == "S" and has_history and formula is RELATIVE else formula.when
    return Formula(left, substitute(formula.right, changed), when), changed


def general_form(estimate: Estimate, inputs: ModelInputs) -> tuple[Formula, dict[Expr, Expr]]:
    return _written(estimate.formula, _letter_of(estimate, inputs), bool(estimate.event.history), inputs.tokens_symbol)


def worked_out(work: Work[AnyModel], estimate: Estimate, *, numbers_only: bool, brief: bool) -> Chain:
    inputs = work.inputs
    formula, changed = general_form(estimate, inputs)
    names: dict[Sym, Expr] = {formula.left: name_of(estimate, inputs)}
    values: dict[Expr, Expr] = {}
    for symbol, term in estimate.terms.items():
        written = changed.get(symbol, symbol)
        assert isinstance(written, Sym)
        names[written] = _term_name(symbol, term, estimate, inputs) or written
        values[written] = total(map(value, term)) if isinstance(term, tuple) else _number(term)
    return work.chain(formula, values, names, numbers_only=numbers_only, brief=brief)


def _number(term: Term) -> Expr:
    number = number_of(term)
    return expression(UNDEFINED if number is None else number)


def _term_name(symbol: Sym, term: Term, estimate: Estimate, inputs: ModelInputs) -> Expr | None:
    history, gram = estimate.event.history, estimate.event.gram
    if isinstance(term, Estimate):
        return name_of(term, inputs)
    if isinstance(term, tuple):
        return total(name_of(addend, inputs) for addend in term)
    if symbol == c_hw:
        return contexts_of(gram) if estimate.by_contexts else of_words("c", gram)
    if symbol == c_h and history:
        return contexts_of(history, r"\,\bullet") if estimate.by_contexts else of_words("c", history)
    return of_words("T", history) if symbol == T else None


def contexts_of(gram: Gram, after: str = "") -> Sym:
    return Sym(rf"N_{{1+}}(\bullet\,{words(' '.join(gram))}{after})")


def _of_method(method: str, formula: Formula) -> Formula:
    return Formula(Sym(rf"P_{{\text{{{method}}}}}(w \mid h)"), formula.right, formula.when)


# Side by side on a formula sheet, each needs its method's name.
FORMULAS = (
    _of_method("ML", RELATIVE),
    _of_method("add-k", ADD_K),
    _of_method("interp", mixture(3)),
    RESERVED,
    _of_method("abs", DISCOUNTED),
    _written(RELATIVE, CONTINUATION, False, "N")[0],
    _of_method("WB", WITTEN_BELL),
    _of_method("Katz", KATZ_SEEN),
    _of_method("Katz", KATZ_SHARE),
    KATZ_ROOM,
    BACKED_OFF,
)
