"""The loss of one training example, and one step of gradient descent on it."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf

from worked.kit import Cells, Found, Quantity, Refusal, Setting, Work, cell, goal
from worked.kit.maths import Expr, Formula, Sym, Term, Value, call, expression, statement, total, vector
from worked.kit.page import Block, Equation, Math, Paragraph, Table, math, plain
from worked.topics.vectors.skip_gram.inputs import Inputs

W, C = Sym(r"\mathbf{w}", is_array=True), Sym(r"\mathbf{c}", is_array=True)
ETA, Z, P, Y, ERROR, L = Sym(r"\eta"), Sym("z"), Sym("p"), Sym("y"), Sym(r"\delta"), Sym("L")
PART, PARTS = Sym("J"), Sym(r"\sum_i J_i")
GRADIENT, WEIGHTED = Sym(r"\mathbf{g}", is_array=True), Sym(r"\sum_i \delta_i \mathbf{c}_i", is_array=True)

SCORE = Formula(Z, call("dot", C, W))
CHANCE = Formula(P, call("sigmoid", Z))
TRUE_LOSS = Formula(PART, -call("ln", P), r"\text{true}")
NOISE_LOSS = Formula(PART, -call("ln", 1 - P), r"\text{noise}")
LOSS = Formula(L, PARTS)
MISS = Formula(ERROR, P - Y)
WORD_GRADIENT = Formula(GRADIENT, WEIGHTED)
NEW_WORD = Formula(Sym(r"\mathbf{w}'"), W - ETA * GRADIENT)
NEW_CONTEXT = Formula(Sym(r"\mathbf{c}'"), C - ETA * ERROR * W)
SUMS_NOISE = Setting(True)


def numbered(symbol: Sym, place: int) -> Sym:
    return Sym(f"{symbol.latex}_{{{place}}}")


def _names(place: int) -> dict[Sym, Expr]:
    return {symbol: numbered(symbol, place) for symbol in (C, Z, P, PART, Y, ERROR, NEW_CONTEXT.left)}


def _chances(work: Work[Inputs]) -> list[Value]:
    inputs = work.inputs
    if not inputs.word:
        raise Refusal("this needs vectors; give word, context and negatives in place of the sentence", "find")
    work.because(
        r"The model's probability that a pair is real is $p = \sigma(z) = 1/(1 + e^{-z})$. It should be near 1 for the "
        "true context, and near 0 for noise."
    )
    work.begin("Score each pair", weight=2)
    work.say("The dot product says how alike two vectors are, and the sigmoid turns it into a probability.")
    rows, chances = [], []
    for place, context in enumerate(inputs.contexts):
        both: dict[Expr, Term] = {C: vector(context), W: vector(inputs.word)}
        if place < 2 and inputs.is_small:
            z = work.compute(SCORE, both, _names(place), role="working")
            p = work.compute(CHANCE, {Z: z}, _names(place), role="working")
        else:
            z = work.value(SCORE, both)
            p = work.value(CHANCE, {Z: z})
        chances.append(p)
        name = math(numbered(C, place).latex)
        rows.append((name, plain("noise" if place else "true"), cell(z, work.digits), cell(p, work.digits)))
    work.show(Table((plain("Context"), plain("Sort"), math("z"), math("p")), tuple(rows), "llrr"))
    return chances


@goal("the loss $L$", L, possible=(0, inf))
def loss(work: Work[Inputs]) -> Value:
    chances = work.need(_chances)
    work.begin("Find the loss", weight=2)
    work.say("The right answer has probability $p$ for the true pair, and $1 - p$ for a noise pair.")
    parts = [
        work.compute(NOISE_LOSS if place else TRUE_LOSS, {P: p}, _names(place), brief=True, role="working")
        for place, p in enumerate(chances)
    ]
    return work.compute(LOSS, {PARTS: total(parts)})


def _rate(work: Work[Inputs]) -> Fraction:
    if work.inputs.learning_rate is None:
        raise Refusal("an update needs the size of its step; add one, such as learning_rate: 0.1", "learning_rate")
    return work.inputs.learning_rate


def _errors(work: Work[Inputs]) -> list[Value]:
    chances = work.need(_chances)
    work.because(r"The slope of the loss with respect to a score $z$ is that pair's error $\delta$.")
    work.begin("Find each pair's error")
    work.say("The label $y$ is 1 for the true context, and 0 for noise.")
    return [
        work.compute(MISS, {P: p, Y: 0 if place else 1}, _names(place), brief=True) for place, p in enumerate(chances)
    ]


def _moved(work: Work[Inputs], formula: Formula, values: dict[Expr, Term], names: dict[Sym, Expr]) -> list[Value]:
    if work.inputs.is_small:
        return list(work.compute(formula, values, names, brief=True))
    entries = list(work.value(formula, values))
    name = names.get(formula.left, formula.left)
    work.show(Paragraph(work.text("The first entry of @name is @entry.", name=name, entry=entries[0])))
    return entries


def _found(work: Work[Inputs], vectors: dict[Sym, list[Value]], value: Sequence[Value | list[Value]]) -> Found:
    numbers = [
        Quantity(Sym(f"({name.latex})_{{{at}}}"), entry)
        for name, entries in vectors.items()
        for at, entry in enumerate(entries, 1)
    ]

    def blocks() -> list[Block]:
        if not work.inputs.is_small:
            names = ", ".join(name.latex for name in vectors)
            return [Paragraph(plain("The JSON has every entry of ") + math(names) + ".")]
        return [
            Equation(Math.of(statement(name, work.value(vector(entries)), work.digits)))
            for name, entries in vectors.items()
        ]

    return Found(list(value), [Cells(numbers)], blocks)


@goal("the target's new vector")
def new_word(work: Work[Inputs]) -> Found:
    inputs, errors = work.inputs, work.need(_errors)
    work.begin("Update the target", weight=2)
    work.say("The target is in every pair, so its gradient adds up all the old context vectors, each times its error.")
    terms = [expression(error) * vector(context) for error, context in zip(errors, inputs.contexts, strict=True)]
    gradient = _moved(work, WORD_GRADIENT, {WEIGHTED: total(terms if work.use(SUMS_NOISE) else terms[:1])}, {})
    entries = _moved(work, NEW_WORD, {W: vector(inputs.word), ETA: _rate(work), GRADIENT: vector(gradient)}, {})
    return _found(work, {NEW_WORD.left: entries}, entries)


def _new_contexts(work: Work[Inputs], places: Sequence[int]) -> dict[Sym, list[Value]]:
    inputs, errors, found = work.inputs, work.need(_errors), {}
    for place in places:
        values: dict[Expr, Term] = {C: vector(inputs.contexts[place]), W: vector(inputs.word)}
        values |= {ETA: _rate(work), ERROR: errors[place]}
        found[numbered(NEW_CONTEXT.left, place)] = _moved(work, NEW_CONTEXT, values, _names(place))
    return found


@goal("the true context's new vector")
def new_context(work: Work[Inputs]) -> Found:
    work.need(_errors)
    work.begin("Update the true context")
    work.say("Its error is negative, so it gains a little of the old target vector.")
    found = _new_contexts(work, [0])
    return _found(work, found, *found.values())


@goal("each noise word's new vector")
def new_negatives(work: Work[Inputs]) -> Found:
    errors = work.need(_errors)
    work.begin("Update the noise")
    work.say("A noise word's error is positive, so it loses a little of the old target vector.")
    found = _new_contexts(work, range(1, len(errors)))
    return _found(work, found, list(found.values()))
