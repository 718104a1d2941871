"""How surprised a model is by a test text, as perplexity and as cross-entropy."""

from collections.abc import Sequence

import sympy

from worked.kit import Found, Kind, Mistake, Quantity, Refusal, Setting, Work, formulas, goal, text
from worked.kit.maths import (
    FLOAT_DIGITS,
    INFINITE,
    UNDEFINED,
    Formula,
    Sym,
    Value,
    chain,
    is_finite,
    log2,
    root,
    total,
    value_of,
)
from worked.kit.page import Equation, Math
from worked.topics.ngrams import TOPIC
from worked.topics.ngrams.algorithms.corpus import END, START
from worked.topics.ngrams.algorithms.likelihood import Likelihood
from worked.topics.ngrams.algorithms.smoothing import Estimate
from worked.topics.ngrams.model.doubts import prepare
from worked.topics.ngrams.model.draws import Scene, draw_around, has_unknown_word, has_unseen
from worked.topics.ngrams.model.givens import give_text, pose_model
from worked.topics.ngrams.model.mistakes import only_where
from worked.topics.ngrams.model.notation import letter, measure, phrase, roughly, stated
from worked.topics.ngrams.sentences.inputs import SentenceInputs
from worked.topics.ngrams.sentences.scoring import (
    SENTENCE_MISTAKES,
    factors,
    first_word_rule,
    is_short,
    kept_factors,
    likelihood,
    multiplied,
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
    ends = "each @end but not @start" if inputs.n > 1 else "each @end"
    counted = f", which include {ends}." if inputs.markers == "both" else "."
    size = text("$N$ counts the test tokens that are scored" + counted, end=phrase([END]), start=phrase([START]))
    pose_model(work, scores_sentences=True, more=[*first_word_rule(inputs), size])
    work.ask("It is tested on the text $W$.")
    give_text(work, "The test text $W$", "sentences", [test.words for test in inputs.tests])


def scored(work: Work[Inputs]) -> list[Estimate]:
    if not (estimates := [estimate for own in work.need(factors) for estimate in own]):
        raise Refusal("no word is left to score; lengthen the sentence", "sentences")
    return estimates


def product(work: Work[Inputs]) -> Likelihood:
    return likelihood(work.need(scored))


def text_probability(work: Work[Inputs]) -> Value:
    estimates = work.need(scored)
    work.begin("Multiply the factors", weight=2)
    if len(work.inputs.tests) > 1:
        work.say("The sentences are independent, so the factors of all of them make one product.")
    return multiplied(work, sentence_name(work.inputs), estimates)


@goal(
    "the probability $P(W)$", reword=lambda w: text("the @p $@name$", p=measure(w.inputs), name=sentence_name(w.inputs))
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


@goal("the cross-entropy $H$ in bits", H)
def cross_entropy(work: Work[Inputs]) -> Value:
    chance, size = work.need(text_probability), work.need(length)
    work.because("Cross-entropy is minus the average logarithm of a factor: the surprise of a token, in bits.")
    work.begin("Average the surprise")
    if not chance.is_positive:
        return _without_a_number(work, CROSS_ENTROPY, chance)
    names = {P: sentence_name(work.inputs)}
    if work.inputs.is_long:
        work.say("A long product is best kept as a logarithm, which is the sum of those of its factors.")
    logarithm = work.compute(log2(P), {P: chance}, names, brief=True)
    bits = work.compute(CROSS_ENTROPY, {log2(P): logarithm, N: size}, names, brief=True)
    return work.need(product).exact_entropy(bits) if chance.is_Float else bits


@goal("the perplexity", PP)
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
    return work.need(product).exact_perplexity(work.compute(FROM_ENTROPY, {H: bits}))


def conclude(work: Work[Inputs]) -> None:
    if not work.has(scored):
        return
    if zero := next((estimate.event for estimate in work.need(scored) if estimate.value == 0), None):
        work.conclude(
            "The model thinks @zero impossible, so the rest of the text makes no difference.", zero=phrase(zero.gram)
        )
        if work.inputs.corpus and work.inputs.smoothing != "none" and not work.inputs.source.row(()).get(zero.word):
            work.conclude("This smoothing cannot help a word that the corpus lacks altogether.")
    elif letter(work.inputs) == "S":
        work.conclude("This rests on scores, so it cannot be compared with a true model's result.")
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
    Mistake("not-inverted", PERPLEXITY, root(P, N), "Invert the probability: a perplexity is never below 1."),
    Mistake("no-root", PERPLEXITY, 1 / P, "Take the $N$th root, or the result grows with the length of the text."),
    Mistake(
        "start-counted",
        MARKERS_COUNTED,
        1,
        "The start marker is never predicted, so $N$ does not count it.",
        applies=lambda inputs: inputs.markers != "none" and inputs.n > 1,
    ),
    Mistake(
        "bases-mixed",
        PERPLEXITY,
        root(1 / P, N) ** LN_2,
        "If you work in logarithms, undo them in the same base: a natural logarithm does not go with $2^H$.",
    ),
    Mistake("natural-logs", CROSS_ENTROPY, -(log2(P) / N) * LN_2, "Bits need logarithms to base 2, not natural ones."),
    Mistake("not-averaged", CROSS_ENTROPY, -log2(P), "Cross-entropy is for one token, so divide by $N$."),
    Mistake(
        "n-words-only",
        MARKERS_COUNTED,
        -1,
        "Some courses count only the words in $N$, and not the end marker.",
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
