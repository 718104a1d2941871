"""The question and the working of a tf-idf problem."""

from collections.abc import Iterator, Mapping, Sequence

from worked.kit import Work, cell, writes
from worked.kit.maths import Expr, Number, Sym, Term, chain, expression, root, total, words
from worked.kit.page import Block, Equation, Math, Paragraph, Table, math, plain
from worked.topics.ngrams.texts import state_splitting
from worked.topics.vectors.tf_idf import weighting as w
from worked.topics.vectors.tf_idf.inputs import DOCUMENTS_ON_A_PAGE, WORDS_ON_A_PAGE, Inputs

COLUMNS, MOST_TERMS, TOKENS_ON_A_PAGE, SAMPLE = 5, 12, 600, 10
_SCALES = {"relative": " and $n$ its number of tokens", "max": r" and $c_{\max}$ its greatest count"}
_QUERY = {
    "alike": "Weight the query in the same way.",
    "counts": "The query's vector holds its plain counts.",
    "binary": "The query's vector holds 1 for each of its words.",
}


def idf_name(word: str) -> Sym:
    return Sym(rf"\text{{idf}}({words(word)})")


def weight_name(word: str, document: str) -> Sym:
    return Sym(f"w({words(word)}, {words(document)})")


def score_name(inputs: Inputs, document: str) -> Sym:
    return Sym(rf"\cos(q, {words(document)})" if inputs.score == "cosine" else rf"q \cdot {words(document)}")


def listed_words(inputs: Inputs) -> list[str]:
    return list(inputs.frequencies) if inputs.fits else list({**inputs.sought, **inputs.frequencies})[:SAMPLE]


def by_word(work: Work[Inputs], columns: Sequence[tuple[str, Mapping[str, Number]]]) -> Iterator[Block]:
    """A row for each word, in as many tables as the page's width needs."""
    for start in range(0, len(columns), COLUMNS):
        names, vectors = zip(*columns[start : start + COLUMNS], strict=True)
        rows = (
            (plain(word), *(cell(vector.get(word, 0), work.digits) for vector in vectors))
            for word in listed_words(work.inputs)
        )
        yield Table(tuple(map(plain, ("Word", *names))), tuple(rows), "l" + "r" * len(names))


def by_document(work: Work[Inputs], vectors: Mapping[str, Mapping[str, Number]]) -> Iterator[Block]:
    return by_word(work, list(vectors.items())[: None if work.inputs.fits else COLUMNS])


def summary(inputs: Inputs) -> list[Block]:
    return [] if inputs.fits else [Paragraph(plain("This is only a part; the JSON answers hold all the rest."))]


def pose(work: Work[Inputs]) -> None:
    inputs, searches = work.inputs, work.asks_for("scores", "ranking")
    if inputs.N:
        work.ask("A collection has $N = @N$ documents.", N=inputs.N)
        work.restate({w.N: inputs.N})
    else:
        work.ask("A collection has @N document" + ("s." if inputs.size > 1 else "."), N=inputs.size)
    if searches:
        work.ask("It is searched with the query $q$, “*@query*”.", query=inputs.query)
        work.restate_text("The query $q$ is “*@query*”.", query=inputs.query)
    work.instruct("ranking", "Rank the documents for the query, best first.")
    _give_collection(work)
    state_splitting(work, [*inputs.documents.values(), *inputs.counts, inputs.query if searches else ""])
    _state_weighting(work)
    if searches:
        _state_scoring(work)


