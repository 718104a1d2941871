"""What students get wrong in an n-gram model, and what other courses do differently."""

from collections.abc import Callable

from worked.kit import Mistake, Setting
from worked.kit.maths import maximum
from worked.topics.ngrams.algorithms.corpus import END, START, UNKNOWN
from worked.topics.ngrams.algorithms.smoothing import (
    ADD_K,
    BACKED_OFF,
    DISCOUNTED,
    KATZ_SHARE,
    RELATIVE,
    WITTEN_BELL,
    N,
    P_lower,
    S_lower,
    T,
    V,
    c_h,
    c_hw,
    c_w,
    d,
    k,
    reserve,
)
from worked.topics.ngrams.model.inputs import ModelInputs

SMOOTHS_SEEN = Setting(True)
WEIGHTS_IN_ORDER = Setting(True)


def _knows_tokens(inputs: ModelInputs) -> bool:
    return bool(inputs.corpus or inputs.total or inputs.n == 1)


def _vocabulary(name: str, extras: list[str], feedback: str) -> Mistake:
    def applies(inputs: ModelInputs) -> bool:
        is_usual = set(inputs.extras) <= {START, END, UNKNOWN} and set(inputs.extras) != set(extras)
        return bool(inputs.corpus) and inputs.counts_V and inputs.markers == "both" and inputs.n > 1 and is_usual

    return Mistake(name, "V_includes", extras, feedback, is_convention=True, applies=applies)


def _tokens(name: str, counts_start: bool, feedback: str) -> Mistake:
    def applies(inputs: ModelInputs) -> bool:
        uses_unigrams = inputs.smoothing in ("interpolation", "absolute-discounting", "witten-bell", "katz")
        is_other = (START in inputs.extras) != counts_start and UNKNOWN not in inputs.extras
        return bool(inputs.corpus) and uses_unigrams and inputs.markers == "both" and is_other

    return Mistake(
        name, "V_includes", ([START] if counts_start else []) + [END], feedback, is_convention=True, applies=applies
    )


MISTAKES = (
    Mistake(
        "divided-by-next-word",
        RELATIVE,
        c_hw / c_w,
        "Divide by the count of the history, not by that of the word which is predicted.",
        applies=lambda inputs: inputs.n > 1 and inputs.smoothing in ("none", "interpolation", "stupid-backoff"),
    ),
    Mistake(
        "divided-by-tokens",
        RELATIVE,
        c_hw / N,
        "Divide by the count of the history, not by the size of the whole corpus.",
        applies=lambda inputs: inputs.n > 1 and inputs.smoothing == "none" and _knows_tokens(inputs),
    ),
    Mistake("forgot-v", ADD_K, (c_hw + k) / c_h, "What is added to the counts must be added to their total too."),
    Mistake("added-once", ADD_K, (c_hw + k) / (c_h + k), "The total grows for all $V$ types, not for one."),
    Mistake(
        "forgot-k",
        ADD_K,
        (c_hw + k) / (c_h + V),
        "Each type gains $k$, so the total grows by $kV$, not by $V$.",
        applies=lambda inputs: inputs.model.method.k != 1,
    ),
    Mistake(
        "tokens-for-v",
        ADD_K,
        (c_hw + k) / (c_h + k * N),
        "$V$ counts each different word once: it is not the number of tokens.",
        applies=_knows_tokens,
    ),
    Mistake(
        "tokens-for-history",
        ADD_K,
        (c_hw + k) / (N + k * V),
        "The denominator starts from the count of the history, not from the size of the whole corpus.",
        applies=lambda inputs: inputs.n > 1 and _knows_tokens(inputs),
    ),
    Mistake("seen-unsmoothed", SMOOTHS_SEEN, False, "Smoothing changes the seen n-grams too, not only the zeros."),
    Mistake(
        "weights-reversed",
        WEIGHTS_IN_ORDER,
        False,
        "Each weight belongs to one order: check which is the unigram's.",
        applies=lambda inputs: inputs.model.method.weights != inputs.model.method.weights[::-1],
    ),
    Mistake(
        "no-discount",
        DISCOUNTED,
        c_hw / c_h + reserve * P_lower,
        "The mass for the lower order must come from somewhere: take $d$ off the count first.",
    ),
    Mistake(
        "unweighted-lower-order",
        DISCOUNTED,
        maximum(c_hw - d, 0) / c_h + d * P_lower,
        r"The lower order is weighted by $\lambda(h)$, the mass given up, not by $d$ itself.",
    ),
    Mistake(
        "raw-lower-order",
        "smoothing",
        "absolute-discounting",
        "The lower order counts the different words that come before a word, not how often it occurs.",
        applies=lambda inputs: inputs.smoothing == "kneser-ney",
    ),
    Mistake(
        "types-left-out",
        WITTEN_BELL,
        (c_hw + T * P_lower) / c_h,
        "The $T(h)$ extra observations enlarge the total too.",
    ),
    Mistake(
        "unnormalised-back-off",
        KATZ_SHARE,
        reserve * P_lower,
        "Only unseen words share the mass, so divide by $U(h)$, which is what the lower order gives to them.",
    ),
    Mistake("forgot-alpha", BACKED_OFF, S_lower, r"Each step down to a lower order costs a factor of $\alpha$."),
    _vocabulary("v-words-and-end", [END], "Some courses count the words and the end marker in $V$."),
    _vocabulary("v-words-only", [], "Some courses count only the words in $V$, and no marker."),
    _vocabulary("v-both-markers", [START, END], "Some courses count the words and both markers in $V$."),
    _vocabulary("v-as-nltk", [START, END, UNKNOWN], "NLTK counts both markers and an unknown word in $V$."),
    _tokens("start-among-tokens", True, "Some courses count the start marker among the corpus's tokens."),
    _tokens("start-not-among-tokens", False, "Some courses leave the start marker out of the corpus's tokens."),
)


def only_where(holds: Callable[[ModelInputs], bool], mistakes: tuple[Mistake, ...]) -> list[Mistake]:
    return [mistake.only_if(holds) for mistake in mistakes]
