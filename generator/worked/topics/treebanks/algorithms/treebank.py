"""Rules counted in a treebank, and their relative frequencies."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from worked.maths.trees import Tree
from worked.topics.parsing.algorithms.grammar.rules import Grammar, Rule, Word
from worked.topics.treebanks.algorithms.heads import TOP, HeadRules, places, rule_at

Context = Literal["none", "parent", "head"]


@dataclass(frozen=True, eq=False)
class Treebank:
    """Compared by identity, so that its counts can be kept without hashing every tree."""

    trees: Sequence[Tree]

    @cached_property
    def entries(self) -> list[tuple[Tree, int]]:
        """Each tree as it was listed, with the times that it stands for."""
        runs = (list(run) for _, run in groupby(self.trees, id))
        return [(run[0], len(run)) for run in runs]


class Site(NamedTuple):
    """Where a rule is chosen: a category, and the parent or head word that it has there, if that counts."""

    category: str
    context: str = ""

    def name(self, by: Context) -> str:
        if not self.context:
            return self.category
        return f"{self.category}({self.context})" if by == "head" else f"{self.category}^{self.context}"


class Use(NamedTuple):
    site: Site
    rule: Rule

    def named(self, by: Context) -> Rule:
        return Rule(self.site.name(by), self.rule.right)

    @property
    def anywhere(self) -> "Use":
        return Use(Site(self.site.category), self.rule)


def is_lexical(rule: Rule) -> bool:
    return len(rule.right) == 1 and isinstance(rule.right[0], Word)


@dataclass(frozen=True, eq=False)
class RuleCounts:
    """A site's total may exceed the sum of its row, when the rows are part of a larger table."""

    rows: Mapping[Site, Mapping[Rule, int | Fraction]]
    totals: Mapping[Site, int]

    def count(self, use: Use) -> int | Fraction:
        return self.rows[use.site].get(use.rule, 0)

    def probability(self, use: Use) -> Fraction:
        return Fraction(self.count(use), self.totals[use.site])

    @cached_property
    def uses(self) -> list[Use]:
        return [Use(site, rule) for site, row in self.rows.items() for rule in row]

    @cached_property
    def size(self) -> int:
        return sum(self.totals.values())

    @cached_property
    def sites(self) -> dict[str, list[Site]]:
        """Each category's."""
        sites = defaultdict(list)
        for site in self.rows:
            sites[site.category].append(site)
        return dict(sites)

    @cached_property
    def pooled(self) -> "RuleCounts":
        """The same counts with the contexts forgotten."""
        rows: dict[Site, dict[Rule, int | Fraction]] = {}
        totals: Counter[Site] = Counter()
        for site, row in self.rows.items():
            pool = rows.setdefault(Site(site.category), {})
            totals[Site(site.category)] += self.totals[site]
            for rule, count in row.items():
                pool[rule] = pool.get(rule, 0) + count
        return RuleCounts(rows, totals)


def uses_in(tree: Tree, by: Context, heads: HeadRules) -> Iterator[Use]:
    """One for each node, from the top down and left to right."""
    if by == "head":
        yield from (Use(Site(place.rule.left, place.word), place.rule) for place in places(tree, heads))
        return
    stack = [(tree, TOP)]
    while stack:
        node, parent = stack.pop()
        yield Use(Site(node.label, parent if by == "parent" else ""), rule_at(node))
        stack += [(child, node.label) for child in reversed(node.children) if isinstance(child, Tree)]


def _in_rows(uses: Iterable[tuple[Use, int]]) -> dict[Site, Counter[Rule]]:
    """A category's sites stand together, and the lexicon comes last."""
    categories: dict[str, dict[Site, Counter[Rule]]] = defaultdict(lambda: defaultdict(Counter))
    for (site, rule), count in uses:
        categories[site.category][site][rule] += count
    ordered = sorted(categories.values(), key=lambda rows: all(is_lexical(r) for row in rows.values() for r in row))
    return {site: row for rows in ordered for site, row in rows.items()}


@lru_cache(maxsize=8)
def count_rules(treebank: Treebank, by: Context = "none", heads: HeadRules = ()) -> RuleCounts:
    rows = _in_rows((use, times) for tree, times in treebank.entries for use in uses_in(tree, by, heads))
    return RuleCounts(rows, {site: row.total() for site, row in rows.items()})


def count_trees(treebank: Treebank, by: Context, heads: HeadRules) -> RuleCounts:
    """The trees that hold each rule and each site, which students count in mistake for the nodes."""
    held = [(dict.fromkeys(uses_in(tree, by, heads)), times) for tree, times in treebank.entries]
    totals: Counter[Site] = Counter()
    for uses, times in held:
        totals.update(dict.fromkeys((use.site for use in uses), times))
    return RuleCounts(_in_rows((use, times) for uses, times in held for use in uses), totals)


def treebank_grammar(trees: Sequence[Tree]) -> Grammar:
    """The relative-frequency PCFG. It starts from the commonest root."""
    counts = count_rules(Treebank(trees))
    rules = (use.rule._replace(probability=counts.probability(use)) for use in counts.uses)
    return Grammar(tuple(rules), Counter(tree.label for tree in trees).most_common(1)[0][0])
