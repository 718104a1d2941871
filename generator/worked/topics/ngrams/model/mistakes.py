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


def _vocabulary(name: str, extras: list[str], done: str) -> Mistake:
    def applies(inputs: ModelInputs) -> bool:
        is_usual = set(inputs.extras) <= {START, END, UNKNOWN} and set(inputs.extras) != set(extras)
        return bool(inputs.corpus) and inputs.counts_V and inputs.markers == "both" and inputs.n > 1 and is_usual

    return Mistake(name, "V_includes", extras, done, is_convention=True, applies=applies)


def _tokens(name: str, counts_start: bool, done: str) -> Mistake:
    def applies(inputs: ModelInputs) -> bool:
        uses_unigrams = inputs.smoothing in ("interpolation", "absolute-discounting", "witten-bell", "katz")
        is_other = (START in inputs.extras) != counts_start and UNKNOWN not in inputs.extras
        return bool(inputs.corpus) and uses_unigrams and inputs.markers == "both" and is_other

    return Mistake(
        name, "V_includes", ([START] if counts_start else []) + [END], done, is_convention=True, applies=applies
    )


MISTAKES = (
    Mistake(
        "divided-by-next-word",
        RELATIVE,
        c_hw / c_w,
        "Dividing by the next word's count",
        "Divide by the count of the history.",
        applies=lambda inputs: inputs.n > 1 and inputs.smoothing in ("none", "interpolation", "stupid-backoff"),
    ),
    Mistake(
        "divided-by-tokens",
        RELATIVE,
        c_hw / N,
        "Dividing by the size of the corpus",
        "Divide by the count of the history.",
        applies=lambda inputs: inputs.n > 1 and inputs.smoothing == "none" and _knows_tokens(inputs),
    ),
    Mistake(
        "forgot-v",
        ADD_K,
        (c_hw + k) / c_h,
        "Adding nothing to the denominator",
        "What is added to the counts must be added to their total too.",
    ),
    Mistake(
        "added-once",
        ADD_K,
        (c_hw + k) / (c_h + k),
        "Raising the denominator for one type only",
        "All $V$ types are raised, and the total grows with each.",
    ),
    Mistake(
        "forgot-k",
        ADD_K,
        (c_hw + k) / (c_h + V),
        "Adding $V$ to the denominator",
        "Every type gains $k$, so add $kV$.",
        applies=lambda inputs: inputs.model.method.k != 1,
    ),
    Mistake(
        "tokens-for-v",
        ADD_K,
        (c_hw + k) / (c_h + k * N),
        "Taking the number of tokens for $V$",
        "$V$ counts each different word once.",
        applies=_knows_tokens,
    ),
    Mistake(
        "tokens-for-history",
        ADD_K,
        (c_hw + k) / (N + k * V),
        "Taking the size of the corpus for $c(h)$",
        "The denominator starts from the count of the history.",
        applies=lambda inputs: inputs.n > 1 and _knows_tokens(inputs),
    ),
    Mistake(
        "count-not-raised",
        ADD_K,
        c_hw / (c_h + k * V),
        "Adding nothing to the count",
        "The total grows because every count is raised, this one too.",
    ),
    Mistake(
        "seen-unsmoothed",
        SMOOTHS_SEEN,
        False,
        "Smoothing only the zero counts",
        "Smoothing changes the seen n-grams too.",
    ),
    Mistake(
        "weights-reversed",
        WEIGHTS_IN_ORDER,
        False,
        "Taking the weights in reverse order",
        "Each weight belongs to one order: check which is the unigram's.",
        applies=lambda inputs: inputs.model.method.weights != inputs.model.method.weights[::-1],
    ),
    Mistake(
        "no-discount",
        DISCOUNTED,
        c_hw / c_h + reserve * P_lower,
        "Leaving the count undiscounted",
        "Take $d$ off it first, to pay for the lower order.",
    ),
    Mistake(
        "unweighted-lower-order",
        DISCOUNTED,
        maximum(c_hw - d, 0) / c_h + d * P_lower,
        "Weighting the lower order by $d$",
        r"Its weight is $\lambda(h)$, the mass that was given up.",
    ),
    Mistake(
        "raw-lower-order",
        "smoothing",
        "absolute-discounting",
        "Using plain counts in the lower order",
        "Count the different words that come before a word, not how often it occurs.",
        applies=lambda inputs: inputs.smoothing == "kneser-ney",
    ),
    Mistake(
        "types-left-out",
        WITTEN_BELL,
        (c_hw + T * P_lower) / c_h,
        "Leaving $T(h)$ out of the denominator",
        "The $T(h)$ extra observations enlarge the total too.",
    ),
    Mistake(
        "unnormalised-back-off",
        KATZ_SHARE,
        reserve * P_lower,
        "Leaving out $U(h)$",
        "Only unseen words share the mass, so divide by what the lower order gives to them.",
    ),
    Mistake(
        "forgot-alpha",
        BACKED_OFF,
        S_lower,
        r"Backing off without $\alpha$",
        r"Each step down to a lower order costs a factor of $\alpha$.",
    ),
    _vocabulary("v-words-and-end", [END], "Counting the words and the end marker in $V$"),
    _vocabulary("v-words-only", [], "Counting no marker in $V$"),
    _vocabulary("v-both-markers", [START, END], "Counting both markers in $V$"),
    _vocabulary("v-as-nltk", [START, END, UNKNOWN], "Counting <s>, </s> and <UNK> in $V$"),
    _tokens("start-among-tokens", True, "Counting the start marker as a token"),
    _tokens("start-not-among-tokens", False, "Leaving the start marker out of the tokens"),
)


def only_where(holds: Callable[[ModelInputs], bool], mistakes: tuple[Mistake, ...]) -> list[Mistake]:
    return [mistake.only_if(holds) for mistake in mistakes]
