"""The probability of a given tree under a PCFG, as a number or as a formula in one letter."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import sympy

from worked.kit import (
    PROBABILITY,
    Found,
    Goal,
    Kind,
    Mistake,
    Quantity,
    Refusal,
    Setting,
    Work,
    formulas,
    goal,
    quoted,
    roughly,
    side_by_side,
    text,
    writes,
)
from worked.kit.maths import Expr, Formula, Sym, Value, chain, evaluate, expression, product
from worked.kit.page import NO_TEXT, Equation, Math, Paragraph, Table, Text, joined, math, plain
from worked.topics.parsing import TOPIC
from worked.topics.parsing.algorithms.chart.ranking import as_written
from worked.topics.parsing.algorithms.grammar.rules import Rule
from worked.topics.parsing.grammar.inputs import SentenceInputs, give_grammar, pass_on_warnings
from worked.topics.parsing.grammar.parts import role_of
from worked.topics.parsing.grammar.weights import MISWEIGHED, WEIGHT
from worked.topics.parsing.grammar.wording import probability_text, rule_text, trees_block
from worked.topics.parsing.tree_probability.draws import draw
from worked.topics.parsing.tree_probability.inputs import Inputs
from worked.topics.parsing.tree_probability.ranges import (
    MOST_TREES_COMPARED,
    equalities,
    factored,
    find_ranges,
    pieces_for,
)

TREES_A_TABLE = 6

P_t, RULES_USED = Sym("P(t)"), Sym(r"\prod_r P(r)^{n(r)}")
TREE = Formula(P_t, RULES_USED)
COUNTS_EVERY_USE = Setting(True)


def prepare(work: Work[Inputs]) -> None:
    inputs = work.inputs
    pass_on_warnings(work)
    if inputs.letter:
        pieces_for(work, inputs.letter, [])
    spelt = {str(rule).casefold(): rule for rule in inputs.grammar.rules} if any(inputs.lacking) else {}
    for number, lacking in enumerate(inputs.lacking, 1):
        for rule in lacking:
            if meant := spelt.get(str(rule).casefold()):
                found = f"tree {number} uses {quoted(rule)}, and the grammar has {quoted(meant)}"
                raise Refusal(f"{found}; spell them alike", "trees")
        if lacking:
            work.warn(
                f"tree {number} uses the rule {quoted(lacking[0])}, which the grammar lacks, so its probability is 0; "
                "if that is not meant, add the rule or mend the tree",
                "trees",
            )


def pose(work: Work[Inputs]) -> None:
    inputs, trees = work.inputs, work.inputs.unwrapped
    count = {1: "a tree", 2: "two trees", 3: "three trees"}.get(len(trees), f"{len(trees)} trees")
    sentence = " for “*@words*”" if inputs.is_one_sentence else ""
    work.ask(f"You are given a grammar and {count}{sentence}.", words=" ".join(trees[0].words()))
    give_grammar(work)
    captions = map(math, inputs.names) if len(trees) > 1 else [NO_TEXT]
    work.given(trees_block(zip(trees, captions, strict=True)))
    most = "more" if len(trees) == 2 else "most"
    work.instruct("most_likely", f"Which tree is {most} probable?")
    if inputs.letter and work.asks_for("ranges"):
        work.instruct("ranges", f"For which values of $@p$ is each tree the {most} probable?", p=inputs.letter)
        work.assume("$@p$ may be any number that keeps each rule's probability from 0 to 1.", p=inputs.letter)
    work.because(
        "A PCFG chooses the rule at each node independently of all the others, so their probabilities multiply. "
        "A rule $r$ that is used $n(r)$ times is a factor that many times."
    )


@writes
def _show_rules(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.begin("List the rules that are used")
    work.say("Each node and its children are one use of a rule. The rules that give the words count too.")
    for first in range(0, len(inputs.uses), TREES_A_TABLE):
        uses, names = inputs.uses[first : first + TREES_A_TABLE], inputs.names[first : first + TREES_A_TABLE]
        rows = (
            (
                rule_text(rule),
                probability_text(rule) or plain("no such rule"),
                *(plain(str(n[rule] or "–")) for n in uses),
            )
            for rule in dict.fromkeys(rule for own in uses for rule in own)
        )
        counts = (
            [plain("Uses in " if len(names) < 4 else "") + math(name) for name in names]
            if names != ["t"]
            else [plain("Uses")]
        )
        work.show(
            Table((plain("Rule"), plain("Probability"), *counts), tuple(rows), "wl" + "c" * len(uses)), role="working"
        )


def _factors(work: Work[Inputs], uses: Counter[Rule]) -> Expr:
    # The named mistakes are about products of numbers, not about ranges.
    weight, counts_all = (as_written, True) if work.inputs.letter else (work.use(WEIGHT), work.use(COUNTS_EVERY_USE))
    bases = ((rule.formula or expression(weight(rule) or 0), times) for rule, times in uses.items())
    return product(base**times if times > 1 and counts_all else base for base, times in bases)


def weighed(work: Work[Inputs]) -> list[Value]:
    inputs, letter = work.inputs, work.inputs.letter
    _show_rules(work)
    values, role = [], role_of(work, "probabilities")
    for name, tree, uses, lacking in zip(inputs.names, inputs.unwrapped, inputs.uses, inputs.lacking, strict=True):
        work.begin("Multiply the rules of $@t$", weight=2, t=Sym(name))
        symbol, factors = Sym(f"P({name})"), _factors(work, uses)
        if lacking:
            work.say("The grammar has no rule @rule, so it cannot build this tree.", rule=rule_text(lacking[0]))
        elif tree.label != inputs.as_read.start:
            work.say("The root is not the start symbol, so this is the probability given that root, @a.", a=tree.label)
        if letter and (value := evaluate(factors)).free_symbols:
            work.cite(TREE)
            values.append(sympy.factor(value))
            _show_formula(work, symbol, factors, value, letter)
        else:
            values.append(
                work.compute(TREE, {RULES_USED: factors}, {P_t: symbol}, numbers_only=True, brief=True, role=role)
            )
    return values


def _wording(work: Work[Inputs]) -> Text:
    inputs = work.inputs
    wording = plain("the probability of each tree" if len(inputs.trees) > 1 else "the probability of the tree")
    return wording + text(" in terms of $@p$", p=inputs.letter) if inputs.letter else wording


@writes
def _show_formula(work: Work[Inputs], name: Sym, factors: Expr, value: Value, letter: Sym) -> None:
    work.show(Equation(equalities(work, name, factors, factored(value, letter))), role=role_of(work, "probabilities"))


@goal("each tree's probability, which is a formula if a rule's has a letter", reword=_wording, possible=PROBABILITY)
def probabilities(work: Work[Inputs]) -> Found:
    values, letter = work.need(weighed), work.inputs.letter
    names = [Sym(f"P({name})") for name in work.inputs.names]
    if not letter:
        return Found(values, list(map(Quantity, names, values)))
    stated = (equalities(work, name, factored(value, letter)) for name, value in zip(names, values, strict=True))
    return Found(values, blocks=lambda: [Equation(side_by_side(stated))])


@goal("the most probable tree")
def most_likely(work: Work[Inputs]) -> Found:
    inputs, values = work.inputs, work.need(weighed)
    if any(value.free_symbols for value in values):
        raise Refusal("the most likely tree depends on the letter; find ranges instead", "find")
    order = sorted(range(len(values)), key=lambda index: -values[index])
    best = [index for index in order if values[index] == values[order[0]]]
    if len(order) > 1 and values[order[1]]:
        _compare(work, *order[:2])
    names = joined((math(inputs.names[index]) for index in best), last=" and ")
    said = text("@names tie." if len(best) > 1 else "The most probable tree is @names.", names=names)
    return Found([inputs.unwrapped[index] for index in best], blocks=(Paragraph(said),))


@writes
def _compare(work: Work[Inputs], best: int, second: int) -> None:
    inputs = work.inputs
    one, other = inputs.uses[best], inputs.uses[second]
    work.begin("Compare the trees" if len(inputs.trees) == 2 else "Compare the best two trees")
    if one == other:
        work.say("They use the same rules equally often, in a different arrangement, so their products are the same.")
        work.conclude("No choice of probabilities could separate trees that use the same rules.")
        return
    work.say("The rules that both trees use cancel, so only the others decide." if one & other else "Divide them.")
    name = Sym(rf"\frac{{P({inputs.names[best]})}}{{P({inputs.names[second]})}}")
    worked = chain(name, _factors(work, one - other) / _factors(work, other - one), digits=work.digits)
    work.show(Equation(Math.of(worked)), role="working")
    if worked.value != 1:
        work.conclude(
            "The tree $@best$ is @times times as probable as $@t$.",
            best=Sym(inputs.names[best]),
            times=roughly(worked.value, work.digits),
            t=Sym(inputs.names[second]),
        )


def _ranges_wording(work: Work[Inputs]) -> Text:
    return text("the values of $@p$ for which each tree is the most probable", p=work.inputs.letter)


@goal("the values of the letter for which each tree is the most probable", reword=_ranges_wording)
def ranges(work: Work[Inputs]) -> Found:
    if not (letter := work.inputs.letter):
        raise Refusal(
            "ranges needs a letter among the probabilities; write some like [p] and [1-p], "
            "or draw them with `showing: letter`",
            "find",
        )
    return find_ranges(work, letter, work.need(weighed))


def usual(inputs: Inputs) -> Sequence[Goal[Inputs, Any]]:
    if len(inputs.trees) == 1:
        return [probabilities]
    if inputs.letter:
        return [probabilities, ranges] if len(inputs.trees) <= MOST_TREES_COMPARED else [probabilities]
    return [probabilities, most_likely]


def conclude(work: Work[Inputs]) -> None:
    if len(work.inputs.trees) == 1 and not work.inputs.lacking[0] and not work.inputs.letter:
        work.conclude("This is the probability of the tree and its words together, not of the tree given the words.")


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    """No tie but one that is asked for, or that no probabilities could break."""
    kinds_of_tree = {frozenset(own.items()) for own in work.inputs.uses}
    return "tie" in showing or len(set(work.need(weighed))) == len(kinds_of_tree)


def shows_a_parse(inputs: Inputs, other: object) -> bool:
    return isinstance(other, SentenceInputs) and any(tuple(tree.words()) == other.words for tree in inputs.trees)


KIND = Kind(
    "tree-probability",
    "The probability of a tree",
    TOPIC,
    Inputs,
    goals=[probabilities, most_likely, ranges],
    usual=usual,
    prepare=prepare,
    pose=pose,
    gives_away=shows_a_parse,
    conclude=conclude,
    in_idea={"tree": formulas(TREE)},
    formulas=[TREE],
    example="""\
grammar: |
  S -> NP VP [1]
  VP -> V NP [0.6] | VP PP [0.4]
  NP -> NP PP [0.2] | guards [0.3] | hikers [0.4] | torches [0.1]
  PP -> P NP [1]
  V -> followed [1]
  P -> with [1]
trees:
  - (S (NP guards) (VP (V followed) (NP (NP hikers) (PP (P with) (NP torches)))))
  - (S (NP guards) (VP (VP (V followed) (NP hikers)) (PP (P with) (NP torches))))
""",
    draw=draw,
    is_fit=is_fit,
    showing={
        "letter": lambda work: work.inputs.letter is not None,
        "tie": lambda work: work.need(weighed).count(work.need(weighed)[0]) > 1,
        "repeated-rule": lambda work: any(max(own.values()) > 1 for own in work.inputs.uses),
    },
    mistakes=[
        *MISWEIGHED,
        Mistake(
            "counted-once",
            COUNTS_EVERY_USE,
            False,
            "Counting a repeated rule only once",
            "A rule is a factor every time that it is used.",
            applies=lambda inputs: any(max(own.values()) > 1 for own in inputs.uses),
        ),
    ],
)
