"""Every kind of problem. Each is imported only when it is asked for."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from worked.errors import Refusal, nearest, quoted
from worked.kit.fields import normal_name
from worked.kit.kind import Kind
from worked.topics import plugins

KINDS = {
    "adjusted-count": "ngrams.adjusted_count.kind",
    "good-turing": "ngrams.good_turing.kind",
    "ngram-probability": "ngrams.ngram_probability",
    "ngram-table": "ngrams.ngram_table.kind",
    "next-word": "ngrams.next_word",
    "sentence-probability": "ngrams.sentence_probability",
    "perplexity": "ngrams.perplexity",
    "cnf": "parsing.cnf.kind",
    "cyk": "parsing.cyk.kind",
    "inside-outside": "parsing.inside_outside.kind",
    "tree-probability": "parsing.tree_probability.kind",
    "treebank-pcfg": "treebanks.pcfg.kind",
    "lexicalized": "treebanks.lexicalized.kind",
    "parseval": "treebanks.parseval.kind",
    "probability": "probability.from_counts.kind",
    "independence": "probability.independence.kind",
    "bayes": "probability.bayes",
    "chain-rule": "probability.chain_rule.kind",
    "corpus-statistics": "spelling.corpus_statistics.kind",
    "edit-distance": "spelling.edit_distance",
    "noisy-channel": "spelling.noisy_channel.kind",
    "bpe": "spelling.bpe.kind",
    "hmm-tables": "tagging.estimates",
    "tag-sequence": "tagging.tag_sequence",
    "viterbi": "tagging.viterbi",
    "forward-backward": "tagging.forward_backward",
    "tf-idf": "vectors.tf_idf.kind",
    "similarity": "vectors.similarity.kind",
    "ppmi": "vectors.ppmi.kind",
    "skip-gram": "vectors.skip_gram.kind",
    "naive-bayes": "classifying.naive_bayes.kind",
}
WRITTEN_BY_AUTHORS = ("formula", "essay", "multiple-choice", "short-answer")
OTHER_NAMES = {"cky": "cyk", "pcyk": "cyk", "pcky": "cyk", "adjusted-counts": "adjusted-count"}


def kind_named(typed: str) -> Kind[Any]:
    name = typed if typed in KINDS else OTHER_NAMES.get(normal_name(typed), normal_name(typed))
    if name in KINDS:
        return _imported(KINDS[name])
    if name in WRITTEN_BY_AUTHORS:
        raise Refusal(f"{name} is a kind that you write yourself; `worked new {name}` prints a start", "kind")
    if name not in plugins.offered():
        raise Refusal(
            f"there is no kind {quoted(typed)}; {nearest(name, [*KINDS, *WRITTEN_BY_AUTHORS, *plugins.offered()])}",
            "kind",
        )
    return plugins.loaded(name)


@cache
def _imported(module: str) -> Kind[Any]:
    kind: Kind[Any] = import_module(f"{__name__}.{module}").KIND
    return kind


def idea_file(kind: Kind[Any]) -> Path | None:
    """The Markdown beside a kind's code, if it has any."""
    if kind.name in WRITTEN_BY_AUTHORS:
        return None
    module = f"{__name__}.{KINDS[kind.name]}" if kind.name in KINDS else plugins.offered()[kind.name][0].module
    file = Path(str(import_module(module).__file__)).with_suffix(".md")
    return file if file.is_file() else None


def all_kinds(warn: Callable[[list[str]], None] = lambda messages: None) -> list[Kind[Any]]:
    """Our own, and then those of every plug-in that loads."""
    kinds = list(map(kind_named, KINDS))
    for name, (entry, *_) in plugins.offered().items():
        try:
            if name in (*KINDS, *OTHER_NAMES, *WRITTEN_BY_AUTHORS):
                raise Refusal(f"the plug-in {plugins.package_of(entry)} cannot replace the kind {name}; rename it")
            kinds.append(plugins.loaded(name))
        except Refusal as refusal:
            warn([f"warning: {refusal}"])
    return kinds
