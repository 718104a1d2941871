"""A hidden Markov model on the page: what is given of it, and the tables that are estimated from tagged sentences."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from worked.kit import Mistake, Setting, Work, writes
from worked.kit.maths import plain_decimal, shown_in_full, value_of
from worked.kit.page import Table, Text, Verbatim, math, plain
from worked.topics.tagging.hmm import HmmInputs
from worked.topics.tagging.hmm_counts import Counted, TaggedInputs
from worked.topics.tagging.hmm_names import END, START
from worked.topics.tagging.hmm_terms import told

MOST_CELLS, MOST_TAGGED, MOST_COLUMNS = 600, 600, 8
WELL_ABOVE_ONE = Fraction(105, 100)
EXAMPLE = """\
transitions: |
  tag  N    V
  <s>  0.7  0.3
  N    0.4  0.6
  V    0.8  0.2
emissions:
  N: {guards: 0.3, watch: 0.4, plays: 0.3}
  V: {guards: 0.2, watch: 0.2, plays: 0.1}
sentence: guards watch plays
"""

READS_ROWS, WORD_GIVEN_TAG = Setting(True), Setting(True)
MISREADINGS = [
    Mistake(
        "transitions-reversed",
        READS_ROWS,
        False,
        "Reading the transitions backwards",
        "A transition's row is the earlier tag, and its column the later.",
    ),
    Mistake(
        "tag-given-word",
        WORD_GIVEN_TAG,
        False,
        "Dividing an emission by the word's count",
        "Divide by the count of the tag.",
    ),
]


def emitted(work: Work[Any], tag: str, word: str) -> Fraction:
    inputs: HmmInputs = work.inputs
    if work.peek(WORD_GIVEN_TAG):
        return inputs.model.emit(tag, word)
    rows = inputs.counts.words.rows
    whole = sum(row[word] for row in rows.values()) + inputs.k * len(rows)
    return (rows.get(tag, Counter())[word] + inputs.k) / whole if whole else Fraction(0)


def warn_of_sums(work: Work[Any]) -> None:
    if work.inputs.corpus:
        return
    model = work.inputs.model
    for name, table in (("transitions", model.transitions), ("emissions", model.emissions)):
        for tag in [tag for tag, row in table.items() if sum(row.values()) > WELL_ABOVE_ONE][:3]:
            added = plain_decimal(value_of(sum(table[tag].values())), 4)
            work.warn(f"the {name} of '{tag}' add up to {added}; check them", name)


def split_tables(
    caption: str, rows: Sequence[str], columns: Sequence[str], entry: Callable[[str, str], Text]
) -> Iterator[Table]:
    for first in range(0, len(columns), MOST_COLUMNS):
        part = columns[first : first + MOST_COLUMNS]
        body = tuple((plain(row), *(entry(row, column) for column in part)) for row in rows)
        yield Table(tuple(map(plain, ("", *part))), body, "l" + "r" * len(part), plain("" if first else caption))


def _both_tables(work: Work[Any], moved: Callable[[str, str], Text], spoken: Callable[[str, str], Text]) -> list[Table]:
    """Only the sentence's words have a column."""
    inputs: HmmInputs = work.inputs
    model, tags, words = inputs.model, list(inputs.model.emissions), list(dict.fromkeys(inputs.words))
    if len(tags) * (len(tags) + len(words)) > MOST_CELLS:
        return []
    opening, closing = inputs.edges
    earlier, following = [START, *tags] if opening == START else tags, [*tags, END] if closing == END else tags
    if inputs.silent_tags and not inputs.is_chain:
        earlier = [tag for tag in earlier if tag in model.transitions]
        following = [tag for tag in following if any(tag in row for row in model.transitions.values())]
    emitting = [tag for tag in tags if model.emissions[tag] or not inputs.silent_tags]
    return [
        *split_tables("Transitions: P(column | row)", earlier, following, moved),
        *split_tables(told(work, "Emissions: P(word | tag)"), emitting, words, spoken),
    ]


def as_counted(table: Counted, row: str, column: str) -> Text:
    above = table.rows.get(row, Counter())[column] + table.k
    if not above or row not in table.rows or (row, column) == (START, END):
        return plain("0")
    parts = above, table.below(row)
    if any(10**6 % part.denominator for part in parts):
        return plain(str(above / table.below(row)))
    return plain("/".join(f"{Decimal(part.numerator) / part.denominator:f}" for part in parts))


def _give_counts(work: Work[Any]) -> None:
    def give(caption: str, table: Counted, key: str) -> None:
        if len(table.rows) * len(table.columns) > MOST_CELLS:
            work.omit(key, f"{MOST_CELLS} cells")
            work.given("@caption: the table is too large to print.", caption=caption)
            return
        columns = list(dict.fromkeys([*table.columns, *(column for row in table.rows.values() for column in row)]))
        work.given(*split_tables(caption, list(table.rows), columns, lambda a, b: plain(str(table.rows[a][b]))))

    moves, words = work.inputs.counts
    give("How often the column follows the row", moves, "transition_counts")
    give(told(work, "How often each tag has each word"), words, "emission_counts")
    if work.inputs.tag_counts:
        totals = ", ".join(f"{tag} {count}" for tag, count in {**moves.totals, **words.totals}.items())
        work.given(told(work, "The count of each tag: @totals."), totals=totals)
    if isinstance(inputs := work.inputs, HmmInputs) and inputs.start:
        first = ", ".join(f"{tag} {p}" for tag, p in inputs.model.transitions[START].items())
        work.given(told(work, "The probabilities of the first tag: @first."), first=first)


