"""The brackets of two trees of one sentence, matched as PARSEVAL does."""

from collections import Counter
from collections.abc import Container
from itertools import accumulate, pairwise
from typing import NamedTuple

from worked.maths.trees import Tree

_MARKS = ".,:;?!…-–—\"'`“”‘’«»।。"


class Bracket(NamedTuple):
    """Words are numbered from 1, and `last` is included."""

    label: str
    first: int
    last: int

    def crosses(self, other: "Bracket") -> bool:
        return self.first < other.first <= self.last < other.last or other.first < self.first <= other.last < self.last


class Pair(NamedTuple):
    """A bracket of either tree, with its match in the other if it has one."""

    gold: Bracket | None
    candidate: Bracket | None

    @property
    def bracket(self) -> Bracket:
        bracket = self.gold or self.candidate
        assert bracket is not None
        return bracket


def is_tag(node: Tree) -> bool:
    return len(node.children) == 1 and isinstance(node.children[0], str)


def punctuation(tree: Tree) -> set[int]:
    """The numbers of the words that are marks. The apostrophe of `owls'` is not one."""
    leaves = [(word, above) for (above, _), (word, _) in pairwise(tree.walk()) if isinstance(word, str)]
    return {
        number
        for number, (word, above) in enumerate(leaves, 1)
        if not word.strip(_MARKS) and not (isinstance(above, Tree) and above.label == "POS")
    }


def brackets(tree: Tree, *, root: bool = True, tags: bool = False, dropped: Container[int] = ()) -> list[Bracket]:
    """From the top down. A node with no label, or over no word but those `dropped`, is never a bracket."""
    items = list(tree.walk())
    sizes: dict[int, int] = {}
    for item, _ in reversed(items):
        if isinstance(item, Tree):
            sizes[id(item)] = sum(1 if isinstance(child, str) else sizes[id(child)] for child in item.children)
    kept = list(accumulate((number not in dropped for number in range(1, sizes[id(tree)] + 1)), initial=0))
    found, before = [], 0
    for item, depth in items:
        if isinstance(item, str):
            before += 1
        elif item.label and (root or depth > (not tree.label)) and (tags or not is_tag(item)):
            found.append(Bracket(item.label, kept[before] + 1, kept[before + sizes[id(item)]]))
    return [bracket for bracket in found if bracket.first <= bracket.last]


def paired(gold: list[Bracket], candidate: list[Bracket], *, labelled: bool = True) -> list[Pair]:
    """Each bracket matches at most once. The pairs come in sentence order, wider ones first."""

    def key(bracket: Bracket) -> Bracket:
        return bracket if labelled else bracket._replace(label="")

    waiting: dict[Bracket, list[Bracket]] = {}
    for bracket in reversed(candidate):
        waiting.setdefault(key(bracket), []).append(bracket)
    pairs = [Pair(bracket, waiting[key(bracket)].pop() if waiting.get(key(bracket)) else None) for bracket in gold]
    spare = Counter(candidate) - Counter(pair.candidate for pair in pairs if pair.candidate)
    pairs += [Pair(None, bracket) for bracket in spare.elements()]
    return sorted(pairs, key=lambda pair: (pair.bracket.first, -pair.bracket.last))


def crossings(pairs: list[Pair]) -> list[tuple[Bracket, Bracket]]:
    """Each candidate bracket that overlaps a gold one with neither inside the other, and the first such."""
    gold = {pair.gold[1:]: pair.gold for pair in reversed(pairs) if pair.gold}  # one for each span
    spare = (pair.bracket for pair in pairs if not pair.gold)
    return [(one, other) for one in spare if (other := next(filter(one.crosses, reversed(gold.values())), None))]
