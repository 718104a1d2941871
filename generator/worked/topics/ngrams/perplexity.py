"""How surprised a model is by a test text, as perplexity and as cross-entropy."""

from collections.abc import Sequence
from math import inf

import sympy

from worked.kit import (
    PROBABILITY,
    Found,
    Goal,
    Kind,
    Mistake,
    Quantity,
    Refusal,
    Setting,
    Work,
    formulas,
    goal,
    roughly,
    text,
)
from worked.kit.maths import (
    FLOAT_DIGITS,
    INFINITE,
    UNDEFINED,
    Bindings,
    Expr,
    Formula,
    Sym,
    Value,
    as_fraction,
    chain,
    expression,
    is_finite,
    log2,
    product,
    root,
    total,
    value_of,
    whole_decimal,
)
from worked.kit.page import Equation, Math, Text, joined
from worked.topics.ngrams import TOPIC
from worked.topics.ngrams.algorithms.corpus import END, START
from worked.topics.ngrams.algorithms.likelihood import Likelihood
from worked.topics.ngrams.algorithms.smoothing import Estimate
from worked.topics.ngrams.model.doubts import prepare
from worked.topics.ngrams.model.draws import Scene, draw_around, has_unknown_word, has_unseen
from worked.topics.ngrams.model.mistakes import only_where
from worked.topics.ngrams.model.notation import letter, measure, phrase, stated
from worked.topics.ngrams.sentences.inputs import SentenceInputs
from worked.topics.ngrams.sentences.scoring import (
    MOST_LISTED,
    SENTENCE_MISTAKES,
    factors,
    is_short,
    kept_factors,
    likelihood,
    multiplied,
    pose_sentences,
    products,
    sentence_name,
)

PP, H, N, P = Sym(r"\text{PP}"), Sym("H"), Sym("N"), Sym("P(W)")


PERPLEXITY = Formula(PP, root(1 / P, N))
CROSS_ENTROPY = Formula(H, -(log2(P) / N))

FROM_ENTROPY = Formula(PP, 2**H)
MARKERS_COUNTED = Setting(0)  # beyond the factors, in each sentence
LN_2 = sympy.log(sympy.Float(2, FLOAT_DIGITS))


class Inputs(SentenceInputs):
    tokens_symbol = "M"  # N is the length of the test text here


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    pose_sentences(work, estimates=list(work.asked) != [length])
    if len(inputs.tests) > 1:
        work.assume("Take the test sentences together, as one text $W$.")
    if list(work.asked) != [probability]:
        ends = "each @end but not @start" if inputs.n > 1 else "each @end"
        counted = f", including {ends}." if inputs.markers == "both" else "."
        work.assume("$N$ counts the test tokens that are scored" + counted, end=phrase([END]), start=phrase([START]))
    wanted = joined((_wording(work, asked) for asked in work.asked), last=" and ")
    test = "sentence" if len(inputs.tests) == 1 else "text"
    names = " ".join(asked.name for asked in work.asked)
    if len(work.asked) == 1 and not work.asks_for("N"):
        work.instruct(names, f"Find @wanted of the test {test}.", wanted=wanted)
    else:
        work.instruct(names, f"For the test {test}, find @wanted.", wanted=wanted)


def _wording(work: Work[Inputs], asked: Goal[Inputs, object]) -> Text:
    return asked.reword(work) if asked.reword else text(asked.wording)


def scored(work: Work[Inputs]) -> list[Estimate]:
    if not (estimates := [estimate for own in work.need(factors) for estimate in own]):
        raise Refusal("no word is left to score; lengthen the sentence", "sentences")
    return estimates


def whole(work: Work[Inputs]) -> Likelihood:
    return likelihood(work.need(scored))


