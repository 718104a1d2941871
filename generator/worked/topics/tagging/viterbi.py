"""The most probable tags of a sentence under a hidden Markov model."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

from worked.kit import (
    PROBABILITY,
    Cells,
    Found,
    Kind,
    Mistake,
    Quantity,
    Setting,
    Trellis,
    Words,
    Work,
    cell,
    formulas,
    goal,
    text,
    writes,
)
from worked.kit.maths import Chain, Expr, Sym, chain
from worked.kit.page import Entry, Equation, Grid, Math, Move, Paragraph, Table, math, plain
from worked.topics.tagging import TOPIC
from worked.topics.tagging.hmm import HmmInputs as Inputs
from worked.topics.tagging.hmm_draws import draw
from worked.topics.tagging.hmm_names import END, START
from worked.topics.tagging.hmm_tables import EXAMPLE, MISREADINGS, READS_ROWS, estimate, give_model, warn_of_sums
from worked.topics.tagging.hmm_terms import retold, told
from worked.topics.tagging.hmm_trellis import Key, Recurrence, blank, by_word, end_of, fits, place

MOST_TIES = 50

BEST = Sym("P^*")
VITERBI = Recurrence("v", "max", BEST)
FOLLOWS_POINTERS = Setting(True)


def filled(work: Work[Inputs]) -> Trellis[Key]:
    inputs, trellis = work.inputs, work.need(VITERBI.computed)
    work.because(
        told(
            work,
            "$v_i(t)$ is the probability of the best tags for the first $i$ words that end in $t$. A tag depends only "
            "on the one before it, so the best sequence is made of best beginnings.",
        )
    )
    work.need(estimate)
    work.begin("Start with *@word*", weight=2, word=inputs.words[0])
    work.cite(VITERBI.first_word)
    _show_first(work, trellis)
    if len(inputs.words) > 1:
        work.begin(told(work, "Fill in the other words"), weight=5)
        for used in (VITERBI.step, VITERBI.fold, READS_ROWS):
            work.note_use(used)
        work.cite(VITERBI.later_word)
        _show_later(work, trellis)
    if fits(inputs):
        work.show(lambda: [_grid(work, trellis)])
    return trellis


def _worked(work: Work[Inputs], name: Sym | None, working: Expr) -> Chain:
    return chain(*filter(None, [name]), working, digits=work.digits, brief=True)


def _live(trellis: Trellis[Key]) -> list[Key]:
    return [key for key, ways in trellis.ways.items() if ways and key[1] != END]


@writes
def _show_first(work: Work[Inputs], trellis: Trellis[Key]) -> None:
    work.say(
        told(
            work,
            "Multiply each tag's chance of starting by its chance of giving this word. A cell that is not listed is 0.",
        )
    )
    for key in (key for key in _live(trellis) if key[0] == 1):
        work.show(Equation(Math.of(_worked(work, VITERBI.name(key), trellis.working(key)))))


def _offers(work: Work[Inputs], trellis: Trellis[Key], key: Key) -> Table:
    best = trellis.winners(key)
    rows = (
        (plain(way.source[1]), math(_worked(work, None, way.working)), plain("best" if way in best else ""))
        for way, _ in trellis.ways[key]
        if way.source
    )
    return Table((plain("After"), plain("Product"), plain("")), tuple(rows), "lll")


@writes
def _show_later(work: Work[Inputs], trellis: Trellis[Key]) -> None:
    inputs, later = work.inputs, [key for key in _live(trellis) if key[0] > 1]
    if not later:
        work.say(told(work, "No tag of the second word can follow one of the first, so every later cell is 0."))
        return
    sample = next((key for key in later if len(trellis.ways[key]) > 1), None)
    if sample:
        work.say(
            told(
                work,
                "A cell tries each tag of the word before: that cell, times the transition, times the emission. For "
                "*@word* as @tag:",
            ),
            word=inputs.words[sample[0] - 1],
            tag=sample[1],
        )
        work.show(_offers(work, trellis, sample), role="working")
    work.say(
        told(
            work,
            "Each cell keeps its greatest product, and points back to the tag that gave it."
            + ("" if fits(inputs) else " These are the cells on the best path."),
        )
    )
    rows = []
    for number, tag in later if fits(inputs) else _path(inputs, trellis)[1:]:
        way = trellis.winners((number, tag))[0]
        assert way.source
        rows.append(
            (plain(inputs.words[number - 1]), plain(tag), plain(way.source[1]), math(_worked(work, None, way.working)))
        )
    work.show(
        Table(tuple(map(plain, (told(work, "Word"), told(work, "Tag"), "Best after", "Product"))), tuple(rows), "llll"),
        role="working" if fits(inputs) else "result",
    )


def _grid(work: Work[Inputs], trellis: Trellis[Key]) -> Grid:
    where = partial(place, work.inputs)
    moves = []
    for key in (key for key in trellis.ways if key[1] != END):
        best = ", ".join(way.source[1] for way in trellis.winners(key) if way.source)
        entry = Entry(value=cell(trellis.values[key], work.digits), pointer=plain(best and f"({best})"))
        says = math(_worked(work, VITERBI.name(key), trellis.working(key)))
        moves.append(Move(where(key), tuple(map(where, trellis.sources(key))), says, (entry,)))
    return blank(work.inputs, "Viterbi trellis").after(moves, path=list(map(where, _path(work.inputs, trellis))))


def _path(inputs: Inputs, trellis: Trellis[Key]) -> list[Key]:
    return [key for key, _ in next(trellis.paths(end_of(inputs)), [])[:-1]]


@goal(
    "that sequence's probability",
    BEST,
    reword=lambda work: text(
        told(work, "its probability" if work.asks_for("tags") else "the probability of the best tag sequence")
    ),
    possible=PROBABILITY,
)
def probability(work: Work[Inputs]) -> Fraction:
    inputs, trellis = work.inputs, work.need(filled)
    work.begin("Score the end" if inputs.model.has_end else "Take the best last cell")
    work.cite(VITERBI.with_end if inputs.model.has_end else VITERBI.without_end)
    work.note_use(VITERBI.ending)
    if not trellis.ways[end := end_of(inputs)]:
        work.say(told(work, "No path reaches the end, so the model cannot give this sentence."))
    elif inputs.model.has_end:
        work.say(told(work, "Multiply each last cell by its tag's chance of ending a sentence."))
    work.show(lambda: [Equation(Math.of(_worked(work, BEST, trellis.working(end))))])
    return trellis.values[end]


@goal("the most probable tag sequence", reword=retold("the most probable tag sequence"))
def tags(work: Work[Inputs]) -> Found:
    inputs, trellis = work.inputs, work.need(filled)
    if not work.need(probability):
        return Found([], blocks=(Paragraph(plain(told(work, "No tag sequence is possible."))),))
    work.begin("Follow the back-pointers", weight=2)
    best, *ties = ([tag for (_, tag), _ in path[:-1]] for path in islice(trellis.paths(end_of(inputs)), MOST_TIES))
    work.say(told(work, "Start at the winning cell of the last word, and let each pointer give the tag before."))
    work.show(Paragraph(plain(" ← ".join(best))), role="working")
    if ties:
        work.accept("Any sequence that ties with it is right too, such as @tie.", tie=" ".join(ties[0]))
    greedy = _greedy(inputs, trellis)
    if greedy not in (best, *ties):
        work.conclude(
            "The best cell of each column would give @greedy, which is less probable.", greedy=" ".join(greedy)
        )
    if not work.use(FOLLOWS_POINTERS):
        best, ties = greedy, []
    rivals = [[*best[: number - 1], tag, *best[number:]] for number, tag in _live(trellis)]
    tagged = Paragraph(plain(" ".join(map("/".join, zip(inputs.words, best, strict=True)))))
    return Found(best, [Words(plain(told(work, "the tag sequence")), best, ties, rivals)], (tagged,))


def _greedy(inputs: Inputs, trellis: Trellis[Key]) -> list[str]:
    columns = ({tag: trellis.values[n, tag] for tag in inputs.model.emissions} for n in range(1, len(inputs.words) + 1))
    return [max(column, key=column.__getitem__) for column in columns]


@goal("the value of each cell of the trellis", name="trellis", possible=PROBABILITY)
def values(work: Work[Inputs]) -> Found:
    trellis = work.need(filled)
    cells = Cells([Quantity(VITERBI.name(key), value) for key, value in trellis.values.items() if key[1] != END])
    return by_word(work.inputs, trellis.values, [cells], lambda: replace(_grid(work, trellis), moves=()))


@goal("each cell's back-pointer")
def backpointers(work: Work[Inputs]) -> Found:
    inputs, trellis = work.inputs, work.need(filled)
    pointers = {
        key: next(((way.source or (0, START))[1] for way in trellis.winners(key)), None) for key in trellis.ways
    }

    def table() -> Table:
        rows = (
            (plain(tag), *(plain(pointers[n, tag] or "–") for n in range(1, len(inputs.words) + 1)))
            for tag in inputs.model.emissions
        )
        return Table(tuple(map(plain, ("Back-pointer of", *inputs.words))), tuple(rows), "l" + "c" * len(inputs.words))

    return by_word(work.inputs, pointers, [], table)


def pose(work: Work[Inputs]) -> None:
    inputs, sentence = work.inputs, " ".join(work.inputs.words)
    work.ask(told(work, "A hidden Markov model tags the sentence “*@words*” by the Viterbi algorithm."), words=sentence)
    work.restate_text(told(work, "The sentence to tag is “*@words*”."), words=sentence)
    if work.asks_for("trellis") and work.asks_for("backpointers"):
        work.instruct("trellis backpointers", "Fill in the trellis, with the back-pointer of each cell.")
    else:
        work.instruct("trellis", "Fill in the trellis.")
        work.instruct("backpointers", "Give the back-pointer of each cell of the trellis.")
    give_model(work)
    if work.asks_for("backpointers"):
        trellis = work.need(VITERBI.computed)
        if any(trellis.winners(key)[1:] for key in _live(trellis)):
            work.assume(told(work, "Of tags that tie, a back-pointer takes the one that is listed first."))
    if fits(inputs):
        work.leave(blank(inputs, "Viterbi trellis"))


def _has_one_best(work: Work[Inputs]) -> bool:
    return work.need(filled).count_paths(end_of(work.inputs)) == 1


MISTAKES = [
    Mistake(
        "best-of-each-column",
        FOLLOWS_POINTERS,
        False,
        "Taking the best cell of each column",
        "That cell need not be on the best path, so follow the back-pointers.",
    ),
    Mistake(
        "sum-for-max",
        VITERBI.fold,
        "sum",
        "Adding a cell's products",
        "A cell keeps only the greatest; their sum belongs to the forward algorithm.",
    ),
    *VITERBI.factors_dropped,
    *MISREADINGS,
]

KIND = Kind(
    "viterbi",
    "Viterbi tagging",
    TOPIC,
    Inputs,
    goals=[tags, probability, values, backpointers],
    usual=lambda inputs: [tags, probability],
    prepare=warn_of_sums,
    pose=pose,
    formulas=[VITERBI.first_word, VITERBI.later_word, VITERBI.with_end],
    in_idea={"formulas": formulas(VITERBI.first_word, VITERBI.later_word)},
    example=EXAMPLE,
    draw=draw,
    is_fit=lambda work, showing: _has_one_best(work),
    showing={
        "greedy-fails": lambda work: (
            _greedy(work.inputs, trellis := work.need(filled)) != [tag for _, tag in _path(work.inputs, trellis)]
        )
    },
    # Each mistake fills the trellis again, and nobody fills a large one by hand.
    mistakes=[one.only_if(fits) for one in MISTAKES],
)
