"""Every kind of problem. Each is imported only when it is asked for."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from worked.errors import Refusal, nearest, quoted
from worked.kit.fields import normal_name
from worked.kit.kind import Kind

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
    "edit-distance": "spelling.edit_distance",
    "viterbi": "tagging.viterbi",
}
OTHER_NAMES = {"cky": "cyk", "pcyk": "cyk", "pcky": "cyk", "adjusted-counts": "adjusted-count"}


def kind_named(typed: str, others: Iterable[str] = ()) -> Kind[Any]:
    """`others` are further names to suggest for one that is unknown."""
    name = typed if typed in KINDS else OTHER_NAMES.get(normal_name(typed), normal_name(typed))
    if name not in KINDS:
        raise Refusal(f"there is no kind {quoted(typed)}; {nearest(name, [*KINDS, *others])}", "kind")
    return _imported(KINDS[name])


@cache
def _imported(module: str) -> Kind[Any]:
    kind: Kind[Any] = import_module(f"{__name__}.{module}").KIND
    return kind


def idea_file(kind: Kind[Any]) -> Path:
    """The Markdown beside a kind's code."""
    return Path(str(import_module(f"{__name__}.{KINDS[kind.name]}").__file__)).with_suffix(".md")


def all_kinds() -> list[Kind[Any]]:
    return [kind_named(name) for name in KINDS]
