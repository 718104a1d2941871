"""What a model's inputs may not mean. A doubt that would change an answer is refused, and the rest are warned of."""

import re
from collections.abc import Iterator, Sequence

from worked.kit import Fault, Refusal, Work, quoted
from worked.kit.maths import plain_decimal, value_of
from worked.topics.ngrams.algorithms.corpus import (
    END,
    START,
    UNKNOWN,
    Gram,
    is_tokenised,
    markers_in,
    runs_on,
    typed_sentences,
)
from worked.topics.ngrams.algorithms.counts import CorpusCounts, ListedCounts, ListedProbabilities
from worked.topics.ngrams.algorithms.smoothing import k
from worked.topics.ngrams.model.inputs import ADDING, AnyModel, ModelInputs

MOST_ALIKE = 3
_FEW_LINES = _FEW_WORDS = 100
_JUDGED = 50_000  # characters at the start of a corpus
_UNUSED = {"both": set(), "start": {END}, "none": {START, END}}
_OWN_MARKERS = {"*", "#", "^", "$", "s", "/s", "S", "/S", "bos", "eos", "BOS", "EOS", "SOS", "START", "STOP", "END"}
_NOT_TYPES = {"none", "no", "yes", "both", "markers", "start", "end", "unk", "unknown", "s", "/s", "bos", "eos"}
_ENDS_ATTACHED = re.compile(r"\w[.!?]$").search
_NOTATION = re.compile(r"[/=()\[\]<>]")


def prepare(work: Work[AnyModel]) -> None:
    inputs = work.inputs
    if inputs.smoothing == "add-one":
        work.fix({k: 1})
    if not work.is_rerun:
        if doubts := [*_of_method(inputs), *_of_corpus(inputs), *_of_question(inputs)]:
            raise Refusal(doubts)
        for fault in (*_odd_markers(inputs), *_odd_sums(inputs)):
            work.warn(fault.message, fault.at)


def _of_method(inputs: ModelInputs) -> Iterator[Fault]:
    if inputs.n == 1 and inputs.smoothing not in ("none", *ADDING):
        yield Fault(
            f"{inputs.smoothing} needs a lower order, which unigrams lack; use add-one, add-k or none", "smoothing"
        )
    if inputs.smoothing in ADDING and inputs.V and (size := len(inputs.source.words)) > inputs.V:
        yield Fault(f"V is {inputs.V}, but the model has {size} different words; raise V", "V")
    for word in [word for word in inputs.extras if word.lower() in _NOT_TYPES][:1]:
        remedy = f"list any of {START}, {END} and {UNKNOWN}, or write [] for the words alone"
        yield Fault(f"V would count {quoted(word)} as one more word; {remedy}", "V_includes")


def _of_corpus(inputs: ModelInputs) -> Iterator[Fault]:
    if not (inputs.corpus and isinstance(source := inputs.source, CorpusCounts)):
        return
    for marker in sorted(_UNUSED[inputs.markers] & markers_in(inputs.corpus)) if _UNUSED[inputs.markers] else ():
        remedy = "take it out of the corpus, or set markers: both, which adds none twice"
        yield Fault(f"the corpus has {marker}, which markers: {inputs.markers} would drop; {remedy}", "markers")
    if "markers" not in inputs.model_fields_set and (own := _own_marker(source.sentences)):
        remedy = f"write {START} and {END} for markers, or state markers: both if it is a word"
        yield Fault(f"{quoted(own)} could be a marker or a word; {remedy}", "corpus")
    if not (inputs.split or markers_in(opening := inputs.corpus[:_JUDGED])):
        yield from run_on_lines(typed_sentences(opening), "corpus")


def attached_stops(inputs: ModelInputs, typed: Sequence[str], at: str) -> Iterator[Fault]:
    line = next(filter(_ENDS_ATTACHED, typed), None)
    if line and "punctuation" not in inputs.model_fields_set and is_tokenised(inputs.corpus or ""):
        remedy = "add `punctuation: keep` to score it as a word, or `punctuation: drop` to leave it out"
        yield Fault(f"the corpus sets its closing marks apart, but {quoted(line)} does not; {remedy}", at)


def _odd_markers(inputs: ModelInputs) -> Iterator[Fault]:
    if not isinstance(source := inputs.source, CorpusCounts):
        return
    for marker in sorted(_UNUSED[inputs.markers] & set(inputs.extras)) if inputs.counts_V else ():
        yield Fault(f"V counts {marker}, which markers: {inputs.markers} never adds; check both", "V_includes")
    if inputs.markers != "none" and (own := _own_marker(source.sentences)):
        yield Fault(f"{quoted(own)} is counted as a word; if it is a marker, write {START} and {END}", "corpus")


def _own_marker(sentences: Sequence[Gram]) -> str | None:
    """A word that opens or closes every sentence, and looks like a marker."""
    for edge in (0, -1):
        word = sentences[0][edge]
        is_like_one = word in _OWN_MARKERS or (word.startswith("<") and word != UNKNOWN)
        if is_like_one and all(words[edge] == word for words in sentences):
            return word
    return None


def run_on_lines(typed: Sequence[str], at: str) -> Iterator[Fault]:
    """A long text has a few such lines in any case, as where a name has an initial."""
    lines = list(filter(runs_on, typed))
    if lines and (len(typed) <= _FEW_LINES or 5 * len(lines) >= len(typed)):
        remedy = "add `split: marks` to end a sentence at each full stop, or `split: lines` to keep it whole"
        yield Fault(f"{quoted(lines[0])} could be one sentence or more; {remedy}", at)


def _odd_sums(inputs: ModelInputs) -> Iterator[Fault]:
    source = inputs.source
    if isinstance(source, ListedProbabilities):
        for history in [h for h, row in source.rows.items() if sum(row.values()) > 1][:MOST_ALIKE]:
            added = plain_decimal(value_of(sum(source.row(history).values())))
            which = f"after '{' '.join(history)}'" if history else "of single words"
            yield Fault(f"the probabilities {which} add up to {added}; check them", "probabilities")
    if isinstance(source, ListedCounts):
        overfull = [h for h in source.rows if h in source.listed and source.listed_total(h) > source.listed[h]]
        for history in overfull[:MOST_ALIKE]:
            yield Fault(f"the counts after '{' '.join(history)}' add up to more than its own; check them", "counts")


def _is_notation(word: str) -> bool:
    return word != UNKNOWN and (word in _OWN_MARKERS or bool(_NOTATION.search(word)))


def _of_question(inputs: ModelInputs) -> Iterator[Fault]:
    """A long test text is bound to hold odd words, so only a short one is judged."""
    strangers = inputs.strangers if len(set(inputs.asked_words())) <= _FEW_WORDS else []
    if "lowercase" not in inputs.model_fields_set and (word := next(filter(inputs.other_case, strangers), None)):
        remedy = "add `lowercase: true` if they are one word, or `lowercase: false` if they are two"
        yield Fault(f"the model has {quoted(inputs.other_case(word))} but not {quoted(word)}; {remedy}")
    if word := next((word for word in strangers if _is_notation(word)), None):
        yield Fault(
            f"{quoted(word)} is not a word of the model, and looks like notation; "
            f"write events like 'am | I', markers as {START} and {END}, or add the word to V_includes"
        )
