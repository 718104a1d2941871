"""Which child of a node is its head, and so which word heads it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from worked.maths.trees import Tree
from worked.topics.parsing.algorithms.grammar.labels import ADJECTIVE, ADVERB, CLAUSE, NOUN, PREPOSITION, VERB
from worked.topics.parsing.algorithms.grammar.rules import Rule, Symbol, Word
from worked.topics.parsing.algorithms.tree_reader import bare_label

TOP = "TOP"
NO_WORD = "ε"

# For a category, the labels of its children in order of preference.
HeadRules = tuple[tuple[str, tuple[str, ...]], ...]

# In order of preference; of labels joined by |, none is preferred. "<" takes the rightmost such child.
BUILT_IN = {
    "S": f"VP {VERB} {CLAUSE} ADJP",
    "SINV": f"{VERB}|MD VP {CLAUSE}",
    "SQ": f"{VERB}|MD|Aux VP SQ",
    "SBAR": f"WHNP|WHPP|WHADVP|WHADJP IN|COMP|Comp|C {CLAUSE}",
    "SBARQ": CLAUSE,
    "VP": f"{VERB}|MD|TO VP|V'",
    "PP": f"{PREPOSITION} VBG|VBN PP",
    "WHPP": PREPOSITION,
    "WHNP": f"WDT|WP|WP$ WHNP|WHADJP <{NOUN}",
    "QP": "$ <CD",
    **dict.fromkeys(("NP", "NX", "NAC", "Nom", "Nominal", "N'"), f"<{NOUN} NP <CD|QP <{ADJECTIVE}"),
    **dict.fromkeys(("ADJP", "AdjP", "AP", "WHADJP"), f"<{ADJECTIVE} VBN|VBG ADJP|AdjP|AP"),
    **dict.fromkeys(("ADVP", "AdvP", "WHADVP"), f"<{ADVERB} ADVP|AdvP"),
}
# Textbooks also write the labels in capitals or in small letters.
_IN_CAPITALS = {name.upper(): row.upper() for name, row in BUILT_IN.items()}


class Place(NamedTuple):
    """A node, with all that a model may condition on."""

    rule: Rule
    word: str
    parent: str
    parent_word: str
    is_head_child: bool


def rule_at(node: Tree) -> Rule:
    return Rule(node.label, tuple([Word(child) if isinstance(child, str) else child.label for child in node.children]))


@lru_cache(maxsize=16_384)
def head_child(rule: Rule, stated: HeadRules) -> int:
    """The place of the head on the rule's right side."""
    return next(_candidates(rule, stated), 0) if len(rule.right) > 1 else 0


def names_of(symbol: Symbol) -> set[str]:
    """What a list of heads may call it."""
    return {symbol.text} if isinstance(symbol, Word) else {symbol, bare_label(symbol)}


def _candidates(rule: Rule, stated: HeadRules) -> Iterator[int]:
    category, lists = bare_label(rule.left), dict(stated)
    children = list(enumerate(rule.right))
    for label in lists.get(rule.left) or lists.get(category, ()):
        yield from (index for index, child in children if label in names_of(child))
    labelled = [(index, bare_label(child)) for index, child in children if isinstance(child, str)]
    built_in = _IN_CAPITALS.get(category.upper(), "")
    for choice in built_in.split():
        found = [index for index, label in labelled if label.upper() in choice.lstrip("<").split("|")]
        yield from reversed(found) if choice[0] == "<" else found
    yield from (index for index, label in labelled if label + "P" == category)
    words = [index for index, child in children if isinstance(child, Word)]
    yield from reversed(words) if built_in.startswith("<") else words
    yield from (index for index, label in labelled if label == category)
    yield from (index for index, label in labelled if label[0].isalpha())  # punctuation comes last


def places(tree: Tree, stated: HeadRules = ()) -> list[Place]:
    """Every node, from the top down and left to right."""
    found: dict[int, tuple[Rule, int, str]] = {}
    for node in reversed(list(tree.nodes())):
        index = head_child(rule := rule_at(node), stated)
        head = node.children[index] if node.children else NO_WORD
        found[id(node)] = rule, index, head if isinstance(head, str) else found[id(head)][2]
    listed = []
    stack = [(tree, TOP, TOP, False)]
    while stack:
        node, parent, parent_word, is_head_child = stack.pop()
        rule, index, word = found[id(node)]
        listed.append(Place(rule, word, parent, parent_word, is_head_child))
        below = [(child, node.label, word, i == index) for i, child in enumerate(node.children) if type(child) is Tree]
        stack += reversed(below)
    return listed
