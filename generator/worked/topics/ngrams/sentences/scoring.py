"""Sentences under an n-gram model: their factors, and the product of those."""

from collections import Counter
from collections.abc import Iterable, Sequence

from worked.kit import Mistake, Setting, Work, cell, equals_product, writes
from worked.kit.maths import Expr, Formula, Link, Sym, Value, as_fraction, expression, product
from worked.kit.page import Equation, Math, Table, Text, Verbatim, math, plain
from worked.topics.ngrams.algorithms.corpus import Gram, padded
from worked.topics.ngrams.algorithms.likelihood import Likelihood
from worked.topics.ngrams.algorithms.smoothing import Estimate
from worked.topics.ngrams.model.counting import set_up
from worked.topics.ngrams.model.givens import give_text, is_printed, pose_model
from worked.topics.ngrams.model.inputs import ModelInputs
from worked.topics.ngrams.model.mistakes import MISTAKES
from worked.topics.ngrams.model.notation import letter, listing, measure, of_event, phrase, stated, value
from worked.topics.ngrams.model.steps import estimates_of, say_unknown, show_working, skip_working
from worked.topics.ngrams.sentences.inputs import AnyText, SentenceInputs

MOST_UNGROUPED, MOST_LISTED = 12, 10
FACTORS = Sym(r"\prod_i P(w_i \mid h_i)")
CHAIN_RULE = Formula(Sym("P(W)"), FACTORS)
SCORE_RULE = Formula(Sym("S(W)"), Sym(r"\prod_i S(w_i \mid h_i)"))
KEPT = Setting(slice(None))


def pose_sentences(work: Work[AnyText], *, estimates: bool = True) -> None:
    inputs, sentences = work.inputs, _words(work.inputs)
    pose_model(work, scores_sentences=True, estimates=estimates)
    if inputs.skips_first_word:
        work.assume("The first word of a sentence is not scored.")
    elif inputs.markers == "none" and inputs.n > 1:
        second = ", the second as a bigram, and so on." if inputs.n > 2 else "."
        work.assume("The first word is scored as a unigram" + second)
    if labels := [part.label for part in work.earlier if _words(part.inputs) == sentences]:
        same = "sentence $W$ is that" if len(sentences) == 1 else "sentences are those"
        work.given(f"The test {same} of @part.", part=labels[0])
    elif len(sentences) > MOST_LISTED or not is_printed(sentences):
        give_text(work, "The test text", "sentences", sentences)
    elif len(sentences) == 1:
        work.given("The test sentence $W$: @words", words=phrase(sentences[0]))
    else:
        work.given(*(work.text("Test sentence $W_{@n}$: @w", n=n, w=phrase(w)) for n, w in enumerate(sentences, 1)))


def _words(inputs: object) -> list[Gram]:
    return [test.words for test in inputs.tests] if isinstance(inputs, SentenceInputs) else []


def kept_factors(work: Work[AnyText]) -> slice:
    return work.use(KEPT)


def factors(work: Work[AnyText]) -> list[list[Estimate]]:
    """Each sentence's factors, and the steps that find them, unless an earlier part has found them."""
    inputs = work.inputs
    estimates = dict(zip(inputs.times, estimates_of(work, inputs.times), strict=True))
    is_cited = any(part.agrees and _words(part.inputs) and list(part.asked) != ["N"] for part in work.earlier)
    if not is_cited:
        work.need(set_up)
    work.cite(_rule(inputs))
    (_show_sample if inputs.is_long else _show_split)(work)
    kept = work.need(kept_factors)
    shown = list(estimates.values())
    if is_cited:
        skip_working(work, shown)
    else:
        show_working(work, shown[:3] if inputs.is_long else shown)
        if inputs.is_long:
            _show_rarest(work, shown)
    work.because("By the chain rule, a sentence's @p is the product of those of its tokens.", p=measure(inputs))
    return [[estimates[event] for event in test.events[kept]] for test in inputs.tests]


def _rule(inputs: SentenceInputs) -> Formula:
    return SCORE_RULE if letter(inputs) == "S" else CHAIN_RULE


def sentence_name(inputs: SentenceInputs, index: int | None = None) -> Sym:
    """Of one sentence, or of the whole text."""
    is_one_of_many = index is not None and len(inputs.tests) > 1
    return Sym(f"{letter(inputs)}(W_{{{(index or 0) + 1}}})" if is_one_of_many else f"{letter(inputs)}(W)")


@writes
def _show_split(work: Work[AnyText]) -> None:
    inputs = work.inputs
    work.begin("Apply the chain rule")
    say_unknown(work)
    if padded((), inputs.n, inputs.markers):
        lines = (padded(tuple(map(inputs.known, test.words)), inputs.n, inputs.markers) for test in inputs.tests)
        work.show(Verbatim(tuple(map(" ".join, lines))), role="working")
    for index, test in enumerate(inputs.tests):
        each = [of_event(letter(inputs), event) for event in test.events] or [Sym("1")]
        name = Link("", (sentence_name(inputs, index).latex,))
        work.show(Equation(Math((name, equals_product(each)))), role="working")


