"""Sentences under an n-gram model: their inputs, their factors, and the product of those."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Annotated, NamedTuple, TypeVar

from pydantic import BeforeValidator, Field

from worked.document.blocks import Equation, Table, Verbatim
from worked.document.inline import Math, Text, math, plain
from worked.engines.corpus import (
    END,
    MOST_TOKENS,
    Event,
    Gram,
    between_markers,
    events_of,
    padded,
    typed_sentences,
)
from worked.engines.likelihood import Likelihood
from worked.engines.smoothing import Estimate
from worked.errors import Refusal, quoted
from worked.kinds.smoothing.model_counting import set_up
from worked.kinds.smoothing.model_inputs import ModelInputs, each
from worked.kinds.smoothing.model_notation import letter, listing, measure, of_event, phrase, stated, value
from worked.kinds.smoothing.model_steps import estimates_of, say_unknown, show_working
from worked.kit import FROM_FILE, Mistake, Setting, Work, cell, text
from worked.maths.chains import Link
from worked.maths.expressions import Expr, Formula, Sym, as_fraction, expression, product
from worked.maths.numbers import Value

MOST_FACTORS, MOST_DIFFERENT, MOST_UNGROUPED = 60, 24, 12
FACTORS = Sym(r"\prod_i P(w_i \mid h_i)")
CHAIN_RULE = Formula(Sym("P(W)"), FACTORS)
SCORE_RULE = Formula(Sym("S(W)"), Sym(r"\prod_i S(w_i \mid h_i)"))
KEPT = Setting(slice(None))


class Sentence(NamedTuple):
    typed: str
    words: Gram
    events: list[Event]


def _split(typed: object) -> object:
    return typed_sentences(typed) if isinstance(typed, str) else typed


class SentenceInputs(ModelInputs):
    sentences: Annotated[list[str], BeforeValidator(_split, json_schema_input_type=list[str] | str), FROM_FILE] = Field(
        min_length=1, description="the sentences to score: a list, or a sentence a line"
    )
    score_first_word: bool = Field(True, description="without markers, whether the first word is a factor")

    @cached_property
    def tests(self) -> list[Sentence]:
        if sum(len(typed.split()) for typed in self.sentences) > MOST_TOKENS:
            raise Refusal(f"the sentences are past the limit of {MOST_TOKENS:,} tokens; use fewer", "sentences")
        read = each(self._read, {("sentences", index): typed for index, typed in enumerate(self.sentences)})
        tests = list(chain.from_iterable(read))
        if not any(test.events for test in tests):
            raise Refusal("no word is left to score; lengthen the sentence, or score its first word", "sentences")
        return tests

    def _read(self, typed: str) -> list[Sentence]:
        parts = between_markers(" ".join(typed.split()))
        found = []
        for part in parts:
            for words in self.tokeniser.sentences([part]):
                tokens = padded(tuple(map(self.known, words)), self.n, self.markers)
                if tokens[-1] == END:
                    self.known(END)
                events = events_of(tokens, self.n)[self.skips_first_word :]
                found.append(Sentence(typed.strip() if len(parts) == 1 else part, words, events))
        if not found:
            raise Refusal(f"{quoted(typed)} has no words; write a sentence, or remove it")
        return found

    @property
    def skips_first_word(self) -> bool:
        return self.markers == "none" and not self.score_first_word

    @cached_property
    def times(self) -> Counter[Event]:
        return Counter(chain.from_iterable(test.events for test in self.tests))

    @cached_property
    def is_long(self) -> bool:
        """Whether the solution is summarised."""
        return self.times.total() > MOST_FACTORS or len(self.times) > MOST_DIFFERENT

    def asked_words(self) -> Iterable[str]:
        return dict.fromkeys(chain.from_iterable(test.words for test in self.tests))

    def asked_events(self) -> Iterable[Event]:
        return self.times

    def idle(self) -> Mapping[str, str]:
        own = {} if self.markers == "none" else {"score_first_word": "remove it, or set markers: none"}
        return {**super().idle(), **own}


AnyText = TypeVar("AnyText", bound=SentenceInputs)


def first_word_rule(inputs: SentenceInputs) -> list[Text]:
    if inputs.skips_first_word:
        return [text("The first word of a sentence is not scored.")]
    if inputs.markers == "none" and inputs.n > 1:
        return [
            text(
                "The first word is scored as a unigram"
                + ", the second as a bigram." * (inputs.n > 2)
                + "." * (inputs.n == 2)
            )
        ]
    return []


def factors(work: Work[AnyText]) -> list[list[Estimate]]:
    """Each sentence's factors, and the steps that find them."""
    inputs = work.inputs
    estimates = dict(zip(inputs.times, estimates_of(work, inputs.times), strict=True))
    work.need(set_up)
    if work.explains:
        work.cite(_rule(inputs))
        _show_sample(work) if inputs.is_long else _show_split(work)
    kept = work.use(KEPT)
    shown = list(estimates.values())
    show_working(work, shown[:3] if inputs.is_long else shown)
    work.because("The chain rule makes the @p of a sentence a product, with a factor for each token that is predicted.",
                 p=measure(inputs))  # fmt: skip
    if inputs.is_long and work.explains:
        _show_rarest(work, shown)
    return [[estimates[event] for event in test.events[kept]] for test in inputs.tests]


