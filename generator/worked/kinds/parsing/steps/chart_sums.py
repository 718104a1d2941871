"""Working for a sum over derivations: the number of trees under each entry, or their inside probability."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from worked.document.blocks import Equation
from worked.document.inline import Math
from worked.engines.cyk import Span, Way
from worked.engines.forest import Forest, halves
from worked.engines.units import Units
from worked.kinds.parsing.wording.grammars import rule_symbol
from worked.kit import Work
from worked.maths.chains import chain
from worked.maths.expressions import Sym, product, total
from worked.maths.latex import words

MOST_SUMS_SHOWN = 150
MOST_TERMS_SHOWN = 30
MOST_TERMS_NAMED = 4

Totals = Mapping[Span, Mapping[str, int | Fraction]]
Factor = tuple[Sym, int | Fraction]  # its name, and its value


def entry_symbol(work: Work[Any], letter: str, span: Span, label: str) -> Sym:
    return Sym(f"{letter}({words(label)}, {work.inputs.cell_key(span).replace(',', ', ')})")


def entry_factor(work: Work[Any], letter: str, totals: Totals, span: Span, label: str) -> Factor:
    return entry_symbol(work, letter, span, label), totals[span][label]


def rule_factor(way: Way) -> Factor:
    return rule_symbol(way.rule), way.rule.probability or 0


def sum_of_products(work: Work[Any], result: Factor, terms: Sequence[Sequence[Factor]]) -> Equation:
    """The terms by name while they are few, then by value. A sum of very many gives its result alone."""
    name, value = result
    named = [total(product(symbol for symbol, _ in term) for term in terms)] if len(terms) <= MOST_TERMS_NAMED else []
    numbers = [product(n for _, n in term) for term in terms] if len(terms) <= MOST_TERMS_SHOWN else [value]
    return Equation(Math.of(chain(name, *named, total(numbers), digits=work.digits)))


def in_working_order(entries: Mapping[str, Sequence[Way]], units: Units) -> list[str]:
    """A cell's labels, each after those that it is built from."""
    return sorted(entries, key=lambda label: (units.rank.get(label, -1), min(entries[label])))


def entry_sum(
    work: Work[Any], letter: str, totals: Totals, span: Span, ways: Iterable[Way], *, counting: bool = False
) -> Equation:
    listed = sorted(ways)
    terms = [
        [entry_factor(work, letter, totals, *half) for half in halves(span, way)] + [rule_factor(way)] * (not counting)
        for way in listed[: MOST_TERMS_SHOWN + 1]
    ]
    return sum_of_products(work, entry_factor(work, letter, totals, span, listed[0].rule.left), terms)


def show_sums(work: Work[Any], letter: str, forest: Forest, totals: Totals, units: Units, *, counting: bool) -> None:
    """An equation for each entry that is more than a lookup, after those that it needs. The last ones if many."""
    listed = [
        (span, entries[label])
        for span, entries in forest.items()
        for label in in_working_order(entries, units)
        if (totals[span][label] > 1 if counting else any(halves(span, way) for way in entries[label]))
    ]
    if len(listed) > MOST_SUMS_SHOWN:
        work.say("There are @count such sums. These are the last of them.", count=len(listed))
        listed = listed[-MOST_TERMS_SHOWN:]
    work.show(*(entry_sum(work, letter, totals, span, ways, counting=counting) for span, ways in listed))