def _state_estimate(work: Work[Any]) -> None:
    inputs: TaggedInputs = work.inputs
    below = told(work, "the count of the tag" if inputs.corpus or inputs.tag_counts else "the total of its row")
    if not inputs.k:
        work.assume("Estimate each probability as a count over @below, with no smoothing.", below=below)
        return
    work.assume(
        told(
            work,
            "Smooth both tables: add @k to each count, and to @below add @k for each outcome. The outcomes of an "
            "emission are the @size different words, and those of a transition are the tags"
            + (" and, except at the start, the end." if END in inputs.counts.moves.columns else "."),
        ),
        k=inputs.k,
        below=below,
        size=len(inputs.counts.words.columns),
    )


def give_tagged(work: Work[Any]) -> None:
    inputs: TaggedInputs = work.inputs
    if inputs.transition_counts:
        _give_counts(work)
        _state_estimate(work)
        _state_markers(work)
        return
    sentences = inputs.corpus
    size = sum(map(len, sentences))
    if size > MOST_TAGGED:
        work.omit(inputs.source, f"{MOST_TAGGED} words")
    shown = sentences if size <= MOST_TAGGED else [sentence[:20] for sentence in sentences[:3]]
    lists = Counter(word.lower() for listed in inputs.lists.values() for word in set(listed))

    def printed(word: str, tag: str) -> str:
        is_plain = lists[word.lower()] == 1 and word.lower() in map(str.lower, inputs.lists[tag])
        return word if is_plain else f"{word}/{tag}"

    work.given(
        told(
            work,
            "The training sentences:" if size <= MOST_TAGGED else f"The corpus has {size:,} tagged words, and begins:",
        ),
        Verbatim(tuple(" ".join(printed(*pair) for pair in sentence) for sentence in shown)),
    )
    if inputs.lists and size <= MOST_TAGGED:
        listed = tuple(f"{tag}: {' '.join(own)}" for tag, own in inputs.lists.items())
        work.given(told(work, "The words of each tag:"), Verbatim(listed))
    _state_estimate(work)
    if any(word != word.lower() for sentence in sentences for word, _ in sentence):
        work.assume("Letter case is ignored." if inputs.lowercase else "Letter case counts.")
    _state_markers(work)


def _state_markers(work: Work[Any]) -> None:
    inputs: TaggedInputs = work.inputs
    if isinstance(inputs, HmmInputs):
        opening, closing = inputs.edges
    else:
        opening, closing = START, END if END in inputs.counts.moves.columns else None
    if opening != START or closing not in (END, None):
        ending = "the transition into @end is scored too" if closing else "nothing is scored after the last tag"
        work.assume(told(work, f"The first transition is from @start, and {ending}."), start=opening, end=closing)
        return
    ending = "and its end, @end, is scored too" if closing else "and its end is not scored"
    work.assume(told(work, f"A sentence starts from @start, {ending}."), start=START, end=END)


def give_model(work: Work[Any]) -> None:
    inputs: HmmInputs = work.inputs
    if inputs.is_counted:
        give_tagged(work)
        return

    def moved(earlier: str, tag: str) -> Text:
        """Beside a known tag the table is only a part of the model, so a cell that nothing uses need not be 0."""
        p, (opening, closing) = inputs.model.move(earlier, tag), inputs.edges
        is_idle = len(inputs.words) == 1 and inputs.silent_tags and (earlier == opening) == (tag == closing)
        if is_idle and not p and not (earlier == opening and inputs.model.emissions.get(tag)):
            return plain("–")
        return math(shown_in_full(value_of(p)))

    if tables := _both_tables(work, moved, lambda tag, w: math(shown_in_full(value_of(inputs.model.emit(tag, w))))):
        work.given(*tables)
    else:
        work.omit("transitions", f"{MOST_CELLS} cells")
        work.given(
            told(work, "The model has @count tags, and its tables are too large to print."),
            count=len(inputs.model.emissions),
        )
    _state_markers(work)


def estimate(work: Work[Any]) -> None:
    """The step that makes the tables, if they are not given. It earns nothing where an earlier part asked for them."""
    if work.inputs.is_counted:
        is_asked = any(part.agrees and type(part.inputs) is TaggedInputs for part in work.earlier)
        work.begin("Estimate the probabilities", weight=0 if is_asked else 4)
        work.note_use(WORD_GIVEN_TAG)
        _show_estimates(work)


@writes
def _show_estimates(work: Work[Any]) -> None:
    inputs: HmmInputs = work.inputs
    moves, words = inputs.counts

    def moved(earlier: str, tag: str) -> Text:
        is_stated = earlier == START and inputs.start and not inputs.corpus
        return plain(str(inputs.model.move(START, tag))) if is_stated else as_counted(moves, earlier, tag)

    if inputs.corpus:
        work.say(told(work, "Count how often each tag follows another, and how often it has each word."))
    if inputs.k:
        work.say("Add @k to every count, and @k for each outcome to what its row is divided by.", k=inputs.k)
    else:
        is_whole = inputs.transition_counts and not inputs.tag_counts
        work.say(told(work, "Divide each row by its total." if is_whole else "Divide each row by its tag's count."))
    work.show(*_both_tables(work, moved, lambda tag, word: as_counted(words, tag, word)))