def text_probability(work: Work[Inputs]) -> Value:
    inputs, estimates, name = work.inputs, work.need(scored), sentence_name(work.inputs)
    if len(inputs.tests) > MOST_LISTED or (inputs.is_long and len(inputs.tests) > 1):
        work.begin("Multiply the factors", weight=2)
        work.say("The sentences are independent, so the factors of all of them make one product.")
        return multiplied(work, name, estimates)
    values = work.need(products)
    if len(values) == 1:
        return values[0]
    work.begin("Multiply the sentences")
    work.say("The sentences are independent, so the @p of the text is the product of theirs.", p=measure(inputs))
    if UNDEFINED in values:
        return multiplied(work, name, estimates)
    each: Bindings = {sentence_name(inputs, index): _as_found(value) for index, value in enumerate(values)}
    return work.compute(Formula(name, product(each)), each)


def _as_found(chance: Value) -> Expr:
    """A fraction that is short enough to have been shown is not rounded."""
    return as_fraction(chance) if whole_decimal(chance) is None and chance.q < 100_000 else expression(chance)


@goal(
    "the probability $P(W)$",
    reword=lambda w: text("the @p $@name$", p=measure(w.inputs), name=sentence_name(w.inputs)),
    possible=PROBABILITY,
)
def probability(work: Work[Inputs]) -> Found:
    result = work.need(text_probability)
    return Found(result, [Quantity(sentence_name(work.inputs), result)])


@goal("the number $N$ of tokens scored", N, name="N", is_count=True)
def length(work: Work[Inputs]) -> Value:
    inputs = work.inputs
    if not (size := sum(len(test.events[work.need(kept_factors)]) for test in inputs.tests)):
        raise Refusal("no word is left to score; lengthen the sentence", "sentences")
    if list(work.asked) == [length]:
        work.because("$N$ is the number of tokens that the model predicts.")
    work.begin("Count the factors")
    size += work.use(MARKERS_COUNTED) * len(inputs.tests)
    ends = len(inputs.tests) if inputs.markers == "both" else 0
    markers = "" if not ends else " and one for the end marker" if ends == 1 else " and one for each end marker"
    work.say("There is one for each word" + (" after the first" if inputs.skips_first_word else "") + markers + ".")
    work.show(Equation(Math.of(chain(N, total(filter(None, [size - ends, ends]))))))
    return value_of(size)


def _without_a_number(work: Work[Inputs], formula: Formula, chance: Value) -> Value:
    work.cite(formula)
    if chance is UNDEFINED:
        work.say("The product is undefined, and so is $@name$.", name=formula.left)
    else:
        work.say("As $P(W)$ falls to 0, $@name$ grows without limit.", name=formula.left)
    result = UNDEFINED if chance is UNDEFINED else INFINITE
    work.show(Equation(stated(work, formula.left, result)))
    return result


@goal("the cross-entropy $H$ in bits", H, possible=(0, inf))
def cross_entropy(work: Work[Inputs]) -> Value:
    chance, size = work.need(text_probability), work.need(length)
    work.because("Cross-entropy is minus the average logarithm of a factor: the surprise of a token, in bits.")
    work.begin("Average the surprise")
    if not chance.is_positive:
        return _without_a_number(work, CROSS_ENTROPY, chance)
    names = {P: sentence_name(work.inputs)}
    if work.inputs.is_long:
        work.say("A long product is best kept as a logarithm, which is the sum of those of its factors.")
    logarithm = work.compute(log2(P), {P: chance}, names, brief=True, role="working")
    bits = work.compute(CROSS_ENTROPY, {log2(P): logarithm, N: size}, names, brief=True)
    return work.need(whole).exact_entropy(bits) if chance.is_Float else bits


@goal("the perplexity", PP, possible=(1, inf))
def perplexity(work: Work[Inputs]) -> Value:
    chance, size = work.need(text_probability), work.need(length)
    work.because("Perplexity inverts that product and takes its $N$th root, so that texts of any length compare.")
    if not chance.is_positive:
        work.begin("Find the perplexity", weight=2)
        return _without_a_number(work, PERPLEXITY, chance)
    if not work.inputs.is_long:
        work.begin("Invert and take the root", weight=2)
        return work.compute(PERPLEXITY, {P: chance, N: size}, {P: sentence_name(work.inputs)})
    bits = work.need(cross_entropy)
    work.begin("Undo the logarithm", weight=2)
    return work.need(whole).exact_perplexity(work.compute(FROM_ENTROPY, {H: bits}))


