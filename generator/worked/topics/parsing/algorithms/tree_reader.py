"""Bracketed trees, as people type them and as Penn-style files hold them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from worked.errors import Fault, Refusal, quoted
from worked.maths.trees import Tree
from worked.topics.parsing.algorithms.grammar.lexicon import is_a_mark

MOST_LEVELS = 1000
MOST_NODES = 5_000_000
MOST_FAULTS = 20

_CLOSING = {"(": ")", "[": "]"}
# A tree's first bracket sets its style, and brackets of the other style are then words: (-LRB- [).
_TOKENS = {"(": re.compile(r"[()]|[^\s()]+"), "[": re.compile(r"[\[\]]|[^\s\[\]]+")}
_OTHER_STYLE = {"(": re.compile(r"\[[A-Z][^\]]*"), "[": re.compile(r"\([A-Z][^)]*")}
_BETWEEN_TREES = re.compile(r"[\s,;.\ufeff]*(?:(?:#|\*x\*).*)?")
_BEFORE_TREE = re.compile(r"(?:\d{1,6}[.):]\s*)?(?:(?P<times>[1-9]\d{0,8})\s*[x×]\s*)?(?P<bracket>[(\[])")
_NOTHING = {"ε", "ϵ"}
_EMPTY_ELEMENT = "-NONE-"
_FUNCTION_TAGS = (
    "ADV|BNF|CLF|CLR|DIR|DTV|ETC|EXT|HLN|IMP|LGS|LOC|MNR|NOM|OBJ|PRD|PRP|PUT|SBJ|SEZ|SUBJ|TMP|TPC|TTL|UNF|VOC"
    "|SB|OA|DA|OC|OP|NK|HD|MO|PD|CJ|SUJ|ATS"  # German and French
)
_TAG = re.compile(rf"{_FUNCTION_TAGS}|\d+")


def read_trees(text: str, *, keep_function_tags: bool = False, top: str = "TOP") -> list[Tree]:
    """Every tree in the text. One written after `3 x` is listed three times, and `(A ε)` has no children.

    `top` labels an outer bracket that has no label, and holds punctuation beside its tree.
    """
    reader = _Reader(keep_function_tags, top)
    reader.count(text.count("(") + text.count("["))
    for number, line in enumerate(text.split("\n"), 1):
        reader.read(line, number)
        if len(reader.faults) >= MOST_FAULTS:
            break
    else:
        reader.abandon()
    if reader.faults:
        raise Refusal(reader.faults)
    if not reader.trees:
        raise Refusal("there is no tree here; write one like (S (NP Mary) (VP sleeps))")
    return reader.trees


@lru_cache(maxsize=4096)
def bare_label(label: str) -> str:
    """`NP-SBJ-1` and `NP=2` are `NP`. Only known tags go, so `Proper-Noun` and `-LRB-` stay."""
    parts = re.split("[-=]", label)
    kept = len(parts)
    while kept > 1 and parts[kept - 2] and _TAG.fullmatch(parts[kept - 1]):
        kept -= 1
    return label[: len("-".join(parts[:kept]))]


def _is_punctuation(node: Tree) -> bool:
    return len(node.children) == 1 and isinstance(word := node.children[0], str) and is_a_mark(word)


@dataclass(slots=True)
class _Open:
    """A node whose closing bracket is still to come."""

    line: int
    label: str = ""
    children: list[Tree | str] = field(default_factory=list)
    lost_child: bool = False  # it held an empty element


class _Reader:
    def __init__(self, keep_function_tags: bool, top: str) -> None:
        self.keep_function_tags, self.top = keep_function_tags, top
        self.trees: list[Tree] = []
        self.faults: list[Fault] = []
        self.stack: list[_Open] = []
        self.bracket, self.times, self.margin = "(", 1, 0  # of the tree being read
        self.nodes = 0

    def count(self, nodes: int) -> None:
        self.nodes += nodes
        if self.nodes > MOST_NODES:
            raise Refusal(f"the trees are past the limit of {MOST_NODES:,} nodes; use fewer")

    def read(self, line: str, number: int) -> None:
        margin = len(line) - len(line.lstrip())
        if self.stack and margin <= self.margin and self._starts_next_tree(line.strip()):
            self.abandon(f", or indent line {number} of the trees if it belongs to this one")
        position = 0
        while position < len(line):
            if not self.stack:
                self.margin = margin
            position = self._inside(line, position, number) if self.stack else self._outside(line, position, number)

    def abandon(self, otherwise: str = "") -> None:
        if missing := len(self.stack):
            brackets = "a closing bracket; add it" if missing == 1 else f"{missing} closing brackets; add them"
            self._fault(f"the tree that starts here lacks {brackets}{otherwise}", self.stack[0].line)
            self.stack.clear()

    def _starts_next_tree(self, line: str) -> bool:
        """Without this, a bracket missing from one tree and a spare one in the next would join the two."""
        opening = _BEFORE_TREE.match(line)
        if not opening or opening["bracket"] != self.bracket or not self.stack[-1].children:
            return False
        label = _TOKENS[self.bracket].search(line, opening.end())
        return label is not None and label[0] == (self.stack[0].label or self.bracket)

    def _fault(self, message: str, line: int) -> None:
        self.faults.append(Fault(message, line=line))

    def _outside(self, line: str, position: int, number: int) -> int:
        gap = _BETWEEN_TREES.match(line, position)
        assert gap is not None
        if opening := _BEFORE_TREE.match(line, gap.end()):
            self.bracket, self.times = opening["bracket"], int(opening["times"] or 1)
            self.stack.append(_Open(number))
            return opening.end()
        if (rest := line[gap.end() :])[:1] in _CLOSING.values():
            self._fault("a closing bracket here has no opening one; remove it, or one that comes too early", number)
        elif rest:
            self._fault(f"{quoted(rest)} is outside any tree; write a tree like (S (NP Mary) (VP sleeps))", number)
        return len(line)

    def _inside(self, line: str, position: int, number: int) -> int:
        stack, opening, closing = self.stack, self.bracket, _CLOSING[self.bracket]
        for match in _TOKENS[opening].finditer(line, position):
            token, node = match[0], stack[-1]
            if token == opening:
                stack.append(_Open(number))
                if len(stack) > MOST_LEVELS:
                    deep = f"the tree is past the limit of {MOST_LEVELS:,} levels; check its closing brackets"
                    raise Refusal([*self.faults, Fault(deep, line=stack[0].line)])
            elif token == closing:
                self._close(stack.pop())
                if not stack or len(self.faults) >= MOST_FAULTS:
                    return len(line) if stack else match.end()
            elif not (node.label or node.children or node.lost_child):
                node.label = token
            else:
                if token[0] in _CLOSING and _OTHER_STYLE[opening].fullmatch(token):
                    self._fault(f"{quoted(token)} mixes round and square brackets; use one style in a tree", number)
                node.children.append(token)
        return len(line)

    def _close(self, node: _Open) -> None:
        tree = self._tree(node)
        if not self.stack:
            if tree:
                self.count((self.times - 1) * sum(1 for _ in tree.walk()) if self.times > 1 else 0)
                self.trees += [tree] * (1 if self.faults else self.times)
            elif not self.faults:
                self._fault("this tree holds only empty elements; remove it", node.line)
        elif tree:
            self.stack[-1].children.append(tree)
        else:
            self.stack[-1].lost_child = True

    def _tree(self, node: _Open) -> Tree | None:
        """None for an empty element, and for a node that held nothing else."""
        label, children = node.label, node.children
        if label == _EMPTY_ELEMENT or (node.lost_child and not children):
            return None
        if not label:
            if not self.stack and len(children) == 1 and isinstance(children[0], Tree):
                return children[0]
            phrases = [child for child in children if not (isinstance(child, Tree) and _is_punctuation(child))]
            if not self.stack and len(phrases) == 1 and isinstance(phrases[0], Tree):
                return Tree(self.top, tuple(children))
            self._fault("a bracket here has no label; put one straight after it, as in (NP ...)", node.line)
        elif not children and (label == "I" or not label.isupper()):
            remedy = f"write a word without brackets of its own, or an empty category as ({label[:30]} ε)"
            self._fault(f"{quoted(label)} is alone in its brackets; {remedy}", node.line)
        elif label[-1] == "," and label.lstrip("'\"")[0].isalpha():
            self._fault(f"the label {quoted(label)} ends in a comma; part a tree with spaces alone", node.line)
        elif self.bracket == "[" and label[0] in "._" and label[1:2].isalpha():
            label = label[1:]  # LaTeX's [.NP ...] and [_NP ...]
        is_empty = len(children) == 1 and isinstance(children[0], str) and children[0] in _NOTHING
        return Tree(label if self.keep_function_tags else bare_label(label), () if is_empty else tuple(children))
