"""The probability of a sentence under a hidden Markov model, and of each tag at each word."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from worked.kit import (
    PROBABILITY,
    Cells,
    Found,
    Kind,
    Mistake,
    Quantity,
    Setting,
    Trellis,
    Way,
    Work,
    cell,
    formulas,
    goal,
    over,
    writes,
)
from worked.kit.maths import UNDEFINED, Bindings, Chain, Formula, Number, Sym, chain, expression
from worked.kit.page import Entry, Equation, Grid, Math, Move, math
from worked.topics.tagging import TOPIC
from worked.topics.tagging.hmm import HmmInputs as Inputs
from worked.topics.tagging.hmm_draws import draw
from worked.topics.tagging.hmm_names import END
from worked.topics.tagging.hmm_tables import (
    EXAMPLE,
    MISREADINGS,
    READS_ROWS,
    emitted,
    estimate,
    give_model,
    warn_of_sums,
)
from worked.topics.tagging.hmm_terms import retold, told
from worked.topics.tagging.hmm_trellis import (
    CLOSE,
    Key,
    Recurrence,
    blank,
    by_word,
    cell_name,
    cells_of,
    end_of,
    fits,
    place,
)

MOST_IN_FULL = 12  # cells of a trellis that are worked; a page of more would be read by nobody

WHOLE, ALPHA, BETA = Sym("P(W)"), Sym(r"\alpha_i(t)"), Sym(r"\beta_i(t)")
ONWARD, NEXT_EMIT, OWN_EMIT = Sym(r"P(u \mid t)"), Sym(r"P(w_{i+1} \mid u)"), Sym(r"P(w_i \mid t)")
AFTER = Sym(r"\beta_{i+1}(u)")
FORWARD = Recurrence(r"\alpha", "sum", WHOLE)
BACK_STEP = Setting(ONWARD * NEXT_EMIT * AFTER)
LAST_BETA, LAST_BETA_ALONE = (Formula(Sym(r"\beta_n(t)"), right) for right in (CLOSE, expression(1)))
EARLIER_BETA = Formula(BETA, over("sum", "u", BACK_STEP.right))
POSTERIOR = Formula(Sym(r"\gamma_i(t)"), ALPHA * BETA / WHOLE)


def _worked(work: Work[Inputs], letter: str, trellis: Trellis[Key], key: Key) -> Chain:
    return chain(cell_name(letter, key), trellis.working(key), digits=work.digits, brief=True)


@writes
def _show_cells(work: Work[Inputs], letter: str, trellis: Trellis[Key], keys: list[Key]) -> None:
    live = [key for key in keys if trellis.ways[key]]
    shown = live[: MOST_IN_FULL if fits(work.inputs) else 1]
    work.show(*(Equation(Math.of(_worked(work, letter, trellis, key))) for key in shown), role="working")
    if len(shown) < len(keys):
        work.say("The other cells are found in the same way." if shown != live else "A cell that is not listed is 0.")


def _grid(
    work: Work[Inputs],
    what: str,
    values: Mapping[Key, Number],
    says: Callable[[Key], Chain],
    sources: Callable[[Key], tuple[Key, ...]] = lambda key: (),
) -> Grid:
    inputs = work.inputs
    moves = [
        Move(
            place(inputs, key),
            tuple(place(inputs, source) for source in sources(key)),
            math(says(key)),
            (Entry(value=cell(value, work.digits)),),
        )
        for key, value in values.items()
        if key[1] != END
    ]
    return blank(inputs, what).after(moves)


def _table(work: Work[Inputs], letter: str, values: Mapping[Key, Number], grid: Callable[[], Grid]) -> Found:
    cells = Cells([Quantity(cell_name(letter, key), value) for key, value in values.items() if key[1] != END])
    return by_word(work.inputs, values, [cells], lambda: replace(grid(), moves=()))


def _trellis_grid(work: Work[Inputs], what: str, letter: str, trellis: Trellis[Key]) -> Grid:
    return _grid(work, what, trellis.values, lambda key: _worked(work, letter, trellis, key), trellis.sources)


def _role(work: Work[Inputs], table: str) -> Literal["working", "result"]:
    """A scheme has a table that is asked for as its answer already."""
    return "working" if work.asks_for(table) else "result"


def alphas(work: Work[Inputs]) -> Trellis[Key]:
    inputs, trellis = work.inputs, work.need(FORWARD.computed)
    work.because(
        told(
            work,
            r"$\alpha_i(t)$ is the probability of the first $i$ words, with the last of them tagged $t$. The sequences "
            "that lead there exclude one another, so their probabilities add.",
        )
    )
    work.need(estimate)
    work.begin("Start with *@word*", weight=2, word=inputs.words[0])
    work.cite(FORWARD.first_word)
    work.say(told(work, "Multiply each tag's chance of starting by its chance of giving this word."))
    _show_cells(work, FORWARD.letter, trellis, [key for key in cells_of(inputs) if key[0] == 1])
    if len(inputs.words) > 1:
        work.begin("Work forwards", weight=5)
        for used in (FORWARD.step, FORWARD.fold, READS_ROWS):
            work.note_use(used)
        work.cite(FORWARD.later_word)
        work.say(
            told(
                work, "For each tag of the word before, multiply its cell by the transition and the emission. Then add."
            )
        )
        _show_cells(work, FORWARD.letter, trellis, [key for key in cells_of(inputs) if key[0] > 1])
    if fits(inputs):
        work.show(
            lambda: [_trellis_grid(work, "Forward trellis", FORWARD.letter, trellis)], role=_role(work, "forward")
        )
    return trellis


def _ways_back(work: Work[Inputs], trellis: Trellis[Key], number: int, tag: str) -> Iterator[Way[Key]]:
    model, words = work.inputs.model, work.inputs.words
    if number == len(words):
        yield Way(None, (LAST_BETA if model.has_end else LAST_BETA_ALONE).right, {CLOSE: model.move(tag, END)})
        return
    term, own = work.peek(BACK_STEP), emitted(work, tag, words[number - 1])
    for later in model.emissions:
        moved = model.move(tag, later) if work.peek(READS_ROWS) else model.move(later, tag)
        emit, after = emitted(work, later, words[number]), trellis.values[number + 1, later]
        if moved and after and (emit or term != BACK_STEP.right):
            yield Way((number + 1, later), term, {ONWARD: moved, NEXT_EMIT: emit, OWN_EMIT: own, AFTER: after})


def betas(work: Work[Inputs]) -> Trellis[Key]:
    inputs = work.inputs
    trellis: Trellis[Key] = Trellis("sum")
    for key in (keys := sorted(cells_of(inputs), key=lambda key: -key[0])):
        trellis.enter(key, _ways_back(work, trellis, *key))
    work.because(
        told(work, r"$\beta_i(t)$ is the probability of all that follows word $i$, given that its tag is $t$.")
    )
    work.need(estimate)
    work.begin("Work backwards", weight=5)
    work.cite(LAST_BETA if inputs.model.has_end else LAST_BETA_ALONE)
    work.say(
        told(
            work,
            "A cell of the last word is its tag's chance of ending."
            if inputs.model.has_end
            else "Nothing follows the last word, so its cells are 1.",
        )
    )
    if len(inputs.words) > 1:
        work.cite(EARLIER_BETA)
        work.note_use(BACK_STEP)
        work.note_use(READS_ROWS)
        work.say(
            told(
                work,
                "For each tag of the next word, multiply the transition, that word's emission and its cell. Then add.",
            )
        )
        _show_cells(work, r"\beta", trellis, [key for key in keys if key[0] < len(inputs.words)])
    if fits(inputs):
        work.show(lambda: [_trellis_grid(work, "Backward trellis", r"\beta", trellis)], role=_role(work, "backward"))
    return trellis


@goal(
    "the probability $P(W)$ of the sentence",
    WHOLE,
    reword=retold("the probability $P(W)$ of the sentence"),
    possible=PROBABILITY,
)
def probability(work: Work[Inputs]) -> Fraction:
    inputs, trellis = work.inputs, work.need(alphas)
    work.begin("Add up the last column")
    work.cite(FORWARD.with_end if inputs.model.has_end else FORWARD.without_end)
    work.note_use(FORWARD.ending)
    if not trellis.ways[end := end_of(inputs)]:
        work.say(told(work, "No path reaches the end, so the model cannot give this sentence."))
    elif inputs.model.has_end:
        work.say(told(work, "First multiply each cell by its tag's chance of ending a sentence."))
    work.show(lambda: [Equation(Math.of(chain(WHOLE, trellis.working(end), digits=work.digits, brief=True)))])
    return trellis.values[end]


@goal(r"the forward probabilities $\alpha_i(t)$", possible=PROBABILITY)
def forward(work: Work[Inputs]) -> Found:
    trellis, letter = work.need(alphas), FORWARD.letter
    return _table(work, letter, trellis.values, lambda: _trellis_grid(work, "Forward trellis", letter, trellis))


@goal(r"the backward probabilities $\beta_i(t)$", possible=PROBABILITY)
def backward(work: Work[Inputs]) -> Found:
    trellis = work.need(betas)
    return _table(work, r"\beta", trellis.values, lambda: _trellis_grid(work, "Backward trellis", r"\beta", trellis))


@goal(
    r"the probability $\gamma_i(t)$ of each tag at each word, given the sentence",
    reword=retold(r"the probability $\gamma_i(t)$ of each tag at each word, given the sentence"),
    possible=PROBABILITY,
)
def posteriors(work: Work[Inputs]) -> Found:
    whole, ahead, behind = work.need(probability), work.need(alphas).values, work.need(betas).values
    work.begin("Combine the two passes", weight=3)
    work.say(
        told(
            work,
            r"$\alpha_i(t)\,\beta_i(t)$ covers every sequence that has $t$ at word $i$. Take it as a share of $P(W)$.",
        )
    )
    numbers: dict[Key, Bindings] = {
        key: {ALPHA: ahead[key], BETA: behind[key], WHOLE: whole} for key in cells_of(work.inputs)
    }

    def worked(key: Key) -> Chain:
        return work.chain(
            POSTERIOR, numbers[key], {POSTERIOR.left: cell_name(r"\gamma", key)}, numbers_only=True, brief=True
        )

    values = {key: work.value(POSTERIOR, own) for key, own in numbers.items()}
    work.show(lambda: [Equation(Math.of(worked(next(key for key in values if values[key] != 0))))], role="working")
    work.say(
        told(
            work,
            "Nothing can be divided by zero, so no tag has such a probability."
            if UNDEFINED in values.values()
            else "The other cells are found in the same way, and each word's add up to 1.",
        )
    )
    return _table(work, r"\gamma", values, lambda: _grid(work, "Posterior probabilities", values, worked))


def pose(work: Work[Inputs]) -> None:
    sentence = " ".join(work.inputs.words)
    work.ask(told(work, "A hidden Markov model gives the sentence $W$ = “*@words*”."), words=sentence)
    work.restate_text(told(work, "The sentence is $W$ = “*@words*”."), words=sentence)
    work.instruct("probability", "Find $P(W)$ by the forward algorithm.")
    give_model(work)
    if work.asks_for("backward"):
        work.assume(told(work, "A backward probability leaves out its own word's emission."))
    if fits(work.inputs):
        work.leave(blank(work.inputs, "Trellis"))


MISTAKES = [
    Mistake(
        "max-for-sum",
        FORWARD.fold,
        "max",
        "Keeping only the greatest product",
        "A forward cell adds them all; the greatest belongs to Viterbi.",
    ),
    *FORWARD.factors_dropped,
    Mistake(
        "own-emission",
        BACK_STEP,
        ONWARD * OWN_EMIT * AFTER,
        r"Using a word's own emission in $\beta$",
        "A backward cell takes the emission of the next word.",
    ),
    Mistake(
        "not-normalised",
        POSTERIOR,
        ALPHA * BETA,
        r"Stopping at $\alpha \times \beta$",
        "Divide by $P(W)$, so that each word's tags add up to 1.",
    ),
    *MISREADINGS,
]

KIND = Kind(
    "forward-backward",
    "The forward and backward algorithms",
    TOPIC,
    Inputs,
    goals=[probability, forward, backward, posteriors],
    usual=lambda inputs: [probability],
    prepare=warn_of_sums,
    pose=pose,
    formulas=[FORWARD.first_word, FORWARD.later_word, EARLIER_BETA, POSTERIOR],
    in_idea={
        "forward": formulas(FORWARD.first_word, FORWARD.later_word),
        "backward": formulas(EARLIER_BETA, POSTERIOR),
    },
    example=EXAMPLE,
    draw=draw,
    is_fit=lambda work, showing: bool(work.need(FORWARD.computed).values[end_of(work.inputs)]),
    mistakes=[one.only_if(fits) for one in MISTAKES],
)
