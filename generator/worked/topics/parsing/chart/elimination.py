"""Working for values that depend on each other in a unit cycle: their linear equations, solved by substitution."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from worked.kit import Work
from worked.kit.maths import ABOUT, EQUALS, Expr, Link, Num, Sym, chain, leaves, pieces, product, ratio, shown, total
from worked.kit.page import Equation, Math

Row = dict[Sym | None, Fraction]  # a right side: the coefficient of each unknown, and under None the constant


def show_elimination(work: Work[Any], equations: Mapping[Sym, Row], values: Mapping[Sym, int | Fraction]) -> None:
    """Take out the last unknown, then the one before it, and go back with the value of the first."""
    rows = {name: dict(row) for name, row in equations.items()}
    names = list(rows)
    for place, name in reversed(list(enumerate(names))):
        if loop := rows[name].pop(name, None):
            work.say("Collect @name on the left, and divide.", name=name)
            divided = ratio(_linear(rows[name]), 1 - product([loop]))
            rows[name] = {other: factor / (1 - loop) for other, factor in rows[name].items()}
            work.show(equal_forms(work, name, divided, _linear(rows[name])), role="working")
        for earlier in (earlier for earlier in names[:place] if name in rows[earlier]):
            work.say("Put what @name equals into the equation for @earlier.", name=name, earlier=earlier)
            substituted = _linear(rows[earlier], {name: _linear(rows[name])})
            weight = rows[earlier].pop(name)
            for other, factor in rows[name].items():
                rows[earlier][other] = rows[earlier].get(other, 0) + weight * factor
            work.show(equal_forms(work, earlier, substituted, _linear(rows[earlier])), role="working")
    if later := [name for name in names if any(rows[name])]:
        work.say("Then go back for the other@s.", s=("s" if len(later) > 1 else ""))
        solved = (chain(name, _linear(rows[name], values), digits=work.digits) for name in later)
        work.show(*(Equation(Math.of(one)) for one in solved), role="working")


def _linear(row: Row, known: Mapping[Sym, Expr | int | Fraction] | None = None) -> Expr:
    terms = [product([factor, (known or {}).get(name, name)]) for name, factor in row.items() if name]
    return total([*terms, *([row[None]] if row.get(None) else [])])


def equal_forms(work: Work[Any], *forms: Expr) -> Equation:
    """A chain that may stop with unknowns still in it."""
    links: list[Link] = []
    was_exact = True
    for form in forms:
        is_exact = all(shown(leaf.value, work.digits).exact for leaf in leaves(form) if isinstance(leaf, Num))
        printed = tuple(pieces(form, work.digits))
        if not links or printed != links[-1].pieces:
            links.append(Link("" if not links else EQUALS if was_exact and is_exact else ABOUT, printed))
        was_exact = is_exact
    return Equation(Math(tuple(links)))
