"""The likeliest correction of a typo: channel probability times prior."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from worked.kit import (
    PROBABILITY,
    Found,
    Kind,
    Mistake,
    Quantity,
    Setting,
    Words,
    Work,
    cell,
    formulas,
    goal,
    roughly,
    text,
    writes,
)
from worked.kit.maths import Bindings, Formula, Sym, Term, fraction_of, shown_in_full, total, value_of, words
from worked.kit.page import Paragraph, Table, Text, joined, math, plain
from worked.topics.spelling import TOPIC
from worked.topics.spelling.noisy_channel.draws import draw
from worked.topics.spelling.noisy_channel.edits import edit_named
from worked.topics.spelling.noisy_channel.inputs import MOST_ON_A_PAGE, Inputs, letters

MOST_TERMS_IN_A_SUM = 8

P_w, P_x_w, P_w_x, s, c, N = map(Sym, ["P(w)", r"P(x \mid w)", r"P(w \mid x)", r"\text{score}(w)", "c(w)", "N"])
ALL = Sym(r"\sum_v \text{score}(v)")
PRIOR, SCORE, POSTERIOR = Formula(P_w, c / N), Formula(s, P_x_w * P_w), Formula(P_w_x, s / ALL)
ADDS_EDITS = Setting(True)

ByWord = dict[str, Fraction]


def _names(word: str) -> dict[Sym, Sym]:
    w = words(word)
    return {
        P_w: Sym(f"P({w})"),
        P_x_w: Sym(rf"P(x \mid {w})"),
        P_w_x: Sym(rf"P({w} \mid x)"),
        s: Sym(rf"\text{{score}}({w})"),
        c: Sym(f"c({w})"),
    }


def _listed(candidates: Sequence[str]) -> Text:
    named = [text("*@word*", word=word) for word in candidates[:MOST_ON_A_PAGE]]
    rest = len(candidates) - len(named)
    return joined([*named, plain(f"{rest:,} more")] if rest else named, last=" and ")


def _highest(values: Mapping[str, Fraction]) -> list[str]:
    top = max(values.values())
    return [word for word, value in values.items() if value == top]


def _with_several_edits(inputs: Inputs) -> list[str]:
    return [word for word in inputs.listed if len(inputs.channel[word]) > 1]


def _as_typed(inputs: Inputs) -> str | None:
    return next((word for word in inputs.listed if letters(word) == letters(inputs.typo)), None)


def _for_each(work: Work[Inputs], formula: Formula, numbers: Callable[[str], Bindings]) -> ByWord:
    work.cite(formula)
    _show_each(work, formula, numbers)
    return {word: fraction_of(work.value(formula, numbers(word))) for word in work.inputs.priors}


@writes
def _show_each(work: Work[Inputs], formula: Formula, numbers: Callable[[str], Bindings]) -> None:
    first, *rest = work.inputs.listed
    work.compute(formula, numbers(first), _names(first), role="working" if rest else "result")
    if rest:
        rows = tuple(
            (plain(word), math(work.chain(formula.right, numbers(word), numbers_only=True, brief=True)))
            for word in work.inputs.listed
        )
        work.show(Table((text("$w$"), math(formula.left.latex)), rows, "ll"))


def _priors(work: Work[Inputs]) -> ByWord:
    counts, size = work.inputs.counts, work.inputs.N
    if not (counts and size):
        return work.inputs.priors
    work.begin("Estimate the priors")
    work.say("A word's prior is its share of the whole corpus.")
    return _for_each(work, PRIOR, lambda word: {c: counts[word], N: size})


def _likelihoods(work: Work[Inputs]) -> ByWord:
    inputs = work.inputs
    if several := _with_several_edits(inputs):
        work.begin("Add the edits that lead to one candidate")
        work.note_use(ADDS_EDITS)
        work.say("Any one of these edits gives the typo, so their probabilities add.")
        for word in several:
            work.compute(P_x_w, {P_x_w: total(inputs.channel[word])}, _names(word))
    return inputs.likelihoods if work.peek(ADDS_EDITS) else {word: max(inputs.channel[word]) for word in inputs.priors}


def _scored(work: Work[Inputs]) -> ByWord:
    work.because(
        "A good correction is both a common word and easily mistyped as $x$. By Bayes' rule, the product of the two "
        r"probabilities is proportional to $P(w \mid x)$."
    )
    priors, likelihoods = work.need(_priors), work.need(_likelihoods)
    work.begin("Multiply channel by prior", weight=3)
    work.say("A score is the probability that the writer meant $w$ and typed $x$.")
    return _for_each(work, SCORE, lambda word: {P_x_w: likelihoods[word], P_w: priors[word]})


def _found(work: Work[Inputs], name: Sym, values: ByWord) -> Found:
    listed = work.inputs.listed
    return Found(
        values,
        [Quantity(_names(word)[name], values[word]) for word in listed],
        lambda: [
            Table(
                (text("$w$"), math(name.latex)),
                tuple((plain(word), cell(values[word], work.digits)) for word in listed),
                "lr",
            )
        ],
    )


@goal("each candidate's score", possible=PROBABILITY)
def scores(work: Work[Inputs]) -> Found:
    return _found(work, s, work.need(_scored))


@goal(r"each candidate's posterior $P(w \mid x)$", possible=PROBABILITY)
def posteriors(work: Work[Inputs]) -> Found:
    scored = work.need(_scored)
    whole = sum(scored.values(), Fraction(0))
    work.begin("Add up the scores")
    work.say("One of the candidates was meant, so the sum of all their scores is the probability of the typo.")
    terms: Term = total(scored.values()) if len(scored) <= MOST_TERMS_IN_A_SUM else whole
    work.compute(ALL, {ALL: terms}, brief=True)
    work.begin("Divide each score by the sum", weight=2)
    return _found(work, P_w_x, _for_each(work, POSTERIOR, lambda word: {s: scored[word], ALL: whole}))


@goal("the most probable correction")
def best(work: Work[Inputs]) -> Found:
    scored = work.need(_scored)
    first, *ties = winners = _highest(scored)
    work.begin("Take the highest score")
    work.say("Dividing every score by the same sum cannot change their order.")
    template = (
        "The candidates @who share the highest score, @score."
        if ties
        else "The candidate @who has the highest score, @score."
    )
    work.show(Paragraph(text(template, who=_listed(winners), score=roughly(scored[first], work.digits))))
    if ties:
        work.accept("Any of @who is right.", who=_listed(winners))
    rivals = [[word] for word in work.inputs.listed if word not in winners]
    response = Words(plain("the correction"), [first], [[word] for word in ties], rivals)
    said = "The candidates @who tie as the most probable." if ties else "The most probable correction is @who."
    return Found(winners, [response], (Paragraph(text(said, who=_listed(winners))),))


def pose(work: Work[Inputs]) -> None:
    inputs, typo = work.inputs, work.inputs.typo.strip()
    work.ask(
        "A writer types *@typo*. A noisy channel spelling corrector considers the candidates in the table.", typo=typo
    )
    work.restate_text("The typed word is *@typo*.", typo=typo)
    if not inputs.is_small:
        work.omit("channel", f"{MOST_ON_A_PAGE} candidates")
        work.given(
            "Of @all candidates, the @some that score highest are shown.", all=len(inputs.priors), some=MOST_ON_A_PAGE
        )
    rows = tuple(
        (
            plain(word),
            edit_named(word, inputs.typo),
            joined(map(_in_full, inputs.channel[word]), last=" and "),
            _in_full(inputs.counts[word] if inputs.counts else inputs.priors[word]),
        )
        for word in inputs.listed
    )
    head = "Candidate $w$", "Edit", r"Channel $P(x \mid w)$", "Count $c(w)$" if inputs.counts else "Prior $P(w)$"
    work.given(
        "In the table, $x$ is what was typed, and each edit leads from $w$ to $x$.",
        Table(tuple(map(text, head)), rows, "llrr"),
    )
    if inputs.counts:
        work.assume("The counts come from a corpus of $N = @N$ tokens, and are not smoothed.", N=inputs.N)
    if several := _with_several_edits(inputs):
        work.assume(
            "More than one edit turns @who into the typo, and each has its own probability.", who=_listed(several)
        )
    if work.asks_for("scores"):
        work.assume("A score is the joint probability of the candidate and the typo.")
    if work.asks_for("posteriors"):
        work.assume("No other word can have been meant.")


def _in_full(number: int | Fraction) -> Text:
    return math(shown_in_full(value_of(number)))


def _outweighs(work: Work[Inputs], factor: ByWord) -> bool:
    """Whether that factor alone would choose another word."""
    return not set(_highest(work.need(_scored))) & set(_highest(factor))


def conclude(work: Work[Inputs]) -> None:
    inputs, winners = work.inputs, _highest(work.need(_scored))
    who, by_channel, by_prior = map(_listed, (winners, _highest(inputs.likelihoods), _highest(inputs.priors)))
    if len(inputs.priors) == 1:
        work.conclude("There is no other candidate, so the numbers cannot change the choice.")
    elif len(winners) > 1:
        work.conclude("The model cannot choose between @who; the words around the typo might.", who=who)
    elif winners == [_as_typed(inputs)]:
        work.conclude("The word as typed scores highest, so it is left alone.")
    elif _outweighs(work, inputs.likelihoods):
        work.conclude("The channel alone favours @other, but @who is common enough to win.", other=by_channel, who=who)
    elif _outweighs(work, inputs.priors):
        work.conclude("The prior alone favours @other, but @who gives this typo more easily.", other=by_prior, who=who)
    else:
        work.conclude("No candidate has a higher prior or a higher channel probability than @who.", who=who)


MISTAKES = [
    Mistake(
        "prior-ignored", SCORE, P_x_w, "Leaving out the prior", "Multiply by $P(w)$: common words are meant more often."
    ),
    Mistake(
        "channel-ignored", SCORE, P_w, "Leaving out the channel", r"Multiply by $P(x \mid w)$: some edits are rare."
    ),
    Mistake("count-for-prior", PRIOR, c, "Using the count as the prior", "Divide it by the corpus size $N$."),
    Mistake(
        "one-edit-only",
        ADDS_EDITS,
        False,
        "Keeping only a candidate's likeliest edit",
        "Add the probabilities of all its edits.",
    ),
    Mistake("not-normalised", POSTERIOR, s, "Giving the score as the posterior", "Divide it by the sum of the scores."),
]

KIND = Kind(
    "noisy-channel",
    "Noisy channel spelling correction",
    TOPIC,
    Inputs,
    goals=[scores, posteriors, best],
    usual=lambda inputs: [scores, best],
    pose=pose,
    conclude=conclude,
    formulas=[PRIOR, SCORE, POSTERIOR],
    in_idea={"formulas": formulas(SCORE, POSTERIOR)},
    example="""\
typo: wrod
prior: {word: 0.004, wood: 0.001, rod: 0.0002}
channel: {word: 0.002, wood: 0.001, rod: 0.005}
""",
    draw=draw,
    is_fit=lambda work, showing: len(_highest(work.need(_scored))) == 1,
    showing={
        "prior-wins": lambda work: _outweighs(work, work.inputs.likelihoods),
        "channel-wins": lambda work: _outweighs(work, work.inputs.priors),
        "two-edits": lambda work: bool(_with_several_edits(work.inputs)),
        "real-word": lambda work: _as_typed(work.inputs) is not None,
    },
    mistakes=[one.only_if(lambda inputs: inputs.is_small) for one in MISTAKES],
)
