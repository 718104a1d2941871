"""How alike vectors are, which is nearest, and analogies."""

from worked.kit import Cells, Found, Kind, Mistake, Quantity, Refusal, Setting, Words, Work, formulas, goal, stated
from worked.kit.maths import UNDEFINED, Sym, Value, shown_in_full, value_of, words
from worked.kit.page import Block, Equation, Paragraph, Table, Text, math, plain
from worked.topics.ngrams.texts import state_splitting
from worked.topics.vectors import TOPIC
from worked.topics.vectors.similarity import measures
from worked.topics.vectors.similarity.draws import ANSWERS, draw
from worked.topics.vectors.similarity.inputs import (
    MOST_ENTRIES_SHOWN,
    MOST_VECTORS_SHOWN,
    MOST_WORDS_SHOWN,
    Inputs,
    Lists,
)
from worked.topics.vectors.similarity.measures import METHODS, label, ranked, symbol, target_symbol, written

MOST_COLUMNS = 8
TAKES_LEAST = Setting(True)
COUNTED = "A bag of words keeps how often each word occurs, and forgets their order."
REASONS = {
    "cosine": "Dividing by the lengths leaves only the angle, so a long vector has no advantage.",
    "dot": "The dot product is high when two vectors are large in the same places. It also grows with their lengths.",
    "euclidean": "This is the straight line between two points, so a smaller value means more alike.",
    "jaccard": "The denominator is the size of the union: adding the two sizes counts what is shared twice.",
    "dice": "What is shared belongs to both sets, so it is doubled, and equal sets score 1.",
}


def _target(work: Work[Inputs]) -> Text:
    return math(measures.T.latex) if work.inputs.analogy else work.text("*@name*", name=work.inputs.target)


def _scores(work: Work[Inputs]) -> dict[str, Value]:
    if not work.inputs.others:
        raise Refusal("an analogy's own words cannot answer it; add another, or use find: vector", work.inputs.source)
    work.because(REASONS[work.inputs.measure])
    return work.need(measures.scores)


def _similarities_wording(work: Work[Inputs]) -> Text:
    others = work.inputs.others
    return work.text(
        "the @measure between @target and " + ("*@other*" if len(others) == 1 else "each of the others"),
        measure=METHODS[work.inputs.measure].name,
        target=_target(work),
        other="".join(others[:1]),
    )


@goal("the similarity or distance of each other vector", reword=_similarities_wording)
def similarities(work: Work[Inputs]) -> Found:
    inputs, found = work.inputs, work.need(_scores)
    defined = ranked(inputs, found)[:MOST_VECTORS_SHOWN]
    numbers = [Quantity(label(inputs, name), value) for name, value in found.items() if name in defined]

    def blocks() -> list[Block]:
        shown: list[Block] = [stated(numbers, work.digits)] if numbers else []
        if undefined := [name for name, value in found.items() if value is UNDEFINED]:
            shown.append(Paragraph(work.text("The score is undefined for *@names*.", names=_listed(undefined))))
        if len(found) - len(undefined) > len(numbers):
            shown.append(Paragraph(plain("These are the nearest few. The answers in JSON have them all.")))
        return shown

    return Found(dict(found), [Cells(numbers)] if numbers else [], blocks)


def _listed(names: list[str]) -> str:
    more = len(names) - MOST_VECTORS_SHOWN
    return ", ".join(names[:MOST_VECTORS_SHOWN]) + (f" and {more} more" if more > 0 else "")


def _best(inputs: Inputs, found: dict[str, Value], place: int = 0) -> list[str]:
    order = ranked(inputs, found)
    return [name for name in order if found[name] == found[order[place]]]


@goal("the nearest of the others", reword=lambda work: plain("which is nearest to ") + _target(work))
def nearest(work: Work[Inputs]) -> Found:
    inputs, found = work.inputs, work.need(_scores)
    is_distance = inputs.measure == "euclidean"
    work.begin("Take the smallest distance" if is_distance else "Take the highest score")
    best = _best(inputs, found, -1 if is_distance and not work.use(TAKES_LEAST) else 0)
    if not best:
        work.show(none := Paragraph(plain("No score is defined, so none is nearest.")))
        return Found([], blocks=(none,))
    said = "These tie for nearest to @target: *@names*." if best[1:] else "The nearest to @target is *@names*."
    work.show(answer := Paragraph(work.text(said, target=_target(work), names=_listed(best))))
    if best[1:]:
        work.accept("Any one of those that tie is right.")
    if inputs.measure == "cosine" and (by_dot := _nearest_by_dot(work)) not in best and found[by_dot] > 0:
        work.conclude("The dot product alone would choose *@name*, only because its vector is longer.", name=by_dot)
    rivals = [[name] for name in inputs.others[:MOST_VECTORS_SHOWN] if name not in best]
    return Found(best, [Words(plain("the nearest"), best[:1], [[name] for name in best[1:]], rivals)], (answer,))


