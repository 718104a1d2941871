"""Tags, markers and words, however a model's tables spell them."""

import re
from collections.abc import Mapping
from typing import Any

from worked.kit import (
    Conditionals,
    Numbers,
    Refusal,
    nearest,
    quoted,
    transposed,
)

START, END = "<s>", "</s>"
CLOSING_MARKS = ".?!।॥。？！۔؟"

IS_A_START = re.compile(r"<s>|<start>|start|bos|<bos>|\*|π", re.I).fullmatch
_IS_AN_END = re.compile(r"</s>|<e>|<end>|end|stop|<stop>|eos|<eos>|\*", re.I).fullmatch
IS_A_MARKER = re.compile(r"</?[se]>", re.I).fullmatch


def tidied(
    moves: Numbers, words: Numbers, silent: list[str], keys: tuple[str, str] = ("transitions", "emissions")
) -> tuple[Numbers, Numbers]:
    """Both tables with a row for each tag, spelt alike, and the markers as START and END."""
    named = {*moves, *transposed(moves)}
    if _share(transposed(words), named) > _share(words, named):
        if isinstance(words, Conditionals):
            raise Refusal("these are P(tag | word), but an HMM needs P(word | tag); give those", keys[1])
        words = transposed(words)
    emitting = set(map(str.casefold, words))
    tags = {**words, **{tag: {} for tag in silent if tag.casefold() not in emitting}}
    moves = respelt({earlier: respelt(row, tags) for earlier, row in moves.items()}, tags)
    if strange := [tag for tag in words if tag not in {*moves, *transposed(moves)}]:
        raise Refusal(
            f"the rows or the columns of {keys[1]} must be tags, but {keys[0]} lacks {quoted(strange[0])}; add it, "
            "or mend it",
            keys[1],
        )
    marked = {
        _marker(earlier, tags, START, keys): {_marker(tag, tags, END, keys): p for tag, p in row.items()}
        for earlier, row in moves.items()
    }
    return marked, words


def states_of(moves: Numbers) -> list[str]:
    return [name for name in {**moves, **transposed(moves)} if not (IS_A_START(name) or _IS_AN_END(name))]


def parted(word: str) -> list[str]:
    bare = word.rstrip(CLOSING_MARKS + ",;:")
    return [part for part in (bare, word[len(bare) :]) if part]


def _share(rows: Numbers, tags: set[str]) -> list[float]:
    """How many of the rows are tags: as they are spelt, and then in any letter case."""
    spellings = ((rows, tags), (map(str.casefold, rows), map(str.casefold, tags)))
    return [len({*names} & {*known}) / (len(rows) or 1) for names, known in spellings]


def respelt(by_tag: Mapping[str, Any], tags: Numbers) -> dict[str, Any]:
    """With each tag in the letter case that `tags` has, unless case tells two apart."""
    spelt = {tag.casefold(): tag for tag in tags}
    if len(spelt) < len(tags) or len(set(map(str.casefold, by_tag))) < len(by_tag):
        return dict(by_tag)
    return {spelt.get(tag.casefold(), tag): value for tag, value in by_tag.items()}


def _marker(name: str, tags: Numbers, marker: str, keys: tuple[str, str]) -> str:
    """A tag that emits a word is a tag, whatever it is called."""
    if name in tags:
        return name
    if (IS_A_START if marker == START else _IS_AN_END)(name):
        return marker
    if IS_A_START(name) or _IS_AN_END(name):
        raise Refusal(
            f"{quoted(name)} is on the wrong side; give a row to each earlier tag, and a column to each next",
            keys[0],
        )
    raise Refusal(f"{keys[1]} lacks the tag {quoted(name)}; add it, or mend it ({nearest(name, tags)})", keys[0])
