"""Tf-idf weights, and the ranking of documents for a query."""

from collections.abc import Sequence
from itertools import islice, pairwise, permutations, product
from math import factorial, inf, prod

from worked.kit import Cells, Found, Kind, Mistake, Quantity, Refusal, Words, Work, formulas, goal, text
from worked.kit.page import Paragraph, plain
from worked.topics.vectors import TOPIC
from worked.topics.vectors.tf_idf import steps
from worked.topics.vectors.tf_idf import weighting as w
from worked.topics.vectors.tf_idf.draws import draw
from worked.topics.vectors.tf_idf.inputs import Inputs

MOST_WEIGHTS, MOST_TIES = 200_000, 720
USUAL_IDF = w.idf_formula("plain", "10")


def prepare(work: Work[Inputs]) -> None:
    if work.asks_for("scores", "ranking") and not work.inputs.query:
        raise Refusal("scores and a ranking need a query; give one, or find the weights", "find")


@goal("the idf of each word", possible=(0, inf))
def idfs(work: Work[Inputs]) -> Found:
    inputs, found = work.inputs, work.need(w.idf_of_each)
    work.because("A word that few documents hold tells them apart best, so its idf is the greatest.")
    work.begin("Find each word's idf", weight=0 if inputs.idf == "none" and not work.asks_for("idfs") else 2)
    if inputs.idf != "none":
        work.note_use(w.TAKES_LOG)
        work.note_use(w.COUNTS_DOCUMENTS)
    steps.show_idfs(work)
    cells = Cells([Quantity(steps.idf_name(word), found[word]) for word in steps.listed_words(inputs)])
    return Found(found, [cells], lambda: [*steps.by_word(work, [("idf", found)]), *steps.summary(inputs)])


def _weighted(work: Work[Inputs]) -> dict[str, w.Vector]:
    work.need(idfs)
    work.begin("Weight the documents", weight=2)
    steps.show_weights(work)
    return work.need(w.document_vectors)


@goal("the tf-idf weight of each word in each document", possible=(0, inf))
def weights(work: Work[Inputs]) -> Found:
    inputs = work.inputs
    if len(inputs.bags) * len(inputs.frequencies) > MOST_WEIGHTS:
        raise Refusal(
            f"the weights are past the limit of {MOST_WEIGHTS:,}; use fewer documents, or find scores", "find"
        )
    vectors, listed = work.need(_weighted), steps.listed_words(inputs)
    cells = [
        Quantity(steps.weight_name(word, name), vector[word])
        for name, vector in islice(vectors.items(), None if inputs.fits else steps.COLUMNS)
        for word in listed
        if word in vector
    ]
    return Found(
        {name: {word: vector.get(word, w.ZERO) for word in inputs.frequencies} for name, vector in vectors.items()},
        [Cells(cells)],
        lambda: [*steps.by_document(work, vectors), *steps.summary(inputs)],
    )


@goal(
    "each document's score for the query",
    reword=lambda work: text("each document's tf-idf score"),
    possible=(0, inf),
)
def scores(work: Work[Inputs]) -> Found:
    inputs = work.inputs
    work.need(_weighted)
    work.begin("Weight the query")
    steps.show_query(work)
    work.begin("Score each document", weight=4)
    if inputs.score == "cosine":
        work.because("The cosine compares directions, so a document gains nothing by its length alone.")
        work.note_use(w.NORMALISES)
    steps.show_scores(work)
    found = {name: match.score for name, match in work.need(w.matches).items()}
    listed = [Quantity(steps.score_name(inputs, name), found[name]) for name in steps.listed_documents(work)]
    return Found(found, listed)


@goal("the ranking of the documents")
def ranking(work: Work[Inputs]) -> Found:
    work.need(scores)
    places = work.need(w.places)
    order = [name for tied in places for name in tied]
    work.begin("Rank the documents")
    work.say("The highest score comes first.")
    line = " > ".join(" = ".join(tied) for tied in places) if work.inputs.fits else ", ".join(order[: steps.SAMPLE])
    shown = (Paragraph(plain(f"Best first: {line}.")), *steps.summary(work.inputs))
    work.show(*shown)
    if len(places) < len(order):
        work.accept("Documents that tie are listed as they were given, and are right in any order.")
    if not work.inputs.fits or prod(factorial(len(tied)) for tied in places) > MOST_TIES:
        return Found(order, blocks=shown)
    _, *ties = ([name for tied in one for name in tied] for one in product(*map(permutations, places)))
    rivals = list(islice(permutations(order), 1, 24))
    return Found(order, [Words(plain("the ranking"), order, ties, rivals)], shown)


def conclude(work: Work[Inputs]) -> None:
    if not (work.has(scores) and work.inputs.fits):
        return
    best, *ties = work.need(w.places)[0]
    if not work.need(w.matches)[best].score:
        work.conclude("Every score is 0, so this query does not tell the documents apart.")
    elif not ties:
        work.conclude("The best match is @best.", best=best)
        if other := w.winner_without_idf(work):
            work.conclude(
                "Without idf it would be @other, since common words would weigh as much as rare.", other=other
            )


def is_fit(work: Work[Inputs], showing: Sequence[str]) -> bool:
    """Two documents score, and no two scores are so close that rounding could swap them."""
    if not work.inputs.fits:
        return True
    if not work.has(scores):
        return any(work.need(w.idf_of_each).values())
    found = sorted(match.score for match in work.need(w.matches).values() if match.score)
    are_apart = all(higher > lower * 1.02 for lower, higher in pairwise(found))
    return len(found) >= min(2, len(work.inputs.bags)) and are_apart and len(work.need(w.places)[0]) == 1


MISTAKES = [
    Mistake(
        "no-log",
        w.TAKES_LOG,
        False,
        "Leaving the logarithm out of idf",
        "Take the logarithm of the ratio, or rare words swamp the rest.",
    ),
    Mistake(
        "occurrences-for-df",
        w.COUNTS_DOCUMENTS,
        False,
        "Counting every occurrence in df",
        "A document counts once, however often it has the word.",
        applies=lambda inputs: not inputs.df,
    ),
    Mistake(
        "not-normalised",
        w.NORMALISES,
        False,
        "Stopping at the dot product",
        "A cosine also divides by the lengths of both vectors.",
    ),
]

KIND = Kind(
    "tf-idf",
    "Tf-idf",
    TOPIC,
    Inputs,
    goals=[idfs, weights, scores, ranking],
    usual=lambda inputs: [scores, ranking] if inputs.query else [weights],
    prepare=prepare,
    pose=steps.pose,
    conclude=conclude,
    formulas=[USUAL_IDF, w.WEIGHT, w.COSINE],
    in_idea={"weight": formulas(w.WEIGHT, USUAL_IDF), "cosine": formulas(w.COSINE)},
    example="documents:\n  d1: train train fare\n  d2: train delay\n  d3: ticket fare fare\nquery: train delay\n",
    draw=draw,
    is_fit=is_fit,
    showing={
        "idf-changes-ranking": lambda work: bool(work.inputs.query and w.winner_without_idf(work)),
        "zero-idf": lambda work: not all(work.need(w.idf_of_each).values()),
    },
    mistakes=[one.only_if(lambda inputs: inputs.fits) for one in MISTAKES],
)