def _nearest_by_dot(work: Work[Inputs]) -> str:
    """Of those that tie, the nearest by the measure asked for."""
    rows, u = work.need(measures.rows_used), work.need(measures.target_vector)
    return max(ranked(work.inputs, work.need(_scores)), key=lambda name: measures.dot_of(u, rows[name]))


@goal(
    "the analogy's vector, or the word counts of the text that the others are compared with",
    reword=lambda work: plain("the vector " if work.inputs.analogy else "the count vector of ") + _target(work),
)
def vector(work: Work[Inputs]) -> Found:
    inputs = work.inputs
    if not inputs.analogy and (inputs.vectors or inputs.is_on_sets):
        raise Refusal("there is no vector to work out; add an analogy, or compare texts by their counts", "find")
    entries = work.need(measures.target_vector)
    work.because("Words that are related in the same way lie about the same step apart." if inputs.analogy else COUNTED)
    names = (Sym(f"t_{{{at}}}" if inputs.analogy else f"c({words(word)})") for at, word in enumerate(inputs.columns, 1))
    return Found(
        list(map(value_of, entries)),
        [Cells([Quantity(name, entry, not inputs.analogy) for name, entry in zip(names, entries, strict=True)])],
        lambda: [Equation(written(target_symbol(inputs), entries))],
    )


def _give_texts(work: Work[Inputs], texts: dict[str, str]) -> None:
    if len(texts) > MOST_VECTORS_SHOWN or sum(len(text.split()) for text in texts.values()) > MOST_WORDS_SHOWN:
        work.omit("texts", f"{MOST_VECTORS_SHOWN} texts and {MOST_WORDS_SHOWN} words")
        work.given("There are @n texts, with @size different words.", n=len(texts), size=len(work.inputs.columns))
    else:
        rows = tuple((plain(name), plain(" ".join(text.split()))) for name, text in texts.items())
        work.given(Table((plain("Name"), plain("Text")), rows, "lw"))
    state_splitting(work, texts.values())
    if work.inputs.is_on_sets:
        work.assume("A text is the set of its words.")
    else:
        work.assume("A text's vector holds its raw word counts, with the words in order of first appearance.")


