"""One reader for all the ways in which people type grammars."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from worked.engines.grammar import Grammar, Rule, Symbol, Word
from worked.engines.grammar_lines import IS_NUMBER, Lines, Typed
from worked.errors import Fault, Refusal, nearest, quoted
from worked.maths.expressions import Expr
from worked.maths.numbers import plain_decimal, value_of
from worked.maths.typed import read_number
from worked.maths.typed_formula import letters_in, read_formula

MOST_RULES = 100_000
MOST_SYMBOLS = 64
_EMPTY = {"ε", "ϵ", "𝜀", "𝜖", "λ", "epsilon", "Epsilon", "EPSILON", "\\epsilon", "''", '""'}


@lru_cache(maxsize=256)
def read_grammar(text: str) -> Grammar:
    if (arrows := text.count("->") + text.count("→") + text.count(" | ")) > 2 * MOST_RULES:
        raise Refusal(f"the grammar has about {arrows:,} rules, past the limit of {MOST_RULES:,}")
    lines = Lines(text)
    typed, faults = lines.rules, lines.faults
    if len(typed) > MOST_RULES:
        raise Refusal(f"the grammar has {len(typed):,} rules, past the limit of {MOST_RULES:,}")
    if not typed:
        raise Refusal(faults or "there are no rules; write one a line, like `S -> NP VP`")
    faults += _take_bare_probabilities(typed)
    symbols = _Symbols(typed)
    rules: dict[tuple[str, tuple[Symbol, ...]], Rule] = {}
    is_weighted = any(rule.probability is not None for rule in typed)
    for one in typed:
        try:
            rule = Rule(symbols.category(one.left), symbols.right(one), *_probability(one, is_weighted), one.line)
            if (first := rules.setdefault(rule[:2], rule)) is not rule:
                where = "on this line" if first.line == rule.line else f"also on line {first.line} of the grammar"
                raise Refusal(f"the rule {quoted(rule)} is given twice ({where}); keep one")
        except Refusal as refusal:
            faults.append(Fault(str(refusal), line=one.line))
    if len({letter for rule in rules.values() if rule.formula for letter in letters_in(rule.formula)}) > 1:
        faults.append(Fault("the probabilities use more than one letter; write them all in terms of one"))
    categories = dict.fromkeys(left for left, _ in rules)
    start = (
        symbols.category(lines.start[0]) if lines.start else "S" if "S" in categories else next(iter(categories), "")
    )
    if lines.start and start not in categories:
        faults.append(
            Fault(f"the start symbol {quoted(start)} has no rule; {nearest(start, categories)}", line=lines.start[1])
        )
    if faults:
        raise Refusal(sorted(faults, key=lambda fault: fault.line or 0))
    return Grammar(tuple(rules.values()), start, (*symbols.warnings.values(), *_sums_above_one(rules.values())))


@lru_cache(maxsize=256)
def starting_at(grammar: Grammar, start: str | None) -> Grammar:
    """The grammar with the start symbol that a problem names, if it names one."""
    if start is None:
        return grammar
    name = start.strip() if start.strip() in grammar.categories else start.strip().strip("<>")
    if name not in grammar.categories:
        raise Refusal(f"the start symbol {quoted(start)} has no rule; {nearest(name, grammar.categories)}", "start")
    return replace(grammar, start=name)


def _take_bare_probabilities(typed: Sequence[Typed]) -> Iterator[Fault]:
    """Move a number that ends a rule to its probability, unless the numbers are the grammar's words."""
    bare = [rule for rule in typed if rule.probability is None]
    numbered = [
        rule for rule in bare if len(rule.right) > 1 and isinstance(rule.right[-1], str) and IS_NUMBER(rule.right[-1])
    ]
    ends = {str(rule.right[-1]) for rule in numbered}
    has_fraction = any(not end.isdigit() for end in ends)
    if len(bare) == len(typed) and not has_fraction and (len(numbered) < len(typed) or ends <= {"0", "1"}):
        only_at_ends = not any(symbol in ("0", "1") for rule in typed for symbol in rule.right[:-1])
        if len(numbered) == len(typed) and ends == {"1"} and only_at_ends:
            advice = "write [1] for a probability, or '1' for a word"
            yield Fault(f"the 1 that ends each rule could be a probability or a word; {advice}", line=typed[0].line)
        return
    for rule in numbered:
        rule.probability = str(rule.right.pop())


