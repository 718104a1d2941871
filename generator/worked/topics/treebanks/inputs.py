"""The types of inputs that hold a treebank, or its heads."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, Field

from worked.topics.parsing.grammar.trees import read_by, typed_trees
from worked.topics.treebanks.algorithms.heads import HeadRules
from worked.topics.treebanks.algorithms.treebank import Treebank


def typed_treebank(typed: object, keeps_tags: bool = False) -> Treebank:
    return _treebank(typed, keeps_tags) if isinstance(typed, str) else Treebank(typed_trees(typed, keeps_tags))


# The same text gives the same Treebank, so a file is counted once for all the problems that use it.
@lru_cache(maxsize=8)
def _treebank(typed: str, keeps_tags: bool) -> Treebank:
    return Treebank(typed_trees(typed, keeps_tags))


def _labels(typed: object) -> object:
    """`VP: V VP` and `VP: V, VP` are `VP: [V, VP]`."""
    return [label.rstrip(",") or label for label in typed.split()] if isinstance(typed, str) else typed


def head_rules(heads: Mapping[str, list[str]]) -> HeadRules:
    return tuple((category, tuple(labels)) for category, labels in heads.items())


TypedTreebank = Annotated[Treebank, read_by(lambda typed, keeps_tags, _: typed_treebank(typed, keeps_tags))]
Heads = Annotated[
    dict[str, Annotated[list[str], BeforeValidator(_labels, json_schema_input_type=list[str] | str)]],
    Field(
        description="for a category, the labels of its head child in order of preference, such as {VP: [V, VP]}; "
        "a built-in table decides the rest"
    ),
]
