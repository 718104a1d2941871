"""The most probable tags of a sentence under a hidden Markov model."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product
from typing import Any

from worked.kit import (
    PROBABILITY,
    Cells,
    Fold,
    Found,
    Kind,
    Mistake,
    Quantity,
    Refusal,
    Setting,
    Trellis,
    Way,
    Words,
    Work,
    cell,
    formulas,
    goal,
    over,
    text,
    writes,
)
from worked.kit.maths import Chain, Expr, Formula, Sym, chain, words
from worked.kit.page import Block, Entry, Equation, Grid, Math, Move, Paragraph, Table, math, plain
from worked.topics.tagging import TOPIC
from worked.topics.tagging.hmm import END, START
from worked.topics.tagging.hmm import HmmInputs as Inputs
from worked.topics.tagging.hmm_draws import draw
from worked.topics.tagging.hmm_tables import give_model, show_estimates, warn_of_sums

MOST_WORDS_IN_A_GRID, MOST_TAGS_IN_A_GRID, MOST_TIES = 10, 16, 50

BEFORE, MOVE, EMIT = Sym("v_{i-1}(u)"), Sym(r"P(t \mid u)"), Sym(r"P(w_i \mid t)")
OPEN, EMIT_FIRST = Sym(rf"P(t \mid {words(START)})"), Sym(r"P(w_1 \mid t)")
LAST, CLOSE, BEST = Sym("v_n(t)"), Sym(rf"P({words(END)} \mid t)"), Sym(r"P^*")
FIRST_WORD = Formula(Sym("v_1(t)"), OPEN * EMIT_FIRST)
STEP, ENDING = Setting(BEFORE * MOVE * EMIT), Setting(LAST * CLOSE)
LATER_WORD = Formula(Sym("v_i(t)"), over("max", "u", STEP.right))
WITH_END, WITHOUT_END = (Formula(BEST, over("max", "t", term)) for term in (ENDING.right, LAST))
FOLD: Setting[Fold] = Setting("max")
FOLLOWS_POINTERS, READS_ROWS, WORD_GIVEN_TAG = Setting(True), Setting(True), Setting(True)

Key = tuple[int, str]  # a word's number, from 1, and a tag. The end is one more cell


def _emitted(work: Work[Inputs], tag: str, word: str) -> Fraction:
    if work.peek(WORD_GIVEN_TAG):
        return work.inputs.model.emit(tag, word)
    counted = work.inputs.counts.words
    return Fraction(counted[tag][word], sum(row[word] for row in counted.values()))


def _ways(work: Work[Inputs], trellis: Trellis[Key], number: int, tag: str) -> Iterator[Way[Key]]:
    """Those that are possible, so that an impossible cell has no back-pointer."""
    model, words = work.inputs.model, work.inputs.words
    emitted = _emitted(work, tag, words[number - 1]) if tag != END else Fraction(1)
    if number == 1 and emitted and model.move(START, tag):
        yield Way(None, work.peek(FIRST_WORD), {OPEN: model.move(START, tag), EMIT_FIRST: emitted})
    for earlier in model.emissions if number > 1 and emitted else ():
        source = number - 1, earlier
        moved = model.move(earlier, tag) if tag == END or work.peek(READS_ROWS) else model.move(tag, earlier)
        term = work.peek(STEP) if tag != END else work.peek(ENDING) if model.has_end else LAST
        if (before := trellis.values[source]) and (moved or term == LAST):
            yield Way(source, term, {BEFORE: before, LAST: before, MOVE: moved, CLOSE: moved, EMIT: emitted})


def _computed(work: Work[Inputs]) -> Trellis[Key]:
    inputs = work.inputs
    trellis: Trellis[Key] = Trellis(work.peek(FOLD))
    for key in [*product(range(1, len(inputs.words) + 1), inputs.model.emissions), _end(inputs)]:
        trellis.enter(key, _ways(work, trellis, *key))
    return trellis


def filled(work: Work[Inputs]) -> Trellis[Key]:
    inputs, trellis = work.inputs, work.need(_computed)
    work.because(
        "$v_i(t)$ is the probability of the best tags for the first $i$ words that end in $t$. A tag depends only "
        "on the one before it, so the best sequence is made of best beginnings."
    )
    if inputs.tagged:
        work.begin("Estimate the probabilities", weight=4)
        work.note_use(WORD_GIVEN_TAG)
        show_estimates(work)
    work.begin("Start with *@word*", weight=2, word=inputs.words[0])
    work.cite(FIRST_WORD)
    _show_first(work, trellis)
    if len(inputs.words) > 1:
        work.begin("Fill in the other words", weight=5)
        for used in (STEP, FOLD, READS_ROWS):
            work.note_use(used)
        work.cite(LATER_WORD)
        _show_later(work, trellis)
    if _fits(inputs):
        work.show(lambda: [_grid(work, trellis)])
    return trellis


def _end(inputs: Inputs) -> Key:
    return len(inputs.words) + 1, END


def _fits(inputs: Inputs) -> bool:
    return len(inputs.words) <= MOST_WORDS_IN_A_GRID and len(inputs.model.emissions) <= MOST_TAGS_IN_A_GRID


def _name(key: Key) -> Sym:
    return BEST if key[1] == END else Sym(f"v_{{{key[0]}}}({words(key[1])})")


def _worked(work: Work[Inputs], name: Sym | None, working: Expr) -> Chain:
    return chain(*filter(None, [name]), working, digits=work.digits, brief=True)


def _live(trellis: Trellis[Key]) -> list[Key]:
    return [key for key, ways in trellis.ways.items() if ways and key[1] != END]


@writes
def _show_first(work: Work[Inputs], trellis: Trellis[Key]) -> None:
    work.say(
        "Multiply each tag's chance of starting by its chance of giving this word. A cell that is not listed is 0."
    )
    for key in (key for key in _live(trellis) if key[0] == 1):
        work.show(Equation(Math.of(_worked(work, _name(key), trellis.working(key)))))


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
        work.say("No tag of the second word can follow one of the first, so every later cell is 0.")
        return
    sample = next((key for key in later if len(trellis.ways[key]) > 1), None)
    if sample:
        work.say(
            "A cell tries each tag of the word before: that cell, times the transition, times the emission. For "
            "*@word* as @tag:",
            word=inputs.words[sample[0] - 1],
            tag=sample[1],
        )
        work.show(_offers(work, trellis, sample), role="working")
    work.say(
        "Each cell keeps its greatest product, and points back to the tag that gave it."
        + ("" if _fits(inputs) else " These are the cells on the best path.")
    )
    rows = []
    for number, tag in later if _fits(inputs) else _path(inputs, trellis)[1:]:
        way = trellis.winners((number, tag))[0]
        assert way.source
        rows.append(
            (plain(inputs.words[number - 1]), plain(tag), plain(way.source[1]), math(_worked(work, None, way.working)))
        )
    work.show(
        Table(tuple(map(plain, ("Word", "Tag", "Best after", "Product"))), tuple(rows), "llll"),
        role="working" if _fits(inputs) else "result",
    )


def _blank(inputs: Inputs) -> Grid:
    return Grid.blank("Viterbi trellis, with a row for each tag", list(inputs.model.emissions), inputs.words)


def _grid(work: Work[Inputs], trellis: Trellis[Key]) -> Grid:
    tags = list(work.inputs.model.emissions)

    def place(key: Key) -> tuple[int, int]:
        return tags.index(key[1]), key[0] - 1

    moves = []
    for key in (key for key in trellis.ways if key[1] != END):
        best = ", ".join(way.source[1] for way in trellis.winners(key) if way.source)
        entry = Entry(value=cell(trellis.values[key], work.digits), pointer=plain(best and f"({best})"))
        says = math(_worked(work, _name(key), trellis.working(key)))
        moves.append(Move(place(key), tuple(map(place, trellis.sources(key))), says, (entry,)))
    return _blank(work.inputs).after(moves, path=list(map(place, _path(work.inputs, trellis))))


def _path(inputs: Inputs, trellis: Trellis[Key]) -> list[Key]:
    return [key for key, _ in next(trellis.paths(_end(inputs)), [])[:-1]]


@goal(
    "that sequence's probability",
    BEST,
    reword=lambda work: text(
        "its probability" if work.asks_for("tags") else "the probability of the best tag sequence"
    ),
    possible=PROBABILITY,
)
def probability(work: Work[Inputs]) -> Fraction:
    inputs, trellis = work.inputs, work.need(filled)
    work.begin("Score the end" if inputs.model.has_end else "Take the best last cell")
    work.cite(WITH_END if inputs.model.has_end else WITHOUT_END)
    work.note_use(ENDING)
    if not trellis.ways[end := _end(inputs)]:
        work.say("No path reaches the end, so the model cannot give this sentence.")
    elif inputs.model.has_end:
        work.say("Multiply each last cell by its tag's chance of ending a sentence.")
    work.show(lambda: [Equation(Math.of(_worked(work, BEST, trellis.working(end))))])
    return trellis.values[end]


@goal("the most probable tag sequence")
def tags(work: Work[Inputs]) -> Found:
    inputs, trellis = work.inputs, work.need(filled)
    if not work.need(probability):
        return Found([], blocks=(Paragraph(plain("No tag sequence is possible.")),))
    work.begin("Follow the back-pointers", weight=2)
    best, *ties = ([tag for (_, tag), _ in path[:-1]] for path in islice(trellis.paths(_end(inputs)), MOST_TIES))
    work.say("Start at the winning cell of the last word, and let each pointer give the tag before.")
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
    return Found(best, [Words(plain("the tag sequence"), best, ties, rivals)], (tagged,))


def _greedy(inputs: Inputs, trellis: Trellis[Key]) -> list[str]:
    columns = ({tag: trellis.values[n, tag] for tag in inputs.model.emissions} for n in range(1, len(inputs.words) + 1))
    return [max(column, key=column.__getitem__) for column in columns]


def _by_word(work: Work[Inputs], entries: dict[Key, Any], responses: list[Cells], block: Callable[[], Block]) -> Found:
    inputs = work.inputs

    def shown() -> list[Block]:
        if not _fits(inputs):
            raise Refusal(
                f"a page holds a trellis of {MOST_WORDS_IN_A_GRID} words and {MOST_TAGS_IN_A_GRID} tags; use `worked "
                "solve --json`",
                "find",
            )
        return [block()]

    return Found(
        [{tag: entries[n, tag] for tag in inputs.model.emissions} for n in range(1, len(inputs.words) + 1)],
        responses,
        shown,
    )


@goal("the value of each cell of the trellis", name="trellis", possible=PROBABILITY)
def values(work: Work[Inputs]) -> Found:
    trellis = work.need(filled)
    cells = Cells([Quantity(_name(key), value) for key, value in trellis.values.items() if key[1] != END])
    return _by_word(work, trellis.values, [cells], lambda: replace(_grid(work, trellis), moves=()))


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

    return _by_word(work, pointers, [], table)


def pose(work: Work[Inputs]) -> None:
    inputs, sentence = work.inputs, " ".join(work.inputs.words)
    work.ask("A hidden Markov model tags the sentence “*@words*” by the Viterbi algorithm.", words=sentence)
    work.restate_text("The sentence to tag is “*@words*”.", words=sentence)
    if work.asks_for("trellis") and work.asks_for("backpointers"):
        work.instruct("trellis backpointers", "Fill in the trellis, with the back-pointer of each cell.")
    else:
        work.instruct("trellis", "Fill in the trellis.")
        work.instruct("backpointers", "Give the back-pointer of each cell of the trellis.")
    give_model(work)
    if work.asks_for("backpointers"):
        trellis = work.need(_computed)
        if any(trellis.winners(key)[1:] for key in _live(trellis)):
            work.assume("Of tags that tie, a back-pointer takes the one that is listed first.")
    if _fits(inputs):
        work.leave(_blank(inputs))


def _has_one_best(work: Work[Inputs]) -> bool:
    return work.need(filled).count_paths(_end(work.inputs)) == 1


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
        FOLD,
        "sum",
        "Adding a cell's products",
        "A cell keeps only the greatest; their sum belongs to the forward algorithm.",
    ),
    Mistake(
        "start-dropped",
        FIRST_WORD,
        EMIT_FIRST,
        "Leaving out the start probability",
        "The first cell is also multiplied by the chance of starting.",
    ),
    Mistake(
        "end-dropped",
        ENDING,
        LAST,
        "Leaving out the end probability",
        "The last cell is also multiplied by the chance of ending.",
    ),
    Mistake(
        "emission-dropped",
        STEP,
        BEFORE * MOVE,
        "Leaving out the later emissions",
        "Every cell is also multiplied by the chance of its word.",
    ),
    Mistake(
        "transitions-reversed",
        READS_ROWS,
        False,
        "Reading the transitions backwards",
        "A transition's row is the earlier tag, and its column the later.",
    ),
    Mistake(
        "tag-given-word",
        WORD_GIVEN_TAG,
        False,
        "Dividing an emission by the word's count",
        "Divide by the count of the tag.",
    ),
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
    formulas=[FIRST_WORD, LATER_WORD, WITH_END],
    in_idea={"formulas": formulas(FIRST_WORD, LATER_WORD)},
    example="""\
transitions: |
  tag  N    V
  <s>  0.7  0.3
  N    0.4  0.6
  V    0.8  0.2
emissions:
  N: {guards: 0.3, watch: 0.4, plays: 0.3}
  V: {guards: 0.2, watch: 0.2, plays: 0.1}
sentence: guards watch plays
""",
    draw=draw,
    is_fit=lambda work, showing: _has_one_best(work),
    showing={
        "greedy-fails": lambda work: (
            _greedy(work.inputs, trellis := work.need(filled)) != [tag for _, tag in _path(work.inputs, trellis)]
        )
    },
    # Each mistake fills the trellis again, and nobody fills a large one by hand.
    mistakes=[one.only_if(_fits) for one in MISTAKES],
)
