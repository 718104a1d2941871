"""The steps before any formula: the padded sentences, the vocabulary, and the counts that matter."""

from collections.abc import Iterable, Sequence

from worked.kit import Work, cell, side_by_side, text, writes
from worked.kit.maths import Sym, chain, total
from worked.kit.page import Equation, Math, Table, Text, Verbatim, math, plain
from worked.topics.ngrams.algorithms.corpus import END, START, Gram, padded
from worked.topics.ngrams.algorithms.counts import CorpusCounts
from worked.topics.ngrams.algorithms.smoothing import RELATIVE, Estimate, T, V, c_h, c_hw
from worked.topics.ngrams.model.givens import is_printed
from worked.topics.ngrams.model.inputs import AnyModel
from worked.topics.ngrams.model.notation import listing, of_words, phrase, stated, word_list

MOST_FOLLOWERS, MOST_PADDED = 8, 40


@writes
def pad_corpus(work: Work[AnyModel]) -> None:
    inputs, source = work.inputs, work.inputs.source
    if not (isinstance(source, CorpusCounts) and padded((), inputs.n, inputs.markers)):
        return
    if len(source.sentences) <= MOST_PADDED and is_printed(source.sentences):
        work.begin("Add the markers", weight=0)
        start = ["@start gives the first word a history"] if inputs.n > 1 else []
        end = ["@end makes ending a sentence one more thing to predict"] if source.ends else []
        work.say("The marker " + ", and ".join(start + end) + ".", start=phrase([START]), end=phrase([END]))
        lines = (" ".join(padded(words, inputs.n, inputs.markers)) for words in source.sentences)
        work.show(Verbatim(tuple(lines)), role="working")


@writes
def set_up(work: Work[AnyModel]) -> None:
    """Pad the corpus and count V."""
    inputs, source = work.inputs, work.inputs.source
    work.need(pad_corpus)
    if inputs.counts_V:
        work.begin("Count the vocabulary")
        work.say(
            "Each different word counts once: @words." + (" To these @count add @extras." if inputs.extras else ""),
            words=word_list(source.words, 60, ", "),
            count=len(source.words),
            extras=word_list(inputs.extras),
        )
        work.show(Equation(Math.of(chain(V, total(filter(None, [len(source.words), len(inputs.extras)]))))))


def show_counts(work: Work[AnyModel], estimates: Sequence[Estimate], *, has_rows: bool = False) -> None:
    """With `has_rows`, the counts of the top order are on the page already."""
    inputs = work.inputs
    if inputs.probabilities:
        return
    needs_types = any(T in estimate.terms for estimate in estimates)
    raw = [estimate for estimate in estimates if not estimate.by_contexts]
    if has_rows and not needs_types:
        raw = [estimate for estimate in raw if len(estimate.event.history) < inputs.n - 1]
    histories = _wanted(estimate for estimate in raw if estimate.event.history)
    unigrams = [estimate for estimate in raw if not estimate.event.history and c_hw in estimate.terms]
    if raw and (inputs.corpus or needs_types or unigrams):
        work.begin("Collect the counts")
        if histories and (inputs.corpus or needs_types):
            _show_followers(work, histories, needs_types)
        if unigrams:
            _show_unigrams(work, unigrams)
    if continued := [estimate for estimate in estimates if estimate.by_contexts]:
        _show_contexts(work, continued)


def _wanted(estimates: Iterable[Estimate]) -> dict[Gram, list[str]]:
    """Each history with the words that are asked of it, the longest histories first."""
    wanted: dict[Gram, list[str]] = {}
    for estimate in sorted(estimates, key=lambda estimate: -len(estimate.event.history)):
        wanted.setdefault(estimate.event.history, []).extend(filter(None, [estimate.event.word]))
    return wanted


def _show_followers(work: Work[AnyModel], histories: dict[Gram, list[str]], needs_types: bool) -> None:
    counts = work.inputs.model.counts
    rows = []
    for history, asked in histories.items():
        row = {word: count for word, count in counts.row(history).items() if count}
        ordered = row if len(row) <= MOST_FOLLOWERS + 1 else sorted(row, key=lambda w: (w not in asked, -row[w]))
        most = max(MOST_FOLLOWERS, len(set(asked)))
        followers = listing([phrase([word]) + f"\u00a0({row[word]})" for word in ordered], most, ", ")
        numbers = [counts.total(history), *([len(row)] if needs_types else [])]
        rows.append((phrase(history), followers or plain("nothing"), *map(cell, numbers)))
    types = ", and there are $T(h)$ of them." if needs_types else "."
    work.say("Note what follows each history $h$, and how often. These counts add up to $c(h)$" + types)
    head = (text("$h$"), plain("Followed by"), math(c_h.latex), *([math(T.latex)] if needs_types else []))
    work.show(Table(head, tuple(rows), "lwr" + ("r" if needs_types else "")), role="working")


def _show_unigrams(work: Work[AnyModel], unigrams: Sequence[Estimate]) -> None:
    counts, name = work.inputs.model.counts, Sym(work.inputs.tokens_symbol)
    parts = [counts.total(())]
    if isinstance(counts, CorpusCounts) and (markers := counts.ends + counts.starts):
        parts = [counts.total(()) - markers, markers]
        counted = [plain(f"one {marker} a sentence") for marker, n in ((START, counts.starts), (END, counts.ends)) if n]
        work.say("For unigrams, the tokens are @all.", all=listing([plain(f"the {parts[0]} words"), *counted]))
    elif not work.inputs.total and 1 < len(counts.row(())) <= 20:
        parts = list(counts.row(()).values())
    each = (stated(work, of_words("c", e.event.gram), counts.row(()).get(e.event.word, 0)) for e in unigrams)
    work.show(Equation(side_by_side([Math.of(chain(name, total(parts))), *each])))


def _show_contexts(work: Work[AnyModel], continued: Sequence[Estimate]) -> None:
    counts = work.inputs.model.counts
    work.begin("Count the contexts")
    work.say(
        r"Below the top order, count the different words that come before an n-gram, not how often it occurs. "
        r"This is written $N_{1+}$, with $\bullet$ for any word."
    )
    rows: list[tuple[Text, ...]] = []
    groups = set()
    for history, asked in _wanted(continued).items():
        contexts = counts.contexts(history)
        groups.add(len(rows))
        # The whole row is needed for its total, but that of the unigrams is just the number of bigrams.
        for word in dict.fromkeys([*asked, *(contexts if history and len(contexts) <= MOST_FOLLOWERS else ())]):
            before = contexts.get(word, ())
            listed = word_list(before, MOST_FOLLOWERS, ", ") or plain("nothing")
            rows.append((phrase((*history, word)), listed, cell(len(before))))
    head = (plain("N-gram"), plain("Comes after"), math("N_{1+}"))
    work.show(Table(head, tuple(rows), "lwr", groups=frozenset(groups - {0})), role="working")
    if any(estimate.formula is RELATIVE for estimate in continued):
        bigrams = [phrase((before, word)) for word, contexts in counts.contexts(()).items() for before in contexts]
        ending = ": @bigrams." if 0 < len(bigrams) <= 30 else "."
        work.say(
            r"In all there are $N_{1+}(\bullet\,\bullet) = @count$ different bigrams" + ending,
            count=len(bigrams),
            bigrams=listing(bigrams, 30, ", "),
        )
