"""Priors, likelihoods and scores, and the class that they choose."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache
from typing import Literal

from worked.kit import (
    PROBABILITY,
    Cells,
    Found,
    Kind,
    Mistake,
    Quantity,
    Refusal,
    Setting,
    Words,
    Work,
    formulas,
    goal,
    quoted,
    roughly,
    side_by_side,
    text,
    writes,
)
from worked.kit.maths import (
    Bindings,
    Expr,
    Formula,
    Op,
    Sym,
    Value,
    as_fraction,
    chain,
    expression,
    latex,
    leaves,
    product,
    ratio,
    shown,
    statement,
    substitute,
    total,
    value_of,
    words,
)
from worked.kit.page import Block, Equation, Math, Paragraph, Text, math, plain
from worked.topics.classifying import TOPIC
from worked.topics.classifying.naive_bayes.draws import draw
from worked.topics.classifying.naive_bayes.inputs import Inputs
from worked.topics.classifying.naive_bayes.question import MOST_ROWS, by_class, pose, prior_of

TEXTS, ALL_TEXTS, TEXTS_WITH = Sym("D_c"), Sym("D"), Sym("D_{c,w}")
COUNT, TOKENS, ALL_TOKENS = Sym(r"\text{count}(w, c)"), Sym("N_c"), Sym("N")
K, V, OWN_V = Sym("k"), Sym("V"), Sym("V_c")
P_CLASS, P_WORD, JOINT = Sym("P(c)"), Sym(r"P(w \mid c)"), Sym("P(c, d)")
TOKEN_PRODUCT, PRESENT = Sym(r"\prod_i P(w_i \mid c)"), Sym(r"\prod_{w \in d} P(w \mid c)")
ABSENT, EVIDENCE = Sym(r"\prod_{w \notin d} (1 - P(w \mid c))"), Sym(r"\sum_{c'} P(c', d)")

PRIOR = Formula(P_CLASS, TEXTS / ALL_TEXTS)
SMOOTHED, UNSMOOTHED = Formula(P_WORD, (COUNT + K) / (TOKENS + K * V)), Formula(P_WORD, COUNT / TOKENS)
SMOOTHED_SHARE, SHARE = Formula(P_WORD, (TEXTS_WITH + K) / (TEXTS + 2 * K)), Formula(P_WORD, TEXTS_WITH / TEXTS)
SCORE, BERNOULLI_SCORE = Formula(JOINT, P_CLASS * TOKEN_PRODUCT), Formula(JOINT, P_CLASS * PRESENT * ABSENT)
POSTERIOR = Formula(Sym(r"P(c \mid d)"), JOINT / EVIDENCE)
TAKES_REPEATS, DROPS_UNKNOWN = Setting(True), Setting(True)


def _given_class(word: str, name: str) -> Sym:
    return Sym(rf"P({words(word)} \mid {words(name)})")


def _joint(name: str) -> Sym:
    return Sym(f"P({words(name)}, d)")


def _posterior(name: str) -> Sym:
    return Sym(rf"P({words(name)} \mid d)")


def _some(listed: Iterable[str]) -> str:
    named = list(listed)
    return ", ".join(named[:10]) + (", …" if named[10:] else "")


def _unreduced(work: Work[Inputs], formula: Formula, values: Bindings) -> Expr:
    """2/34 is left as it is, so that a class's factors keep one denominator."""
    fraction = work.peek(formula)
    assert isinstance(fraction, Op)
    return ratio(*(work.value(part, values) for part in fraction.operands))


def _stated(number: Fraction | int) -> Expr:
    """A stated number is printed whole, as a fraction if its decimal would be rounded."""
    return expression(number) if shown(value_of(number)).exact else as_fraction(number)


def _priors(work: Work[Inputs]) -> dict[str, Expr]:
    inputs = work.inputs
    if inputs.priors:
        return {name: _stated(inputs.priors[name]) for name in inputs.classes}
    work.begin("Estimate the priors")
    work.say("$D_c$ of the $D$ training texts are in class $c$.")
    whole: Bindings = {ALL_TEXTS: sum(map(len, inputs.texts.values())), ALL_TOKENS: sum(inputs.totals.values())}
    found = {}
    for name, texts in inputs.texts.items():
        values = {**whole, TEXTS: len(texts), TOKENS: inputs.totals[name]}
        work.compute(PRIOR, values, {P_CLASS: prior_of(name)}, numbers_only=True)
        found[name] = _unreduced(work, PRIOR, values)
    return found


def _estimator(inputs: Inputs) -> Formula:
    if inputs.is_bernoulli:
        return SMOOTHED_SHARE if inputs.k else SHARE
    return SMOOTHED if inputs.k else UNSMOOTHED


