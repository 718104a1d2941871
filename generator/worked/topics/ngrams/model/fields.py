"""The types of a model's inputs: an order, interpolation weights, and lists of words."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from worked.kit import Probability, Refusal, normal_name, quoted, reader, up_to

HIGHEST_ORDER = 6
_NAMED = ("unigram", "bigram", "trigram")


def gram_name(order: int) -> str:
    return _NAMED[order - 1] if order <= len(_NAMED) else f"{order}-gram"


def _read_order(typed: str) -> int:
    """`2`, `bigram` or `2-gram`."""
    name = normal_name(typed).removesuffix("s")
    if name in _NAMED:
        return _NAMED.index(name) + 1
    if not re.match(r"[-+]?\d", name):
        raise Refusal(f"{quoted(typed)} is not an order; write unigram, bigram, trigram, or 1 to {HIGHEST_ORDER}")
    return int(up_to(HIGHEST_ORDER).read(re.sub(r"-?gram$", "", name)))


def _by_order(typed: object) -> object:
    if not isinstance(typed, dict):
        raise Refusal("courses number the weights both ways round, so name them: {unigram: 0.3, bigram: 0.7}")
    ordered = {_read_order(name): share for name, share in typed.items()}
    if len(ordered) < len(typed):
        raise Refusal("one order has two weights; keep one")
    return ordered


def _words(typed: object) -> object:
    return re.sub(r"(?<=\S),(?=\s)", "", typed).split() if isinstance(typed, str) else typed


Order = Annotated[int, reader(_read_order, numeric=True)]
Weights = Annotated[dict[int, Probability], BeforeValidator(_by_order, json_schema_input_type=dict[str, Probability])]
WordList = Annotated[list[str], BeforeValidator(_words, json_schema_input_type=list[str] | str)]
