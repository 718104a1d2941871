"""Grammars and trees as the parsing kinds print them."""

import re
from collections.abc import Iterable
from typing import Literal

from worked.kit.maths import Sym, Tree, latex, shown_in_full, value_of, words
from worked.kit.page import (
    NO_TEXT,
    Block,
    Figure,
    Figures,
    Node,
    RuleLine,
    Rules,
    Styled,
    Text,
    Verbatim,
    joined,
    math,
    plain,
)
from worked.topics.parsing.algorithms.grammar.rules import Rule, Symbol, Word, spelling

MOST_DRAWN_LEVELS = 30
MOST_DRAWN_WORDS = 24


def symbol_text(symbol: Symbol) -> Text:
    """Words are in italics, and categories upright."""
    return Text((Styled("emphasis", plain(symbol.text)),)) if isinstance(symbol, Word) else plain(symbol)


def right_text(rule: Rule) -> Text:
    return joined(map(symbol_text, rule.right), " ") or plain("ε")


def rule_text(rule: Rule) -> Text:
    return plain(f"{rule.left} → ") + right_text(rule)


def rule_latex(rule: Rule) -> str:
    return rf"{words(rule.left)} \to " + (words(spelling(rule)) if rule.right else r"\varepsilon")


def rule_symbol(rule: Rule) -> Sym:
    return Sym(f"P({rule_latex(rule)})")


def probability_text(rule: Rule) -> Text:
    if rule.formula is not None:
        return math(latex(rule.formula))
    if rule.probability is None:
        return NO_TEXT
    shown = shown_in_full(value_of(rule.probability))
    # Stacked fractions would touch each other in a list of rules.
    return math(re.sub(r"^\\frac\{(\d+)\}\{(\d+)\}$", r"\1/\2", shown))


def rule_line(rule: Rule, change: Literal["", "added", "removed"] = "") -> RuleLine:
    return RuleLine(plain(rule.left), right_text(rule), probability_text(rule), change)


def rules_block(rules: Iterable[Rule]) -> Rules:
    return Rules(tuple(map(rule_line, rules)))


def is_drawable(tree: Tree) -> bool:
    return len(tree.words()) <= MOST_DRAWN_WORDS and max(depth for _, depth in tree.walk()) <= MOST_DRAWN_LEVELS


def trees_block(captioned: Iterable[tuple[Tree, Text]]) -> Block:
    """Drawn, or in brackets where a drawing would be too small to read."""
    listed = list(captioned)
    if all(is_drawable(tree) for tree, _ in listed):
        return Figures(tuple(Figure(Node.of(tree), caption) for tree, caption in listed))
    return Verbatim(
        tuple((f"{rank}. " if len(listed) > 1 else "") + str(tree) for rank, (tree, _) in enumerate(listed, 1))
    )
