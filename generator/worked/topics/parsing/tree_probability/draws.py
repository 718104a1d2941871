"""Random trees to weigh: the readings of an ambiguous sentence, or a grammar for trees that were stated."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

from worked.kit import Draw, Fault, Refusal
from worked.kit.maths import Sym, Tree
from worked.topics.parsing.algorithms.grammar.rules import Grammar, Rule, Word
from worked.topics.parsing.algorithms.grammar.sampling import with_probabilities
from worked.topics.parsing.grammar.constructions import ATTACHMENT, filled_in
from worked.topics.parsing.grammar.draws import constructed, sampled, stated_grammar, typed
from worked.topics.parsing.grammar.teaching_points import Trial
from worked.topics.parsing.grammar.trees import typed_trees

p = Sym("p")


def draw(given: Draw) -> dict[str, Any]:
    rng, grammar = given.rng, stated_grammar(given)
    showing = [*given.showing, "letter"] if "ranges" in given.find else given.showing
    if "trees" in given.stated:
        return {} if grammar else {"grammar": typed(_grammar_around(given))}
    points = [point for point in showing if point == "tie"]
    if grammar is None:
        trial = _with_a_letter(rng, showing) if "letter" in showing else None
        trial = trial or constructed(rng, [*points, *(["needs-unit-rule"] if "repeated-rule" in showing else [])])
        trees, written = trial.trees, _lettered(trial.grammar) if "letter" in showing else trial.grammar
        return {"grammar": typed(written), "trees": list(map(str, rng.sample(trees, len(trees))))}
    trial, tree = sampled(rng, _numbered(grammar), points or ["two-parses"])
    trees = [tree] if trial.conversion.changes_trees else trial.trees
    return {"trees": list(map(str, rng.sample(trees, len(trees))))}


def _with_a_letter(rng: Random, showing: Sequence[str]) -> Trial:
    """An attachment, since each of its readings then wins somewhere."""
    if "tie" in showing:
        raise Refusal("trees that always tie leave no range to find; keep one of letter and tie", "showing")
    skeleton = ATTACHMENT.with_units if "repeated-rule" in showing else ATTACHMENT.binary
    words, rules = filled_in(rng, rng.choice(ATTACHMENT.scenes), skeleton)
    return Trial(Grammar(tuple(with_probabilities(rng, rules)), "S"), words)


def _lettered(grammar: Grammar) -> Grammar:
    formulas = {("VP", ("VP", "PP")): p, ("VP", ("V", "NP")): 1 - p}
    rules = (
        Rule(*rule.sides, None, formulas[rule.sides]) if rule.sides in formulas else rule for rule in grammar.rules
    )
    return replace(grammar, rules=tuple(rules))


@lru_cache(maxsize=32)
def _numbered(grammar: Grammar) -> Grammar:
    """A parser needs numbers or nothing, so a grammar with a letter is parsed without its probabilities."""
    if not grammar.first_with_a_letter:
        return grammar
    return replace(grammar, rules=tuple(Rule(*rule.sides) for rule in grammar.rules))


def _grammar_around(given: Draw) -> Grammar:
    try:
        trees = typed_trees(given.stated["trees"], given.stated.get("function_tags") == "keep")
    except Refusal as refusal:
        raise Refusal(Fault(fault.message, ("trees", *fault.path), fault.line) for fault in refusal.faults) from None
    rules = dict.fromkeys(
        Rule(node.label, tuple(child.label if isinstance(child, Tree) else Word(child) for child in node.children))
        for tree in trees
        for node in tree.nodes()
    )
    return Grammar(tuple(with_probabilities(given.rng, list(rules))), trees[0].label)
