"""The question, its data, and the conventions that decide its answer."""

from collections.abc import Callable, Iterator, Sequence

from worked.kit import Work, text
from worked.kit.maths import Sym, shown_in_full, value_of, words
from worked.kit.page import Table, Text, math, plain
from worked.topics.classifying.naive_bayes.inputs import Inputs
from worked.topics.ngrams.texts import state_splitting

MOST_ROWS, MOST_TRAINING_WORDS, MOST_DOCUMENT_WORDS, CLASSES_ABREAST = 30, 400, 60, 3
MODELS = {"multinomial": "multinomial", "binary": "binary multinomial", "bernoulli": "Bernoulli"}


def prior_of(name: str) -> Sym:
    return Sym(f"P({words(name)})")


def by_class(
    inputs: Inputs, listed: Sequence[str], head: Callable[[str], Text], entry: Callable[[str, str], Text]
) -> Iterator[Table]:
    """A row for each word and a column for each class, in as many tables as the page's width needs."""
    for start in range(0, len(inputs.classes), CLASSES_ABREAST):
        names = inputs.classes[start : start + CLASSES_ABREAST]
        rows = tuple((plain(word), *(entry(name, word) for name in names)) for word in listed[:MOST_ROWS])
        yield Table((plain("Word"), *map(head, names)), rows, "l" + "c" * len(names))


def pose(work: Work[Inputs]) -> None:
    inputs, typed = work.inputs, work.inputs.document.split()
    if len(typed) > MOST_DOCUMENT_WORDS:
        work.omit("document", f"{MOST_DOCUMENT_WORDS} words")
        typed[MOST_DOCUMENT_WORDS:] = ["…"]
    source = {"training": "is trained on labelled texts", "counts": "is trained on word counts"}
    work.ask(
        "A @model naive Bayes classifier @source. The new document $d$ is “*@document*”.",
        model=MODELS[inputs.model],
        source=source.get(inputs.source, "has been trained"),
        document=" ".join(typed),
    )
    work.restate_text(
        "The model is @model naive Bayes, and $d$ is “*@document*”.",
        model=MODELS[inputs.model],
        document=" ".join(typed),
    )
    work.instruct("best", "Which class does the classifier choose?")
    (_give_texts if inputs.training else _give_table)(work)
    if inputs.priors:
        rows = tuple((plain(name), math(shown_in_full(value_of(p)))) for name, p in inputs.priors.items())
        work.given(Table((plain("Class"), plain("Prior")), rows, "lc"))
    _state_conventions(work)


def _give_texts(work: Work[Inputs]) -> None:
    training = work.inputs.training or {}
    rows = [(name, " ".join(one.split())) for name, texts in training.items() for one in texts]
    if len(rows) > MOST_ROWS or sum(len(one.split()) for _, one in rows) > MOST_TRAINING_WORDS:
        work.omit("training", f"{MOST_ROWS} texts or {MOST_TRAINING_WORDS} words")
        sizes = tuple((plain(name), plain(str(len(texts)))) for name, texts in training.items())
        work.given("The training texts are too long to print.", Table((plain("Class"), plain("Texts")), sizes, "lr"))
    else:
        work.given(Table((plain("Class"), plain("Training text")), tuple(tuple(map(plain, row)) for row in rows), "lw"))


def _give_table(work: Work[Inputs]) -> None:
    inputs = work.inputs
    label = "Each word's count in each class" if inputs.counts else r"The likelihoods $P(w \mid c)$"
    if is_cut := len(inputs.vocabulary) > MOST_ROWS:
        work.omit(inputs.source, f"{MOST_ROWS} words")
    tables = by_class(
        inputs,
        list(inputs.vocabulary),
        plain,
        lambda name, word: math(shown_in_full(value_of(inputs.table[name].get(word, 0)))),
    )
    work.given(text(label + (", for the first @n words:" if is_cut else ":"), n=MOST_ROWS), *tables)


def _state_conventions(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if inputs.model == "binary":
        work.assume("A word counts once in each text, and once in $d$.")
    if inputs.is_bernoulli:
        work.assume("Every word of the vocabulary is scored, as present in $d$ or absent from it.")
    if not inputs.likelihoods:
        if not inputs.k:
            work.assume("Use no smoothing.")
        else:
            smoothing = "add-one smoothing" if inputs.k == 1 else "add-$k$ smoothing with $k = @k$"
            work.assume(f"Use {smoothing} for the likelihoods only.", k=inputs.k)
        if inputs.k and inputs.V and not inputs.is_bernoulli:
            work.assume("The vocabulary has $V = @V$ words.", V=inputs.V)
        elif inputs.k:
            work.assume("The vocabulary is the words of all classes together.")
    if inputs.unknown:
        work.assume(f"Ignore any word that is {'in no training text' if inputs.training else 'not in the table'}.")
    known = [one for texts in inputs.training.values() for one in texts] if inputs.training else inputs.vocabulary
    state_splitting(work, [*known, inputs.document])
