"""Working for a sum over derivations: the number of trees under each entry, or their inside probability."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from worked.document.blocks import Equation
from worked.document.inline import Math
from worked.engines.cyk import Span, Way
from worked.engines.forest import Forest, halves
from worked.engines.units import Units
from worked.kit import Work
from worked.maths.chains import chain
from worked.maths.expressions import Expr, Sym, product, total
from worked.maths.latex import words

MOST_SUMS_SHOWN = 150
MOST_TERMS_SHOWN = 30

Totals = Mapping[Span, Mapping[str, int | Fraction]]


def entry_symbol(work: Work[Any], letter: str, span: Span, label: str) -> Sym:
    return Sym(f"{letter}({words(label)}, {work.inputs.cell_key(span).replace(',', ', ')})")


def show_sums(work: Work[Any], letter: str, forest: Forest, totals: Totals, units: Units, *, counting: bool) -> None:
    """An equation for each entry that is more than a lookup, after those that it needs. The last ones if many."""
    listed = [
        (span, label, ways)
        for span, entries in forest.items()
        for label, ways in sorted(entries.items(), key=lambda entry: (units.rank.get(entry[0], -1), min(entry[1])))
        if (totals[span][label] > 1 if counting else any(halves(span, way) for way in ways))
    ]
    if len(listed) > MOST_SUMS_SHOWN:
        work.say("There are @count such sums. These are the last of them.", count=len(listed))
        listed = listed[-MOST_TERMS_SHOWN:]

    def term(span: Span, way: Way) -> Expr:
        factors = [totals[half][label] for half, label in halves(span, way)]
        return product(factors if counting else [*factors, way.rule.probability or 0])

    for span, label, ways in listed:
        terms = [term(span, way) for way in sorted(ways)] if len(ways) <= MOST_TERMS_SHOWN else [totals[span][label]]
        worked = chain(entry_symbol(work, letter, span, label), total(terms), digits=work.digits)
        work.show(Equation(Math.of(worked)))
