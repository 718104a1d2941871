"""The tokens, types and hapaxes of a corpus, as words or as n-grams."""

from collections import Counter
from collections.abc import Callable

from worked.kit import Cells, Found, Kind, Mistake, Quantity, Refusal, Setting, Work, formulas, goal, text, writes
from worked.kit.maths import Formula, Sym, Value, chain, total, value_of
from worked.kit.page import Equation, Math, Table, Text
from worked.topics.ngrams.algorithms.corpus import Gram
from worked.topics.ngrams.model.notation import of_words, word_list
from worked.topics.spelling import TOPIC
from worked.topics.spelling.corpus_statistics.inputs import MOST_LISTED, Inputs, grams_of, tally
from worked.topics.spelling.corpus_statistics.question import draw, pose
from worked.topics.spelling.plain_table import plain_table

MOST_ROWS, MOST_TYPES, MOST_IN_ROW = 12, 120, 30

N, V, N1, TTR = Sym("N"), Sym("V"), Sym("N_1"), Sym(r"\text{TTR}")
m, L, n = Sym("m"), Sym("L"), Sym("n")
IN_SENTENCE = Formula(m, L - n + 1, when=r"L \ge n")
RATIO = Formula(TTR, V / N)
KEEPS_SENTENCES_APART = Setting(True)
COUNTS_REPEATED_TYPES = Setting(True)


def _about(template: str) -> Callable[[Work[Inputs]], Text]:
    return lambda work: text(template, unit=work.inputs.unit, units=f"{work.inputs.unit}s")


def _listed(grams: list[Gram], most: int) -> str:
    more = f" and {len(grams) - most:,} more" if len(grams) > most else ""
    return " · ".join(map(" ".join, grams[:most])) + more


def counted(work: Work[Inputs]) -> Counter[Gram]:
    inputs = work.inputs
    work.because(
        "Every occurrence of a @unit is a token, and each different @unit is a type, however often it occurs.",
        unit=inputs.unit,
    )
    work.begin("Write out the @units", weight=2, units=f"{inputs.unit}s")
    _show_sentences(work)
    if work.use(KEEPS_SENTENCES_APART):
        return inputs.counts
    return tally([tuple(word for words in inputs.sentences for word in words)], inputs.order)


@writes
def _show_sentences(work: Work[Inputs]) -> None:
    inputs, order = work.inputs, work.inputs.order
    if order == 1:
        work.say("Take a sentence at a time, and keep the repeats.")
    else:
        number, first = next(pair for pair in enumerate(inputs.sentences, 1) if len(pair[1]) >= order)
        work.say(
            "Slide a window of $n = @n$ words along each sentence, a word at a time. Sentence @number has "
            "$L = @L$ words@markers, so the window fits in $m$ places.",
            n=order,
            number=number,
            L=len(first),
            markers="" if inputs.markers == "none" else " with its markers",
        )
        work.compute(IN_SENTENCE, {L: len(first), n: order}, role="working")
    cut = [list(grams_of(words, order)) for words in inputs.sentences[:MOST_ROWS]]
    most = MOST_IN_ROW if len(inputs.counts) <= MOST_TYPES else 6
    rows: list[tuple[object, ...]] = [
        (number, _listed(grams, most) or "none: too short", len(grams)) for number, grams in enumerate(cut, 1)
    ]
    if rest := inputs.sentences[MOST_ROWS:]:
        rows.append(("The rest", f"{len(rest):,} more", inputs.counts.total() - sum(map(len, cut))))
    work.show(plain_table(("Sentence", f"{inputs.unit.capitalize()}s", "Tokens"), rows, "llr"), role="working")


def grouped(work: Work[Inputs]) -> dict[int, list[Gram]]:
    """The types that have each count, from the highest count down."""
    groups: dict[int, list[Gram]] = {}
    for gram, count in work.need(counted).most_common():
        groups.setdefault(count, []).append(gram)
    work.begin("Tally the @units", weight=2, units=f"{work.inputs.unit}s")
    work.say("List each different @unit once, beside the number of times it occurs.", unit=work.inputs.unit)
    work.show(lambda: [_tally_table(work.inputs, groups)])
    return groups


def _parts(groups: dict[int, list[Gram]]) -> list[tuple[str, list[Gram]]]:
    """A row for each count. Of many, those in the middle share one."""
    parts = [(str(count), grams) for count, grams in groups.items()]
    if len(parts) <= MOST_ROWS:
        return parts
    middle = parts[MOST_ROWS - 4 : -3]
    shared = (f"{middle[-1][0]} to {middle[0][0]}", [gram for _, grams in middle for gram in grams])
    return [*parts[: MOST_ROWS - 4], shared, *parts[-3:]]


def _tally_table(inputs: Inputs, groups: dict[int, list[Gram]]) -> Table:
    most = MOST_TYPES if len(inputs.counts) <= MOST_TYPES else 6
    rows: list[tuple[object, ...]] = [(count, _listed(grams, most), len(grams)) for count, grams in _parts(groups)]
    return plain_table(("Count", f"{inputs.unit.capitalize()}s", "Types"), rows, "llr")