def _numbers(inputs: Inputs, name: str, count: Fraction | int) -> Bindings:
    return {
        COUNT: count,
        TEXTS_WITH: count,
        TOKENS: inputs.totals[name],
        TEXTS: len(inputs.texts.get(name, ())),
        K: inputs.k,
        V: inputs.size,
        OWN_V: inputs.types[name],
    }


def _likelihoods(work: Work[Inputs]) -> dict[str, dict[str, Expr]]:
    inputs = work.inputs

    @cache
    def of(name: str, entry: Fraction | int) -> Expr:
        if inputs.likelihoods:
            return _stated(entry)
        return _unreduced(work, _estimator(inputs), _numbers(inputs, name, entry))

    found = {
        name: {word: of(name, inputs.table[name].get(word, 0)) for word in inputs.scored} for name in inputs.classes
    }
    if not inputs.likelihoods and inputs.scored:
        if inputs.k == 1:
            work.fix({K: 1})
        if not inputs.is_bernoulli:
            work.begin("Count the words")
            _show_totals(work)
        work.begin("Estimate the likelihoods", weight=3)
        work.cite(_estimator(inputs))
        _show_likelihoods(work, found)
    return found


@writes
def _show_totals(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.say(
        "$N_c$ is the number of words in class $c$"
        + (", taking a word once for each text that has it." if inputs.model == "binary" else ", repeats included.")
        + (" $V$ is the number of different words, and is the same for every class." if inputs.k else "")
    )
    sizes = [(Sym(f"N_{{{words(name)}}}"), inputs.totals[name]) for name in inputs.classes]
    sizes += [(V, inputs.size)] if inputs.k else []
    work.show(Equation(side_by_side(Math.of(statement(name, value_of(size))) for name, size in sizes)))


@writes
def _show_likelihoods(work: Work[Inputs], found: dict[str, dict[str, Expr]]) -> None:
    inputs, formula = work.inputs, _estimator(work.inputs)
    name, word = inputs.classes[0], inputs.scored[0]
    count = inputs.table[name].get(word, 0)
    if inputs.is_bernoulli:
        work.say(
            "$D_{c,w}$ is the number of texts of class $c$ that have the word $w$. For *@word* in @name it is @n."
            + (" Smoothing adds to both outcomes, present and absent." if inputs.k else ""),
            word=word,
            name=name,
            n=count,
        )
    else:
        work.say(
            "Only the words of $d$ are needed. The count of *@word* in @name is @n.", word=word, name=name, n=count
        )
    names = {P_WORD: _given_class(word, name)}
    work.compute(formula, _numbers(inputs, name, count), names, numbers_only=True, role="working")

    def entry(name: str, word: str) -> Text:
        numbers = _numbers(inputs, name, inputs.table[name].get(word, 0))
        forms = substitute(work.specialised(formula.right), numbers), found[name][word]
        return math(" = ".join(dict.fromkeys(map(latex, forms))))

    if len(inputs.scored) > MOST_ROWS:
        work.say("These are the first @n of the @all words.", n=MOST_ROWS, all=len(inputs.scored))
    work.show(*by_class(inputs, inputs.scored, lambda name: math(rf"P(w \mid {words(name)})"), entry))


def _powers(factors: Iterable[tuple[Expr, int]]) -> list[Expr]:
    return [factor if times == 1 else factor**times for factor, times in factors]


def _product(work: Work[Inputs], formula: Formula, name: str) -> Expr:
    """The formula with each ∏ written out, as one flat product."""
    inputs, own = work.inputs, work.need(_likelihoods)[name]
    present = [(own[word], times if work.peek(TAKES_REPEATS) else 1) for word, times in inputs.present.items()]
    if not work.peek(DROPS_UNKNOWN):
        present += [(_unreduced(work, SMOOTHED, _numbers(inputs, name, 0)), inputs.unknown.total())]
    absent = Counter(own[word] for word in inputs.absent)
    factors: dict[Expr, list[Expr]] = {
        P_CLASS: [work.need(_priors)[name]],
        TOKEN_PRODUCT: _powers(present),
        PRESENT: _powers(present),
        ABSENT: _powers((1 - likelihood, times) for likelihood, times in absent.items()),
    }
    return product(factor for symbol in leaves(work.peek(formula)) for factor in factors[symbol])


@writes
def _show_working(work: Work[Inputs], name: Sym, working: Expr, role: Literal["result", "working"] = "result") -> None:
    work.show(Equation(Math.of(chain(name, working, digits=work.digits, brief=True))), role=role)


def _scores(work: Work[Inputs]) -> dict[str, Value]:
    inputs, formula = work.inputs, BERNOULLI_SCORE if work.inputs.is_bernoulli else SCORE
    work.need(_priors)
    work.need(_likelihoods)
    work.begin("Score each class", weight=3)
    work.cite(formula)
    for used in (TAKES_REPEATS, DROPS_UNKNOWN):
        work.note_use(used)
    if inputs.unknown:
        work.say("Drop what the classifier has never seen: *@words*.", words=_some(inputs.unknown))
    if inputs.absent:
        work.say(
            r"Multiply the prior by $P(w \mid c)$ for each word that $d$ has, and by $1 - P(w \mid c)$ for each that "
            "it lacks: *@words*. Equal factors for absent words are gathered into a power.",
            words=_some(inputs.absent),
        )
    elif inputs.present:
        repeats = " A repeated word is a factor each time." if max(inputs.present.values()) > 1 else ""
        once = "" if inputs.model == "multinomial" else ", once each"
        work.say(f"Multiply the prior by the likelihoods of *@words*{once}.{repeats}", words=_some(inputs.present))
    else:
        work.say("No word of the document is left, so each score is only the prior.")
    found = {}
    for name in inputs.classes:
        found[name] = work.value(working := _product(work, formula, name))
        _show_working(work, _joint(name), working if _fits(inputs) else expression(found[name]))
    if not (inputs.k or inputs.likelihoods or all(found.values())):
        work.say("One factor of 0 rules a class out, whatever the other words say. Smoothing prevents this.")
    return found


def _fits(inputs: Inputs) -> bool:
    return len(inputs.scored) <= MOST_ROWS


def _for_each_class(found: dict[str, Value], symbol: Callable[[str], Sym]) -> Found:
    return Found(found, [Quantity(symbol(name), value) for name, value in found.items()])


@goal("the prior of each class", possible=PROBABILITY)
def priors(work: Work[Inputs]) -> Found:
    if work.inputs.priors:
        raise Refusal("the priors are given; find something else", "find")
    return _for_each_class({name: work.value(prior) for name, prior in work.need(_priors).items()}, prior_of)


@goal(
    "the likelihood, in each class, of each word that is scored",
    reword=lambda work: text(
        r"$P(w \mid c)$ for each class and each "
        + ("word of the vocabulary" if work.inputs.is_bernoulli else "known word of $d$")
    ),
    possible=PROBABILITY,
)
def likelihoods(work: Work[Inputs]) -> Found:
    inputs = work.inputs
    if inputs.likelihoods:
        raise Refusal("the likelihoods are given; find something else", "find")
    if not inputs.scored:
        raise Refusal("no word of the document is known, so it has no likelihoods; change it", "document")
    exact = work.need(_likelihoods)
    found = {name: {word: work.value(one) for word, one in own.items()} for name, own in exact.items()}
    cells = [
        Quantity(_given_class(word, name), found[name][word]) for word in inputs.scored[:MOST_ROWS] for name in found
    ]

    def tables() -> Iterator[Block]:
        yield from by_class(inputs, inputs.scored, plain, lambda name, word: math(latex(exact[name][word])))
        if not _fits(inputs):
            yield Paragraph(text("These are the first @n of the @all words.", n=MOST_ROWS, all=len(inputs.scored)))

    return Found(found, [Cells(cells)], tables)


@goal("the score $P(c, d)$ of each class", possible=PROBABILITY)
def scores(work: Work[Inputs]) -> Found:
    return _for_each_class(work.need(_scores), _joint)


@goal(r"the posterior $P(c \mid d)$ of each class", possible=PROBABILITY)
def posteriors(work: Work[Inputs]) -> Found:
    joint = work.need(_scores)
    if not any(joint.values()) and not work.is_rerun:
        remedy = "check the likelihoods" if work.inputs.likelihoods else "raise k"
        raise Refusal(f"every class scores 0, so the posteriors are 0/0; {remedy}", "find")
    work.begin("Divide by the sum of the scores", weight=2)
    work.say("The scores add up to $P(d)$, so dividing by it makes them add up to 1.")
    evidence = work.value(total(joint.values()))
    _show_working(work, Sym("P(d)"), total(joint.values()), "working")
    found = {
        name: work.compute(
            POSTERIOR,
            {JOINT: score, EVIDENCE: evidence},
            {POSTERIOR.left: _posterior(name)},
            numbers_only=True,
            brief=True,
        )
        for name, score in joint.items()
    }
    return _for_each_class(found, _posterior)


def _winners(work: Work[Inputs]) -> list[str]:
    found = work.need(_scores)
    greatest = max(found.values())
    return [name for name, score in found.items() if score == greatest]


@goal("the most probable class")
def best(work: Work[Inputs]) -> Found:
    found, winners = work.need(_scores), _winners(work)
    first, *ties = winners
    work.begin("Choose the class")
    work.say("Each posterior is its score divided by the same $P(d)$, so the scores alone decide.")
    if not found[first]:
        verdict = text("Every class scores 0, so all tie and the model cannot choose.")
    elif ties:
        verdict = text(
            "These classes tie: *@names*. Take the first listed, *@first*.", names=", ".join(winners), first=first
        )
    else:
        verdict = text("The classifier chooses *@first*.", first=first)
        second = max((name for name in found if name != first), key=found.__getitem__)
        if found[second]:
            work.conclude(
                "Given $d$, *@first* is @times times as probable as *@second*.",
                first=first,
                times=roughly(found[first] / found[second]),
                second=second,
            )
    work.show(Paragraph(verdict if ties else text("The greatest score is that of *@first*.", first=first)))
    if ties:
        work.accept("Any class that ties is right: @names.", names=", ".join(winners))
    rivals = [name.split() for name in found if name not in winners]
    response = Words(plain("the class"), first.split(), [name.split() for name in ties], rivals)
    return Found(winners, [response], (Paragraph(verdict),))


def prepare(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.because(
        "Naive Bayes takes the words to be independent once the class is known. So a class's score is its prior, "
        "how common it is, times one factor for each word."
    )
    lowered = {word.lower() for word in inputs.vocabulary} if inputs.unknown else set()
    word = next((word for word in inputs.unknown if word.lower() in lowered), None)
    if word and "lowercase" not in inputs.model_fields_set:
        remedy = "add `lowercase: true` to count it, or `lowercase: false` to drop it"
        raise Refusal(f"{quoted(word)} is known only in another letter case; {remedy}", "document")
    if inputs.likelihoods and not inputs.is_bernoulli:
        for name in (name for name, whole in inputs.totals.items() if whole > Fraction(21, 20)):
            work.warn(
                f"the likelihoods of {quoted(name)} add up to more than 1; check them, or the model", "likelihoods"
            )


def _prior_decides(work: Work[Inputs]) -> bool:
    evidence = {
        name: score / prior
        for name, score in work.need(_scores).items()
        if (prior := work.value(work.need(_priors)[name]))
    }
    return bool(evidence[_winners(work)[0]] < max(evidence.values())) if any(evidence.values()) else False


MISTAKES = [
    Mistake(
        "vocabulary-by-class",
        SMOOTHED,
        (COUNT + K) / (TOKENS + K * OWN_V),
        "Counting $V$ within each class",
        "One vocabulary, from all classes together, serves every class.",
    ),
    Mistake(
        "total-not-smoothed",
        SMOOTHED,
        (COUNT + K) / TOKENS,
        "Smoothing the counts but not their total",
        "Every word of the vocabulary gains, so the denominator grows too.",
    ),
    Mistake(
        "priors-from-words",
        PRIOR,
        TOKENS / ALL_TOKENS,
        "Taking the priors from word counts",
        "A prior is the class's share of the texts.",
    ),
    Mistake("prior-dropped", SCORE, TOKEN_PRODUCT, "Leaving out the prior", "Each score starts with $P(c)$."),
    Mistake(
        "absence-dropped",
        BERNOULLI_SCORE,
        P_CLASS * PRESENT,
        "Leaving out the absent words",
        r"In the Bernoulli model each gives a factor $1 - P(w \mid c)$.",
    ),
    Mistake(
        "repeats-dropped",
        TAKES_REPEATS,
        False,
        "Taking a repeated word once",
        "The multinomial model has a factor for every occurrence.",
    ),
    Mistake(
        "unknown-kept",
        DROPS_UNKNOWN,
        False,
        "Smoothing a word that was never seen",
        "It is outside the vocabulary, so drop it.",
        applies=lambda inputs: bool(inputs.unknown and not inputs.likelihoods) and _estimator(inputs) is SMOOTHED,
    ),
]

KIND = Kind(
    "naive-bayes",
    "Naive Bayes",
    TOPIC,
    Inputs,
    goals=[priors, likelihoods, scores, posteriors, best],
    usual=lambda inputs: [scores, best],
    prepare=prepare,
    pose=pose,
    formulas=[PRIOR, SMOOTHED, SCORE, POSTERIOR],
    in_idea={"score": formulas(SCORE), "estimates": formulas(PRIOR, SMOOTHED)},
    example="""\
training:
  pos: [great film, very funny story]
  neg: [dull film, not very funny, very dull ending]
document: very funny film
""",
    draw=draw,
    is_fit=lambda work, showing: len(work.inputs.present) > 1 and len(_winners(work)) == 1,
    showing={
        "prior-decides": _prior_decides,
        "unknown-word": lambda work: bool(work.inputs.unknown),
    },
    # A class with no words would leave some mistakes dividing by 0.
    mistakes=[one.only_if(lambda inputs: _fits(inputs) and all(inputs.totals.values())) for one in MISTAKES],
)