def _give_collection(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if not inputs.fits or sum(len(own.split()) for own in inputs.documents.values()) > TOKENS_ON_A_PAGE:
        limits = f"{DOCUMENTS_ON_A_PAGE} documents, {WORDS_ON_A_PAGE} different words and {TOKENS_ON_A_PAGE} tokens"
        work.omit(inputs.source, limits)
        work.given("The documents are too long to print. They hold @V different words.", V=len(inputs.frequencies))
        return
    if inputs.documents:
        rows = tuple((plain(name), plain(" ".join(own.split()))) for name, own in inputs.documents.items())
        work.given(Table((plain("Document"), plain("Text")), rows, "lw"))
    else:
        work.given("The count of each word in each document:", *by_document(work, inputs.bags))
    if inputs.df:
        work.given("How many documents of the collection hold each word:", *by_word(work, [("df", inputs.frequencies)]))
    if inputs.lengths and inputs.tf == "relative":
        work.given("Tokens: @all.", all=", ".join(f"{length} in {name}" for name, length in inputs.lengths.items()))


def _state_weighting(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if inputs.idf == "none":
        work.assume("Take every idf as 1.")
    else:
        work.assume(r"Use $\text{idf} = @idf$.", idf=w.idf_formula(inputs.idf, inputs.log_base).right)
    if work.asks_for("weights", "scores", "ranking"):
        work.assume(
            r"Use $\text{tf} = @tf$, where $c$ is the word's count in the document"
            + _SCALES.get(inputs.tf, "")
            + (". An absent word has tf 0." if inputs.tf == "log" else "."),
            tf=w.tf_formula(inputs.tf, inputs.log_base).right,
        )
        if inputs.counts and inputs.tf in _SCALES and not inputs.lengths:
            work.assume("The table lists every word of these documents.")


def _state_scoring(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if inputs.dropped:
        work.assume("First drop the query's words that are in no document.")
    work.assume(_QUERY[inputs.query_weights])
    work.assume("Score by the cosine." if inputs.score == "cosine" else "Score by the dot product.")
    if inputs.counts:
        work.assume("The vectors hold only the words listed.")
    vectors = [work.need(w.query_vector), *work.need(w.document_vectors).values()]
    if inputs.score == "cosine" and not all(any(vector.values()) for vector in vectors):
        work.assume("Take the cosine with a vector of zeros as 0.")


@writes
def show_idfs(work: Work[Inputs]) -> None:
    inputs, idfs = work.inputs, work.need(w.idf_of_each)
    if inputs.idf == "none":
        work.say("No word counts for more than another, so every idf is 1.")
        return
    first = max(listed_words(inputs), key=lambda word: inputs.frequencies[word] < inputs.size)
    work.say(
        "A word's df counts the documents that hold it, each once. *@word* is in @df of the @N:",
        word=first,
        df=inputs.frequencies[first],
        N=inputs.size,
    )
    numbers: dict[Expr, Term] = {w.N: inputs.size, w.DF: inputs.frequencies[first]}
    formula = w.idf_formula(inputs.idf, inputs.log_base)
    work.compute(formula, numbers, {w.IDF: idf_name(first)}, numbers_only=True, role="working")
    work.show(*by_word(work, [("df", inputs.frequencies), ("idf", idfs)]), *summary(inputs))
    if common := [word for word in listed_words(inputs) if idfs[word].is_zero]:
        work.say("A word that is in every document tells none apart, and weighs 0: *@all*.", all=", ".join(common))


@writes
def show_weights(work: Work[Inputs]) -> None:
    inputs, idfs = work.inputs, work.need(w.idf_of_each)
    if inputs.documents:
        work.say("Count each word in each document.")
        work.show(*by_document(work, inputs.bags), role="working")
    cells = ((name, word) for name, bag in inputs.bags.items() for word in listed_words(inputs) if word in bag)
    pairs = list(cells) or [(name, word) for name, bag in inputs.bags.items() for word in bag]
    name, word = max(pairs, key=lambda pair: (bool(idfs[pair[1]]), inputs.bags[pair[0]][pair[1]] > 1))
    work.say("Multiply each tf by the word's idf. For *@word* in @name:", word=word, name=name)
    numbers = w.tf_numbers(inputs.bags[name][word], w.scale_of(inputs, inputs.bags[name], inputs.lengths.get(name)))
    tf = work.compute(w.tf_formula(inputs.tf, inputs.log_base), numbers, numbers_only=True, role="working")
    names = {w.WEIGHT.left: weight_name(word, name)}
    work.compute(w.WEIGHT, {w.TF: tf, w.IDF: idfs[word]}, names, numbers_only=True, role="working")
    work.show(*by_document(work, work.need(w.document_vectors)), *summary(inputs))


@writes
def show_query(work: Work[Inputs]) -> None:
    inputs, query = work.inputs, work.need(w.query_vector)
    if inputs.dropped:
        work.say("No document has *@all*, so the query goes on without.", all=", ".join(inputs.dropped[:SAMPLE]))
    if inputs.query_weights == "alike":
        work.say("The query takes its tf from its own counts, and its idf from the collection. Other words weigh 0.")
    rows = [(plain(word), cell(inputs.sought[word]), cell(query[word], work.digits)) for word in query]
    head = tuple(map(plain, ("Word", "Count", "Weight")))
    work.show(Table(head, tuple(rows[:WORDS_ON_A_PAGE]), "lrr"), *(summary(inputs) if rows[WORDS_ON_A_PAGE:] else ()))


def _show_sum(work: Work[Inputs], name: str, terms: Sequence[Expr], *, is_length: bool = False) -> None:
    added = total(terms) if len(terms) <= MOST_TERMS else expression(work.value(total(terms)))
    line = chain(Sym(name), root(added, 2) if is_length else added, digits=work.digits, brief=True)
    work.show(Equation(Math.of(line)), role="working")


def listed_documents(work: Work[Inputs]) -> list[str]:
    if work.inputs.fits:
        return list(work.inputs.bags)
    return [name for tied in work.need(w.places) for name in tied][:SAMPLE]


@writes
def show_scores(work: Work[Inputs]) -> None:
    inputs, query, vectors = work.inputs, work.need(w.query_vector), work.need(w.document_vectors)
    matches, listed = work.need(w.matches), listed_documents(work)
    if first := next((name for name in listed if matches[name].score), None):
        work.say("Only the words that it shares with the query add to a document's dot product. For @d:", d=first)
        products = [expression(query[word]) * own for word, own in vectors[first].items() if query.get(word)]
        _show_sum(work, rf"q \cdot {words(first)}", products)
    if first and inputs.score == "cosine":
        work.say("A length takes in every word of its vector, shared or not.")
        for name, vector in (("q", query), (words(first), vectors[first])):
            squares = [expression(weight) ** 2 for weight in vector.values() if weight]
            _show_sum(work, rf"\lVert {name} \rVert", squares, is_length=True)
        names = {w.COSINE.left: score_name(inputs, first)}
        work.compute(w.COSINE, matches[first].numbers, names, numbers_only=True, brief=True, role="working")
    if not all(matches[name].score for name in listed):
        work.say("A document scores 0 if it shares no word with the query, or only words that weigh 0.")
    columns = {w.DOT: [matches[name].numbers[w.DOT] for name in listed]}
    if inputs.score == "cosine":
        columns[w.NORM] = [w.norm(work, vectors[name]) for name in listed]
        columns[w.COSINE.left] = [matches[name].score for name in listed]
    rows = (
        (plain(name), *(cell(work.value(expression(number)), work.digits) for number in numbers))
        for name, *numbers in zip(listed, *columns.values(), strict=True)
    )
    head = (plain("Document"), *(math(name.latex) for name in columns))
    work.show(Table(head, tuple(rows), "l" + "r" * len(columns)), *summary(inputs))
