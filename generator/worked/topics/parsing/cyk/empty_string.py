"""Whether a grammar gives the empty string. A chart has no cell for it, so the rules decide."""

from fractions import Fraction

from worked.kit import Found, Refusal, Work, text, yes_or_no
from worked.kit.page import Paragraph
from worked.topics.parsing.algorithms.grammar.rules import Rule
from worked.topics.parsing.algorithms.normal_form.empty_rules import empty_probabilities, emptying_rules
from worked.topics.parsing.cyk.inputs import Inputs
from worked.topics.parsing.grammar.conversion import MOST_CHANGES_LISTED, show_chances_of_empty
from worked.topics.parsing.grammar.inputs import give_grammar, refuse_doubts_of_rejection
from worked.topics.parsing.grammar.wording import rules_block

ANSWERS = ("accepted", "sentence_probability")
_IS_ACCEPTED = "Is the empty string in the language?"


def prepare(work: Work[Inputs]) -> None:
    grammar = work.inputs.as_read
    if others := [goal.name for goal in work.asked if goal.name not in ANSWERS]:
        raise Refusal(f"the empty string fills no chart, so it has no {others[0]}; find {' or '.join(ANSWERS)}", "find")
    if grammar.start not in emptying_rules(grammar.rules):
        refuse_doubts_of_rejection(grammar)


def pose(work: Work[Inputs]) -> None:
    for write in (work.ask, work.restate_text):
        write(r"The sentence is the empty string, $\varepsilon$.")
    work.instruct("accepted", _IS_ACCEPTED)
    give_grammar(work)
    work.because(
        "A chart has no cell for a string of no words. A category is **nullable** if it has an empty rule, or a rule "
        "whose whole right side is nullable. The empty string is in the language just if the start symbol is nullable."
    )


def _nullable(work: Work[Inputs]) -> dict[str, list[Rule]]:
    emptying = emptying_rules(work.inputs.as_read.rules)
    work.begin("Find the nullable categories", weight=2)
    if not emptying:
        work.say("No rule is empty, so no category is nullable.")
    else:
        first: dict[str, Rule] = {}
        for name, own in list(emptying.items())[:MOST_CHANGES_LISTED]:
            first[name] = next(rule for rule in own if all(symbol in first for symbol in rule.right))
        work.say("Start with the empty rules. Then add each rule whose right side holds only categories found so far.")
        work.show(rules_block(rule._replace(probability=None) for rule in first.values()))
        left = len(emptying) - len(first)
        work.say(f"{left:,} more follow in the same way." if left else "No other category can be added.")
    return emptying


def accepted(work: Work[Inputs]) -> Found:
    start = work.inputs.as_read.start
    is_in = start in work.need(_nullable)
    verdict, no = ("accepted", "") if is_in else ("rejected", " not")
    said = text(f"The empty string is **{verdict}**: the start symbol @start is{no} nullable.", start=start)
    return Found(is_in, [yes_or_no(text(_IS_ACCEPTED), is_in)], (Paragraph(said),))


def probability(work: Work[Inputs]) -> Fraction:
    emptying, start = work.need(_nullable), work.inputs.as_read.start
    if start not in emptying:
        work.because("A string that the grammar does not give has probability 0.")
        return Fraction(0)
    chances = empty_probabilities(emptying)
    work.begin("Add up the ways to vanish", weight=2)
    work.say(
        "The probability $e(A)$ that $A$ yields nothing is a sum over those of its rules whose whole right side can "
        "vanish. The empty string has that of the start symbol, @start.",
        start=start,
    )
    show_chances_of_empty(work, emptying, {name: chances[name] for name in emptying}, with_rest=False)
    return chances[start]
