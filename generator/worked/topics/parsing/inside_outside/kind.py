"""Inside and outside probabilities, and what their product says of each phrase and rule."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf, prod

from worked.kit import (
    MOST_CELLS_MARKED,
    PROBABILITY,
    Cells,
    Found,
    Kind,
    Mistake,
    Quantity,
    Refusal,
    Work,
    cell,
    formulas,
    goal,
    stated,
    text,
    writes,
)
from worked.kit.maths import Bindings, Formula, Sym, Value, product, total, value_of
from worked.kit.page import Blocks, Entry, Paragraph, Table, Text, plain
from worked.topics.parsing import TOPIC
from worked.topics.parsing.algorithms.chart.forest import size_of
from worked.topics.parsing.algorithms.chart.outside import Place, Values, uses_by_rule
from worked.topics.parsing.algorithms.chart.totals import parse_counts
from worked.topics.parsing.chart.draws import SHOWING, draw
from worked.topics.parsing.chart.filling import MOST_WORDS_IN_A_GRID, chart_block
from worked.topics.parsing.chart.given import pose_parse
from worked.topics.parsing.chart.sums import (
    MOST_TERMS_NAMED,
    entry_factor,
    entry_symbol,
    rule_factor,
    sum_of_products,
)
from worked.topics.parsing.grammar.inputs import pass_on_warnings, refuse_doubts_of_rejection
from worked.topics.parsing.grammar.parts import role_of
from worked.topics.parsing.grammar.weights import MISWEIGHED
from worked.topics.parsing.grammar.wording import rule_latex
from worked.topics.parsing.inside_outside.passes import (
    ADDS_THE_WAYS,
    ALPHA,
    BETA,
    COUNTS_THE_SISTER,
    INSIDE,
    OUTSIDE,
    Inputs,
    inner,
    listed_values,
    outer,
)

MOST_BY_HAND = 1000  # chart updates
MOST_VALUES_LISTED = 24  # past this, the answer is a chart

P_s, AT_ROOT = Sym("P(s)"), Sym(r"\beta(\text{root})")
alpha, beta = Sym(r"\alpha(A, b, e)"), Sym(r"\beta(A, b, e)")
EVERY_USE = Sym(r"\sum \alpha(A)\,\beta(B)\,\beta(C)\,P(A \to B\,C)")
SENTENCE = Formula(P_s, AT_ROOT)
POSTERIOR = Formula(Sym(r"P(A, b, e \mid s)"), alpha * beta / P_s)
EXPECTED = Formula(Sym(r"E(A \to B\,C)"), EVERY_USE / P_s)


def prepare(work: Work[Inputs]) -> None:
    inputs = work.inputs
    pass_on_warnings(work)
    if not inputs.words:
        raise Refusal("the empty string fills no chart; the kind cyk finds its probability", "sentence")
    if not inputs.chart.accepted:
        refuse_doubts_of_rejection(inputs.as_read, inputs.words, inputs.chart.covering)


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    order = "Apply the inside-outside algorithm to the sentence “*@sentence*”"
    pose_parse(work, order, "inside-outside", names_cells=work.asks_for("inside", "outside", "posteriors"))
    for asked in work.asked:
        if asked in (inside, outside) and len(inputs.words) <= MOST_WORDS_IN_A_GRID:
            work.leave(Paragraph(plain(f"The {asked.name} probabilities:")), chart_block(inputs, {}))
    work.because(
        r"The inside probability $\beta(A, b, e)$ is the total for all the ways in which $A$ yields the words of "
        "$[b, e]$. Those trees exclude each other, so their probabilities add up."
    )
    if any(goal not in (inside, sentence_probability) for goal in work.asked):
        work.because(formulas(OUTSIDE[inputs.indexing]))
        work.because(
            r"The outside probability $\alpha(B, b, e)$ is the total for the rest of the sentence, with a $B$ left "
            "standing over $[b, e]$. That $B$ is the left or the right child of some parent $A$, which gives two sums."
        )
    if any(rule.is_unit for rule in inputs.conversion.grammar.rules):
        work.because(r"A unit rule $A \to B$ adds a term of the same sort within one cell, with no second child.")


def _as_answer(work: Work[Inputs], letter: str, values: Values, marked: Sequence[Place], name: str) -> Found:
    spans = sorted(values)
    data = {work.inputs.cell_key(span): dict(sorted(values[span].items())) for span in spans}
    parts = [Cells([Quantity(*entry_factor(work, letter, values, *place)) for place in marked[-MOST_CELLS_MARKED:]])]
    if not values:
        return Found(data, parts, (Paragraph(text("No entry has an @name probability above 0.", name=name)),))

    def shown() -> Blocks:
        entries = {span: [Entry(k, cell(v, work.digits)) for k, v in sorted(values[span].items())] for span in spans}
        heading = Paragraph(text("The @name probabilities $@letter$:", name=name, letter=Sym(letter)))
        return heading, chart_block(work.inputs, entries)

    places = [(span, label) for span, own in values.items() for label in sorted(own)]
    if len(places) > MOST_VALUES_LISTED:
        return Found(data, parts, shown)
    work.begin("Set out the @name chart", weight=0, name=name)
    work.show(shown, role="working")
    return Found(data, parts, lambda: [listed_values(work, (entry_factor(work, letter, values, *p) for p in places))])


@goal(r"the inside probabilities $\beta$", possible=PROBABILITY)
def inside(work: Work[Inputs]) -> Found:
    values = work.need(inner)
    marked = [(span, label) for span, own in values.items() for label in sorted(own) if span[1] - span[0] > 1]
    return _as_answer(work, BETA, values, marked, "inside")


@goal(r"the outside probabilities $\alpha$ of the entries that lie in a parse", possible=PROBABILITY)
def outside(work: Work[Inputs]) -> Found:
    values = work.need(outer)
    if values:
        _check(work, values)
    marked = [(span, label) for span, own in values.items() for label in own if (span, label) != work.inputs.root]
    return _as_answer(work, ALPHA, values, marked[:MOST_CELLS_MARKED], "outside")


@writes
def _check(work: Work[Inputs], values: Values) -> None:
    inputs = work.inputs
    terms = [
        [entry_factor(work, ALPHA, values, (0, 1), label), rule_factor(way)]
        for label, ways in sorted(inputs.in_parses[0, 1].items())
        for way in ways
        if not way.rule.is_unit
    ]
    work.begin("Check at one word", weight=0)
    work.say(
        "Every parse has just one rule that gives *@word*. Its outside value times that rule, summed over such "
        "rules, must come to the inside value of the root.",
        word=inputs.words[0],
    )
    work.show(sum_of_products(work, (P_s, _at_root(work)), terms))


def _at_root(work: Work[Inputs]) -> Fraction:
    span, start = work.inputs.root
    return work.need(inner).get(span, {}).get(start, Fraction(0))


@goal("the probability $P(s)$ of the sentence", P_s, possible=PROBABILITY)
def sentence_probability(work: Work[Inputs]) -> Value:
    value = _at_root(work)
    work.begin("Read off $P(s)$")
    if work.inputs.chart.accepted:
        work.say("The start symbol's inside value over all the words is the sum over every parse.")
    else:
        work.say("The start symbol does not cover all the words, so there is no parse to add up.")
    role = role_of(work, "sentence_probability", idle=("inside", "outside"))
    return work.compute(SENTENCE, {AT_ROOT: value}, {AT_ROOT: entry_symbol(work, BETA, *work.inputs.root)}, role=role)


def _table(head: Sequence[str], rows: Sequence[Sequence[Text]]) -> Table:
    return Table(tuple(map(plain, head)), tuple(map(tuple, rows)), "w" * len(head))


def _nothing_to_share(work: Work[Inputs]) -> Found:
    work.say("The sentence has probability 0, so there is nothing to take a share of.")
    return Found({}, blocks=(Paragraph(text("Given a sentence of probability 0, this is undefined.")),))


@goal("each phrase's probability given the sentence", possible=PROBABILITY)
def posteriors(work: Work[Inputs]) -> Found:
    inputs = work.inputs
    whole, within, around = work.need(sentence_probability), work.need(inner), work.need(outer)
    work.begin("Multiply outside by inside", weight=2)
    if not whole:
        return _nothing_to_share(work)
    work.say(r"The product $\alpha\beta$ is the total for the parses that hold the entry. Divide it by $P(s)$.")
    if inputs.chart.index.units.cycle_of:
        work.say("Round a unit cycle a parse holds an entry more than once, so there this is an expected count.")
    work.reserve(sum(map(len, around.values())))
    values: dict[str, dict[str, Value]] = {}
    parts, rows = [], []
    for span, label in sorted((span, label) for span, own in around.items() for label in own):
        numbers: Bindings = {alpha: around[span][label], beta: within[span][label], P_s: whole}
        value = values.setdefault(inputs.cell_key(span), {})[label] = work.value(POSTERIOR, numbers)
        if around[span][label] * within[span][label] != whole:
            name = Sym(entry_symbol(work, "P", span, label).latex[:-1] + r" \mid s)")
            work.compute(POSTERIOR, numbers, {POSTERIOR.left: name}, numbers_only=True, role="working")
            parts.append(Quantity(name, value))
            phrase = text("*@words*", words=" ".join(inputs.words[span[0] : span[1]]))
            rows.append([plain(label + inputs.cell_name(span)), phrase, cell(value, work.digits)])
    rest = text(r"Every other entry in a parse has $\alpha\beta = P(s)$, and so probability 1.")
    rest = rest if rows else text(r"Each entry has $\alpha\beta = P(s)$, and so probability 1: it is in every parse.")
    work.say(rest)
    table = [_table(["Entry", "Words", "Probability"], rows)] if rows else []
    return Found(values, [Cells(parts[:MOST_CELLS_MARKED])], (*table, Paragraph(rest)))


@goal("the expected number of uses of each rule", possible=(0, inf))
def expected_counts(work: Work[Inputs]) -> Found:
    work.reserve(size_of(work.inputs.in_parses))
    whole, within, around = work.need(sentence_probability), work.need(inner), work.need(outer)
    work.begin("Count the uses of each rule", weight=2)
    if not whole:
        return _nothing_to_share(work)
    work.say(
        "Wherever a rule applies, multiply its parent's outside value, its children's inside values and its own "
        "probability. That is the total for the parses that use it there. Add up the places, and divide by $P(s)$."
    )
    values, parts = {}, []
    for rule, uses in uses_by_rule(work.inputs.in_parses).items():
        terms = [
            [around[use.span][rule.left], *(within[span][label] for span, label in use.parts), rule.probability or 0]
            for use in uses
        ]
        every_use = total(map(product, terms)) if len(terms) <= MOST_TERMS_NAMED else sum(map(prod, terms))
        name = Sym(f"E({rule_latex(rule)})")
        numbers: Bindings = {EVERY_USE: every_use, P_s: whole}
        count = values[str(rule)] = work.compute(
            EXPECTED, numbers, {EXPECTED.left: name}, numbers_only=True, brief=True, role="working"
        )
        parts.append(Quantity(name, count))
    return Found(values, parts[:MOST_CELLS_MARKED], lambda: [stated(parts, work.digits)])


def _counts_of(work: Work[Inputs]) -> list[Quantity]:
    return [part for part in work.need(expected_counts).responses if isinstance(part, Quantity)]


def conclude(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if inputs.conversion.nullable:
        work.conclude("The entries are those of the grammar without its empty rules, which has the same $P(s)$.")
    if not inputs.chart.accepted:
        work.conclude("The grammar does not generate this sentence.")
    elif work.has(expected_counts) and any(not value_of(q.value).is_Integer for q in _counts_of(work)):
        work.conclude("A count that is not whole comes from a rule on which the parses disagree.")
    elif (counts := parse_counts(inputs.chart, inputs.in_parses)) is None:
        work.conclude("A unit cycle gives the sentence infinitely many parses, and the values sum over them all.")
    elif (count := counts[inputs.root[0]][inputs.root[1]]) == 1:
        work.conclude("The sentence has one parse, so $P(s)$ is that tree's probability.")
    else:
        work.conclude("$P(s)$ is the sum over the sentence's @count parses, found without listing them.", count=count)


MISTAKES = [
    Mistake(
        "max-for-sum",
        ADDS_THE_WAYS,
        False,
        "Keeping only the best way to build an entry",
        "An inside value adds up all the ways.",
        applies=lambda inputs: any(len(ways) > 1 for own in inputs.in_parses.values() for ways in own.values()),
    ),
    Mistake(
        "sister-left-out",
        COUNTS_THE_SISTER,
        False,
        "Leaving out the sister's inside value",
        "The words of an entry's sister lie outside the entry, so the sister's inside value is a factor.",
    ),
    *MISWEIGHED,
    Mistake(
        "not-divided",
        POSTERIOR,
        alpha * beta,
        r"Stopping at $\alpha\beta$",
        "That is a joint probability, so divide it by $P(s)$.",
    ),
]


KIND = Kind(
    "inside-outside",
    "Inside and outside probabilities",
    TOPIC,
    Inputs,
    goals=[sentence_probability, inside, outside, posteriors, expected_counts],
    usual=lambda inputs: [inside, sentence_probability, outside],
    prepare=prepare,
    pose=pose,
    conclude=conclude,
    in_idea={
        "inside": formulas(INSIDE["words"]),
        "outside": formulas(OUTSIDE["words"]),
        "posterior": formulas(POSTERIOR),
    },
    formulas=[INSIDE["words"], OUTSIDE["words"], POSTERIOR, EXPECTED],
    example="""\
grammar: |
  S -> NP VP [1]
  VP -> V NP [0.6] | VP PP [0.4]
  NP -> NP PP [0.2] | guards [0.3] | hikers [0.4] | torches [0.1]
  PP -> P NP [1]
  V -> followed [1]
  P -> with [1]
sentence: guards followed hikers with torches
""",
    draw=draw,
    is_fit=lambda work, showing: work.inputs.chart.accepted,
    showing={point: SHOWING[point] for point in ("two-parses", "one-parse", "needs-unit-rule", "needs-conversion")},
    # Each mistake works the whole problem again, and nobody fills a large chart by hand.
    mistakes=[one.only_if(lambda inputs: inputs.chart.updates <= MOST_BY_HAND) for one in MISTAKES],
)
