"""Conversion to Chomsky normal form, under each of its three definitions."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from pydantic import Field

from worked.kit import PROBABILITY, Fault, Found, Kind, Mistake, Quantity, Setting, Work, formulas, goal, text
from worked.kit.maths import Formula, Sym
from worked.kit.page import Block, Paragraph, Text, Verbatim, plain
from worked.topics.parsing import TOPIC
from worked.topics.parsing.algorithms.grammar.rules import Grammar, by_left
from worked.topics.parsing.algorithms.grammar.writer import grammar_lines
from worked.topics.parsing.algorithms.normal_form.conversion import Conversion, convert
from worked.topics.parsing.algorithms.normal_form.empty_rules import productive
from worked.topics.parsing.cnf.draws import SHOWING, draw
from worked.topics.parsing.grammar.conversion import FORMS, SHAPES, assume_helpers, listed_names, show_stage
from worked.topics.parsing.grammar.inputs import (
    MOST_RULES_LISTED,
    FormName,
    GrammarInputs,
    SideName,
    give_grammar,
    pass_on_warnings,
)
from worked.topics.parsing.grammar.wording import rule_symbol

LINE_WIDTH = 72
MOST_RULES_A_LINE = 10
MOST_MARKED = 12  # new probabilities that the mistakes are followed through

COPIED = Formula(Sym(r"P(A \to \gamma)"), Sym(r"P(A \to B)") * Sym(r"P(B \to \gamma)"), when=r"\text{unit rule}")
SPLIT = Formula(Sym(r"P(A \to B\,X)"), Sym(r"P(A \to B\,C\,D)"), when=r"X \to C\,D \text{ has } 1")
COUNTS_UNIT_RULES = Setting(True)
HELPERS_ARE_CERTAIN = Setting(True)


class Inputs(GrammarInputs):
    form: FormName = Field(
        "epsilon-free", description="the normal form: strict keeps the empty string, and extended keeps unit rules"
    )
    binarize: SideName = Field("right", description="which end of a long rule the helper symbols stand for")

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self.lettered_rules()
        yield from self.doubtful_brackets()

    def idle(self) -> Mapping[str, str]:
        return self.idle_binarize()

    @property
    def loses_unit_rules(self) -> bool:
        return self.form != "extended" and any(rule.is_unit for rule in self.grammar.rules)

    @cached_property
    def conversion(self) -> Conversion:
        return convert(self.as_read, self.form, self.binarize)


def pose(work: Work[Inputs]) -> None:
    inputs, grammar = work.inputs, work.inputs.as_read
    form = FORMS[inputs.form]
    order = f"Convert the grammar to {form}."
    if grammar.is_weighted or not work.asks_for("rules"):
        work.ask(order)  # options or another instruction follow it
        order = "Give the new rules probabilities that leave the probability of every sentence unchanged."
    work.instruct("rules start", order)
    if inputs.form == "strict" or not work.asks_for("rules"):
        work.instruct("start", "Name the start symbol of the converted grammar.")
    give_grammar(work)
    work.assume(f"In {form}, {SHAPES[inputs.form]}.")
    if work.asks_for("rules"):
        assume_helpers(work, inputs.conversion, inputs.binarize)
    if grammar.is_weighted:
        for formula in ([COPIED] if inputs.loses_unit_rules else []) + ([SPLIT] if inputs.has_long_rule else []):
            work.cite(formula)
    remark = (
        "Unit rules may stay, since the parser applies them within a cell."
        if inputs.form == "extended"
        else "In the order empty, unit, words, long, no stage brings back what an earlier one removed."
    )
    work.because(
        f"Each stage removes one shape of rule that the form forbids, and puts in rules that do the same work. {remark}"
    )


def converted(work: Work[Inputs]) -> Grammar:
    inputs, conversion = work.inputs, work.inputs.conversion
    work.reserve(len(conversion.grammar.rules) // MOST_RULES_A_LINE)
    for stage in conversion.stages:
        show_stage(work, conversion, stage, is_in_answer=work.asks_for("rules"))
        if stage.name == "unit" and not work.use(COUNTS_UNIT_RULES):
            certain = (r._replace(probability=Fraction(1)) if r.is_unit else r for r in inputs.as_read.rules)
            return convert(replace(inputs.as_read, rules=tuple(certain)), inputs.form, inputs.binarize).grammar
        if stage.name == "long" and not work.use(HELPERS_ARE_CERTAIN):
            repeated = {rule: rule._replace(probability=origin.probability) for rule, origin, *_ in stage.sources}
            return replace(conversion.grammar, rules=tuple(repeated.get(r, r) for r in conversion.grammar.rules))
    return conversion.grammar


def _wording(work: Work[Inputs]) -> Text:
    weighed = " with its probabilities" if work.inputs.grammar.is_weighted else ""
    return plain(f"the grammar in {FORMS[work.inputs.form]}{weighed}")


@goal("the rules of the converted grammar, with any probabilities", reword=_wording, possible=PROBABILITY)
def rules(work: Work[Inputs]) -> Found:
    grammar = work.need(converted)
    old = {rule[:3] for rule in work.inputs.grammar.rules}
    new = [rule for rule in grammar.rules if rule[:3] not in old][:MOST_MARKED]
    parts = [Quantity(rule_symbol(r), r.probability, reveals_answer=True) for r in new if r.probability is not None]
    return Found({str(rule): rule.probability for rule in grammar.rules}, parts, lambda: [_listed(work, grammar)])


def _listed(work: Work[Inputs], grammar: Grammar) -> Block:
    if not grammar.rules:
        return Paragraph(text("No rule is left."))
    late = work.inputs.conversion.helpers - {grammar.start}
    ordered = sorted(grammar.rules, key=lambda rule: rule.left in late)
    lines = grammar_lines(replace(grammar, rules=tuple(ordered)), "→", LINE_WIDTH)
    work.reserve(len(lines))
    return Verbatim(tuple(lines))


def _start_wording(work: Work[Inputs]) -> Text:
    is_second = work.asked[0] is rules
    return plain("its start symbol" if is_second else f"the start symbol in {FORMS[work.inputs.form]}")


@goal("the start symbol", reword=_start_wording)
def start(work: Work[Inputs]) -> Found:
    name = work.need(converted).start
    return Found(name, blocks=(Paragraph(text("The start symbol is @name.", name=name)),))


def _reachable(grammar: Grammar) -> set[str]:
    own, reached = by_left(grammar.rules), {grammar.start}
    for name in (pending := [grammar.start]):
        new = {symbol for rule in own.get(name, ()) for symbol in rule.right if isinstance(symbol, str)} - reached
        reached |= new
        pending += new
    return reached


def conclude(work: Work[Inputs]) -> None:
    conversion = work.inputs.conversion
    before, after = conversion.original, conversion.grammar
    if before.rules == after.rules:
        work.conclude("The grammar was in this form already.")
        return
    if conversion.helpers:
        work.accept("Any names will do for the new symbols.")
    if after.start not in productive(after.rules, {*before.categories, *conversion.helpers}):
        lost = "only the empty string, which this form cannot" if conversion.loses_empty_string else "no sentence"
        work.conclude("The grammar generates @lost.", lost=lost)
        return
    work.conclude(
        "The @after rules generate the same sentences as the @before@lost@weighed.",
        after=f"{len(after.rules):,}",
        before=f"original {len(before.rules):,}" if len(before.rules) > 1 else "original one",
        weighed=(", each with the same probability" if before.is_weighted else ""),
        lost=(", except for the empty one" if conversion.loses_empty_string else ""),
    )
    was_used, is_used = _reachable(before), _reachable(after)
    if stranded := [name for name in after.categories if name in was_used and name not in is_used]:
        work.conclude(
            "No sentence uses @names any longer, so those rules may be left out.", names=listed_names(stranded)
        )
    if conversion.helpers and not conversion.changes_trees:
        work.conclude("To get a tree of the original grammar, delete each helper's node and keep its children.")


KIND = Kind(
    "cnf",
    "Chomsky normal form",
    TOPIC,
    Inputs,
    goals=[rules, start],
    usual=lambda inputs: [rules, start],
    prepare=pass_on_warnings,
    pose=pose,
    conclude=conclude,
    in_idea={"copied": formulas(COPIED, SPLIT)},
    formulas=[COPIED, SPLIT],
    example="""\
grammar: |
  S -> NP VP [1]
  VP -> V NP [0.6] | V NP 'to' NP [0.4]
  NP -> Det N [0.7] | Name [0.3]
  Name -> Mary [0.6] | Ravi [0.4]
  Det -> the [1]
  N -> letter [1]
  V -> sent [1]
""",
    draw=draw,
    is_fit=lambda work, showing: work.inputs.conversion.grammar.rules != work.inputs.as_read.rules,
    showing=SHOWING,
    hands_on=["form", "binarize"],
    mistakes=[
        Mistake(
            "unit-probability-dropped",
            COUNTS_UNIT_RULES,
            False,
            "Copying a rule with its probability unchanged",
            "A copy does the work of the unit rule too, so multiply by that rule's probability.",
            applies=lambda inputs: inputs.loses_unit_rules and len(inputs.grammar.rules) <= MOST_RULES_LISTED,
        ),
        Mistake(
            "probability-repeated",
            HELPERS_ARE_CERTAIN,
            False,
            "Repeating the probability on a helper's rule",
            "Only the first part of a split rule keeps its probability; a helper's rule has 1.",
            applies=lambda inputs: inputs.has_long_rule,
        ),
    ],
)