def conclude(work: Work[Inputs]) -> None:
    if not work.has(scored):
        return
    if zero := next((estimate.event for estimate in work.need(scored) if estimate.value == 0), None):
        work.conclude("The factor for @zero is 0, so the rest of the text makes no difference.", zero=phrase(zero.gram))
        if work.inputs.corpus and work.inputs.smoothing != "none" and not work.inputs.source.row(()).get(zero.word):
            work.conclude("This smoothing cannot help a word that the corpus lacks altogether.")
    elif letter(work.inputs) == "S":
        work.conclude("The factors are scores, so this cannot be compared with a result from probabilities.")
    elif work.has(perplexity) and is_finite(result := work.need(perplexity)):
        if result == 1:
            work.conclude("The model is certain of every token, and no perplexity can be lower.")
        else:
            work.conclude(
                "On average the model is as unsure as if it chose among @n equally likely words.",
                n=roughly(result, 2 if result < 100 else work.digits),
            )


def draw_text(scene: Scene) -> list[str]:
    if "unknown-word" in scene.showing:
        return [" ".join((*scene.sentence(0)[:-1], scene.stranger()))]
    return [" ".join(scene.sentence(scene.wants_unseen))]


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    chance = work.need(text_probability)
    return chance is not UNDEFINED and bool(chance < 1) and bool(chance or showing)


OWN_MISTAKES = (
    Mistake(
        "not-inverted",
        PERPLEXITY,
        root(P, N),
        "Taking the root of $P(W)$ itself",
        "Invert it first: a perplexity is never below 1.",
    ),
    Mistake(
        "no-root",
        PERPLEXITY,
        1 / P,
        "Leaving out the $N$th root",
        "Without it, the result grows with the length of the text.",
    ),
    Mistake(
        "start-counted",
        MARKERS_COUNTED,
        1,
        "Counting the start marker in $N$",
        "It is never predicted, so it has no factor.",
        applies=lambda inputs: inputs.markers != "none" and inputs.n > 1,
    ),
    Mistake(
        "bases-mixed",
        PERPLEXITY,
        root(1 / P, N) ** LN_2,
        "Raising 2 to a natural logarithm",
        "Undo a logarithm in its own base.",
    ),
    Mistake(
        "natural-logs",
        CROSS_ENTROPY,
        -(log2(P) / N) * LN_2,
        "Using natural logarithms",
        "Bits need logarithms to base 2.",
    ),
    Mistake(
        "not-averaged",
        CROSS_ENTROPY,
        -log2(P),
        "Stopping at the logarithm",
        "Cross-entropy is for one token, so divide by $N$.",
    ),
    Mistake(
        "n-words-only",
        MARKERS_COUNTED,
        -1,
        "Leaving the end marker out of $N$",
        is_convention=True,
        applies=lambda inputs: inputs.markers == "both",
    ),
)

KIND = Kind(
    "perplexity",
    "Perplexity and cross-entropy",
    TOPIC,
    Inputs,
    goals=[perplexity, cross_entropy, probability, length],
    usual=lambda inputs: [perplexity],
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    in_idea={"perplexity": formulas(PERPLEXITY, CROSS_ENTROPY, FROM_ENTROPY)},
    formulas=[PERPLEXITY, CROSS_ENTROPY, FROM_ENTROPY],
    example="corpus: |\n  there is a big garden\n  children play in a garden\n  they play inside beautiful garden\n"
    "sentences: [they play in a big garden]\n",
    draw=lambda given: draw_around(given, "sentences", draw_text),
    is_fit=is_fit,
    showing={
        "unseen-bigram": has_unseen,
        "zero-probability": lambda work: work.need(text_probability) == 0,
        "unknown-word": has_unknown_word,
    },
    mistakes=only_where(is_short, (*OWN_MISTAKES, *SENTENCE_MISTAKES)),
)
