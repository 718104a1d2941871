"""The formulas of PMI, and the steps from counts to bits."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from worked.kit import Work, cell, text, writes
from worked.kit.maths import (
    INFINITE,
    Expr,
    Formula,
    Sym,
    Term,
    Value,
    call,
    log2,
    maximum,
    ratio,
    shown_as_decimal,
    total,
    value_of,
    words,
)
from worked.kit.page import Block, Paragraph, Table, math, plain
from worked.topics.vectors.ppmi.inputs import COLUMNS_ON_A_PAGE, Inputs, Pair

N, ALPHA, Z = Sym("N"), Sym(r"\alpha"), Sym(r"\sum_{c'} f(c')^{\alpha}")
F_PAIR, F_WORD, F_CONTEXT = Sym("f(w, c)"), Sym("f(w)"), Sym("f(c)")
P_PAIR, P_WORD, P_CONTEXT = Sym("P(w, c)"), Sym("P(w)"), Sym("P(c)")
BITS = Sym(r"\text{PMI}(w, c)")

JOINT = Formula(P_PAIR, F_PAIR / N)
WORD = Formula(P_WORD, F_WORD / N)
CONTEXT = Formula(P_CONTEXT, F_CONTEXT / N)
RAISED = Formula(P_CONTEXT, call("power", F_CONTEXT, ALPHA) / Z)
PMI = Formula(BITS, log2(P_PAIR / (P_WORD * P_CONTEXT)))
PPMI = Formula(Sym(r"\text{PPMI}(w, c)"), maximum(BITS, 0))


def name(measure: str, pair: Pair) -> Sym:
    return Sym(rf"\text{{{measure}}}({words(pair[0])}, {words(pair[1])})")


def names(pair: Pair) -> dict[Sym, Expr]:
    word, context = map(words, pair)
    return {
        P_PAIR: Sym(f"P({word}, {context})"),
        P_WORD: Sym(f"P({word})"),
        P_CONTEXT: Sym(f"P({context})"),
        BITS: name("PMI", pair),
        PPMI.left: name("PPMI", pair),
    }


def first(inputs: Inputs) -> Pair:
    """The pair that is worked in full."""
    return next((pair for pair in inputs.listed if inputs.count(pair)), inputs.listed[0])


def _raised_totals(inputs: Inputs) -> Expr:
    return total(call("power", own, inputs.alpha) for own in inputs.columns.values() if own)


def _raised_sum(work: Work[Inputs]) -> Value:
    return work.value(_raised_totals(work.inputs))


def _counts(work: Work[Inputs], pair: Pair) -> dict[Expr, Term]:
    inputs = work.inputs
    own: dict[Expr, Term] = {F_PAIR: inputs.count(pair), F_WORD: inputs.rows[pair[0]], N: inputs.size}
    own[F_CONTEXT] = inputs.columns[pair[1]]
    return own if inputs.alpha == 1 else own | {ALPHA: inputs.alpha, Z: work.need(_raised_sum)}


def _share(count: Fraction, size: Fraction) -> Term:
    """A decimal where that is exact, and otherwise the fraction as it was met."""
    return count / size if shown_as_decimal(value_of(count / size)).exact else ratio(count, size)


def _context_shares(work: Work[Inputs]) -> dict[str, Term]:
    inputs = work.inputs
    pairs = {pair[1]: pair for pair in inputs.asked}
    if inputs.alpha == 1:
        return {context: _share(inputs.columns[context], inputs.size) for context in pairs}
    if len(totals := [own for own in inputs.columns.values() if own]) == totals.count(totals[0]):
        # The powers cancel, so the share is exact.
        return dict.fromkeys(pairs, ratio(1, len(totals)))
    return {context: work.value(RAISED, _counts(work, pair)) for context, pair in pairs.items()}


def _probabilities(work: Work[Inputs], pair: Pair) -> dict[Expr, Term]:
    inputs = work.inputs
    return {
        P_PAIR: _share(inputs.count(pair), inputs.size),
        P_WORD: _share(inputs.rows[pair[0]], inputs.size),
        P_CONTEXT: work.need(_context_shares)[pair[1]],
    }


def count_table(inputs: Inputs, *, is_worked: bool) -> Table:
    """As it was given, or else with k and the totals."""
    rows = [
        [plain(word), *(cell(inputs.count((word, c)) - (0 if is_worked else inputs.k)) for c in inputs.columns)]
        for word in inputs.rows
    ]
    head = ["Word", *inputs.columns]
    if is_worked:
        head.append("Total")
        rows = [[*row, cell(own)] for row, own in zip(rows, inputs.rows.values(), strict=True)]
        rows.append([plain("Total"), *map(cell, inputs.columns.values()), cell(inputs.size)])
    groups = frozenset([len(inputs.rows)] if is_worked else [])
    return Table(tuple(map(plain, head)), tuple(map(tuple, rows)), "l" + "r" * (len(head) - 1), groups=groups)


def value_table(work: Work[Inputs], measure: str, found: Mapping[Pair, Value]) -> Iterator[Block]:
    inputs = work.inputs
    if inputs.fits and not inputs.pairs:
        rows = ((plain(w), *(cell(found[w, c], work.digits) for c in inputs.columns)) for w in inputs.rows)
        yield Table(tuple(map(plain, (measure, *inputs.columns))), tuple(rows), "l" + "r" * len(inputs.columns))
        return
    listed = ((*map(plain, pair), cell(found[pair], work.digits)) for pair in inputs.listed)
    yield Table(tuple(map(plain, ("Word", "Context", measure))), tuple(listed), "llr")
    if len(inputs.listed) < len(found):
        yield Paragraph(text("These are the first of @n pairs. The answers in JSON hold them all.", n=len(found)))


@writes
def _show_totals(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.begin("Count the pairs" if inputs.corpus else "Total the rows and columns", weight=2)
    if inputs.corpus:
        work.say("Each word counts every word in its window, so two neighbours are counted once each way.")
    if inputs.k:
        work.say("Add $k = @k$ to every cell first, so that the totals grow too.", k=inputs.k)
    work.say("A row's total is $f(w)$, a column's is $f(c)$, and the whole table's is $N$.")
    if inputs.fits:
        work.show(count_table(inputs, is_worked=True), role="working")
    else:
        head = (plain("Word"), plain("Context"), *(math(own.latex) for own in (F_PAIR, F_WORD, F_CONTEXT)))
        rows = (
            (plain(w), plain(c), *map(cell, (inputs.count((w, c)), inputs.rows[w], inputs.columns[c])))
            for w, c in inputs.listed
        )
        work.show(Table(head, tuple(rows), "llrrr"), role="working")
    work.show(Paragraph(work.text("The total is $N = @N$.", N=inputs.size)))


@writes
def _show_probabilities(work: Work[Inputs]) -> None:
    inputs, pair = work.inputs, first(work.inputs)
    counts, renamed = _counts(work, pair), names(pair)
    work.begin("Turn the counts into probabilities", weight=2)
    work.say("For *@word* with *@context*, divide by the same total each time.", word=pair[0], context=pair[1])
    for formula in (JOINT, WORD, CONTEXT) if inputs.alpha == 1 else (JOINT, WORD):
        work.compute(formula, counts, renamed, numbers_only=True, brief=True)
    if inputs.alpha != 1:
        work.begin("Smooth the contexts", weight=2)
        work.say(r"Raise each column's total to the power $\alpha$. A rare context gains a share, so its PMI falls.")
        if len(inputs.columns) <= COLUMNS_ON_A_PAGE:
            work.show(
                Paragraph(work.text("The powers add up to @sum.", sum=work.chain(_raised_totals(inputs), brief=True)))
            )
        work.compute(RAISED, counts, renamed, numbers_only=True, brief=True)


@writes
def _show_logarithms(work: Work[Inputs]) -> None:
    inputs, pair = work.inputs, first(work.inputs)
    work.say("The product $P(w) P(c)$ is how often the two would meet by chance.")
    if inputs.count(pair):
        work.compute(PMI, _probabilities(work, pair), names(pair), numbers_only=True)
    if others := [other for other in inputs.listed if other != pair and inputs.count(other)]:
        rows = (
            (
                *map(plain, other),
                math(work.chain(PMI.right, _probabilities(work, other), numbers_only=True, brief=True)),
            )
            for other in others
        )
        work.say("The other pairs go the same way.")
        work.show(
            Table(tuple(map(plain, ("Word", "Context", "PMI"))), tuple(rows), "lll"),
            role="result" if len(others) < 4 else "working",
        )
    if unseen := [other for other in inputs.listed if not inputs.count(other)]:
        said = r"A pair that never occurs, such as *@word* with *@context*, has $P(w, c) = 0$, so its PMI is $-\infty$."
        work.show(Paragraph(text(said, word=unseen[0][0], context=unseen[0][1])))


def bits(work: Work[Inputs]) -> dict[Pair, Value]:
    inputs = work.inputs
    work.because("PMI compares how often a word and a context meet with how often they would if they were independent.")
    if inputs.pair_count is None:
        _show_totals(work)
    _show_probabilities(work)
    work.begin("Compare with chance, in bits", weight=3)
    work.cite(PMI)
    _show_logarithms(work)
    by_counts: dict[tuple[Fraction, ...], Value] = {}
    found = {}
    for pair in inputs.asked:
        key = (inputs.count(pair), inputs.rows[pair[0]], inputs.columns[pair[1]])
        if key not in by_counts:
            by_counts[key] = work.value(PMI, _probabilities(work, pair)) if key[0] else -value_of(INFINITE)
        found[pair] = by_counts[key]
    return found
