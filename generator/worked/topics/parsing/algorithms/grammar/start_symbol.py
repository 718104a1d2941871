"""The start symbol of a grammar that does not name one."""

from collections.abc import Collection

from worked.topics.parsing.algorithms.grammar.labels import is_usual_label
from worked.topics.parsing.algorithms.grammar.rules import WRAPPERS, Rule, Symbol, by_left


def _reached(own: dict[str, list[Rule]], top: str) -> set[Symbol]:
    reached: set[Symbol] = {top}
    for name in (pending := [top]):
        below = {symbol for rule in own.get(name, ()) for symbol in rule.right if isinstance(symbol, str)} - reached
        reached |= below
        pending += below
    return reached


def usual_start(rules: Collection[Rule]) -> str:
    """S, unless ROOT, TOP or a first left side that is no usual phrase stands above it. With no S, one of those."""
    own = by_left(rules)
    tops = [name for name in (*WRAPPERS, next(iter(own), "S")) if name in own]
    if "S" not in own:
        return next(iter(tops), "")
    above = (top for top in tops if not is_usual_label(top) and _reached(own, top) > _reached(own, "S"))
    return next(above, "S")
