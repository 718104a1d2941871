"""Lexicalized models: the probability of a tree whose nodes carry head words."""

from collections import Counter
from collections.abc import Sequence

from worked.kit import PROBABILITY, Found, Kind, Mistake, Quantity, Work, formulas, goal, roughly, text
from worked.kit.maths import Value, value_of
from worked.kit.page import Text, joined, math
from worked.topics.parsing import TOPIC
from worked.topics.parsing.algorithms.grammar.rules import Rule
from worked.topics.parsing.grammar.wording import rule_text
from worked.topics.treebanks.algorithms.head_models import Event, EventCounts, Factor, Scored, score
from worked.topics.treebanks.algorithms.heads import TOP
from worked.topics.treebanks.algorithms.treebank import is_lexical
from worked.topics.treebanks.lexicalized.draws import draw
from worked.topics.treebanks.lexicalized.inputs import Inputs, pose, prepare, scored, tree_latex
from worked.topics.treebanks.lexicalized.steps import (
    DIVISOR,
    FACTORS,
    HEAD_HEAD,
    HEAD_HEAD_AND_PARENT,
    HEAD_RULE,
    MODELS,
    collect_counts,
    explain_model,
    mark_heads,
    score_tree,
)


def _names(work: Work[Inputs], numbers: Sequence[int] = ()) -> Text:
    numbers = numbers or range(1, len(work.inputs.trees) + 1)
    return joined((math(tree_latex(work.inputs, number)) for number in numbers), last=" and ")


def _wording(work: Work[Inputs]) -> Text:
    noun = "probabilities" if len(work.inputs.trees) > 1 else "probability"
    return text("the @noun of @trees", noun=noun, trees=_names(work))


def _products(work: Work[Inputs]) -> list[Quantity]:
    explain_model(work)
    mark_heads(work)
    collect_counts(work)
    return [score_tree(work, number) for number in range(1, len(work.inputs.trees) + 1)]


@goal("the probability of each tree", reword=_wording, possible=PROBABILITY)
def probabilities(work: Work[Inputs]) -> Found:
    return Found(_values(work), work.need(_products))


def _values(work: Work[Inputs]) -> list[Value]:
    return [value_of(quantity.value) for quantity in work.need(_products)]


def _events(nodes: list[Scored]) -> Counter[Event]:
    return Counter(factor.event for node in nodes for factor in (node.head, node.rule) if factor)


def conclude(work: Work[Inputs]) -> None:
    values, trees = _values(work), work.need(scored)
    best = [number for number, value in enumerate(values, 1) if value == max(values) > 0]
    if len(best) > 1:
        work.conclude("@trees tie.", trees=_names(work, best))
        first, second = (trees[number - 1] for number in best[:2])
        if first != second and all(_events(trees[number - 1]) == _events(first) for number in best):
            work.conclude("They have the same factors in another order, so they would tie on any treebank.")
    elif best and len(values) > 1:
        runner_up = sorted(values)[-2]
        lead = ": it is @times times as probable as @other." if runner_up else "."
        work.conclude(
            "The model prefers @tree" + lead,
            tree=_names(work, best),
            times=roughly(max(values) / (runner_up or 1), work.digits),
            other=_names(work, [values.index(runner_up) + 1]),
        )
    for number, nodes in enumerate(trees, 1):
        if unseen := next((f for node in nodes for f in (node.head, node.rule) if f and not f.times), None):
            work.conclude(
                "The treebank has no case of @event, so @tree gets 0.",
                tree=_names(work, [number]),
                event=_in_words(unseen.event),
            )


def _in_words(event: Event) -> Text:
    outcome, (category, word, parent_word, parent) = event
    if isinstance(outcome, Rule):
        return text("@rule" + (" with the head word *@word*" if word else ""), rule=rule_text(outcome), word=word)
    place = "at the root" if parent_word == TOP else "under @parent(@head)" if parent else "under the head word *@head*"
    return text("@category(@word) " + place, category=category, word=outcome, parent=parent, head=parent_word)


