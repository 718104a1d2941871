"""The factors that students leave out of a tree's probability or repeat in it, as mistakes in the weight of a rule."""

from fractions import Fraction

from worked.kit import Mistake, Setting
from worked.topics.parsing.algorithms.chart.ranking import Weight, as_written
from worked.topics.parsing.algorithms.grammar.rules import Rule, Word

WEIGHT: Setting[Weight] = Setting(as_written)


def _is_for_a_word(rule: Rule) -> bool:
    return len(rule.right) == 1 and isinstance(rule.right[0], Word)


RULES_LEFT_OUT = Mistake(
    "rules-left-out",
    WEIGHT,
    lambda rule: rule.probability if _is_for_a_word(rule) else Fraction(1),
    "Multiplying only the words' probabilities",
    "The rule that joins the parts of a phrase is a factor too.",
)
WORDS_LEFT_OUT = Mistake(
    "words-left-out",
    WEIGHT,
    lambda rule: Fraction(1) if _is_for_a_word(rule) else rule.probability,
    "Leaving out the words' probabilities",
    "The rule that gives each word is a factor too.",
)
WORDS_TWICE = Mistake(
    "words-twice",
    WEIGHT,
    lambda rule: (rule.probability or Fraction(0)) ** (1 + _is_for_a_word(rule)),
    "Using each word's probability twice",
    "The value of a word's category is the probability of its rule, so multiply by it once.",
)
RULES_TWICE = Mistake(
    "rules-twice",
    WEIGHT,
    lambda rule: (rule.probability or Fraction(0)) ** (2 - _is_for_a_word(rule)),
    "Using each phrase rule's probability twice",
    "The value of a phrase includes its own rule, so do not multiply by that again higher up.",
)
MISWEIGHED = [RULES_LEFT_OUT, WORDS_LEFT_OUT, WORDS_TWICE, RULES_TWICE]
