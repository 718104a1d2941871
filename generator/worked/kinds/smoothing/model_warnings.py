"""What a model's inputs may not mean: each is solved as typed, with a warning."""

import re
from collections.abc import Iterator, Sequence

from worked.engines.corpus import END, START, UNKNOWN, Gram, markers_in, runs_on, typed_sentences
from worked.engines.ngram_counts import CorpusCounts, ListedCounts, ListedProbabilities
from worked.engines.smoothing import k
from worked.errors import Fault, quoted
from worked.kinds.smoothing.model_givens import is_printed
from worked.kinds.smoothing.model_inputs import ADDING, AnyModel, ModelInputs
from worked.kit import Work
from worked.maths.numbers import plain_decimal, value_of

MOST_ALIKE = 3
_OWN_MARKERS = {"*", "#", "^", "$", "s", "/s", "S", "/S", "bos", "eos", "BOS", "EOS", "SOS", "START", "STOP", "END"}
_NOT_TYPES = {"none", "no", "yes", "both", "markers", "start", "end", "unk", "unknown", "s", "/s", "bos", "eos"}
_NOTATION = re.compile(r"[/=()\[\]<>]")


def prepare(work: Work[AnyModel]) -> None:
    inputs = work.inputs
    if inputs.smoothing == "add-one":
        work.fix({k: 1})
    if not (work.mistake or work.rounding):
        work.warnings += [*_of_method(inputs), *_of_corpus(inputs), *_of_table(inputs), *_of_question(inputs)]


def _of_method(inputs: ModelInputs) -> Iterator[Fault]:
    if inputs.n == 1 and inputs.smoothing not in ("none", *ADDING):
        yield Fault(f"{inputs.smoothing} needs a lower order, so it leaves unigrams unsmoothed", "smoothing")
    if inputs.smoothing in ADDING and inputs.V and (size := len(inputs.source.words)) > inputs.V:
        yield Fault(f"V is {inputs.V}, but the model has {size} different words; check V", "V")
    for word in [word for word in inputs.extras if word.lower() in _NOT_TYPES][:1]:
        remedy = f"list any of {START}, {END} and {UNKNOWN}, or write [] for the words alone"
        yield Fault(f"V counts {quoted(word)} as one more word; {remedy}", "V_includes")


def _of_corpus(inputs: ModelInputs) -> Iterator[Fault]:
    if not (inputs.corpus and isinstance(source := inputs.source, CorpusCounts)):
        return
    if unused := {"both": set(), "start": {END}, "none": {START, END}}[inputs.markers]:
        for marker in sorted(unused & markers_in(inputs.corpus)):
            yield Fault(f"the {marker} in the corpus is dropped; to count it, set markers: both", "markers")
        for marker in sorted(unused & set(inputs.extras)) if inputs.counts_V else ():
            yield Fault(f"V counts {marker}, which markers: {inputs.markers} never adds; check both", "V_includes")
    if inputs.markers != "none" and (own := _own_marker(source.sentences)):
        yield Fault(f"{quoted(own)} is counted as a word; if it is a marker, write {START} and {END}", "corpus")
    if is_printed(source.sentences):
        yield from run_on_lines(typed_sentences(inputs.corpus), "corpus")


def _own_marker(sentences: Sequence[Gram]) -> str | None:
    """A word that opens or closes every sentence, and looks like a marker."""
    for edge in (0, -1):
        word = sentences[0][edge]
        is_like_one = word in _OWN_MARKERS or (word.startswith("<") and word != UNKNOWN)
        if is_like_one and all(words[edge] == word for words in sentences):
            return word
    return None


def run_on_lines(typed: Sequence[str], at: str) -> Iterator[Fault]:
    if line := next(filter(runs_on, typed), None):
        yield Fault(f"{quoted(line)} is read as one sentence; if it is more, put each on a line of its own", at)


def _of_table(inputs: ModelInputs) -> Iterator[Fault]:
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
    strangers = inputs.strangers
    if word := next(filter(inputs.other_case, strangers), None):
        yield Fault(f"'{word}' and '{inputs.other_case(word)}' are different words here; lowercase: true joins them")
    if word := next((word for word in strangers if _is_notation(word)), None):
        yield Fault(
            f"{quoted(word)} is read as a word, which the model lacks; "
            f"if it is notation, write events like 'am | I', and markers as {START} and {END}"
        )
