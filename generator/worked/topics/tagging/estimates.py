"""The two tables of a hidden Markov model, counted from tagged sentences."""

from collections import Counter
from collections.abc import Callable, Mapping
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
from worked.kit.page import Block, Equation, Math, Text, plain
from worked.topics.tagging import TOPIC
from worked.topics.tagging.hmm import END, START
from worked.topics.tagging.hmm import TaggedInputs as Inputs
from worked.topics.tagging.hmm_draws import tagged_sentences
from worked.topics.tagging.hmm_tables import MOST_CELLS, give_tagged, split_tables

PAIR, EARLIER, TAG, SPOKEN, WORD = map(Sym, ("C(u, t)", "C(u)", "C(t)", "C(t, w)", "C(w)"))
TRANSITION = Formula(Sym(r"P(t \mid u)"), PAIR / EARLIER)
EMISSION = Formula(Sym(r"P(w \mid t)"), SPOKEN / TAG)

Counted = Mapping[str, Mapping[str, int]]


def totals(work: Work[Inputs]) -> dict[str, int]:
    counts = work.inputs.counts
    counted = {tag: counts.total(tag) for tag in (START, *counts.words)}
    work.because("Each probability is a share: of the times that a tag occurs, how often the given thing happens.")
    work.begin("Count the tags")
    work.say("These go below the line. @start occurs once in each sentence.", start=START)
    named = (Math.of(statement(Sym(f"C({words(tag)})"), value_of(count))) for tag, count in counted.items())
    work.show(lambda: [Equation(side_by_side(named))])
    return counted | {END: counted[START]}


def _divided(
    work: Work[Inputs], formula: Formula, counted: Counted, numbers: Callable[[str, str], dict[Any, int]], caption: str
) -> Found:
    def name(row: str, column: str) -> Sym:
        return Sym(rf"P({words(column)} \mid {words(row)})")

    def entry(row: str, column: str) -> Text:
        return plain(f"{counted[row][column]}/{work.need(totals)[row]}" if column in counted[row] else "0")

    def tables() -> list[Block]:
        columns = sorted(dict.fromkeys(column for row in counted.values() for column in row), key=END.__eq__)
        if len(counted) * len(columns) > MOST_CELLS:
            raise Refusal(f"a page holds a table of {MOST_CELLS} cells; use `worked solve --json`", "tagged")
        return [*split_tables(caption, list(counted), columns, entry)]

    cells = [(row, column) for row in counted for column in counted[row]]
    first = max(cells, key=lambda cell: (cell[0] != START, counted[cell[0]][cell[1]]))
    work.compute(formula, numbers(*first), {formula.left: name(*first)}, numbers_only=True)
    work.say("The other cells of the table are found in the same way, and a pair that never occurs has 0.")
    values = {row: {column: work.value(formula, numbers(row, column)) for column in counted[row]} for row in counted}
    return Found(values, [Cells([Quantity(name(*cell), values[cell[0]][cell[1]]) for cell in cells])], tables)


@goal("the transition probabilities", possible=PROBABILITY)
def transitions(work: Work[Inputs]) -> Found:
    inputs, total = work.inputs, work.need(totals)
    counted = {
        earlier: {tag: count for tag, count in row.items() if tag != END or inputs.markers == "both"}
        for earlier, row in inputs.counts.moves.items()
    }
    work.begin("Divide the tag pairs", weight=3)
    work.say("Count how often one tag comes just after another, and divide by the count of the earlier one.")

    def numbers(earlier: str, tag: str) -> dict[Any, int]:
        return {PAIR: counted[earlier][tag], EARLIER: total[earlier], TAG: total[tag]}

    return _divided(work, TRANSITION, counted, numbers, "Transitions: P(column | row)")


@goal("the emission probabilities", possible=PROBABILITY)
def emissions(work: Work[Inputs]) -> Found:
    counted, total = work.inputs.counts.words, work.need(totals)
    spoken: Counter[str] = sum(counted.values(), Counter())
    work.begin("Divide the word counts", weight=3)
    work.say("Count how often a word has a tag, and divide by the count of that tag.")

    def numbers(tag: str, word: str) -> dict[Any, int]:
        return {SPOKEN: counted[tag][word], TAG: total[tag], WORD: spoken[word]}

    return _divided(work, EMISSION, counted, numbers, "Emissions: P(word | tag)")


def pose(work: Work[Inputs]) -> None:
    work.ask("A hidden Markov model is trained on some tagged sentences.")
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
    draw=lambda given: {"tagged": tagged_sentences(given.rng)},
    hands_on=("markers", "lowercase"),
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