def _probability(rule: Typed, is_weighted: bool) -> tuple[Fraction | None, Expr | None]:
    if rule.probability is None:
        if is_weighted:
            shown = quoted(" ".join([rule.left, "->", *map(str, rule.right)]))
            raise Refusal(f"{shown} has no probability, though other rules do; give every rule one, like [0.5]")
        return None, None
    typed = rule.probability.strip()
    if not IS_NUMBER(typed) and any(map(str.isalpha, typed)):
        return None, read_formula(typed)
    if not 0 <= (probability := read_number(typed)) <= 1:
        raise Refusal(f"a probability is from 0 to 1, not {typed}; put quotes around a number that is a word")
    return probability, None


class _Symbols:
    """Decides which bare symbols are categories and which are words."""

    def __init__(self, typed: Sequence[Typed]) -> None:
        self.lefts = {rule.left for rule in typed}
        self.is_bnf = all(re.fullmatch("<.+>", left) for left in self.lefts)
        self.warnings: dict[str, Fault] = {}
        self.is_lettered = (
            all(len(left) == 1 and left.isalpha() for left in self.lefts)
            and all(len(rule.right) <= 1 for rule in typed)
            and any(len(run) > 1 and self.lefts & set(run) for rule in typed for run in self._runs(rule))
        )

    @staticmethod
    def _runs(rule: Typed) -> list[str]:
        return [run for run in rule.right if isinstance(run, str) and run not in _EMPTY]

    def category(self, typed: str) -> str:
        return typed[1:-1].strip().replace(" ", "-") if self.is_bnf and typed[0] + typed[-1] == "<>" else typed

    def right(self, rule: Typed) -> tuple[Symbol, ...]:
        typed, lefts = rule.right, self.lefts
        if self.is_lettered and (runs := self._runs(rule)):
            typed = [*runs[0]]
        if len(typed) > MOST_SYMBOLS:
            raise Refusal(f"this rule has {len(typed):,} symbols, past the limit of {MOST_SYMBOLS}")
        if not self.is_bnf and lefts.issuperset(typed):
            return tuple(typed)
        kept = [symbol for symbol in typed if symbol in lefts or symbol not in _EMPTY]
        return tuple([self._judged(symbol, rule, len(kept) > 1) for symbol in kept])

    def _judged(self, symbol: Symbol, rule: Typed, has_company: bool) -> Symbol:
        if isinstance(symbol, Word):
            return symbol
        if symbol in self.lefts:
            return self.category(symbol)
        if len(symbol) > 1 and symbol[-1] in ",;" and has_company:
            raise Refusal(f"{quoted(symbol)} seems to be one of a list; put | between alternatives, or quote the word")
        is_bracketed = self.is_bnf and re.fullmatch("<.+>", symbol)
        if not (is_bracketed or (has_company and symbol[0].isupper())):
            return Word(symbol)
        if symbol not in self.warnings:
            advice = "give it a rule, mend its spelling, or put it in quotes if it is a word"
            self.warnings[symbol] = Fault(
                f"{quoted(symbol)} is read as a category but has no rule; {advice}", line=rule.line
            )
        return self.category(symbol)


def _sums_above_one(rules: Collection[Rule]) -> Iterator[Fault]:
    by_left: dict[str, list[Rule]] = defaultdict(list)
    for rule in rules:
        if rule.probability:
            by_left[rule.left].append(rule)
    for left, own in by_left.items():
        if (total := sum(rule.probability or 0 for rule in own)) > 1:
            message = f"the rules for {left} add up to {plain_decimal(value_of(total), 8)}, above 1; check them"
            yield Fault(message, line=own[0].line)