def _is_tie(work: Work[Inputs]) -> bool:
    return any(value > 0 and times > 1 for value, times in Counter(_values(work)).items())


def _is_tie_broken(work: Work[Inputs]) -> bool:
    inputs = work.inputs
    before = [_events(score(tree, inputs.treebank, inputs.head_rules, "head")) for tree in inputs.trees]
    return len(set(_values(work))) > 1 and all(events == before[0] for events in before)


def _is_ambiguity(work: Work[Inputs]) -> bool:
    trees = work.inputs.trees
    return len(set(map(str, trees))) > 1 and all(tree.words() == trees[0].words() for tree in trees)


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    values = _values(work)
    return any(values) and ("tie" in showing or not _is_tie(work)) and ("unseen-event" in showing or all(values))


def _whole_category(factor: Factor, counts: EventCounts) -> int:
    condition = factor.event.condition
    return counts.categories[condition.category] if condition.parent_word else factor.out_of


def _has_heads(inputs: Inputs) -> bool:
    return inputs.model != "pcfg"


KIND = Kind(
    "lexicalized",
    "Lexicalized models",
    TOPIC,
    Inputs,
    goals=[probabilities],
    usual=lambda inputs: [probabilities],
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    in_idea={
        "models": formulas(MODELS["head"].tree),
        "head_head": formulas(HEAD_HEAD, HEAD_RULE),
        "head_head_and_parent": formulas(HEAD_HEAD_AND_PARENT),
    },
    formulas=[MODELS["head"].tree, HEAD_HEAD, HEAD_RULE, HEAD_HEAD_AND_PARENT],
    example=(
        "treebank:\n"
        "  - 2 x (S (NP (Pron she)) (VP (V reads) (NP (N novels))))\n"
        "  - (S (NP (N Omar)) (VP (V reads)))\n"
        "  - (S (NP (N Omar)) (VP (V writes) (NP (N poems))))\n"
        "trees:\n"
        "  - (S (NP (N Omar)) (VP (V reads) (NP (N novels))))\n"
        "  - (S (NP (Pron she)) (VP (V reads)))\n"
        "heads: {S: [VP], VP: [V]}\n"
    ),
    draw=draw,
    is_fit=is_fit,
    showing={
        "tie": _is_tie,
        "tie-broken": _is_tie_broken,
        "unseen-event": lambda work: not all(_values(work)),
        "attachment": _is_ambiguity,
    },
    mistakes=[
        Mistake(
            "forgot-root",
            FACTORS,
            lambda node: [None if node.place.parent_word == TOP else node.head, node.rule],
            "Leaving out the root's head word",
            "The root's head word has to be chosen too, with TOP as its parent.",
            applies=_has_heads,
        ),
        Mistake(
            "forgot-head-head",
            FACTORS,
            lambda node: [node.rule],
            "Leaving out the head-head factors",
            "Each node that is not a head child also chooses its head word.",
            applies=_has_heads,
        ),
        Mistake(
            "forgot-head-rule",
            FACTORS,
            lambda node: [node.head],
            "Leaving out the head-rule factors",
            "Once its head word is known, each node still has to choose its rule.",
            applies=_has_heads,
        ),
        Mistake(
            "divided-by-category",
            DIVISOR,
            _whole_category,
            "Dividing by all nodes of the category",
            "A head-head count is out of the nodes under the same head word.",
            applies=_has_heads,
        ),
        Mistake(
            "forgot-words",
            FACTORS,
            lambda node: [] if is_lexical(node.place.rule) else [node.rule],
            "Leaving out the rules for words",
            "Every node gives a factor, tags included.",
            applies=lambda inputs: inputs.model == "pcfg",
        ),
        Mistake(
            "forgot-parent",
            "model",
            "head",
            "Ignoring the parent's category",
            "Here it is part of the condition, so subjects and objects are counted apart.",
            applies=lambda inputs: inputs.model == "head-and-parent",
        ),
        Mistake(
            "with-parent",
            "model",
            "head-and-parent",
            "Conditioning on the parent's category too",
            is_convention=True,
            applies=lambda inputs: inputs.model == "head",
        ),
    ],
)