def _rule(inputs: SentenceInputs) -> Formula:
    return SCORE_RULE if letter(inputs) == "S" else CHAIN_RULE


def sentence_name(inputs: SentenceInputs, index: int | None = None) -> Sym:
    """Of one sentence, or of the whole text."""
    is_one_of_many = index is not None and len(inputs.tests) > 1
    return Sym(f"{letter(inputs)}(W_{{{(index or 0) + 1}}})" if is_one_of_many else f"{letter(inputs)}(W)")


def _show_split(work: Work[AnyText]) -> None:
    inputs = work.inputs
    work.begin("Split the @what into factors", what="sentence" if len(inputs.tests) == 1 else "sentences")
    say_unknown(work)
    if padded((), inputs.n, inputs.markers):
        lines = (padded(tuple(map(inputs.known, test.words)), inputs.n, inputs.markers) for test in inputs.tests)
        work.show(Verbatim(tuple(map(" ".join, lines))))
    for index, test in enumerate(inputs.tests):
        first, *rest = [of_event(letter(inputs), event).latex for event in test.events] or ["1"]
        name = Link("", (sentence_name(inputs, index).latex,))
        work.show(Equation(Math((name, Link("=", (first, *(rf"\times {factor}" for factor in rest)))))))


def _show_sample(work: Work[AnyText]) -> None:
    inputs = work.inputs
    work.begin("Split the text into factors")
    say_unknown(work)
    work.say(
        "There are @size factors, of which @different are different. The first few are worked in full below, "
        "and the others are found in the same way.",
        size=f"{inputs.times.total():,}",
        different=f"{len(inputs.times):,}",
    )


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
    work.show(Table((plain("Factor"), plain("Times"), plain("Value")), rows, "lrr"))


def likelihood(estimates: Iterable[Estimate]) -> Likelihood:
    return Likelihood((estimate.value, times) for estimate, times in Counter(estimates).items())


def multiplied(work: Work[AnyText], name: Sym, estimates: Sequence[Estimate]) -> Value:
    """The product, shown in the current step."""
    if work.inputs.is_long or any(estimate.value is None for estimate in estimates):
        result = likelihood(estimates).probability()
        work.show(*[Equation(stated(work, name, result))] if work.explains else ())
    else:
        rule = _rule(work.inputs)
        terms = _terms(estimates, as_given=bool(work.inputs.probabilities))
        result = work.compute(rule, {rule.right: product(terms)}, {rule.left: name}, numbers_only=True)
    if work.explains:
        _name_the_culprits(work, estimates)
    return result


def _terms(estimates: Sequence[Estimate], *, as_given: bool) -> list[Expr]:
    values = list(map(value, estimates))
    are_simple = not as_given and all(number.q < 1000 for number in values)
    terms = [as_fraction(number) if are_simple else expression(number) for number in values]
    if len(terms) <= MOST_UNGROUPED:
        return terms
    return [term**times if times > 1 else term for term, times in Counter(terms).items()]


def culprits(estimates: Iterable[Estimate]) -> Text:
    """The n-grams whose factor is 0."""
    return listing([phrase(gram) for gram in dict.fromkeys(e.event.gram for e in estimates if e.value == 0)], 5)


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
        "The first word is predicted too, from the start marker.",
        applies=lambda inputs: inputs.markers != "none" and inputs.n > 1,
    ),
    Mistake(
        "last-factor-dropped",
        KEPT,
        slice(-1),
        "The end marker is predicted like a word, so it has a factor of its own.",
        applies=lambda inputs: inputs.markers == "both",
    ),
    Mistake(
        "first-word-not-scored",
        "score_first_word",
        False,
        "Some courses take the first word as given, and do not score it.",
        is_convention=True,
        applies=lambda inputs: inputs.markers == "none" and inputs.score_first_word and inputs.n > 1,
    ),
)
