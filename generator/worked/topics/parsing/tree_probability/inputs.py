"""Trees to be weighed by a grammar, and the rules that each of them uses."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from pydantic import Field

from worked.kit import Fault, Refusal, quoted
from worked.kit.maths import Sym, Tree, letters_in
from worked.topics.parsing.algorithms.grammar.rules import WRAPPERS, Rule, Symbol, Word
from worked.topics.parsing.algorithms.tree_reader import MOST_FAULTS, bare_label
from worked.topics.parsing.grammar.inputs import GrammarInputs
from worked.topics.parsing.grammar.trees import ManyTrees, TreeInputs

MOST_TREES = 1000


class Inputs(GrammarInputs, TreeInputs):
    trees: ManyTrees = Field(description="the trees to weigh, in brackets")

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if not self.grammar.is_weighted:
            yield Fault("a tree's probability needs those of the rules; give every rule one, like [0.5]", "grammar")
        if len(self.trees) > MOST_TREES:
            yield Fault(f"there are {len(self.trees):,} trees, past the limit of {MOST_TREES:,}", "trees")
            return
        unknown, words = [], []
        for leaf in dict.fromkeys(word for tree in self.trees for word in tree.words()):
            try:
                words += [symbol.text] if isinstance(symbol := self._symbol(leaf), Word) else []
            except Refusal as refusal:
                unknown.append(Fault(str(refusal), "trees"))
                if len(unknown) == MOST_FAULTS:
                    break
        yield from unknown or self.doubtful_brackets(words)
        tagged = next((name for name in self.grammar.categories if bare_label(name) != name), None)
        if tagged and "function_tags" not in self.model_fields_set:
            yield Fault(
                f"the grammar has {quoted(tagged)}, but trees lose such tags; add `function_tags: keep`", "trees"
            )

    @cached_property
    def _named_categories(self) -> set[Symbol]:
        return {symbol for rule in self.grammar.rules for symbol in rule.right if isinstance(symbol, str)}

    def _symbol(self, child: Tree | str) -> Symbol:
        """A tree may stop at its parts of speech, so a leaf can be a category."""
        if isinstance(child, Tree):
            return child.label
        if child not in self.grammar.words and child in self._named_categories:
            return child
        return Word(self.grammar.lexicon.read_word(child))

    @cached_property
    def unwrapped(self) -> list[Tree]:
        """Without the extra root that parsers print, unless the grammar has it."""
        return [
            tree.children[0]
            if tree.label in WRAPPERS
            and tree.label not in self.grammar.categories
            and len(tree.children) == 1
            and isinstance(tree.children[0], Tree)
            else tree
            for tree in self.trees
        ]

    @cached_property
    def uses(self) -> list[Counter[Rule]]:
        """Each tree's rules from the top down. One that the grammar lacks has no probability and no formula."""
        known = {rule.sides: rule for rule in self.grammar.rules}
        used = (
            (Rule(node.label, tuple(map(self._symbol, node.children))) for node in tree.nodes())
            for tree in self.unwrapped
        )
        return [Counter(known.get(rule.sides, rule) for rule in rules) for rules in used]

    @cached_property
    def lacking(self) -> list[list[Rule]]:
        return [[rule for rule in own if rule.probability is None and rule.formula is None] for own in self.uses]

    @cached_property
    def letter(self) -> Sym | None:
        rule = self.grammar.first_with_a_letter
        return letters_in(rule.formula).pop() if rule and rule.formula else None

    @cached_property
    def is_one_sentence(self) -> bool:
        return len({tuple(map(self._symbol, tree.words())) for tree in self.trees}) == 1

    @property
    def names(self) -> list[str]:
        return [f"t_{{{number}}}" for number in range(1, len(self.trees) + 1)] if len(self.trees) > 1 else ["t"]
