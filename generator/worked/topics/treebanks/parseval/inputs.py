"""The gold trees and a parser's candidates, sentence by sentence."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, zip_longest
from typing import Annotated, Any, Literal

from pydantic import Field

from worked.kit import FROM_FILE, Fault, choice, quoted
from worked.kit.maths import Tree
from worked.topics.parsing.algorithms.grammar import rules
from worked.topics.parsing.algorithms.grammar.lexicon import MOST_WORDS
from worked.topics.parsing.grammar.trees import TreeInputs, read_by, typed_trees
from worked.topics.treebanks.algorithms.brackets import Bracket, brackets, punctuation

NO_PARSE = Tree("no-parse", ())
WRAPPERS = (*rules.WRAPPERS, "S1")

_MOST_FAULTS = 5
_ANY_TAGS = re.compile(r"(?<=[(\[])([A-Z]+)[-=^:][^\s()\[\]]+")
_IS_NO_PARSE = re.compile(r"\s*\(\s*(?:\(\s*\)\s*)?\)\s*").fullmatch


def _trees(typed: Any, keeps_tags: bool, _: object = None) -> tuple[Tree, ...]:
    """As in evalb, whatever follows a label is a tag, since every treebank and parser has its own."""

    def bare(text: object) -> object:
        return _ANY_TAGS.sub(r"\1", text) if isinstance(text, str) and not keeps_tags else text

    return typed_trees(list(map(bare, typed)) if isinstance(typed, list) else bare(typed), keeps_tags, top="")


def _candidates(typed: object, keeps_tags: bool, read: Mapping[str, Any]) -> tuple[Tree, ...]:
    """Parsers print `(())` where they fail, or a blank line if they give each sentence one line."""
    lines = typed.removesuffix("\n").split("\n") if isinstance(typed, str) else typed
    if not (isinstance(lines, list) and all(isinstance(line, str) for line in lines)):
        return typed_trees(typed)
    has_a_line_each = len(lines) == len(read.get("gold", ())) and all(
        line.count("(") == line.count(")") for line in lines
    )
    marked = [
        f"({NO_PARSE.label} ε)" if _IS_NO_PARSE(line) or (has_a_line_each and not line.strip()) else line
        for line in lines
    ]
    return _trees("\n".join(marked) if isinstance(typed, str) else marked, keeps_tags)


class Inputs(TreeInputs):
    gold: Annotated[tuple[Tree, ...], read_by(_trees), FROM_FILE] = Field(
        description="the correct tree, or one for each of several sentences"
    )
    candidate: Annotated[tuple[Tree, ...], read_by(_candidates), FROM_FILE] = Field(
        description="the parser's tree for each of those sentences, or `(())` where it found none"
    )
    labelled: bool = Field(True, description="whether brackets must have the same label to match")
    count_root: bool = Field(True, description="whether the root's bracket counts")
    count_tags: bool = Field(False, description="whether a node directly over one word counts")
    punctuation: Annotated[Literal["keep", "drop"], choice()] = Field(
        "keep", description="whether marks count as words (keep) or are taken out first (drop)"
    )

    def faults(self) -> Iterator[Fault]:
        if len(self.gold) != len(self.candidate):
            sizes = f"gold has {len(self.gold):,} and candidate has {len(self.candidate):,}"
            advice = "add or remove some, and write (()) for a sentence with no parse"
            yield Fault(f"each sentence needs one tree on each side, but {sizes}; {advice}", "candidate")
        else:
            yield from islice(self._other_sentences(), _MOST_FAULTS)

    def _other_sentences(self) -> Iterator[Fault]:
        for number, (gold, candidate) in enumerate(zip(self.gold, self.candidate, strict=True), 1):
            which = f" of sentence {number}" if len(self.gold) > 1 else ""
            if len(words := gold.words()) > MOST_WORDS:
                yield Fault(f"the gold tree{which} has {len(words):,} words, past the limit of {MOST_WORDS}", "gold")
            others = words if candidate == NO_PARSE else candidate.words()
            for place, pair in enumerate(zip_longest(words, others, fillvalue=""), 1):
                if pair[0].casefold() != pair[1].casefold():
                    right, other = (quoted(word) if word else "missing" for word in pair)
                    found = f"word {place}{which} is {right} in gold but {other} in candidate"
                    yield Fault(f"{found}; give both trees the same words", "candidate")
                    break

    def sentences(self) -> Iterator[tuple[list[str], list[Bracket], list[Bracket]]]:
        """The words that count, and the brackets of the gold tree and of the candidate."""
        for trees in zip(self.gold, self.candidate, strict=True):
            dropped = punctuation(trees[0]) if self.punctuation == "drop" else set()
            gold, candidate = (
                brackets(tree, root=self.count_root, tags=self.count_tags, dropped=dropped)
                for tree in (trees if self.count_root else _level(*trees))
            )
            yield [word for number, word in enumerate(trees[0].words(), 1) if number not in dropped], gold, candidate


def _level(gold: Tree, candidate: Tree) -> tuple[Tree, ...]:
    """Without a wrapper that only one of the two has, so that leaving out the root takes the same node from each."""
    if (gold.label in WRAPPERS) == (candidate.label in WRAPPERS) or candidate == NO_PARSE:
        return gold, candidate
    return tuple(Tree("", tree.children) if tree.label in WRAPPERS else tree for tree in (gold, candidate))