def _add_up(work: Work[Inputs], name: Sym, terms: list[int]) -> Value:
    work.let({name: (added := sum(terms))})
    work.show(lambda: [Equation(Math.of(chain(name, total(terms), digits=work.digits, brief=True)))])
    return value_of(added)


@goal("the number of tokens $N$", N, is_count=True, reword=_about("the number of @unit tokens $N$"))
def tokens(work: Work[Inputs]) -> Value:
    inputs, counts = work.inputs, work.need(counted)
    work.begin("Count the tokens")
    work.say("Add up the sentences' tokens.")
    sizes = [max(len(words) - inputs.order + 1, 0) for words in inputs.sentences[:MOST_ROWS]]
    rest = counts.total() - sum(sizes)
    return _add_up(work, N, [*sizes, rest] if rest else sizes)


@goal("the number of types $V$", V, is_count=True, reword=_about("the number of @unit types $V$"))
def types(work: Work[Inputs]) -> Value:
    groups = work.need(grouped)
    work.begin("Count the types")
    work.say("Each entry of the tally is one type, whatever its count.")
    if not work.use(COUNTS_REPEATED_TYPES):
        groups = {1: groups.get(1, [])}
    return _add_up(work, V, [len(grams) for _, grams in _parts(groups)])


@goal("the type-token ratio", TTR, possible=(0, 1))
def type_token_ratio(work: Work[Inputs]) -> Value:
    seen, different = work.need(tokens), work.need(types)
    if seen == different:
        work.conclude("No @unit is repeated, so the ratio is as high as it can be.", unit=work.inputs.unit)
    else:
        work.conclude(
            "Of the @seen tokens, @repeats a @unit that was met before.",
            seen=seen,
            repeats="1 repeats" if seen - different == 1 else f"{seen - different} repeat",
            unit=work.inputs.unit,
        )
    return work.step("Divide types by tokens", RATIO)


@goal("the number of hapaxes $N_1$", N1, is_count=True)
def hapaxes(work: Work[Inputs]) -> Value:
    once = work.need(grouped).get(1, [])
    work.begin("Count the hapaxes")
    if once:
        work.say("A hapax is a type that occurs just once. The tally gives @once.", once=word_list(map(" ".join, once)))
    else:
        work.say("A hapax is a type that occurs just once, and here every type is repeated.")
    return _add_up(work, N1, [len(once)])


@goal("the count of each n-gram that occurs", reword=_about("the count of each different @unit"))
def ngrams(work: Work[Inputs]) -> Found:
    inputs, groups, counts = work.inputs, work.need(grouped), work.need(counted)
    if len(inputs.counts) > MOST_LISTED:
        raise Refusal(f"a list is past the limit of {MOST_LISTED:,} types; leave ngrams out of find", "find")

    # The last cells are those that are marked, so the commonest come last.
    asked = reversed(inputs.counts.most_common(MOST_TYPES))
    cells = Cells([Quantity(of_words("c", gram), counts[gram], is_count=True) for gram, _ in asked])
    listed = {" ".join(gram): value_of(count) for gram, count in counts.items()}
    return Found(listed, [cells], lambda: [_tally_table(inputs, groups)])


MISTAKES = [
    Mistake("inverted", RATIO, N / V, "Dividing tokens by types", "Types go on top, so the ratio is at most 1."),
    Mistake(
        "repeated-types-dropped",
        COUNTS_REPEATED_TYPES,
        False,
        "Counting only the types that never repeat",
        "Those are the hapaxes; a type that repeats still counts once.",
    ),
    Mistake(
        "across-sentences",
        KEEPS_SENTENCES_APART,
        False,
        "Running the sentences together",
        "An n-gram lies inside one sentence, so start afresh on each line.",
        applies=lambda inputs: inputs.order > 1 and 1 < len(inputs.sentences) <= MOST_TYPES,
    ),
]

KIND = Kind(
    "corpus-statistics",
    "Tokens, types and hapaxes",
    TOPIC,
    Inputs,
    goals=[tokens, types, type_token_ratio, hapaxes, ngrams],
    usual=lambda inputs: [tokens, types, type_token_ratio, hapaxes],
    pose=pose,
    draw=draw,
    is_fit=lambda work, showing: len(set(work.inputs.typed)) == len(work.inputs.typed),
    showing={
        "repeated-bigram": lambda work: work.inputs.order == 2 and max(work.inputs.counts.values()) > 1,
        "mostly-hapaxes": lambda work: 2 * len(work.need(grouped).get(1, [])) > len(work.inputs.counts),
    },
    formulas=[RATIO, IN_SENTENCE],
    in_idea={"ratio": formulas(RATIO), "in_sentence": formulas(IN_SENTENCE)},
    example="corpus:\n  - we sing and we dance\n  - they sing and we clap\n",
    mistakes=MISTAKES,
)
