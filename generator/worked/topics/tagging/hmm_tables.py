"""A hidden Markov model on the page: what is given of it, and the tables that are estimated from tagged sentences."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from worked.kit import Mistake, Setting, Work, writes
from worked.kit.maths import plain_decimal, shown_in_full, value_of
from worked.kit.page import Table, Text, Verbatim, math, plain
from worked.topics.tagging.hmm import END, START, HmmInputs, TaggedInputs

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
    return Fraction(inputs.counts.words[tag][word], sum(row[word] for row in inputs.counts.words.values()))


def warn_of_sums(work: Work[Any]) -> None:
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


def _both_tables(inputs: HmmInputs, printed: Callable[[Fraction, str], Text]) -> list[Table]:
    """Only the sentence's words have a column."""
    model, tags, words = inputs.model, list(inputs.model.emissions), list(dict.fromkeys(inputs.words))
    if len(tags) * (len(tags) + len(words)) > MOST_CELLS:
        return []
    following = [*tags, END] if model.has_end else tags
    return [
        *split_tables(
            "Transitions: P(column | row)", [START, *tags], following, lambda a, b: printed(model.move(a, b), a)
        ),
        *split_tables("Emissions: P(word | tag)", tags, words, lambda tag, word: printed(model.emit(tag, word), tag)),
    ]


def give_tagged(work: Work[Any]) -> None:
    inputs: TaggedInputs = work.inputs
    sentences = inputs.tagged or []
    size = sum(map(len, sentences))
    if size > MOST_TAGGED:
        work.omit("tagged", f"{MOST_TAGGED} words")
    shown = sentences if size <= MOST_TAGGED else [sentence[:20] for sentence in sentences[:3]]
    work.given(
        "The training sentences:" if size <= MOST_TAGGED else f"The corpus has {size:,} tagged words, and begins:",
        Verbatim(tuple(" ".join(map("/".join, sentence)) for sentence in shown)),
    )
    work.assume("Estimate each probability as a count over the count of the tag, with no smoothing.")
    if any(word != word.lower() for sentence in sentences for word, _ in sentence):
        work.assume("Letter case is ignored." if inputs.lowercase else "Letter case counts.")
    _state_markers(work, has_end=inputs.markers == "both")


def _state_markers(work: Work[Any], *, has_end: bool) -> None:
    ending = "and its end, @end, is scored too" if has_end else "and its end is not scored"
    work.assume(f"A sentence starts from @start, {ending}.", start=START, end=END)


def give_model(work: Work[Any]) -> None:
    inputs: HmmInputs = work.inputs
    if inputs.tagged:
        give_tagged(work)
        return
    if tables := _both_tables(inputs, lambda p, _: math(shown_in_full(value_of(p)))):
        work.given(*tables)
    else:
        work.omit("transitions", f"{MOST_CELLS} cells")
        work.given(
            "The model has @count tags, and its tables are too large to print.", count=len(inputs.model.emissions)
        )
    _state_markers(work, has_end=inputs.model.has_end)


def estimate(work: Work[Any]) -> None:
    """The step that makes the tables, if they are not given. It earns nothing where an earlier part asked for them."""
    if work.inputs.tagged:
        is_asked = any(part.agrees and type(part.inputs) is TaggedInputs for part in work.earlier)
        work.begin("Estimate the probabilities", weight=0 if is_asked else 4)
        work.note_use(WORD_GIVEN_TAG)
        _show_estimates(work)


@writes
def _show_estimates(work: Work[Any]) -> None:
    def as_counted(p: Fraction, tag: str) -> Text:
        whole = work.inputs.counts.total(tag)
        return plain(f"{p * whole}/{whole}" if p else "0")

    work.say(
        "Count how often each tag follows another, and how often it has each word. Divide each row by its tag's count."
    )
    work.show(*_both_tables(work.inputs, as_counted))
