"""Rules as a spec names them, such as `NP^S -> Pron`, and tables of their counts or percentages."""

import re
from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from worked.errors import Fault, KeyPath, Refusal, nearest, quoted
from worked.maths.numbers import plain_decimal, value_of
from worked.maths.typed import read_number
from worked.topics.parsing.algorithms.grammar.labels import is_usual_label
from worked.topics.parsing.algorithms.grammar.lines import Lines
from worked.topics.parsing.algorithms.grammar.rules import Rule, Symbol, Word, spelling
from worked.topics.treebanks.algorithms.treebank import Context, RuleCounts, Site, Use

_IN_CONTEXT = re.compile(r"(?P<category>[^\s(^]+)(?:\^(?P<parent>\S+)|\((?P<head>\S+)\))")
_ROUNDING = 1  # by this much, a column of rounded percentages may pass 100


class Named(NamedTuple):
    """A category, perhaps in one context, perhaps with one right side. A symbol in quotes is already a Word."""

    site: Site
    by: Context
    right: tuple[Symbol, ...] | None


def read_name(typed: str) -> Named:
    rules = Lines(typed).rules
    if len(rules) > 1 or (rules[0].probability if rules else len(typed.split()) != 1):
        raise Refusal(f"{quoted(typed)} is not one category or one rule; write it like NP, or NP -> Det N")
    left = rules[0].left if rules else typed.strip()
    right = tuple(symbol for symbol in rules[0].right if symbol not in ("ε", "ϵ")) if rules else None
    if match := _IN_CONTEXT.fullmatch(left):
        return Named(
            Site(match["category"], match["parent"] or match["head"]), "head" if match["head"] else "parent", right
        )
    return Named(Site(left), "none", right)


def _judged(symbol: Symbol, categories: Collection[str]) -> Symbol:
    """A table seldom has rules for all its categories, so `Pron` and `SBAR` are known by their look."""
    if isinstance(symbol, Word) or symbol in categories or is_usual_label(symbol):
        return symbol
    return symbol if symbol.isupper() and symbol != "I" else Word(symbol)


def _rule(category: str, right: tuple[Symbol, ...], categories: Collection[str]) -> Rule:
    in_company = {symbol for symbol in right if len(right) > 1 and isinstance(symbol, str) and symbol[0].isupper()}
    return Rule(category, tuple(symbol if symbol in in_company else _judged(symbol, categories) for symbol in right))


class RuleTable(NamedTuple):
    """The numbers as they were typed, and the context that the rules' own names show, if they do."""

    rows: dict[Site, dict[Rule, Fraction]]
    by: Context

    @property
    def has_contexts(self) -> bool:
        return any(site.context for site in self.rows)


def _cells(typed: Mapping[str, object]) -> Iterator[tuple[KeyPath, str, str, object]]:
    """Each cell's place, rule, context and number. Either the rule or the context may be the outer key."""
    for key, row in typed.items():
        if not isinstance(row, dict):
            yield (key,), key, "", row
            continue
        for inner, number in row.items():
            rule, context = (key, inner) if Lines(key).rules else (inner, key)
            yield (key, inner), rule, context, number


def _number(typed: object, *, is_percentage: bool) -> Fraction:
    if not isinstance(typed, str) or not typed.strip():
        raise Refusal("expected one number here")
    number = read_number(typed.strip().removesuffix("%")) if is_percentage else read_number(typed, count=True)
    if is_percentage and not 0 <= number <= 100:
        raise Refusal(f"expected a percentage from 0 to 100, not {quoted(typed)}")
    if not is_percentage and (number < 0 or number.denominator > 1 or "%" in typed):
        raise Refusal(f"a count is a whole number, 0 or more, not {quoted(typed)}; shares go under percentages")
    return number


