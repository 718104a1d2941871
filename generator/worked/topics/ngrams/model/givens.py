"""The model as a question states it: its data, its method, and each convention that decides the answer."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from worked.kit import Work, side_by_side, text
from worked.kit.maths import Link, shown_in_full, value_of
from worked.kit.page import Block, Equation, Math, Table, Text, Verbatim, joined, math
from worked.topics.ngrams.algorithms.corpus import END, START, UNKNOWN, Event, Gram
from worked.topics.ngrams.algorithms.counts import CorpusCounts, ListedCounts
from worked.topics.ngrams.algorithms.smoothing import weight
from worked.topics.ngrams.model.fields import gram_name
from worked.topics.ngrams.model.inputs import ADDING, AnyModel, ModelInputs
from worked.topics.ngrams.model.notation import of_event, of_words, phrase, word_list

MOST_SENTENCES, MOST_WORDS, MOST_ENTRIES, MOST_COLUMNS = 100, 1000, 400, 9
NUMBERS = ("no", "one", "two", "three", "four", "five")
_METHODS = {
    "none": "no smoothing",
    "add-one": "add-one smoothing",
    "add-k": "add-$k$ smoothing ($k = @k$)",
    "interpolation": "linear interpolation",
    "absolute-discounting": "absolute discounting ($d = @d$)",
    "kneser-ney": "Kneser-Ney smoothing ($d = @d$)",
    "witten-bell": "Witten-Bell smoothing",
    "katz": "Katz back-off ($d = @d$)",
    "stupid-backoff": r"stupid backoff ($\alpha = @alpha$)",
}
_ENDINGS = {
    "absolute-discounting": "Each order is interpolated with the next lower one, and unigrams are not smoothed.",
    "kneser-ney": "Each order is interpolated with the next lower one; the lower orders use continuation counts, "
    "and unigrams are not discounted.",
    "witten-bell": "Each order is interpolated with the next lower one, and unigrams are not smoothed.",
    "katz": "The discount $d$ is the same for every seen n-gram, and unigrams are not discounted.",
}


def is_printed(sentences: Sequence[Gram]) -> bool:
    return len(sentences) <= MOST_SENTENCES and sum(map(len, sentences)) <= MOST_WORDS


def give_text(work: Work[AnyModel], name: str, at: str, sentences: Sequence[Gram]) -> None:
    """The whole of a short text, or how a long one begins."""
    if is_printed(sentences):
        work.given(f"{name}:", Verbatim(tuple(map(" ".join, sentences))))
        return
    work.omit(at, f"{MOST_SENTENCES} sentences or {MOST_WORDS:,} words")
    opening = tuple(" ".join(words[:25]) + (" …" if len(words) > 25 else "") for words in sentences[:3])
    work.given(f"{name} has @size, and begins:", Verbatim(opening), size=_size_of(sentences))


def _size_of(sentences: Sequence[Gram]) -> str:
    return f"{sum(map(len, sentences)):,} words in {len(sentences):,} sentence{('s' if len(sentences) > 1 else '')}"


def pose_model(work: Work[AnyModel], *, scores_sentences: bool = False, estimates: bool = True) -> None:
    """Unless the question `estimates` anything, only what decides the counts is stated."""
    inputs, method = work.inputs, work.inputs.model.method
    name = gram_name(inputs.n)
    how = work.text(_METHODS[inputs.smoothing], k=method.k, d=method.discount, alpha=method.alpha)
    if inputs.probabilities and inputs.smoothing == "none":
        work.ask("A @name model has the given probabilities.", name=name)
        work.restate_text("Use a @name model.", name=name)
    else:
        scene = (
            "combines the given probabilities by @how."
            if inputs.probabilities
            else f"is trained on the given {'corpus' if inputs.corpus else 'counts'}, with @how."
        )
        work.ask("A @name model " + scene, name=name, how=how)
        work.restate_text("Use a @name model with @how.", name=name, how=how)
    if isinstance(source := inputs.source, CorpusCounts):
        give_text(work, "The corpus", "corpus", source.sentences)
    elif (entries := len(inputs.grams)) > MOST_ENTRIES:
        work.omit("counts" if inputs.counts else "probabilities", f"{MOST_ENTRIES} entries")
        work.given(f"The table has {entries:,} entries, too many to print.")
    else:
        work.given(*_table(inputs))
    markers = _markers(inputs) if inputs.corpus or scores_sentences else ()
    for convention in (*markers, *(_on_estimates(work) if estimates else ()), *_on_words(inputs)):
        work.assume(convention)


def _table(inputs: ModelInputs) -> Iterator[Block]:
    numbers: Mapping[Gram, int | Fraction] = inputs.listed_counts if inputs.counts else {}
    if inputs.probabilities:
        numbers = dict(zip(inputs.grams, inputs.probabilities.values(), strict=True))
    listed = {gram: shown_in_full(value_of(n)) for gram, n in numbers.items()}
    top = [gram for gram in listed if len(gram) == inputs.n > 1]
    rows, columns = dict.fromkeys(gram[:-1] for gram in top), dict.fromkeys(gram[-1] for gram in top)
    is_grid = 6 <= len(top) == len(rows) * len(columns) and len(columns) <= MOST_COLUMNS

    def entry(gram: Gram) -> Math:
        name = of_words("c", gram) if inputs.counts else of_event("P", Event(gram[:-1], gram[-1]))
        return Math((Link("", (name.latex,)), Link("=", (listed[gram],))))

    for order in range(1, inputs.n + 1 - is_grid):
        if grams := [gram for gram in listed if len(gram) == order]:
            yield Equation(side_by_side(map(entry, grams)))
    if is_grid:
        body = tuple((phrase(h), *(math(listed[(*h, word)]) for word in columns)) for h in rows)
        caption = text(r"Counts $c(h\,w)$" if inputs.counts else r"Probabilities $P(w \mid h)$")
        yield Table(grid_head(columns), body, "l" + "r" * len(columns), caption)


def grid_head(columns: Mapping[str, None] | Sequence[str]) -> tuple[Text, ...]:
    return (text(r"$h$ \ $w$"), *(phrase([word]) for word in columns))


def _markers(inputs: ModelInputs) -> Iterator[Text]:
    starts = inputs.n - 1 if inputs.markers != "none" else 0
    ends = inputs.markers == "both"
    values = {"count": NUMBERS[starts], "start": phrase([START]), "end": phrase([END])}
    if starts:
        closing = " and one @end after it." if ends else ", and no marker after it."
        yield text("Each sentence has @count @start before it" + closing, 4, **values)
    else:
        yield text("Each sentence has one @end after it." if ends else "No sentence markers are added.", 4, **values)


def _on_estimates(work: Work[AnyModel]) -> Iterator[Text]:
    inputs = work.inputs
    if inputs.counts_V:
        counted = "the different words of the corpus" if inputs.corpus else "the words listed"
        extras = word_list(inputs.extras)
        also = ", and also @extras." if inputs.extras else ", and no marker."
        yield text("$V$ counts @counted" + also, counted=counted, extras=extras)
    elif inputs.smoothing in ADDING:
        yield text("The vocabulary has $V = @V$ types.", V=inputs.V)
    if inputs.smoothing == "interpolation":
        shares = enumerate(inputs.model.method.weights, 1)
        each = (work.text("$@w = @x$ for the @name", w=weight(n), x=x, name=gram_name(n)) for n, x in shares)
        yield text("The weights are @weights.", weights=joined(each, last=" and "))
    if inputs.n > 1 and inputs.smoothing in _ENDINGS:
        yield text(_ENDINGS[inputs.smoothing])
    yield from _lacking_history(inputs)
    if _may_use_unigrams(inputs):
        yield _tokens(inputs)


def _on_words(inputs: ModelInputs) -> Iterator[Text]:
    source = inputs.source
    if UNKNOWN in inputs.vocabulary:
        yield text("A word outside the vocabulary is read as @unknown.", unknown=phrase([UNKNOWN]))
    if isinstance(source, ListedCounts) and any(event.gram not in source.listed for event in inputs.asked_events()):
        yield text("A count that is not listed is 0.")
    if inputs.lowercase:
        yield text("All words are put into lower case.")
    elif len({word.lower() for word in source.words}) < len(source.words):
        yield text("Words that differ in a capital letter are different words.")


def _lacking_history(inputs: ModelInputs) -> Iterator[Text]:
    histories = {event.history for event in inputs.asked_events()}
    is_mixed = inputs.smoothing == "interpolation"
    if any(len(history) < inputs.n - 1 for history in histories):
        if is_mixed:
            yield text("Where a history is too short for an order, the longest one that it allows stands in.")
        elif inputs.smoothing != "none":
            yield text("Where there are too few words for a whole history, use the model's lower order.")
    if is_mixed and not inputs.probabilities and not all(map(inputs.model.counts.total, histories)):
        yield text("An order whose history never occurs adds 0, and the weights stay as they are.")


def _may_use_unigrams(inputs: ModelInputs) -> bool:
    if inputs.probabilities or (inputs.smoothing == "kneser-ney" and inputs.n > 1):
        return False
    return inputs.smoothing not in ("none", *ADDING) or any(not event.history for event in inputs.asked_events())


def _tokens(inputs: ModelInputs) -> Text:
    name, source = math(inputs.tokens_symbol), inputs.source
    if inputs.total:
        return text("The corpus has @name = @total tokens.", name=name, total=inputs.total)
    if not isinstance(source, CorpusCounts):
        return text("The number of tokens @name is the sum of the counts of single words.", name=name)
    values = {"name": name, "start": phrase([START]), "end": phrase([END])}
    ends = " and each @end" if source.ends else ""
    has_start = inputs.markers != "none" and inputs.n > 1
    starts = ", and one @start a sentence." if source.starts else ", but not @start." if has_start else "."
    return text("The number of tokens @name counts the corpus's words" + ends + starts, 4, **values)