@writes
def _show_sample(work: Work[AnyText]) -> None:
    inputs = work.inputs
    work.begin("Apply the chain rule")
    say_unknown(work)
    work.say(
        "There are @size factors, of which @different are different. The first few are worked in full below, "
        "and the others are found in the same way.",
        size=f"{inputs.times.total():,}",
        different=f"{len(inputs.times):,}",
    )


@writes
def _show_rarest(work: Work[AnyText], estimates: Sequence[Estimate]) -> None:
    if len(estimates) <= 3:
        return
    rarest = sorted(estimates, key=lambda estimate: -1 if estimate.value is None else float(estimate.value))[:10]
    work.begin("Find the other factors")
    work.say("The smallest weigh most on the result.")
    rows = tuple(
        (
            math(of_event(letter(work.inputs), e.event).latex),
            cell(work.inputs.times[e.event]),
            cell(value(e), work.digits),
        )
        for e in rarest
    )
    work.show(Table((plain("Factor"), plain("Times"), plain("Value")), rows, "lrr"), role="working")


def likelihood(estimates: Iterable[Estimate]) -> Likelihood:
    return Likelihood((estimate.value, times) for estimate, times in Counter(estimates).items())


def products(work: Work[AnyText]) -> list[Value]:
    """Of each sentence."""
    inputs, estimates = work.inputs, work.need(factors)
    work.begin("Multiply the factors", weight=2)
    values = [multiplied(work, sentence_name(inputs, i), each) for i, each in enumerate(estimates[:MOST_LISTED])]
    if estimates[MOST_LISTED:]:
        work.say("The other sentences are done in the same way.")
    return values + [likelihood(each).probability() for each in estimates[MOST_LISTED:]]


def multiplied(work: Work[AnyText], name: Sym, estimates: Sequence[Estimate]) -> Value:
    """The product, shown in the current step."""
    if work.inputs.is_long or any(estimate.value is None for estimate in estimates):
        result = likelihood(estimates).probability()
        work.show(lambda: [Equation(stated(work, name, result))])
    else:
        rule = _rule(work.inputs)
        terms = _terms(estimates, as_given=bool(work.inputs.probabilities))
        result = work.compute(rule, {rule.right: product(terms)}, {rule.left: name}, numbers_only=True)
    _name_the_culprits(work, estimates)
    return result


def _terms(estimates: Sequence[Estimate], *, as_given: bool) -> list[Expr]:
    values = list(map(value, estimates))
    are_simple = not as_given and all(number.q < 1000 for number in values)
    terms = [as_fraction(number) if are_simple else expression(number) for number in values]
    if len(terms) <= MOST_UNGROUPED:
        return terms
    return [term**times if times > 1 else term for term, times in Counter(terms).items()]


def culprits(estimates: Iterable[Estimate], last: str = " and ") -> Text:
    """The n-grams whose factor is 0."""
    return listing([phrase(gram) for gram in dict.fromkeys(e.event.gram for e in estimates if e.value == 0)], 5, last)


@writes
def _name_the_culprits(work: Work[AnyText], estimates: Sequence[Estimate]) -> None:
    undefined = listing([*map(phrase, dict.fromkeys(e.event.gram for e in estimates if e.value is None))], 5)
    if zero := culprits(estimates):
        beside = ", even beside a factor that is undefined." if undefined else "."
        work.say("The model gives 0 to @zero, and one zero makes the whole product 0" + beside, zero=zero)
    elif undefined:
        work.say("The factor for @undefined is undefined, and so is the product.", undefined=undefined)


def is_short(inputs: ModelInputs) -> bool:
    return isinstance(inputs, SentenceInputs) and not inputs.is_long


SENTENCE_MISTAKES = (
    Mistake(
        "first-factor-dropped",
        KEPT,
        slice(1, None),
        "Leaving out the first word's factor",
        "The first word is predicted too, from the start marker.",
        applies=lambda inputs: inputs.markers != "none" and inputs.n > 1,
    ),
    Mistake(
        "last-factor-dropped",
        KEPT,
        slice(-1),
        "Leaving out the end marker's factor",
        "The end marker is predicted like a word.",
        applies=lambda inputs: inputs.markers == "both",
    ),
    Mistake(
        "first-word-not-scored",
        "score_first_word",
        False,
        "Taking the first word as given",
        is_convention=True,
        applies=lambda inputs: inputs.markers == "none" and inputs.score_first_word and inputs.n > 1,
    ),
    # Along a sentence the counts of the words cancel, so dividing by the wrong one changes nothing.
    *(mistake for mistake in MISTAKES if mistake.name != "divided-by-next-word"),
)