def read_table(typed: Mapping[str, object], *, is_percentage: bool) -> RuleTable:
    cells: list[tuple[KeyPath, Site, tuple[Symbol, ...], Fraction]] = []
    faults: list[Fault] = []
    styles: set[Context] = set()
    for path, name, context, number in _cells(typed):
        try:
            site, by, right = read_name(name)
            if right is None or (site.context and context):
                raise Refusal(f"expected a rule such as NP -> Det N, with one context at most, not {quoted(name)}")
            value = _number(number, is_percentage=is_percentage)
            cells.append((path, Site(site.category, site.context or context), right, value))
            styles |= {by} - {"none"}
        except Refusal as refusal:
            faults.append(Fault(str(refusal), path))
    categories = dict.fromkeys(site.category for _, site, _, _ in cells)
    grouped: dict[str, dict[Site, dict[Rule, Fraction]]] = {category: {} for category in categories}
    for path, site, right, value in cells:
        row = grouped[site.category].setdefault(site, {})
        if (rule := _rule(site.category, right, categories)) in row:
            faults.append(Fault(f"{quoted(rule)} is given twice; keep one", path))
        row[rule] = value
    if len(styles) > 1 or len({bool(site.context) for _, site, _, _ in cells}) > 1:
        faults.append(Fault("give every rule the same kind of context: a parent, a head word, or none"))
    if faults or not cells:
        raise Refusal(faults or "the table is empty; write it like {NP -> Det N: 30, NP -> Pron: 20}")
    return RuleTable(
        {site: row for rows in grouped.values() for site, row in rows.items()}, min(styles, default="none")
    )


def site_totals(table: RuleTable, typed: Mapping[str, int], by: Context) -> dict[Site, int]:
    """A key is a site's name, or a context alone where one category has it."""
    totals = {}
    for key, total in typed.items():
        sites = [site for site in table.rows if key in (site.name(by), site.context)]
        if len(sites) != 1:
            advice = nearest(key, (site.name(by) for site in sites or table.rows))
            raise Refusal(f"{quoted(key)} does not name one column of the table; {advice}", (key,))
        totals[sites[0]] = total
    return totals


def table_counts(table: RuleTable, totals: Mapping[Site, int], by: Context, *, is_percentage: bool) -> RuleCounts:
    """Percentages become counts: out of the stated total, or else out of 100."""
    sums = {site: sum(row.values(), Fraction(0)) for site, row in table.rows.items()}
    wholes = {site: totals.get(site, 100 if is_percentage else int(sums[site])) for site in sums}
    rows: dict[Site, dict[Rule, Fraction]] = {
        site: {rule: number * wholes[site] / 100 if is_percentage else number for rule, number in row.items()}
        for site, row in table.rows.items()
    }
    counts, faults = RuleCounts(rows, wholes), []
    for site, row in table.rows.items():
        name, most = quoted(site.name(by)), 100 if is_percentage else wholes[site]
        if not most:
            faults.append(Fault(f"every count of {name} is 0, so there is nothing to divide by; remove it"))
        elif sums[site] > most + _ROUNDING * is_percentage:
            found = plain_decimal(value_of(sums[site]))
            faults.append(Fault(f"the rules of {name} add up to {found}, above its total of {most}; check them"))
        elif sums[site] < most and (gap := [r for r in counts.pooled.rows[Site(site.category)] if r not in row]):
            faults.append(Fault(f"{quoted(gap[0])} has no entry for {name}; add one, even if it is 0"))
    if faults:
        raise Refusal(faults)
    return counts


def named_uses(typed: str, counts: RuleCounts, by: Context) -> list[Use]:
    """A category stands for the rules seen with it. A rule is taken in each context, even where it was not seen."""
    site, style, right = (Site(typed), "none", None) if typed in counts.sites else read_name(typed)
    if site.category not in counts.sites:
        raise Refusal(f"there is no category {quoted(site.category)}; {nearest(site.category, counts.sites)}")
    sites = counts.sites[site.category]
    if site.context:
        if style != by:
            raise Refusal(f"{quoted(typed)} names a context; add `context: {style}`, or name the category alone")
        if site not in counts.rows:
            advice = nearest(site.name(by), (other.name(by) for other in sites))
            raise Refusal(f"{quoted(site.name(by))} never occurs, so its rules have no estimate; {advice}")
        sites = [site]
    if right is None:
        return [Use(site, rule) for site in sites for rule in counts.rows[site]]
    seen = counts.pooled.rows[Site(site.category)]
    typed_rule = _rule(site.category, right, counts.sites)
    alike = (rule for rule in seen if spelling(rule) == spelling(typed_rule))
    rule = typed_rule if typed_rule in seen else next(alike, typed_rule)
    return [Use(site, rule) for site in sites]
