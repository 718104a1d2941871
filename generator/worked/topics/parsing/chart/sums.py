"""Working for a sum over derivations: the number of trees under each entry, or their inside probability."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import prod
from typing import Any, Literal, NamedTuple

from worked.kit import Work, writes
from worked.kit.maths import Expr, Sym, chain, product, total, words
from worked.kit.page import Equation, Math
from worked.topics.parsing.algorithms.chart.cyk import Span, Way
from worked.topics.parsing.algorithms.chart.forest import Forest, halves
from worked.topics.parsing.algorithms.normal_form.units import Units
from worked.topics.parsing.chart.elimination import Row, equal_forms, show_elimination
from worked.topics.parsing.grammar.wording import rule_symbol

MOST_SUMS_SHOWN = 150
MOST_TERMS_SHOWN = 30
MOST_TERMS_NAMED = 4
MOST_UNKNOWNS = 4  # of a cycle that is solved on the page

Totals = Mapping[Span, Mapping[str, int | Fraction]]
Factor = tuple[Sym, int | Fraction]  # its name, and its value


def entry_symbol(work: Work[Any], letter: str, span: Span, label: str) -> Sym:
    return Sym(f"{letter}({words(label)}, {work.inputs.cell_key(span).replace(',', ', ')})")


def entry_factor(work: Work[Any], letter: str, totals: Totals, span: Span, label: str) -> Factor:
    return entry_symbol(work, letter, span, label), totals[span][label]


def rule_factor(way: Way) -> Factor:
    return rule_symbol(way.rule), way.rule.probability or 0


def _named(terms: Sequence[Sequence[Factor]]) -> list[Expr]:
    return [total(product(symbol for symbol, _ in term) for term in terms)] if len(terms) <= MOST_TERMS_NAMED else []


def sum_of_products(work: Work[Any], result: Factor, terms: Sequence[Sequence[Factor]]) -> Equation:
    """The terms by name while they are few, then by value. A sum of very many gives its result alone."""
    name, value = result
    numbers = [product(n for _, n in term) for term in terms] if len(terms) <= MOST_TERMS_SHOWN else [value]
    return Equation(Math.of(chain(name, *_named(terms), total(numbers), digits=work.digits)))


def in_working_order(entries: Mapping[str, Sequence[Way]], units: Units) -> list[str]:
    """A cell's labels, each after those that it is built from."""
    return sorted(entries, key=lambda label: (units.rank.get(label, -1), min(entries[label])))


class Sum(NamedTuple):
    """An entry's value, and the products that add up to it."""

    span: Span
    label: str
    result: Factor
    terms: Sequence[Sequence[Factor]]


def entry_sum(
    work: Work[Any], letter: str, totals: Totals, span: Span, ways: Iterable[Way], *, counting: bool = False
) -> Sum:
    listed = sorted(ways)
    terms = [
        [entry_factor(work, letter, totals, *half) for half in halves(span, way)]
        + ([rule_factor(way)] if not counting else [])
        for way in listed[: MOST_TERMS_SHOWN + 1]
    ]
    label = listed[0].rule.left
    return Sum(span, label, entry_factor(work, letter, totals, span, label), terms)


def show_in_turn(
    work: Work[Any], sums: Iterable[Sum], units: Units, role: Literal["working", "result"] = "result"
) -> None:
    """An equation for each. Those of a unit cycle must stand together."""
    for (_, cycle), run in groupby(sums, lambda one: (one.span, units.cycle_of.get(one.label))):
        listed = list(run)
        if cycle and len(listed) == len(cycle.members) <= MOST_UNKNOWNS and _are_short(listed):
            _solve_together(work, listed)
            continue
        if cycle:
            work.say("These lie in a cycle of unit rules. The values shown solve all its equations at once.")
        work.show(*(sum_of_products(work, one.result, one.terms) for one in listed), role=role)


def _are_short(sums: Sequence[Sum]) -> bool:
    return all(len(one.terms) <= MOST_TERMS_SHOWN for one in sums)


def _solve_together(work: Work[Any], sums: Sequence[Sum]) -> None:
    values = dict(one.result for one in sums)
    needs = "this value depends on itself" if len(sums) == 1 else "these values depend on each other"
    work.say(f"In a cycle of unit rules {needs}.")
    rows: dict[Sym, Row] = {}
    for one in sums:
        row = rows[one.result[0]] = {}
        for term in one.terms:
            unknown = next((name for name, _ in term if name in values), None)
            row[unknown] = row.get(unknown, Fraction(0)) + prod(n for name, n in term if name != unknown)
        with_numbers = total(
            product(name if name in values else n for name, n in sorted(term, key=lambda factor: factor[0] in values))
            for term in one.terms
        )
        work.show(equal_forms(work, one.result[0], *_named(one.terms), with_numbers), role="working")
    show_elimination(work, rows, values)


@writes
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
    show_in_turn(work, (entry_sum(work, letter, totals, *own, counting=counting) for own in listed), units)
