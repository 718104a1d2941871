"""A random grammar with its sentence, or a random sentence for a grammar that was stated."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from statistics import median_low

from worked.kit import Draw, Fault, Refusal
from worked.kit.maths import Tree
from worked.topics.parsing.algorithms.grammar.reader import read_grammar, starting_at
from worked.topics.parsing.algorithms.grammar.rules import Grammar
from worked.topics.parsing.algorithms.grammar.sampling import Sampler, with_probabilities
from worked.topics.parsing.algorithms.grammar.writer import grammar_lines
from worked.topics.parsing.grammar.constructions import ATTACHMENT, COORDINATION, HEADLINE, PARTICIPLE, filled_in
from worked.topics.parsing.grammar.teaching_points import AT_ODDS, Trial

LENGTHS = (5, 6, 7, 8, 4, 9, 10, 11, 12, 3, 2, 1)  # of a stated grammar's sentences, the best to set first
ENOUGH_SENTENCES = 25  # different ones among those tried; with fewer, a nearby length is drawn too
_SURVEYED, _TRIED, _ATTEMPTS = 3000, 60, 30


def typed(grammar: Grammar) -> str:
    return "\n".join(grammar_lines(grammar))


def stated_grammar(given: Draw) -> Grammar | None:
    text, start = given.stated.get("grammar"), given.stated.get("start")
    if text is None:
        return None
    try:
        grammar = read_grammar("\n".join(map(str, text)) if isinstance(text, list) else str(text))
    except Refusal as refusal:
        raise Refusal(Fault(fault.message, "grammar", fault.line) for fault in refusal.faults) from None
    return starting_at(grammar, None if start is None else str(start))


def grammar_and_sentence(given: Draw, points: Collection[str], size: int = 1) -> dict[str, str]:
    """The inputs of a problem that parses a sentence."""
    for pair in AT_ODDS:
        if set(pair) <= set(points):
            raise Refusal("no sentence shows both {} and {}; keep one".format(*pair), "showing")
    grammar = stated_grammar(given)
    if "sentence" in given.stated:
        if grammar is None:
            raise Refusal(
                "a grammar cannot be drawn around a sentence; state both, or leave out the sentence", "random"
            )
        return {}
    if grammar is None and "grammar_in" in given.stated:
        raise Refusal("a grammar that is drawn is printed nowhere else; state it, or remove grammar_in", "grammar_in")
    if grammar is None:
        trial = constructed(given.rng, points, size)
        return {"grammar": typed(trial.grammar), "sentence": " ".join(trial.words)}
    if doubts := grammar.doubts.unless_bracketed:
        raise Refusal(Fault(fault.message, "grammar", fault.line) for fault in doubts)
    if grammar.first_with_a_letter:  # which the inputs will refuse
        return {"sentence": next(iter(grammar.words), "")}
    return {"sentence": " ".join(sampled(given.rng, grammar, points, size)[0].words)}


def constructed(rng: Random, points: Collection[str], size: int = 1) -> Trial:
    """Five words with two parses, and so a like amount of work, unless the points ask for something else."""
    if "tie" in points:
        suitable = [COORDINATION]
    elif "one-parse" in points:
        suitable = [ATTACHMENT]
    elif "rejected" in points or "needs-unit-rule" in points:
        suitable = [ATTACHMENT, ATTACHMENT, PARTICIPLE]
    else:
        suitable = [ATTACHMENT, ATTACHMENT, PARTICIPLE, HEADLINE]
    made = rng.choice(suitable)
    skeletons = [[made.binary, made.with_long_rule], [made.with_units, made.with_both]]
    skeleton = skeletons["needs-unit-rule" in points]["needs-conversion" in points]
    order = made.uncovered if "rejected" in points else made.unambiguous if "one-parse" in points else ""
    words, rules = filled_in(rng, rng.choice(made.scenes), skeleton)
    words = [words[int(place)] for place in order] or words
    for _ in range(_ATTEMPTS):
        if (trial := Trial(Grammar(tuple(with_probabilities(rng, rules)), "S"), words, size)).shows(points):
            break
    return trial


@dataclass(frozen=True)
class _Survey:
    """What sentences to draw from a grammar, so that everyone has a like amount of work."""

    sampler: Sampler
    lengths: Collection[int]
    updates: int  # in a typical chart
    examples: list[tuple[Trial, Tree]]


def sampled(rng: Random, grammar: Grammar, points: Collection[str], size: int = 1) -> tuple[Trial, Tree]:
    """A sentence of the grammar, and the tree that it grew from. A rejected one has had a word changed."""
    survey = _survey(grammar, frozenset(points), size)
    attempts = 0
    for _ in range(_SURVEYED):
        tree = survey.sampler.tree(rng, max(survey.lengths))
        if tree and len(tree.words()) in survey.lengths:
            trial = _trial(rng, grammar, tree, points, size)
            if 2 * survey.updates <= 3 * trial.chart.updates <= 4 * survey.updates and trial.shows(points):
                return trial, tree
            if (attempts := attempts + 1) == _ATTEMPTS:
                break
    return rng.choice(survey.examples)


def _trial(rng: Random, grammar: Grammar, tree: Tree, points: Collection[str], size: int) -> Trial:
    words = tree.words()
    if "rejected" in points:  # a near miss, so that the chart still has much in it
        word = words.pop(rng.randrange(len(words)))
        word = rng.choice([word, word, word, rng.choice(list(grammar.words))])
        words.insert(rng.randrange(len(words) + 1), word)
    return Trial(grammar, words, size)


@lru_cache(maxsize=32)
def _survey(grammar: Grammar, points: frozenset[str], size: int) -> _Survey:
    sampler, rng = Sampler(grammar), Random(0)
    by_length: dict[int, list[Tree]] = defaultdict(list)
    for tree in filter(None, (sampler.tree(rng, max(LENGTHS)) for _ in range(_SURVEYED))):
        by_length[len(tree.words())].append(tree)
    found: dict[tuple[str, ...], tuple[Trial, Tree]] = {}
    missed: list[tuple[Trial, Tree]] = []
    for length in LENGTHS:
        if len(found) < ENOUGH_SENTENCES and all(abs(length - len(words)) <= 2 for words in found):
            tried = [(_trial(rng, grammar, tree, points, size), tree) for tree in by_length[length][:_TRIED]]
            found |= {tuple(trial.words): (trial, tree) for trial, tree in tried if trial.shows(points)}
            missed = missed or tried
    # If every sentence ties, one is set all the same. A point that is missed is reported when the draw is judged.
    if not (examples := list(found.values()) or missed):
        raise Refusal(
            f"no sentence of 1 to {max(LENGTHS)} words could be drawn from this grammar; state one, "
            "or check that every category has a rule that leads to words",
            "grammar",
        )
    lengths = {len(trial.words) for trial, _ in examples}
    return _Survey(sampler, lengths, median_low(trial.chart.updates for trial, _ in examples), examples)
