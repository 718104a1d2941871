"""One reader for all the ways in which people type grammars."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import lcm

from worked.errors import Fault, Refusal, nearest, quoted
from worked.maths.expressions import Expr, letters_in
from worked.maths.numbers import plain_decimal, value_of
from worked.maths.typed import read_number
from worked.maths.typed_probability import read_formula
from worked.topics.parsing.algorithms.grammar.lines import IS_NUMBER, Lines, Typed
from worked.topics.parsing.algorithms.grammar.rules import Doubts, Grammar, Rule, Symbol
from worked.topics.parsing.algorithms.grammar.start_symbol import usual_start
from worked.topics.parsing.algorithms.grammar.symbols import Symbols

MOST_RULES = 100_000
_MOST_PLACES = 40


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
    rules: dict[tuple[str, tuple[Symbol, ...]], Rule] = {}
    is_weighted = any(rule.probability is not None for rule in typed)
    if lines.number_after_hash and not is_weighted:
        advice = "write it like [0.5] for a probability, or add a word to the comment"
        faults.append(Fault(f"the number after # could be a probability; {advice}", line=lines.number_after_hash))
    symbols = Symbols(typed)
    at_fault = {fault.line for fault in faults}  # what else is wrong there may only follow from it
    for one in (one for one in typed if one.line not in at_fault) if at_fault else typed:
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
    start = symbols.category(lines.start[0]) if lines.start else usual_start(rules.values())
    if lines.start and start not in categories:
        faults.append(
            Fault(f"the start symbol {quoted(start)} has no rule; {nearest(start, categories)}", line=lines.start[1])
        )
    if faults:
        raise Refusal(sorted(faults, key=lambda fault: fault.line or 0))
    warnings = (*symbols.warnings.values(), *_sums_above_one(rules.values()))
    is_guessed = not lines.start and not start == "S" == next(iter(categories))
    doubts = Doubts(symbols.if_rejected, tuple(symbols.unless_bracketed), is_guessed)
    return Grammar(tuple(rules.values()), start, warnings, doubts)


@lru_cache(maxsize=256)
def starting_at(grammar: Grammar, start: str | None) -> Grammar:
    """The grammar with the start symbol that a problem names, if it names one."""
    if start is None:
        return grammar
    name = start.strip() if start.strip() in grammar.categories else start.strip().strip("<>")
    if name not in grammar.categories:
        raise Refusal(f"the start symbol {quoted(start)} has no rule; {nearest(name, grammar.categories)}", "start")
    return replace(grammar, start=name, doubts=grammar.doubts._replace(of_start=False))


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
        yield from _column_of_numbers(typed)
        return
    for rule in numbered:
        rule.probability = str(rule.right.pop())
    if numbered or len({rule.left for rule in typed}) > 1:
        _drop_separator(numbered or typed)


def _column_of_numbers(typed: Sequence[Typed]) -> Iterator[Fault]:
    """`S -> NP VP | 0.8`, as a table is pasted."""
    ends = [rule.right[0] if len(rule.right) == 1 else "" for rule in typed[1::2]]
    if len(typed) == 2 * len(ends) and all(isinstance(end, str) and IS_NUMBER(end) for end in ends):
        is_table = all(one.line == other.line for one, other in zip(typed[::2], typed[1::2], strict=True))
        if is_table and any("." in end for end in ends):
            advice = "write [0.5] for a probability, with no | before it, or '0.5' for a word"
            yield Fault(f"the number after each | could be a probability or a word; {advice}", line=typed[0].line)


def _drop_separator(numbered: Sequence[Typed]) -> None:
    """`S -> NP VP : 0.8`, where every rule has the same mark before its number."""
    lasts = [rule.right[-1] if rule.right else "" for rule in numbered]
    marks = {last[-1:] if isinstance(last, str) else "" for last in lasts}
    if len(marks) == 1 and marks <= set(":=,;") and all(rule.right != [*marks] for rule in numbered):
        for rule, last in zip(numbered, map(str, lasts), strict=True):
            rule.right[-1:] = [last[:-1]] if last[:-1] else []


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


def _sums_above_one(rules: Collection[Rule]) -> Iterator[Fault]:
    by_left: dict[str, list[Rule]] = defaultdict(list)
    for rule in rules:
        if rule.probability:
            by_left[rule.left].append(rule)
    for left, own in by_left.items():
        if (total := sum(rule.probability or 0 for rule in own)) > 1 and total - 1 >= _rounding(own):
            message = f"the rules for {left} add up to {plain_decimal(value_of(total), 8)}, above 1; check them"
            yield Fault(message, line=own[0].line)


def _rounding(rules: Collection[Rule]) -> Fraction:
    """How far a sum can be from the truth if each probability is rounded, to two places or more."""
    common = lcm(*(rule.probability.denominator for rule in rules if rule.probability))
    places = next((places for places in range(_MOST_PLACES) if 10**places % common == 0), 0)
    return Fraction(len(rules) * (places > 1), 2 * 10**places)
