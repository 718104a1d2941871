"""Skip-gram: the training pairs of a sentence, or the loss and update for one of them."""

from collections.abc import Sequence
from typing import Any

from worked.kit import Goal, Kind, Mistake, Work, formulas
from worked.kit.maths import shown_in_full, value_of
from worked.kit.page import Table, math, plain
from worked.topics.ngrams.texts import state_splitting
from worked.topics.vectors import TOPIC
from worked.topics.vectors.skip_gram import update
from worked.topics.vectors.skip_gram.draws import draw
from worked.topics.vectors.skip_gram.inputs import MOST_ENTRIES_SHOWN, MOST_NEGATIVES_SHOWN, MOST_WORDS_SHOWN, Inputs
from worked.topics.vectors.skip_gram.update import ERROR, ETA, GRADIENT, C, W, numbered
from worked.topics.vectors.skip_gram.windows import LOOKS_LEFT, pairs

UPDATES = [update.new_word, update.new_context, update.new_negatives]
FORMULAS = [update.SCORE, update.CHANCE, update.TRUE_LOSS, update.NOISE_LOSS, update.LOSS]
STEPS = [update.MISS, update.NEW_CONTEXT, update.WORD_GRADIENT, update.NEW_WORD]


def _pose_sentence(work: Work[Inputs], sentence: str) -> None:
    inputs = work.inputs
    reach = "one word" if inputs.window == 1 else f"{inputs.window} words"
    work.ask("A skip-gram model is trained on a sentence, with a window of @reach on each side.", reach=reach)
    work.restate_text("The window is @reach on each side.", reach=reach)
    work.instruct("pairs", "List the positive (target, context) pairs. How many are there?")
    if inputs.is_small:
        work.given("The sentence is “*@words*”.", words=" ".join(sentence.split()))
    else:
        work.omit("sentence", f"{MOST_WORDS_SHOWN} words")
        work.given("The sentence has @n words.", n=len(inputs.words))
    state_splitting(work, [sentence])
    if inputs.stopped:
        work.assume("The window is placed after any stop words are removed.")
    work.assume("There are no start or end markers, and a pair counts each time that it occurs.")


def _pose_vectors(work: Work[Inputs]) -> None:
    inputs, count = work.inputs, len(work.inputs.negatives)
    work.ask(
        "A skip-gram model with negative sampling is trained on one target word, its true context word and @noise.",
        noise="one noise word" if count == 1 else f"{count} noise words",
    )
    if inputs.is_small:
        names = [("Target", W), *(("Noise" if at else "True context", numbered(C, at)) for at in range(count + 1))]
        rows = tuple(
            (plain(sort), math(name.latex), math("(" + ", ".join(shown_in_full(value_of(x)) for x in row) + ")"))
            for (sort, name), row in zip(names, [inputs.word, *inputs.contexts], strict=True)
        )
        work.given(Table((plain("Word"), plain("Symbol"), plain("Vector")), rows, "lll"))
    else:
        at = "word" if len(inputs.word) > MOST_ENTRIES_SHOWN else "negatives"
        work.omit(at, f"{MOST_NEGATIVES_SHOWN} noise vectors of {MOST_ENTRIES_SHOWN} numbers")
        work.given("Each vector has @size numbers.", size=len(inputs.word))
    if work.asks_for("loss"):
        work.assume("The loss is summed over the pairs, in natural logarithms.")
    if inputs.learning_rate and work.asks_for(*(one.name for one in UPDATES)):
        work.ask(
            r"It takes one step of gradient descent, with learning rate $\eta = @rate$.", rate=inputs.learning_rate
        )
        work.restate({ETA: inputs.learning_rate})
        work.assume("Every update uses the vectors as they were before the step.")


def pose(work: Work[Inputs]) -> None:
    if work.inputs.sentence is None:
        _pose_vectors(work)
    else:
        _pose_sentence(work, work.inputs.sentence)


def usual(inputs: Inputs) -> Sequence[Goal[Inputs, Any]]:
    if inputs.sentence is not None:
        return [pairs]
    return [update.loss, *UPDATES] if inputs.learning_rate else [update.loss]


def conclude(work: Work[Inputs]) -> None:
    if any(map(work.has, UPDATES)):
        work.conclude("The step pulls the target and its true context together, and pushes the noise away.")
    elif work.has(update.loss):
        work.conclude("The loss nears 0 only when the true pair scores high and every noise pair scores low.")


def _noise_scores_higher(work: Work[Inputs]) -> bool:
    true, *noise = work.inputs.scores
    return any(score > true for score in noise)


MISTAKES = [
    Mistake(
        "one-side", LOOKS_LEFT, False, "Looking only to the right", "The window reaches to both sides of the target."
    ),
    Mistake(
        "noise-as-true",
        update.NOISE_LOSS,
        update.TRUE_LOSS.right,
        r"Using $\ln p$ for a noise word",
        r"The model should reject noise, so use $\ln(1 - p)$.",
    ),
    Mistake(
        "noise-left-out",
        update.SUMS_NOISE,
        False,
        "Updating the target from the true context alone",
        "Every noise word adds a term to its gradient.",
    ),
    Mistake(
        "target-uphill",
        update.NEW_WORD,
        W + ETA * GRADIENT,
        "Adding the target's gradient",
        "The gradient points towards a higher loss, so subtract it.",
    ),
    Mistake(
        "context-uphill",
        update.NEW_CONTEXT,
        C + ETA * ERROR * W,
        "Adding a context's gradient",
        "Subtract it, so that the true context moves towards the target and noise moves away.",
    ),
]

KIND = Kind(
    "skip-gram",
    "Skip-gram with negative sampling",
    TOPIC,
    Inputs,
    goals=[pairs, update.loss, *UPDATES],
    usual=usual,
    pose=pose,
    conclude=conclude,
    draw=draw,
    is_fit=lambda work, showing: not work.inputs.word or all(work.inputs.scores),
    showing={"noise-scores-higher": _noise_scores_higher},
    formulas=[*FORMULAS, *STEPS],
    in_idea={"loss": formulas(*FORMULAS), "update": formulas(*STEPS)},
    example="word: [0.5, -0.2]\ncontext: [0.4, 0.3]\nnegatives: [[0.6, -0.5]]\nlearning_rate: 0.1\n",
    mistakes=[one.only_if(lambda inputs: inputs.is_small) for one in MISTAKES],
)