def _give_vectors(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if not inputs.is_small:
        work.omit("vectors", f"{MOST_VECTORS_SHOWN} vectors of {MOST_ENTRIES_SHOWN} numbers")
        work.given("There are @n vectors of @size numbers each.", n=len(inputs.names), size=len(inputs.columns))
    elif isinstance(inputs.vectors, Lists):
        work.given(*(Equation(written(symbol(name), row)) for name, row in inputs.rows.items()))
    elif len(inputs.columns) > MOST_COLUMNS:
        listed = (Equation(written(symbol(name), row)) for name, row in inputs.rows.items())
        work.given("The places are, in order: *@places*.", *listed, places=", ".join(inputs.columns))
    else:
        rows = tuple(
            (plain(name), *(math(shown_in_full(value_of(entry))) for entry in row)) for name, row in inputs.rows.items()
        )
        work.given(Table(tuple(map(plain, ("Vector", *inputs.columns))), rows, "l" + "r" * len(inputs.columns)))
    if inputs.is_on_sets:
        work.assume("A vector stands for the set of places where it is not 0.")


def pose(work: Work[Inputs]) -> None:
    inputs, measure = work.inputs, METHODS[work.inputs.measure].name
    if inputs.texts:
        work.ask("Texts are compared by the words that they hold, in any order.")
        _give_texts(work, inputs.texts)
    else:
        work.ask("Each word or document is represented by a vector.")
        _give_vectors(work)
    if inputs.analogy:
        a, b, c = inputs.analogy
        analogy = r"The vector $\mathbf{t}$ is to complete the analogy “*@a* is to *@b* as *@c* is to …”."
        work.ask(analogy, a=a, b=b, c=c)
        work.restate_text(analogy, a=a, b=b, c=c)
        work.assume("Use the parallelogram method, and leave the analogy's own words out of any comparison.")
    if work.asks_for("similarities", "nearest"):
        work.restate_text("Compare with @target by the @measure.", target=_target(work), measure=measure)
    if work.asks_for("similarities"):
        work.instruct("nearest", "Which is nearest to @target?", target=_target(work))
    else:
        work.instruct("nearest", "Which is nearest to @target by the @measure?", target=_target(work), measure=measure)


def _is_fit(work: Work[Inputs]) -> bool:
    """No score is undefined or 0, no two tie, no two vectors are the same, and an analogy comes out true."""
    inputs = work.inputs
    if len(set(map(tuple, inputs.rows.values()))) < len(inputs.rows):
        return False
    found = work.need(_scores) if inputs.others else {}
    answer = ANSWERS.get(tuple(inputs.analogy or ()))
    if answer in found and _best(inputs, found) != [answer]:
        return False
    return len(set(found.values()) - {UNDEFINED, value_of(0)}) == len(found)


MISTAKES = [
    Mistake(
        "not-normalised",
        measures.COSINE,
        measures.DOT,
        "Stopping at the dot product",
        "Divide it by both lengths, or long vectors win.",
    ),
    Mistake(
        "lengths-squared",
        measures.COSINE,
        measures.DOT / (measures.LENGTH_U**2 * measures.LENGTH_V**2),
        "Leaving out the roots in the lengths",
        "A length is the square root of the sum of squares.",
    ),
    Mistake(
        "analogy-reversed",
        measures.STEPS_FORWARD,
        False,
        "Taking the analogy's step backwards",
        r"The step from $\mathbf{a}$ to $\mathbf{b}$ is $\mathbf{b} - \mathbf{a}$.",
    ),
    Mistake(
        "distance-squared",
        measures.DISTANCE,
        measures.SQUARES,
        "Stopping at the sum of squares",
        "The distance is its square root.",
    ),
    Mistake("farthest", TAKES_LEAST, False, "Taking the greatest distance", "The nearest has the smallest distance."),
    Mistake(
        "shared-counted-twice",
        measures.JACCARD,
        measures.SHARED / (measures.SIZE_U + measures.SIZE_V),
        "Adding the two sizes for the union",
        "That counts what is shared twice, so subtract it once.",
    ),
    Mistake(
        "repeats-counted",
        measures.COUNTS_ONCE,
        False,
        "Counting repeats in a set's size",
        "A set holds each member once.",
        applies=lambda inputs: bool(inputs.texts),
    ),
    Mistake(
        "presence-for-counts",
        measures.KEEPS_COUNTS,
        False,
        "Writing 1 for a repeated word",
        "A count vector holds how often each word occurs.",
    ),
]

KIND = Kind(
    "similarity",
    "Vector similarity",
    TOPIC,
    Inputs,
    goals=[similarities, nearest, vector],
    usual=lambda inputs: [
        *([vector] if inputs.analogy else []),
        *([similarities] if inputs.others else []),
        *([nearest] if len(inputs.others) > (0 if inputs.analogy else 1) else []),
    ],
    pose=pose,
    formulas=[measures.COSINE, measures.DISTANCE, measures.JACCARD, measures.DICE, measures.ANALOGY],
    in_idea={
        "cosine": formulas(measures.COSINE),
        "sets": formulas(measures.JACCARD, measures.DICE),
        "analogy": formulas(measures.ANALOGY),
    },
    example="vectors:\n  tea: [1, 2, 2]\n  coffee: [2, 3, 6]\n  soup: [8, 4, 1]\nto: tea\n",
    draw=draw,
    is_fit=lambda work, showing: _is_fit(work),
    showing={
        "length-misleads": lambda work: (
            _is_fit(work) and _nearest_by_dot(work) not in _best(work.inputs, work.need(_scores))
        ),
        "analogy": lambda work: bool(work.inputs.analogy),
    },
    mistakes=[one.only_if(lambda inputs: inputs.is_small) for one in MISTAKES],
)
