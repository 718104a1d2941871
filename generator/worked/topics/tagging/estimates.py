"""The two tables of a hidden Markov model, counted from tagged sentences."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from worked.kit import (
    PROBABILITY,
    Cells,
    Found,
    Kind,
    Mistake,
    Quantity,
    Refusal,
    Work,
    formulas,
    goal,
    side_by_side,
)
from worked.kit.maths import Formula, Sym, statement, value_of, words
from worked.kit.page import Block, Equation, Math, Text
from worked.topics.tagging import TOPIC
from worked.topics.tagging.hmm_counts import Counted
from worked.topics.tagging.hmm_counts import TaggedInputs as Inputs
from worked.topics.tagging.hmm_draws import tagged_sentences
from worked.topics.tagging.hmm_names import END, START
from worked.topics.tagging.hmm_tables import MOST_CELLS, as_counted, give_tagged, split_tables
from worked.topics.tagging.hmm_terms import told

PAIR, EARLIER, TAG, SPOKEN, WORD = map(Sym, ("C(u, t)", "C(u)", "C(t)", "C(t, w)", "C(w)"))
TRANSITION = Formula(Sym(r"P(t \mid u)"), PAIR / EARLIER)
EMISSION = Formula(Sym(r"P(w \mid t)"), SPOKEN / TAG)

ADDED, OUTCOMES, TYPES = map(Sym, "kTV")
SMOOTHED_TRANSITION = Formula(TRANSITION.left, (PAIR + ADDED) / (EARLIER + ADDED * OUTCOMES))
SMOOTHED_EMISSION = Formula(EMISSION.left, (SPOKEN + ADDED) / (TAG + ADDED * TYPES))


def totals(work: Work[Inputs]) -> dict[str, int]:
    inputs = work.inputs
    moves, spoken = inputs.counts
    counted = {tag: moves.totals[tag] for tag in moves.totals if tag == START} | dict(spoken.totals)
    work.because(
        told(work, "Each probability is a share: of the times that a tag occurs, how often the given thing happens.")
    )
    if inputs.corpus:
        work.begin(told(work, "Count the tags"))
        work.say(told(work, "These go below the line. @start occurs once in each sentence."), start=START)
        named = (Math.of(statement(Sym(f"C({words(tag)})"), value_of(count))) for tag, count in counted.items())
        work.show(lambda: [Equation(side_by_side(named))])
    return counted | {END: counted.get(START, 0)}


def _divided(
    work: Work[Inputs], formula: Formula, table: Counted, numbers: Callable[[str, str], dict[Any, Any]], caption: str
) -> Found:
    kept = set(table.columns)
    counted = {
        row: {
            key: own[key] for key in (table.outcomes(row) if table.k else own) if key in kept and (table.k or own[key])
        }
        for row, own in table.rows.items()
    }

    def name(row: str, column: str) -> Sym:
        return Sym(rf"P({words(column)} \mid {words(row)})")

    def entry(row: str, column: str) -> Text:
        return as_counted(table, row, column)

    def tables() -> list[Block]:
        columns = sorted(dict.fromkeys(column for row in counted.values() for column in row), key=END.__eq__)
        if len(counted) * len(columns) > MOST_CELLS:
            raise Refusal(f"a page holds a table of {MOST_CELLS} cells; use `worked solve --json`", work.inputs.source)
        return [*split_tables(caption, list(counted), columns, entry)]

    cells = [(row, column) for row in counted for column in counted[row]]
    if not cells:
        raise Refusal("a table has no count above 0; add some", work.inputs.source)
    first = max(cells, key=lambda cell: (cell[0] != START, counted[cell[0]][cell[1]]))
    work.compute(formula, numbers(*first), {formula.left: name(*first)}, numbers_only=True)
    unseen = "even for a pair that never occurs" if table.k else "and a pair that never occurs has 0"
    work.say(f"The other cells of the table are found in the same way, {unseen}.")
    values = {row: {column: work.value(formula, numbers(row, column)) for column in counted[row]} for row in counted}
    return Found(values, [Cells([Quantity(name(*cell), values[cell[0]][cell[1]]) for cell in cells])], tables)


@goal("the transition probabilities", possible=PROBABILITY)
def transitions(work: Work[Inputs]) -> Found:
    inputs, total = work.inputs, work.need(totals)
    table = inputs.counts.moves
    work.begin(told(work, "Divide the tag pairs"), weight=3)
    if inputs.k:
        work.say("Add $k = @k$ to each pair's count. Below the line, add it for each of the $T$ outcomes.", k=inputs.k)
    elif inputs.corpus or inputs.tag_counts:
        work.say(
            told(work, "Count how often one tag comes just after another, and divide by the count of the earlier one.")
        )
    else:
        work.say("Divide each count by the total of its row, which is $C(u)$.")

    def numbers(earlier: str, tag: str) -> dict[Any, Any]:
        own = {PAIR: table.rows[earlier][tag], EARLIER: table.totals[earlier], TAG: total.get(tag, 0)}
        return {**own, ADDED: inputs.k, OUTCOMES: len(table.outcomes(earlier))}

    formula = SMOOTHED_TRANSITION if inputs.k else TRANSITION
    return _divided(work, formula, table, numbers, "Transitions: P(column | row)")


@goal("the emission probabilities", possible=PROBABILITY)
def emissions(work: Work[Inputs]) -> Found:
    table, total = work.inputs.counts.words, work.need(totals)
    counted = table.rows
    spoken: Counter[str] = sum(counted.values(), Counter())
    work.begin(told(work, "Divide the word counts"), weight=3)
    if table.k:
        work.say(
            told(work, "Add $k = @k$ to each count. Below the line, add it for each of the $V$ different words."),
            k=table.k,
        )
    else:
        work.say(told(work, "Count how often a word has a tag, and divide by the count of that tag."))

    def numbers(tag: str, word: str) -> dict[Any, Any]:
        return {
            SPOKEN: counted[tag][word],
            TAG: total[tag],
            WORD: spoken[word],
            ADDED: table.k,
            TYPES: len(table.columns),
        }

    return _divided(
        work, SMOOTHED_EMISSION if table.k else EMISSION, table, numbers, told(work, "Emissions: P(word | tag)")
    )


def pose(work: Work[Inputs]) -> None:
    work.ask(told(work, "A hidden Markov model is trained on some tagged sentences."))
    give_tagged(work)


KIND = Kind(
    "hmm-tables",
    "The tables of a hidden Markov model",
    TOPIC,
    Inputs,
    goals=[transitions, emissions],
    usual=lambda inputs: [transitions, emissions],
    pose=pose,
    formulas=[TRANSITION, EMISSION],
    in_idea={"formulas": formulas(TRANSITION, EMISSION)},
    example="tagged: |\n  guards/N watch/V plays/N\n  the/D watch/N stops/V\n  guards/N watch/V the/D plays/N\n",
    draw=lambda given: (
        {} if given.stated.keys() & {"untagged", "transition_counts"} else {"tagged": tagged_sentences(given.rng)}
    ),
    hands_on=("markers", "lowercase", "k"),
    mistakes=[
        Mistake(
            "later-tag-below",
            TRANSITION,
            PAIR / TAG,
            "Dividing by the later tag's count",
            "The tag that is given, the earlier one, goes below the line.",
        ),
        Mistake(
            "tag-given-word",
            EMISSION,
            SPOKEN / WORD,
            "Dividing by the word's count",
            "An emission is $P(w \\mid t)$, so divide by the count of the tag.",
        ),
    ],
)
