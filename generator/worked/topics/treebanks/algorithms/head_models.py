"""The events whose relative frequencies make up a tree's probability, under each model."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import Literal, NamedTuple

from worked.maths.trees import Tree
from worked.topics.parsing.algorithms.grammar.rules import Rule
from worked.topics.treebanks.algorithms.heads import HeadRules, Place, places
from worked.topics.treebanks.algorithms.treebank import Treebank

HeadModel = Literal["head", "head-and-parent", "pcfg"]


class Condition(NamedTuple):
    """What is known when a choice is made. A part that the model ignores is empty."""

    category: str
    word: str = ""
    parent_word: str = ""
    parent: str = ""


class Event(NamedTuple):
    outcome: Rule | str  # a rule, or a head word
    condition: Condition


class Factor(NamedTuple):
    event: Event
    times: int
    out_of: int  # the times that its condition was seen


class Scored(NamedTuple):
    place: Place
    rule: Factor
    head: Factor | None = None  # a head child has none, nor has any node under a plain PCFG


def _events(place: Place, model: HeadModel) -> list[Event]:
    category = place.rule.left
    if model == "pcfg":
        return [Event(place.rule, Condition(category))]
    rule = Event(place.rule, Condition(category, place.word))
    if place.is_head_child:
        return [rule]
    parent = place.parent if model == "head-and-parent" else ""
    return [rule, Event(place.word, Condition(category, "", place.parent_word, parent))]


@lru_cache(maxsize=8)
def count_places(treebank: Treebank, heads: HeadRules) -> Counter[Place]:
    counts: Counter[Place] = Counter()
    for tree, times in treebank.entries:
        for place in places(tree, heads):
            counts[place] += times
    return counts


class EventCounts(NamedTuple):
    outcomes: dict[Condition, Counter[Rule | str]]
    totals: Counter[Condition]
    categories: Counter[str]

    def factor(self, event: Event) -> Factor:
        total = self.totals[event.condition]
        return Factor(event, self.outcomes[event.condition][event.outcome] if total else 0, total)


@lru_cache(maxsize=8)
def count_events(treebank: Treebank, heads: HeadRules, model: HeadModel) -> EventCounts:
    counts = EventCounts(defaultdict(Counter), Counter(), Counter())
    for place, times in count_places(treebank, heads).items():
        counts.categories[place.rule.left] += times
        for outcome, condition in _events(place, model):
            counts.outcomes[condition][outcome] += times
            counts.totals[condition] += times
    return counts


def score(tree: Tree, treebank: Treebank, heads: HeadRules, model: HeadModel) -> list[Scored]:
    """Each node's factors, from the top down."""
    counts = count_events(treebank, heads, model)
    return [Scored(place, *map(counts.factor, _events(place, model))) for place in places(tree, heads)]
