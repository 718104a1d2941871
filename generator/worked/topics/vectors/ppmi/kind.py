"""The pointwise mutual information of words and contexts, and its positive part."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf
from typing import Any

from worked.kit import Cells, Found, Kind, Mistake, Quantity, Work, formulas, goal, text
from worked.kit.maths import Sym, Value, call, is_finite, log2, value_of, words
from worked.kit.page import Equation, Math, Text, Verbatim
from worked.topics.ngrams.texts import state_splitting
from worked.topics.vectors import TOPIC
from worked.topics.vectors.ppmi import steps
from worked.topics.vectors.ppmi.draws import draw
from worked.topics.vectors.ppmi.inputs import (
    COLUMNS_ON_A_PAGE,
    PAIRS_ON_A_PAGE,
    ROWS_ON_A_PAGE,
    TOKENS_ON_A_PAGE,
    Inputs,
    Pair,
)
from worked.topics.vectors.ppmi.steps import BITS, P_CONTEXT, P_PAIR, P_WORD, PMI, PPMI

MOST_STATED = 4


def _found(work: Work[Inputs], measure: str, found: Mapping[Pair, Value]) -> Found:
    by_word: dict[str, Any] = {}
    for (word, context), value in found.items():
        by_word.setdefault(word, {})[context] = value
    numbers = [Quantity(steps.name(measure, pair), found[pair]) for pair in work.inputs.listed]
    if len(numbers) <= MOST_STATED:
        return Found(by_word, numbers)
    return Found(by_word, [Cells(numbers)], lambda: steps.value_table(work, measure, found))


def _wording(work: Work[Inputs], measure: str) -> Text:
    inputs = work.inputs
    if measure == "PPMI" and work.asked[0].name == "pmi":
        return text("its PPMI" if len(inputs.asked) == 1 else "also the PPMI of each")
    if not inputs.pairs and len(inputs.asked) > 1:
        return text("the @measure of each word with each context", measure=measure)
    pairs = [f"({word}, {context})" for word, context in inputs.listed]
    listed = " and ".join(filter(None, [", ".join(pairs[:-1]), pairs[-1]]))
    return text("the @measure of @listed", measure=measure, listed=listed)


@goal("the PMI of each pair", reword=lambda work: _wording(work, "PMI"))
def pmi(work: Work[Inputs]) -> Found:
    return _found(work, "PMI", work.need(steps.bits))


@goal("the PPMI of each pair", reword=lambda work: _wording(work, "PPMI"), possible=(0, inf))
def ppmi(work: Work[Inputs]) -> Found:
    inputs, bits = work.inputs, work.need(steps.bits)
    work.begin("Replace what is negative by 0")
    work.cite(PPMI)
    work.say("It takes a vast corpus to show that two words avoid each other, so PPMI keeps only attraction.")
    clipped = {own: work.value(PPMI, {BITS: own}) if is_finite(own) else value_of(0) for own in set(bits.values())}
    found = {pair: clipped[own] for pair, own in bits.items()}
    if len(found) <= MOST_STATED:
        for pair in inputs.listed:
            worked = work.chain(PPMI, {BITS: bits[pair]}, steps.names(pair), numbers_only=True)
            work.show(Equation(Math.of(worked)))
    else:
        work.show(lambda: steps.value_table(work, "PPMI", found))
    return _found(work, "PPMI", found)


def _give_corpus(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.ask("Each word of a corpus is counted with the words near it, which are its contexts.")
    if sum(map(len, inputs.sentences)) <= TOKENS_ON_A_PAGE:
        work.given("The corpus:", Verbatim(tuple(inputs.lines)))
    else:
        work.given("A corpus of @n tokens.", n=sum(map(len, inputs.sentences)))
        work.omit("corpus", f"{TOKENS_ON_A_PAGE} tokens")
    state_splitting(work, inputs.lines)
    work.assume(
        "The window is @reach on each side, and stays within a line"
        + (", once the stop words are gone." if inputs.stopped else "."),
        reach="one word" if inputs.window == 1 else f"{inputs.window} words",
    )


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if inputs.pair_count is not None:
        ((word, context),) = inputs.asked
        scene = "Out of $N = @N$ observations, *@word* occurs in @a, *@context* in @b, and the two together in @both."
        values = {"N": inputs.N, "a": inputs.word_count, "b": inputs.context_count, "both": inputs.pair_count}
        work.ask(scene, word=word, context=context, **values)
        w, c = words(word), words(context)
        counts: dict[str, Fraction | int] = {
            f"f({w})": inputs.rows[word],
            f"f({c})": inputs.columns[context],
            f"f({w}, {c})": inputs.pair_count,
        }
        work.restate({steps.N: inputs.size} | {Sym(label): count for label, count in counts.items()})
    elif inputs.corpus:
        _give_corpus(work)
    else:
        work.ask("A table counts how often each word occurs with each context.")
        if inputs.fits:
            work.given("The counts, with a column for each context:", steps.count_table(inputs, is_worked=False))
        else:
            work.given(
                "A table of @rows words by @columns contexts.", rows=len(inputs.rows), columns=len(inputs.columns)
            )
            work.omit("counts", f"{ROWS_ON_A_PAGE} rows and {COLUMNS_ON_A_PAGE} columns")
    if inputs.pairs and len(inputs.asked) > PAIRS_ON_A_PAGE:
        work.omit("pairs", f"{PAIRS_ON_A_PAGE} pairs")
    if inputs.pair_count is None:
        work.assume("Take every probability from the table of counts.")
    if inputs.k:
        work.assume("First add $k = @k$ to every cell.", k=inputs.k)
    if inputs.alpha != 1:
        work.assume(r"For $P(c)$ alone, raise each context's total to the power $\alpha = @a$.", a=inputs.alpha)
    work.assume("Logarithms are to base 2.")


def conclude(work: Work[Inputs]) -> None:
    bits = work.need(steps.bits)
    best = max(bits.values())
    (word, context), *ties = (pair for pair, own in bits.items() if own == best)
    if best <= 0:
        work.conclude("No pair that is asked for meets more often than chance would have it.")
    elif not ties:
        said = "The words *@word* and *@context* meet more often than chance would have it"
        work.conclude(
            said + (", and are the strongest of these pairs." if len(bits) > 1 else "."), word=word, context=context
        )


def _values(work: Work[Inputs]) -> list[Value]:
    return list(work.need(steps.bits).values())


MISTAKES = [
    Mistake(
        "wrong-marginal",
        PMI,
        log2(P_PAIR / (P_WORD * P_WORD)),
        "Using the word's total for the context too",
        "$P(c)$ comes from the context's own total.",
    ),
    Mistake(
        "ln-for-log2",
        PMI,
        call("ln", P_PAIR / (P_WORD * P_CONTEXT)),
        "Taking the natural logarithm",
        r"Bits need base 2, so divide by $\ln 2$.",
    ),
    Mistake("negative-kept", PPMI, BITS, "Keeping a negative PMI", "PPMI replaces it by 0."),
]

KIND = Kind(
    "ppmi",
    "Pointwise mutual information",
    TOPIC,
    Inputs,
    goals=[pmi, ppmi],
    usual=lambda inputs: [pmi, ppmi],
    pose=pose,
    conclude=conclude,
    formulas=[PMI, PPMI],
    in_idea={"pmi": formulas(PMI), "ppmi": formulas(PPMI)},
    example="counts:\n  tea: {cup: 8, ticket: 2}\n  bus: {cup: 1, ticket: 5}\npairs: [tea cup, bus cup]\n",
    draw=draw,
    is_fit=lambda work, showing: (
        "unseen-pair" in showing or not work.inputs.pairs or all(map(is_finite, _values(work)))
    ),
    showing={
        "negative-pmi": lambda work: any(is_finite(own) and own < 0 for own in _values(work)),
        "unseen-pair": lambda work: not all(map(is_finite, _values(work))),
    },
    # Each mistake works every pair again.
    mistakes=[one.only_if(lambda inputs: len(inputs.asked) <= PAIRS_ON_A_PAGE) for one in MISTAKES],
)
