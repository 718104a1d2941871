"""Every kind of problem. Each is imported only when it is asked for."""

from functools import lru_cache
from importlib import import_module
from typing import Any

from worked.errors import Refusal, nearest, quoted
from worked.kit.fields import normal_name
from worked.kit.kind import Kind

KINDS = {
    "adjusted-count": "smoothing.adjusted_count",
    "good-turing": "smoothing.good_turing",
    "ngram-probability": "smoothing.ngram_probability",
    "ngram-table": "smoothing.ngram_table",
    "next-word": "smoothing.next_word",
    "sentence-probability": "smoothing.sentence_probability",
    "perplexity": "smoothing.perplexity",
    "cnf": "parsing.cnf",
    "cyk": "parsing.cyk",
    "inside-outside": "parsing.inside_outside",
    "tree-probability": "parsing.tree_probability",
    "treebank-pcfg": "parsing.treebank_pcfg",
    "lexicalized": "parsing.lexicalized",
    "parseval": "parsing.parseval",
    "probability": "probability.probability",
    "independence": "probability.independence",
    "bayes": "probability.bayes",
    "chain-rule": "probability.chain_rule",
}
OTHER_NAMES = {"cky": "cyk", "pcyk": "cyk", "pcky": "cyk", "adjusted-counts": "adjusted-count"}


@lru_cache(maxsize=256)
def kind_named(typed: str) -> Kind[Any]:
    name = OTHER_NAMES.get(normal_name(typed), normal_name(typed))
    if name not in KINDS:
        raise Refusal(f"there is no kind {quoted(typed)}; {nearest(name, KINDS)}", "kind")
    kind: Kind[Any] = import_module(f"{__name__}.{KINDS[name]}").KIND
    return kind


def all_kinds() -> list[Kind[Any]]:
    return [kind_named(name) for name in KINDS]
