"""A grammar as text that the reader takes back."""

from math import inf

from worked.maths.latex import latex
from worked.maths.numbers import value_of, whole_decimal
from worked.topics.parsing.algorithms.grammar.rules import Grammar, Rule, by_left
from worked.topics.parsing.algorithms.grammar.start_symbol import usual_start


def grammar_lines(grammar: Grammar, arrow: str = "->", width: float = inf) -> list[str]:
    """A line for each category, carried on past `width`. The start is named unless the reader would choose it."""
    is_usual = not grammar.rules or grammar.start == usual_start(grammar.rules)
    lines = [] if is_usual else [f"%start {grammar.start}"]
    for left, own in by_left(grammar.rules).items():
        first, *others = map(_alternative, own)
        lines.append(f"{left} {arrow} {first}")
        for other in others:
            if len(lines[-1]) + len(other) < width:
                lines[-1] += f" | {other}"
            else:
                lines.append(f"{' ' * (len(left) + len(arrow))}| {other}")
    return lines


def _alternative(rule: Rule) -> str:
    right = " ".join(map(str, rule.right)) or "ε"
    if rule.formula is not None:
        return f"{right} [{latex(rule.formula)}]"
    if rule.probability is None:
        return right
    decimal = whole_decimal(value_of(rule.probability), 12)
    return f"{right} [{rule.probability if decimal is None else format(decimal, 'f')}]"
